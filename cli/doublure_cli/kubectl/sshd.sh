#!/bin/sh
# Runs in the agent's container: one sshd, for one connection on stdin, that admits the public key in $1.
# It listens on no port. The cluster has authenticated both ends, so its host key is made for this connection alone.
set -eu
[ -x /usr/sbin/sshd ] || { echo "The agent's image has no /usr/sbin/sshd: add openssh-server to it." >&2; exit 3; }
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
trap exit HUP PIPE TERM
ssh-keygen -q -t ed25519 -N '' -f "$folder/host"
printf '%s\n' "$1" > "$folder/admitted"

# sshd starts a session with almost no variables, and the container's own are what leads to the proxy.
{
  (unset TERM; export -p)
  echo 'cd "$PWD"'
  echo '[ -n "${SSH_ORIGINAL_COMMAND:-}" ] || exec "${SHELL:-sh}" -l'
  echo 'exec "${SHELL:-sh}" -c "$SSH_ORIGINAL_COMMAND"'
} > "$folder/enter"

cat > "$folder/config" << END
HostKey $folder/host
AuthorizedKeysFile $folder/admitted
AuthenticationMethods publickey
StrictModes no
LogLevel FATAL
PrintMotd no
PrintLastLog no
ForceCommand exec sh $folder/enter
Subsystem sftp /usr/lib/openssh/sftp-server
# Each of these would lead from the pod to the developer's machine.
AllowTcpForwarding local
AllowStreamLocalForwarding local
AllowAgentForwarding no
X11Forwarding no
PermitTunnel no
END
/usr/sbin/sshd -i -e -f "$folder/config"
