# Sourced by the container's first process, which calls `do_chores` twice a second. It starts no program unless
# something is to be done.

do_chores() {
  if ! kill -0 "${answering:-}" 2> /dev/null; then
    sh "$AGENT_RUN/scripts/socket_owners.sh" > /dev/null 2>&1 &
    answering=$!
  fi
}
