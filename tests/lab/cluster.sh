#!/bin/bash
# A local cluster for Doublure: kind where Docker runs, else the lab. Exits 78 on a machine that can run neither.
#
#   cluster.sh up               the cluster, the chart and an example session, against the stand-in provider
#   cluster.sh test [ARGUMENT]  the cluster tests (arguments go to pytest); a cluster that it started is removed after
#   cluster.sh images [IMAGE]   only the cluster, with the images whose sources have changed rebuilt and reloaded
#   cluster.sh down             remove the cluster; built images stay
#   cluster.sh check            say which of the two this machine can run, and start nothing
set -euo pipefail
. "$(dirname "$0")/env.sh"

if [[ ! ${1:-} =~ ^(up|test|images|down|check)$ ]]; then
  sed -n '2,8s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi

choose_driver() {
  local kind_obstacle lab_obstacle
  kind_obstacle=$("$LAB/kind.sh" obstacle)
  [ -n "$kind_obstacle" ] || { echo kind; return; }
  lab_obstacle=$("$LAB/lab.sh" obstacle)
  [ -n "$lab_obstacle" ] || { echo lab; return; }
  fail "this machine can run neither kind ($kind_obstacle) nor the lab ($lab_obstacle)" "$CANNOT_RUN"
}

[ "$1" != check ] || { choose_driver; exit; }

mkdir -p "$WORK"
echo '*' > "$WORK/.gitignore"
# Runs take turns: the tests change what the whole cluster shares.
if [ -z "${CLUSTER_LOCKED:-}" ] && have flock; then
  flock --nonblock "$WORK/lock" true || say "waiting for another run to finish"
  CLUSTER_LOCKED=1 exec flock --close "$WORK/lock" "$0" "$@"
fi

driver=$(cat "$STATE/driver" 2> /dev/null || true)
running() { [ -f "$STATE/cluster.json" ] && "$LAB/$driver.sh" running; }

down() {
  [ -z "$driver" ] || "$LAB/$driver.sh" stop
  if [ -d "$STATE/logs" ]; then
    rm -rf "$WORK/last-logs"
    mv "$STATE/logs" "$WORK/last-logs"
    [ ! -d "$STATE/var-log/pods" ] || mv "$STATE/var-log/pods" "$WORK/last-logs"
  fi
  rm -rf "$STATE"
}

start() {
  if ! running; then
    down
    driver=$(choose_driver)
    "$LAB/tools.sh" "$driver"
    mkdir -p "$STATE"
    echo "$driver" > "$STATE/driver"
    say "starting the cluster ($driver)"
    "$LAB/$driver.sh" start
  fi
  "$LAB/images.sh" "$driver" "$@"
}

cd "$ROOT"
verb=$1
shift
case $verb in
  down) down ;;
  images) start "$@" ;;
  up)
    start
    "$LAB/demo.sh"
    ;;
  test)
    running || trap down EXIT
    if [ $# = 0 ]; then
      export WITH_RELEASED=1  # the upgrade's test would otherwise build those alone, on one core
      set -- tests/cluster --durations 10
    fi
    start
    pytest -q "$@"
    ;;
esac
