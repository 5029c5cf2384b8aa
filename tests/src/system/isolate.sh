#!/usr/bin/env bash
# Runs a command on a network of its own, and kills whatever it leaves running.
# WebRTC needs a multicast route and browsers a non-loopback address, so there is one interface,
# 10.77.0.1, that leads nowhere.
set -euo pipefail
PATH="$PATH:/usr/sbin:/sbin"

if [ "${1-}" != --inside ]; then
  spaces=(--net --mount --pid --fork --kill-child --mount-proc)
  [ "$(id -u)" = 0 ] || spaces+=(--map-root-user)
  exec unshare "${spaces[@]}" bash "$0" --inside "$@"
fi
shift

# Named namespaces go in /run, and must not outlive this one.
mount -t tmpfs none /run
# Displays listen there, where the namespaces inside this one reach them and no other test does.
mkdir -p /tmp/.X11-unix
mount -t tmpfs -o mode=1777 none /tmp/.X11-unix
# With no syslog in /run, daemons log to the console, and a serial one stalls the whole machine.
[ ! -e /dev/console ] || mount --bind /dev/null /dev/console
# An IPv6 address would otherwise appear a second or two later, and Chromium drops its downloads when the network changes.
echo 0 > /proc/sys/net/ipv6/conf/default/accept_dad
ip -batch - <<'LINKS'
link set lo up
link add wire type veth peer name wire-end
address add 10.77.0.1/24 dev wire
link set wire-end up
link set wire up
route add default dev wire
LINKS
"$@"
