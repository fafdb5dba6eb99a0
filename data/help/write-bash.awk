function print_command(c,    i, names, options) {
  print "  " (c ? command[c] : "*") ")\n    case $prev in"
  for (i = 1; i <= n_options[c]; i++) {
    options = options " --" long[c, i] (short[c, i] ? " -" short[c, i] : "")
    names = "    --" long[c, i] (short[c, i] ? " | -" short[c, i] : "") ") "
    if (keywords(value[c, i]))
      print names "offered='" keywords(value[c, i]) "' ;;"
    else if (value[c, i] == "FILE")
      print names "_filedir ;;"
    else if (value[c, i] == "FOLDER")
      print names "_filedir -d ;;"
    else if (value[c, i])
      print names ";;"
  }
  if (!c && n_commands)
    options = " --help --version"
  print "    *)\n      if [[ $cur == -* ]]; then\n        offered='" substr(options, 2) "'"
  print "      else\n        offered='" words[c] "'"
  if (usage[c] && takes_operands(c))
    print "        _filedir"
  print "      fi\n      ;;\n    esac\n    ;;"
}

END {
  name = "_" replace(program, "-", "_")
  print "# Made from " program " --help.\n" name "() {"
  print "  local cur prev words cword split command= offered=\n  _init_completion -s || return"
  print "  ((cword < 2)) || command=${words[1]}\n\n  case $command in"
  for (c = n_commands; c >= 0; c--)
    print_command(c)
  print "  esac\n  COMPREPLY+=($(compgen -W \"$offered\" -- \"$cur\"))\n}"
  print "complete -F " name " " program
}
