#!/bin/bash
# Builds Doublure's images, pushes them to your registry, and installs the chart and a first session in the cluster
# that kubectl points at. It first lists all that is missing, and changes nothing if anything is. Run it again to upgrade.
#
# Usage: scripts/install.sh REGISTRY [OPTION...] [-- HELM_ARGUMENT...]
#
#   REGISTRY             such as registry.corp.example/doublure. Log in to it first
#   --namespace NAME     for the first session (default: doublure)
#   --pull-secret FILE   a Docker config.json with which the nodes pull, if they need one
#   --platform OS/ARCH   what to build for (default: the nodes' own)
#   --pushed TAG         build nothing: the images are in the registry under this tag
#   --check              only say what is missing
#
# The provider's key comes from ANTHROPIC_API_KEY, unless the namespace has the Secret doublure-provider.
set -eo pipefail

ROOT=$(cd "$(dirname "$0")/.." && pwd)
SYSTEM=doublure-system
SESSION=example
PULL_SECRET=doublure-registry
# The quickest first, so that a registry that refuses does so early.
IMAGES=(operator gateway hook proxy agent detector)
# Long enough for a node to pull the detector's image.
WAIT_SECONDS=600

say() { echo "==> $*" >&2; }
fail() { echo "install.sh: $1" >&2; exit "${2:-1}"; }
have() { command -v "$1" > /dev/null; }
usage() { sed -n '2,14s/^# \{0,1\}//p' "$0"; }
ask() { kubectl --request-timeout 20s "$@" 2> /dev/null; }

registry='' namespace=doublure pull_secret='' platform='' tag='' only_check='' builder='' helm_arguments=()

read_arguments() {
  while (($#)); do
    case $1 in
      --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}"; continue ;;
      --namespace | -n | --pull-secret | --platform | --pushed) [[ $2 && $2 != -* ]] || fail "$1 needs a value" 2 ;;
    esac
    case $1 in
      --namespace | -n) namespace=$2; shift ;;
      --pull-secret) pull_secret=$2; shift ;;
      --platform) platform=$2; shift ;;
      --pushed) tag=$2; shift ;;
      --check) only_check=1 ;;
      --help | -h) usage; exit ;;
      --) helm_arguments=("${@:2}"); break ;;
      -*) fail "there is no option $1. Helm's own go after --" 2 ;;
      *) [[ -z $registry ]] || fail "give one registry, and Helm's arguments after --" 2; registry=$1 ;;
    esac
    shift
  done
  [[ $registry ]] || { usage >&2; exit 2; }
  registry=${registry#https://} && registry=${registry%/}
  [[ $registry =~ ^[A-Za-z0-9.-]+(:[0-9]+)?(/[a-z0-9._-]+)*$ ]] ||
    fail "$registry is not a registry: give HOST[:PORT]/PATH, in lower case and with no tag" 2
  [[ $namespace =~ ^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$ ]] || fail "$namespace is not a namespace's name" 2
  [[ $namespace != "$SYSTEM" ]] || fail "keep sessions out of $SYSTEM, which holds every project's keys" 2
}

# Each check prints one line for each thing that is missing.

find_builder() {
  if have docker && docker info > /dev/null 2>&1; then echo docker
  elif have podman; then echo podman
  elif have buildah; then echo buildah
  fi
}

check_this_machine() {
  have kubectl || echo "kubectl is not on PATH."
  if ! have helm; then echo "Helm is not on PATH."
  elif [[ $(helm upgrade --help) != *--reset-then-reuse-values* ]]; then echo "Helm is older than 3.14."
  fi
  [[ $tag || $builder ]] || echo "Nothing here builds images: start Docker, or install Podman or Buildah."
  [[ -z $pull_secret || -r $pull_secret ]] || echo "The file $pull_secret cannot be read."
}

check_cluster() {
  local minor
  have kubectl || return 0
  if ! minor=$(ask get --raw /version | sed -n 's/.*"minor": *"\([0-9]*\).*/\1/p'); then
    echo "kubectl reaches no cluster: set KUBECONFIG, or choose one with \`kubectl config use-context\`."
    return
  fi
  ((minor >= 30)) || echo "The cluster runs Kubernetes 1.$minor, and Doublure needs 1.30 or later."
  if [[ $(ask auth can-i '*' '*' --all-namespaces) != yes ]]; then
    echo "You are not an administrator of this cluster, and the chart adds CRDs, roles and admission policies."
    return
  fi
  [[ $(ask get storageclasses --no-headers) = *"(default)"* ]] ||
    echo "The cluster has no default StorageClass, and a session needs two volumes."
  [[ $tag || $platform || $(node_platforms) =~ ^linux/[a-z0-9]+$ ]] ||
    echo "The nodes are not all of one architecture: give --platform, and a nodeSelector for each part."
}

