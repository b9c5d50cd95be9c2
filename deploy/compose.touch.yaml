# Publishes the touch board on the host's loopback, for a proxy or a tunnel. See docs/hosting.md.
services:
  bot:
    environment:
      LISTEN_HOST: 0.0.0.0
      PORT: ${PORT:-8080}
    ports:
      - 127.0.0.1:${PORT:-8080}:${PORT:-8080}
