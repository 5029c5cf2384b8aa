#!/usr/bin/env bash
# Inside isolate.sh: COUNT more machines on a switch with this one.
# Machine N is the namespace pcN, and its interface eth has 10.77.0.1N and fd77::1N.
set -euo pipefail
PATH="$PATH:/usr/sbin:/sbin"

ip link add switch type bridge
ip link set wire-end master switch
ip link set switch up
for n in $(seq "$1"); do
  ip netns add "pc$n"
  ip link add "port$n" type veth peer name eth netns "pc$n"
  ip link set "port$n" master switch up
  ip -n "pc$n" -batch - <<LINKS
address add 10.77.0.1$n/24 dev eth
address add fd77::1$n/64 dev eth nodad
link set lo up
link set eth up
route add default dev eth
LINKS
done