check_key() {
  [[ ${ANTHROPIC_API_KEY//[[:space:]]/} ]] || { have kubectl && has secret doublure-provider; } ||
    echo "ANTHROPIC_API_KEY is not set, and the namespace $namespace has no Secret doublure-provider."
}

has() { ask --namespace "$namespace" get "$@" > /dev/null; }

node_platforms() {
  ask get nodes --selector kubernetes.io/os=linux \
    --output 'jsonpath={range .items[*]}linux/{.status.nodeInfo.architecture}{"\n"}{end}' | sort -u
}

# A node keeps an image that it has pulled, so other sources need another tag.
tag_of_sources() (
  cd "$ROOT"
  version=$(sed -n 's/^appVersion: //p' charts/doublure/Chart.yaml)
  sum=$(find images pyproject.toml constraints.txt policies ./*/doublure*/ -type f ! -name '*.pyc' ! -path './charts/*' \
    -exec cksum {} + | LC_ALL=C sort | cksum)
  echo "$version-${sum%% *}"
)

push_images() {
  local image recipe name
  for image in "${IMAGES[@]}"; do
    name=$registry/$image:$tag recipe=(--file "$ROOT/images/Dockerfile" --target "$image")
    [[ $image != agent ]] || recipe=(--file "$ROOT/images/agent.Dockerfile")
    [[ $image != detector ]] || recipe+=(--build-arg DOUBLURE_MODEL --build-arg HF_ENDPOINT)
    say "building $name"
    BUILDAH_LAYERS=true "$builder" build --platform "$platform" --tag "$name" "${recipe[@]}" "$ROOT" >&2 ||
      fail "$image did not build, for the reason above"
    "$builder" push "$name" >&2 ||
      fail "the registry did not take $name. Try \`$builder login ${registry%%/*}\`; some need the repository made first"
  done
}

make_namespaces() {
  has namespace $SYSTEM || kubectl create namespace $SYSTEM
  # That level admits the inner fence. A namespace that is there already keeps its own.
  if ! has namespace "$namespace"; then
    kubectl create namespace "$namespace"
    kubectl label namespace "$namespace" pod-security.kubernetes.io/enforce=privileged
  fi
}

make_secrets() {
  local place
  # On stdin, since any user of this machine can read a command's arguments.
  has secret doublure-provider || printf %s "${ANTHROPIC_API_KEY//[[:space:]]/}" |
    kubectl --namespace "$namespace" create secret generic doublure-provider --from-file api-key=/dev/stdin
  [[ -z $pull_secret ]] || for place in $SYSTEM "$namespace"; do
    kubectl create secret docker-registry $PULL_SECRET --from-file ".dockerconfigjson=$pull_secret" \
      --dry-run=client --output yaml | kubectl --namespace "$place" apply --server-side --filename -
  done
}

chart() {
  helm upgrade --install doublure "$ROOT/charts/doublure" --namespace $SYSTEM --reset-then-reuse-values "$@" \
    --set-string "image.registry=$registry,image.tag=$tag" \
    ${pull_secret:+--set "image.pullSecrets[0].name=$PULL_SECRET"} "${helm_arguments[@]}"
}

# await NAMESPACE SELECTOR COMMAND...: until COMMAND succeeds, or an image of those pods has proved unpullable.
await() {
  local end=$((SECONDS + WAIT_SECONDS)) pods=(get pods --namespace "$1" --selector "$2") pull_failures=0
  shift 2
  until "$@" > /dev/null 2>&1; do
    [[ $(ask "${pods[@]}") =~ ImagePull ]] && ((++pull_failures)) || pull_failures=0
    if ((pull_failures > 20 || SECONDS > end)); then
      kubectl "${pods[@]}" >&2
      ((pull_failures == 0)) || say "the nodes cannot pull an image. If $registry needs a login, give --pull-secret"
      return 1
    fi
    sleep 2
  done
}

install_chart() {
  local part
  chart > /dev/null
  for part in operator gateway detector; do
    say "waiting for the $part"
    await $SYSTEM app.kubernetes.io/name=doublure \
      kubectl --namespace $SYSTEM rollout status "deployment/doublure-$part" --timeout 2s ||
      fail "the $part did not start: see \`kubectl -n $SYSTEM describe pods -l app.kubernetes.io/component=$part\`"
  done
}

session_status() { ask --namespace "$namespace" get doubluresession $SESSION --output "jsonpath={.status.$1}"; }
has_settled() { [[ $(session_status phase) =~ ^(Ready|Stopped|Idle|Suspended)$ ]]; }

start_session() {
  local additions='{}'
  [[ -z $pull_secret ]] || additions="{\"spec\": {\"imagePullSecrets\": [{\"name\": \"$PULL_SECRET\"}]}}"
  has doubluresession $SESSION ||
    kubectl patch --local --filename "$ROOT/examples/session.yaml" --type merge --patch "$additions" --output yaml |
    kubectl --namespace "$namespace" apply --filename -
  say "waiting for the session $SESSION"
  await "$namespace" doublure.dev/session=$SESSION has_settled && [[ $(session_status phase) != Stopped ]] ||
    fail "the session is not ready: $(session_status 'conditions[?(@.type=="Ready")].message')"
}

read_arguments "$@"
[[ $tag ]] || builder=$(find_builder)
missing=$(check_this_machine; check_cluster; check_key)
[[ -z $missing ]] || fail "nothing was changed. Mend these, and run it again:"$'\n'"  - ${missing//$'\n'/$'\n'  - }" 2
[[ $tag ]] || tag=$(tag_of_sources)
chart --dry-run=client > /dev/null || fail "nothing was changed: Helm refused its arguments, for the reason above" 2
[[ -z $only_check ]] || { echo "Nothing is missing."; exit; }

say "installing in the cluster $(kubectl config current-context 2> /dev/null)"
if [[ $builder ]]; then
  platform=${platform:-$(node_platforms)}
  push_images
fi
make_namespaces >&2
make_secrets >&2
install_chart
start_session >&2

have kubectl-doublure || get_plugin="  uv tool install '$ROOT'    # or with pipx"$'\n'
cat << END
Doublure is installed, with the session $SESSION in the namespace $namespace. Next:

$get_plugin  kubectl doublure attach $SESSION -n $namespace
END
! ask --namespace $SYSTEM get statefulset doublure-vault > /dev/null ||
  printf '\nIts keys are in a trial Vault. Before real data, use your own: see docs/install.md.\n'
