/* The best assignment of a small matrix of scores, none negative, by shortest augmenting paths
 * (Jonker and Volgenant, 1987). Prices start at zero and only rise, so that no dual exceeds its
 * pair's score. O(n³). */

/* A pair this far below the largest has lost too many digits to it, and is solved again. */
#define DWARFED 0x1p-10

/* The rows of a matrix or, with the steps exchanged, its columns. */
typedef struct {
  GLOBAL const double *cells;
  uint row_step;
  uint column_step;
} Scores;

/* Gives each of the rows one of the columns, which are no fewer. */
INLINE void
augment_all(Scores scores, ulong rows, ulong columns, uchar *column_of, uchar *row_of)
{
  double price[SMALL_VERTICES];
  double distance[SMALL_VERTICES];
  uchar reached_from[SMALL_VERTICES];

  FOR_EACH_BIT (j, columns)
    price[j] = 0;
  FOR_EACH_BIT (root, rows) {
    ulong open = columns;
    uint row = root;
    uint nearest = 0;
    double offset = 0;
    double least = 0;

    FOR_EACH_BIT (j, columns) {
      distance[j] = INFINITY;
      reached_from[j] = root;
    }
    while (row != UNPAIRED) {
      GLOBAL const double *cells = scores.cells + row * scores.row_step;

      if (row != root)
        offset = least - (price[nearest] - cells[nearest * scores.column_step]);
      nearest = lowest_bit(open);
      least = INFINITY;
      FOR_EACH_BIT (j, open) {
        double length = offset + (price[j] - cells[j * scores.column_step]);
        double known = distance[j];

        reached_from[j] = length < known ? row : reached_from[j];
        distance[j] = known = length < known ? length : known;
        nearest = known < least ? j : nearest;
        least = known < least ? known : least;
      }
      open ^= BIT(nearest);
      row = row_of[nearest];
    }
    FOR_EACH_BIT (j, columns & ~open)
      price[j] += least - distance[j];
    for (uint j = nearest; j != UNPAIRED;) {
      uint i = reached_from[j];
      uint left = column_of[i];

      column_of[i] = j;
      row_of[j] = i;
      j = left;
    }
  }
}

INLINE void
assign_class(Scores scores, ulong rows, ulong columns, uchar *column_of, uchar *row_of)
{
  while (rows) {
    double largest = 0;
    ulong before = rows;

    augment_all(scores, rows, columns, column_of, row_of);
    FOR_EACH_BIT (i, before)
      largest = MAX(largest, scores.cells[i * scores.row_step + column_of[i] * scores.column_step]);
    FOR_EACH_BIT (i, before)
      if (!(scores.cells[i * scores.row_step + column_of[i] * scores.column_step] <
            DWARFED * largest)) {
        rows ^= BIT(i);
        columns ^= BIT(column_of[i]);
      }
    FOR_EACH_BIT (i, rows) {
      row_of[column_of[i]] = UNPAIRED;
      column_of[i] = UNPAIRED;
    }
  }
}

/* Any two rows must be allowed the same columns, or none in common. */
INLINE void
assign(GLOBAL const double *x, uint n_rows, uint n_columns, const ulong *allowed,
       GLOBAL SmallMatching *matching)
{
  uchar partners[2][SMALL_VERTICES];

  for (uint i = 0; i < SMALL_VERTICES; i++)
    partners[0][i] = partners[1][i] = UNPAIRED;
  for (ulong left = FIRST_BITS(n_rows); left;) {
    ulong columns = allowed[lowest_bit(left)];
    ulong rows = 0;

    FOR_EACH_BIT (i, left)
      rows |= allowed[i] == columns ? BIT(i) : 0;
    left ^= rows;

    bool tall = count_bits(rows) > count_bits(columns);
    Scores scores = {x, tall ? 1 : n_columns, tall ? n_columns : 1};
    assign_class(scores, tall ? columns : rows, tall ? rows : columns, partners[tall],
                 partners[!tall]);
  }
  for (uint i = 0; i < SMALL_VERTICES; i++)
    matching->of_a[i] = partners[0][i];
}
