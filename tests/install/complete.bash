#!/bin/bash
# usage: complete.bash SCRIPT LINE; prints what Tab offers at the end of the line.
source /usr/share/bash-completion/bash_completion
source "$1"
COMP_LINE=$2 COMP_POINT=${#2}
read -ra COMP_WORDS <<<"$2"
[[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
compopt() { :; } # which works only while the shell itself completes
_counterpart_cli
for offer in "${COMPREPLY[@]}"; do echo "$offer"; done
