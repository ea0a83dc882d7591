# What a person's seat and a task's have in common.

has_commit() {
  [ -e "$AGENT_WORKSPACE/.git" ] && git -C "$AGENT_WORKSPACE" rev-parse --quiet --verify HEAD > /dev/null 2>&1
}

# Claude Code keeps its conversations, its prompt history and its memory in this folder.
own_settings() {
  export CLAUDE_CONFIG_DIR="$1/.claude"
  [ -s "$CLAUDE_CONFIG_DIR/.claude.json" ] && return
  mkdir -p "$CLAUDE_CONFIG_DIR" \
    && sed "s|@HERE@|$1/worktree|" "$AGENT_RUN/scripts/claude.json" > "$CLAUDE_CONFIG_DIR/.claude.json"
}
