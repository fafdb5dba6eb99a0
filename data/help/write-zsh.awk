function quote(text) {
  return "'" replace(text, "'", "'\\''") "'"
}

function escape(text) {
  return replace(replace(replace(text, ":", "\\:"), "[", "\\["), "]", "\\]")
}

function action(text) {
  if (keywords(text))
    return "(" keywords(text) ")"
  return text == "FILE" ? "_files" : text == "FOLDER" ? "_files -/" : " "
}

function print_arguments(c,    i, rest) {
  printf "  _arguments -S"
  for (i = 1; i <= n_options[c]; i++) {
    rest = "[" escape(help[c, i]) "]"
    if (value[c, i])
      rest = rest ":" escape(value[c, i]) ":" action(value[c, i])
    printf " \\\n    %s", quote("*--" long[c, i] (value[c, i] ? "=" : "") rest)
    if (short[c, i])
      printf " \\\n    %s", quote("-" short[c, i] rest)
  }
  if (words[c])
    printf " \\\n    %s", quote("*: : _alternative \"words:operand:(" words[c] ")\" files:file:_files")
  else if (takes_operands(c))
    printf " \\\n    '*:file:_files'"
  print ""
}

END {
  print "#compdef " program "\n# Made from " program " --help.\n"
  if (!n_commands) {
    print_arguments(0)
    exit
  }
  print "if ((CURRENT == 2)); then\n  local -a commands=("
  for (c = 1; c <= n_commands; c++)
    print "    " quote(command[c] ":" purpose[c])
  print "  )\n  _arguments --help --version '1: :{_describe command commands}'\n  return\nfi\n"
  print "shift words\n((CURRENT--))\ncase $words[1] in"
  for (c = 1; c <= n_commands; c++) {
    print command[c] ")"
    print_arguments(c)
    print "  ;;"
  }
  print "esac"
}
