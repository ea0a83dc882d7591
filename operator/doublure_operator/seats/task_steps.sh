#!/bin/sh
# One task: a fresh worktree, Claude Code, and the push. The file `state` then says how it went.
. "$AGENT_RUN/scripts/common.sh"
uid=$1 task=$AGENT_TASKS/$1
. "$task/order"
export GIT_TERMINAL_PROMPT=0 DOUBLURE_WORKTREE="$task/worktree"

end() {
  echo "$1" > "$task/state"
  exit
}

# An agent that may only edit files could otherwise run a program, by writing one of the repository's hooks.
hookless_git() {
  git -c core.hooksPath=/dev/null "$@"
}

# Each task fetches into a ref of its own, so that it waits for no lock and moves no branch of anyone's.
check_out() {
  if [ -n "$fetches" ]; then
    hookless_git fetch --quiet --no-tags --no-write-fetch-head --no-auto-gc --refmap= origin "+$revision:refs/tasks/$uid" \
      && hookless_git worktree add --quiet --detach "$task/worktree" "refs/tasks/$uid"
  elif has_commit || [ "$revision" != HEAD ]; then
    hookless_git worktree add --quiet --detach "$task/worktree" "$revision"
  else
    git init --quiet "$task/worktree" && git -C "$task/worktree" commit --quiet --allow-empty --message Start
  fi
}

cd "$AGENT_WORKSPACE" && check_out && cd "$task/worktree" && start=$(git rev-parse HEAD) || end CheckoutFailed
echo "$start" > "$task/start" && own_settings "$task" task || end CheckoutFailed

claude --print --output-format=stream-json --verbose --session-id="$uid" --permission-mode=dontAsk "$@" \
  < "$task/prompt" > "$task/events" || end AgentFailed
[ -n "$tolerates_denials" ] || [ -z "$(denied_tools "$task")" ] || end ToolsDenied
[ -n "$push_branch" ] || end Succeeded

git add --all && { git diff --cached --quiet || hookless_git commit --quiet --message "$title"; } || end PushFailed
[ "$(git rev-parse HEAD)" != "$start" ] || end NothingToPush
hookless_git push --quiet origin "HEAD:refs/heads/$push_branch" || end PushFailed
end Pushed
