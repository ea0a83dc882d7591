#!/bin/sh
# Runs a team's script, unless this very one has succeeded on this volume. The proxy reads the exit code from a link.
# What the script prints can hold real values, so it goes to a file on the volume and to no log.
script=$1 digest=$2 folder=$3 outcome=$4 limit=$5

run() {
  mkdir -p "$folder" && rm -f "$folder/succeeded" && printf '%s\n' "$script" > "$folder/script" || return
  case $script in
    '#!'*) chmod +x "$folder/script" && set -- ;;
    *) set -- "$(command -v bash || echo sh)" -e ;;
  esac
  timeout -k 10 "$limit" "$@" "$folder/script" > "$folder/output" 2>&1 && echo "$digest" > "$folder/succeeded"
}

rm -f "$outcome"
[ "$(cat "$folder/succeeded" 2> /dev/null)" = "$digest" ] || run < /dev/null
ln -s $? "$outcome"
