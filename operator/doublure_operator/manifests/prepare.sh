#!/bin/sh
# Runs in the agent's image before the agent: fills a new workspace from the session's repository.
# git's output names the repository, so it goes to no log: the exit code tells the operator what went wrong.
set -eu

partial=.doublure-clone
# With this mark the clone still lacks its files, which git would take for the deletion of them all.
unfinished=.git/doublure-unfinished

check_out() {
  rm -f .git/index.lock
  git reset --quiet --hard > /dev/null 2>&1 || exit 13
  rm "$unfinished"
}

rm -rf "$partial"
if [ -n "$(ls -A)" ]; then
  origin=$(git config --file .git/config --get remote.origin.url 2> /dev/null) || true
  origin=${origin%/} wanted=${REPOSITORY%/}
  if [ "${origin%.git}" != "${wanted%.git}" ]; then
    printf OtherRepository > "$TERMINATION_LOG"
  elif [ -e "$unfinished" ]; then
    check_out
  fi
  exit 0
fi

if ! said=$(GIT_TERMINAL_PROMPT=0 git clone --quiet --no-checkout ${BRANCH:+--branch "$BRANCH"} -- "$REPOSITORY" "$partial" 2>&1); then
  case $said in
    *"Doublure: "*"error: 503"* | *"disconnect"*"credential"*) exit 14 ;;
    *"Doublure: "*"error: 502"* | *"disconnect"*"Doublure: "*) exit 15 ;;
    *"Could not resolve hostname"* | *"ssh: connect to host"*) exit 16 ;;
    *"Host key verification failed"*) exit 17 ;;
    *"Doublure: "* | *"CONNECT tunnel failed"* | *"from proxy after CONNECT"* | *"error: 451"*) exit 10 ;;
    *"could not read Username"* | *"Authentication failed"* | *"error: 40"[13]* | *"Permission denied ("*) exit 11 ;;
    *"not found"* | *"not appear to be a git repository"*) exit 12 ;;
    *) exit 13 ;;
  esac
fi
true > "$partial/$unfinished"
mv "$partial/.git" .git
rmdir "$partial"
check_out
