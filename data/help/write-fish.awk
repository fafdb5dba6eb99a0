function quote(text) {
  return "'" replace(replace(text, "\\", "\\\\"), "'", "\\'") "'"
}

function print_command(c, start,    i, line) {
  if (words[c])
    print start " -a " quote(words[c])
  if (!takes_operands(c))
    print start " -f"
  for (i = 1; i <= n_options[c]; i++) {
    line = start " -l " long[c, i] (short[c, i] ? " -s " short[c, i] : "")
    if (keywords(value[c, i]))
      line = line " -x -a " quote(keywords(value[c, i]))
    else if (value[c, i] == "FOLDER")
      line = line " -x -a '(__fish_complete_directories)'"
    else if (value[c, i])
      line = line (value[c, i] == "FILE" ? " -r -F" : " -x")
    print line " -d " quote(help[c, i])
  }
}

END {
  print "# Made from " program " --help."
  start = "complete -c " program
  if (n_commands)
    print start " -n __fish_use_subcommand -l help -l version"
  else
    print_command(0, start)
  for (c = 1; c <= n_commands; c++) {
    print "\n" start " -n __fish_use_subcommand -f -a " command[c] " -d " quote(purpose[c])
    print_command(c, start " -n '__fish_seen_subcommand_from " command[c] "'")
  }
}
