#!/usr/bin/env -S zsh -f
# usage: complete.zsh SCRIPT LINE; prints what Tab offers at the end of the line.
# zsh completes only at a terminal, so one is typed into, and each offer is noted as it is added.
zmodload zsh/zpty
export FOLDER=${1:h} OFFERS=$(mktemp)
export SETUP='
  fpath=($FOLDER $fpath); autoload compinit; compinit -u -D
  compadd() {
    local -a found
    [[ -n ${(M)@:#-[ADO]} ]] || { builtin compadd -O found "$@"; print -l -- $found >>$OFFERS }
    builtin compadd "$@"
  }
  comppostfuncs=(exit)'
zpty shell zsh -fi
zpty -w shell 'eval $SETUP; echo ${:-rea}dy'
zpty -r shell output '*ready*'
zpty -wn shell "$2"$'\t'
zpty -r shell >/dev/null
grep . $OFFERS
rm $OFFERS
