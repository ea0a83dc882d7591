# What a person's seat and a task's have in common.

has_commit() {
  [ -e "$AGENT_WORKSPACE/.git" ] && git -C "$AGENT_WORKSPACE" rev-parse --quiet --verify HEAD > /dev/null 2>&1
}

# Claude Code keeps its conversations, its prompt history and its memory in this folder. $2 is `person` or `task`.
own_settings() {
  export CLAUDE_CONFIG_DIR="$1/.claude"
  [ -s "$CLAUDE_CONFIG_DIR/.claude.json" ] && return
  mkdir -p "$CLAUDE_CONFIG_DIR" \
    && sed "s|@HERE@|$1/worktree|" "$AGENT_RUN/scripts/$2.json" > "$CLAUDE_CONFIG_DIR/.claude.json"
}

# Claude Code starts each tool in a session of its own, so what a task started is found by the mark that all inherit.
stop_marked() {
  [ -n "$1" ] || return 0
  for signal in TERM KILL KILL KILL; do
    marked=$(grep -lsF "DOUBLURE_SEAT=$1" /proc/[0-9]*/environ | cut -d/ -f3)
    [ -n "$marked" ] || return 0
    kill -"$signal" $marked 2> /dev/null
    sleep 0.5
  done
}

# All that has changed in a task's worktree, committed or not. It has an index of its own, as a killed git leaves a lock.
task_diff() (
  cd "$1/worktree" && read -r start < "$1/start" || exit
  export GIT_INDEX_FILE="$1/index-$$"
  git read-tree HEAD && git add --all && git diff-index --cached --patch --binary "$start"
)

# The last line that Claude Code prints is its result.
denied_tools() {
  tail -n 1 "$1/events" | grep '"permission_denials":\[{' | grep -o '"tool_name":"[A-Za-z0-9_.-]*' | cut -d'"' -f4
}

# Some package managers leave folders read-only.
remove_worktree() {
  chmod -R u+w "$1/worktree"
  rm -rf "$1/worktree"
  git -C "$AGENT_WORKSPACE" worktree prune
  git -C "$AGENT_WORKSPACE" update-ref -d "refs/tasks/${1##*/}"
}
