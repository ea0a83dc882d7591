# Sourced before each command of the plugin's, with `person` set. It moves the shell to that person's seat.
# The first person keeps the workspace and the home's own settings. A seat has a number and not a name, since the agent
# tells the provider its folder and its branch.

# Sets `number`. Making a link succeeds for only one of two who come at once.
find_seat() {
  for owner in "$AGENT_PEOPLE"/*.owner; do
    number=${owner##*/} && number=${number%.owner}
    [ "$(readlink "$owner")" != "$person" ] || return 0
  done
  mkdir -p "$AGENT_PEOPLE" || return
  number=1
  until ln -s "$person" "$AGENT_PEOPLE/$number.owner" 2> /dev/null; do
    owner=$(readlink "$AGENT_PEOPLE/$number.owner") || return
    [ "$owner" != "$person" ] || return 0
    number=$((number + 1))
  done
}

# It starts where the clone did, and not on whatever the first person has checked out since.
add_worktree() {
  git -C "$AGENT_WORKSPACE" worktree prune
  branch=person-$number
  if ! git -C "$AGENT_WORKSPACE" show-ref --quiet --verify "refs/heads/$branch"; then
    for start in ${AGENT_BRANCH:+"origin/$AGENT_BRANCH" "$AGENT_BRANCH"} origin/HEAD HEAD; do
      git -C "$AGENT_WORKSPACE" branch --quiet --no-track "$branch" "$start" 2> /dev/null && break
    done
  fi
  git -C "$AGENT_WORKSPACE" worktree add --quiet "$1" "$branch" < /dev/null >&2
}

. "$AGENT_RUN/scripts/common.sh"
find_seat || { echo "No seat could be made in $AGENT_PEOPLE. Is the volume full?" >&2; exit 3; }
export DOUBLURE_WORKTREE="$AGENT_WORKSPACE" TMUX_TMPDIR="${TMPDIR:-/tmp}/seat-$number"
mkdir -p "$TMUX_TMPDIR"
if [ "$number" != 1 ]; then
  seat=$AGENT_PEOPLE/$number
  if [ -e "$seat/worktree/.git" ] || has_commit; then
    DOUBLURE_WORKTREE=$seat/worktree
    [ -e "$seat/worktree/.git" ] || add_worktree "$seat/worktree" || exit 3
  fi
  own_settings "$seat" person || exit 3
fi
cd "$DOUBLURE_WORKTREE" || exit 3
