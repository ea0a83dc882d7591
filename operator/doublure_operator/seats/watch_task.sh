#!/bin/sh
# Runs one task's steps, stops them at the deadline or when the order is withdrawn, and reports to the proxy.
. "$AGENT_RUN/scripts/common.sh"
uid=$1 task=$AGENT_TASKS/$1 order=$AGENT_RUN/orders/$1.order

report() {
  printf '%s\n' "$@" > "$AGENT_RUN/work/new-$uid" && mv "$AGENT_RUN/work/new-$uid" "$AGENT_RUN/work/task-$uid"
}

cp "$order" "$task/order" && cp "$AGENT_RUN/orders/$uid.prompt" "$task/prompt" || { report CheckoutFailed; exit; }
. "$task/order"
report Running
in_seat sh "$AGENT_RUN/scripts/task_steps.sh" "$uid" < /dev/null > "$task/errors" 2>&1 &
steps=$! ends=$(($(date +%s) + deadline)) state=

while [ -z "$state" ]; do
  sleep 0.5
  if ! kill -0 "$steps"; then
    read -r state < "$task/state" || state=AgentFailed
  elif [ ! -e "$order" ]; then
    state=Stopped
  elif [ "$(date +%s)" -gt "$ends" ]; then
    state=DeadlineExceeded
  fi
done
stop_marked "$mark"

if task_diff "$task" > "$task/new-diff" && mv "$task/new-diff" "$task/diff"; then
  remove_worktree "$task"
fi
report "$state" $(denied_tools "$task" | sort -u | head -n 20)
