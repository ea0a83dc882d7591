# Sourced by the container's first process, which calls `do_chores` twice a second. In a session that has never had a
# task, it starts no program.
chores=0

do_chores() {
  if ! kill -0 "${answering:-}" 2> /dev/null; then
    sh "$AGENT_RUN/scripts/socket_owners.sh" > /dev/null 2>&1 &
    answering=$!
  fi
  start_tasks
  chores=$(((chores + 1) % 10))
  [ "$chores" != 0 ] || remove_old_tasks
}

# A task's folder is on the volume, so a task that has one is never started again, not even by another pod.
start_tasks() {
  for prompt in "$AGENT_RUN"/orders/*.prompt; do
    uid=${prompt##*/} && uid=${uid%.prompt}
    [ -e "$prompt" ] && [ -e "$AGENT_RUN/orders/$uid.order" ] && [ ! -e "$AGENT_TASKS/$uid" ] || continue
    if mkdir -p "$AGENT_TASKS/$uid" 2> /dev/null; then
      sh "$AGENT_RUN/scripts/watch_task.sh" "$uid" > /dev/null 2>&1 &
    else
      echo CheckoutFailed > "$AGENT_RUN/work/task-$uid"
    fi
  done
}

remove_old_tasks() {
  [ -e "$AGENT_RUN/orders/kept" ] && ! kill -0 "${removing:-}" 2> /dev/null || return 0
  unwanted=$(ls "$AGENT_TASKS" 2> /dev/null | grep -x '[0-9a-f-]*' | grep -vxFf "$AGENT_RUN/orders/kept") || return 0
  sh "$AGENT_RUN/scripts/remove_tasks.sh" $unwanted > /dev/null 2>&1 &
  removing=$!
}
