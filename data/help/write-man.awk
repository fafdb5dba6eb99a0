# Prints the template, with the commands or the options in place of the line @HELP@.

function roff(text) {
  return "\\&" replace(replace(text, "\\", "\\e"), "-", "\\-")
}

function print_options(c,    i) {
  for (i = 1; i <= n_options[c]; i++)
    printf ".TP\n%s\\fB%s\\fR%s\n%s\n", short[c, i] ? "\\fB\\-" short[c, i] "\\fR, " : "",
           roff("--" long[c, i]), value[c, i] ? "=\\fI" roff(value[c, i]) "\\fR" : "",
           roff(help[c, i])
  if (n_notes[c])
    print ".PP"
  for (i = 1; i <= n_notes[c]; i++)
    print (note[c, i] ~ /^ / ? ".nf\n" roff(note[c, i]) "\n.fi" : roff(note[c, i]))
}

END {
  while ((getline line < ENVIRON["TEMPLATE"]) > 0) {
    if (line != "@HELP@") {
      print line
      continue
    }
    print_options(0)
    for (c = 1; c <= n_commands; c++) {
      print ".SS " roff(usage[c]) "\n" roff(summary[c])
      print_options(c)
    }
  }
}
