#!/bin/sh
# Answers the proxy, which cannot see this container's processes: given a socket's inode, whose seat is its process in?
exec 3<> "$AGENT_RUN/seats/questions" 4<> "$AGENT_RUN/seats/answers"

# Sets `mark`. A program may give its children an empty environment, so the nearest ancestor with a mark counts.
find_mark() {
  process=$1 mark=
  while [ "${process:-0}" -gt 1 ]; do
    mark=$(tr '\0' '\n' < "/proc/$process/environ" | sed -n 's/^DOUBLURE_SEAT=//p')
    [ -z "$mark" ] && read -r status < "/proc/$process/stat" || return
    set -- ${status##*) }
    process=$2
  done
}

while read -r inode <&3; do
  find_mark "$(ls -ln /proc/[0-9]*/fd/* | sed -n "s|.* /proc/\([0-9]*\)/fd/[0-9]* -> socket:\[$inode\]\$|\1|p" | head -n 1)"
  printf '%s %.16s\n' "$inode" "$mark" >&4
done 2> /dev/null
