# Reads what `generate` collects. Command 0 is the program itself, and for command c:
#
#   command[c], usage[c], summary[c]   its name, the line under "Usage:", and the sentence below that
#   purpose[c]                         what the program's own help says of it
#   words[c]                           operands that its help lists, such as families of graphs
#   note[c, 1 .. n_notes[c]]           the lines behind its options
#   short, long, value, help           of its options [c, 1 .. n_options[c]], without dashes

BEGIN {
  program = ENVIRON["PROGRAM"]
  c = n_commands = 0
}

$1 == "@command" {
  c = ++n_commands
  command[c] = $2
  purpose[c] = listed[$2]
  next
}

$0 == "Usage:" {
  getline
  usage[c] = substr($0, 3)
  next
}

/^$/ || /^[A-Z].* Options:$/ { next }

/^  -/ {
  i = ++n_options[c]
  sub(/^ +/, "")
  if ($1 ~ /,$/) {
    short[c, i] = substr($1, 2, 1)
    sub(/^[^ ]+ /, "")
  }
  split(substr($1, 3), parts, "=")
  long[c, i] = parts[1]
  value[c, i] = parts[2]
  sub(/^[^ ]+ +/, "")
  help[c, i] = $0
  next
}

/^  [a-z]/ { words[c] = words[c] (words[c] ? " " : "") $1 }

# A command, its operands in capitals, and its purpose.
c == 0 && /^  [a-z]/ {
  name = $1
  sub(/^  [^ ]+ +([^a-z ]+ +)*/, "")
  listed[name] = $0
  next
}

n_options[c] { note[c, ++n_notes[c]] = $0; next }
usage[c] { summary[c] = summary[c] (summary[c] ? " " : "") $0 }

# The words of a value such as auto|cpu|opencl[:N], between spaces; "" if it is not of that kind.
function keywords(text) {
  gsub(/\[[^]]*\]/, "", text)
  return gsub(/\|/, " ", text) ? text : ""
}

function takes_operands(c) {
  return usage[c] !~ /\[OPTION[^ ]*\] *$/
}

# The text with every occurrence of one string replaced by another, both taken literally.
function replace(text, old, new,    done, at) {
  for (done = ""; (at = index(text, old)); text = substr(text, at + length(old)))
    done = done substr(text, 1, at - 1) new
  return done text
}
