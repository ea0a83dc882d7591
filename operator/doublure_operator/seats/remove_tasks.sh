#!/bin/sh
# Removes all that is left of the tasks with these UIDs.
. "$AGENT_RUN/scripts/common.sh"

for uid in "$@"; do
  task=$AGENT_TASKS/$uid
  (. "$task/order" && stop_marked "$mark")
  remove_worktree "$task"
  rm -rf "$task" "$AGENT_RUN/work/task-$uid"
done
