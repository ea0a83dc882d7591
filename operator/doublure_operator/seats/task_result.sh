#!/bin/sh
# For the plugin: prints a task's `events`, `errors` or `diff`. A task that was cut short still has its worktree.
. "$AGENT_RUN/scripts/common.sh"
task=$AGENT_TASKS/$1

if [ ! -d "$task" ]; then
  echo "The session holds nothing of this task." >&2
  exit 1
elif [ "$2" = events ] && [ -e "$task/events" ]; then
  tail -n 1 "$task/events"
elif [ -e "$task/$2" ]; then
  cat "$task/$2"
elif [ "$2" = diff ] && [ -e "$task/start" ]; then
  task_diff "$task"
fi
