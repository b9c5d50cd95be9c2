# See docs/hosting.md. Settings come from .env.
name: railroad-ink

services:
  bot:
    build:
      context: .
      dockerfile: deploy/Dockerfile
    env_file: .env
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: local # The default one never deletes anything.
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: rail
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, rail]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
