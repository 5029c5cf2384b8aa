#!/usr/bin/env bash
# Inside isolate.sh: two homes, each behind a NAT of its own, with this namespace as the internet.
# Home N is the namespace homeN, 192.168.N.2 inside and 198.18.N.2 outside. Servers go on 198.18.0.1.
# With "blocked", nothing passes from one home to the other. A second argument replaces 198.18.
set -euo pipefail
PATH="$PATH:/usr/sbin:/sbin"

street="${2-198.18}"
ip address add "$street.0.1/32" dev wire
if [ "${1-}" = blocked ]; then forward=0; else forward=1; fi
echo "$forward" > /proc/sys/net/ipv4/ip_forward

for n in 1 2; do
  ip netns add "router$n"
  ip netns add "home$n"
  ip link add "street$n" type veth peer name wan netns "router$n"
  ip address add "$street.$n.1/24" dev "street$n"
  ip link set "street$n" up
  ip -n "router$n" -batch - <<LINKS
link add lan type veth peer name eth netns home$n
address add $street.$n.2/24 dev wan
address add 192.168.$n.1/24 dev lan
link set wan up
link set lan up
route add default via $street.$n.1
LINKS
  ip -n "home$n" -batch - <<LINKS
address add 192.168.$n.2/24 dev eth
link set lo up
link set eth up
route add default via 192.168.$n.1
LINKS
  ip netns exec "router$n" bash -c 'echo 1 > /proc/sys/net/ipv4/ip_forward'
  # Like a home router, it drops what nobody inside asked for.
  ip netns exec "router$n" nft -f - <<'RULES'
table ip home {
  chain out { type nat hook postrouting priority 100; oifname "wan" masquerade; }
  chain unasked { type filter hook input priority 0; iifname "wan" drop; }
}
RULES
done
