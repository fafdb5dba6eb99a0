#!/usr/bin/env -S fish --no-config
# usage: complete.fish SCRIPT LINE; prints what Tab offers at the end of the line.
source $argv[1]
complete --do-complete $argv[2]
