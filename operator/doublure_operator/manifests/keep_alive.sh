#!/bin/sh
# The first process of the agent's container. The agent itself is started by `exec`. This keeps the container up and
# reaps orphans, tells the proxy when work is running, and ends the container, with all in it, on a hole in the fence.
trap 'exit 0' TERM

# Sets name, state, parent and terminal. A name can hold spaces and brackets.
look_up() {
  { read -r line < "/proc/$1/stat"; } 2> /dev/null || return
  name=${line#*(} && name=${name%)*}
  set -- ${line##*) }
  state=$1 parent=$2 terminal=$5
}

is_shell() {
  case $name in sh | bash | dash | zsh) return 0 ;; *) return 1 ;; esac
}

# What only waits is not work: tmux, a shell, an agent at its prompt, and the helpers that an agent keeps running, such
# as MCP servers. A shell that the agent started is a tool call.
is_work() {
  look_up "$1" && [ "$state" != Z ] || return
  case $name in
    tmux* | runc*) return 1 ;;
    "$AGENT_PROGRAM") [ "$terminal" = 0 ]; return ;;
  esac
  if is_shell; then
    look_up "$parent" && [ "$name" = "$AGENT_PROGRAM" ]
    return
  fi
  while look_up "$parent" && ! is_shell; do
    [ "$name" != "$AGENT_PROGRAM" ] || return 1
  done
}

. "$AGENT_RUN/scripts/chores.sh"
true > "$WORK_MARK"
until [ -e "$BREACH_MARK" ]; do
  for process in /proc/[0-9]*; do
    if is_work "${process#/proc/}"; then
      true > "$WORK_MARK"
      break
    fi
  done
  for _ in 1 2; do
    do_chores
    sleep 0.5 &
    wait $!
  done
done
exit 77
