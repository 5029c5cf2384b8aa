# The server, with TLS from Caddy and TURN from coturn. docs/server.md has the three settings.
# All use the host's network: TURN needs thousands of ports, and the server trusts only a proxy on loopback.
name: antics

services:
  server:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment:
      ANTICS_BIND: 127.0.0.1
      ANTICS_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name of this machine}
      ANTICS_ICE: stun:${DOMAIN}:3478 turn:antics:${TURN_PASSWORD:?set TURN_PASSWORD to letters and digits}@${DOMAIN}:3478
    network_mode: host
    read_only: true
    cap_drop: [ALL]
    ulimits:
      nofile: 16384
    restart: unless-stopped

  tls:
    image: docker.io/library/caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    network_mode: host
    restart: unless-stopped

  turn:
    image: docker.io/coturn/coturn:4
    command:
      - -n
      - --log-file=stdout
      - --realm=${DOMAIN}
      - --external-ip=${PUBLIC_IP:?set PUBLIC_IP to the public address of this machine}
      - --lt-cred-mech
      - --user=antics:${TURN_PASSWORD}
      - --fingerprint
      - --no-tls
      - --no-dtls
      - --no-cli
      # Anyone can read the password from the signalling server, so cap what it buys.
      - --max-bps=64000
      - --total-quota=400
      - --no-tcp-relay
      - --no-multicast-peers
      - --denied-peer-ip=10.0.0.0-10.255.255.255
      - --denied-peer-ip=169.254.0.0-169.254.255.255
      - --denied-peer-ip=172.16.0.0-172.31.255.255
      - --denied-peer-ip=192.168.0.0-192.168.255.255
    network_mode: host
    restart: unless-stopped

volumes:
  certificates:
