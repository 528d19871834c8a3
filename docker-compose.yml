# `docker compose up -d` needs no editing. Settings go in .env; see .env.example and docs/hosting.md.
name: seedcade

x-service: &service
  restart: unless-stopped
  # Docker's default. Podman would kill at once, and rooms would go back a second.
  stop_grace_period: 10s
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

services:
  server:
    <<: *service
    image: seedcade
    build:
      context: .
      dockerfile: server/Dockerfile
    ports:
      - ${SEEDCADE_PORT:-8080}:8080
    environment:
      DATABASE_URL: postgres://seedcade@database/seedcade
      # Apart from the URL, so that it needs no escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:-seedcade}
      SEEDCADE_TRUSTED_PROXY: ${SEEDCADE_TRUSTED_PROXY:-${SEEDCADE_NETWORK:-172.29.55}.2}
      # These are passed on from .env, if they are there.
      SEEDCADE_PUBLIC_URL:
      SEEDCADE_ADMIN_TOKEN:
      SEEDCADE_METRICS_BIND:
      SEEDCADE_LOG_FORMAT:
      SEEDCADE_LOG_LEVEL:
      SEEDCADE_RATE_LIMITS:
      SEEDCADE_MAX_CONNECTIONS:
      SEEDCADE_MAX_ROOMS:
      SEEDCADE_MAX_MESSAGE_BYTES:
      SEEDCADE_MAX_BODY_BYTES:
      SEEDCADE_HELLO_SECONDS:
      SEEDCADE_MESSAGES_PER_SECOND:
      SEEDCADE_CONNECTIONS_PER_ADDRESS:
      SEEDCADE_REQUESTS_PER_MINUTE:
      SEEDCADE_PLAYERS_PER_HOUR:
      SEEDCADE_ROOMS_PER_MINUTE:
      SEEDCADE_JOINS_PER_MINUTE:
      SEEDCADE_WRONG_CODES_PER_MINUTE:
    volumes:
      - server:/data
    depends_on:
      database:
        condition: service_healthy
    healthcheck:
      test: [CMD, seedcade-server, health]
      interval: 10s
      timeout: 6s
      start_period: 60s
    read_only: true
    cap_drop: [ALL]

  # Its port is not published: only the services here can reach it.
  database:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: seedcade
      POSTGRES_DB: seedcade
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image keeps closed while it sets a new database up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, seedcade]
      interval: 5s
      start_period: 60s

  caddy:
    <<: *service
    profiles: [https]
    image: caddy:2
    ports:
      # IPv4 alone: Docker would relay IPv6 visitors from one address, and they would share its limits.
      - 0.0.0.0:80:80
      - 0.0.0.0:443:443
    environment:
      SEEDCADE_DOMAIN: ${SEEDCADE_DOMAIN:-localhost}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    networks:
      default:
        # The one address that the server trusts. The whole network would include the gateway, and so anyone.
        ipv4_address: ${SEEDCADE_NETWORK:-172.29.55}.2
    depends_on: [server]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:2019/config/"]
      interval: 30s
      start_period: 30s

volumes:
  server:
  database:
  caddy:

networks:
  default:
    ipam:
      config:
        - subnet: ${SEEDCADE_NETWORK:-172.29.55}.0/24
          ip_range: ${SEEDCADE_NETWORK:-172.29.55}.128/25
          gateway: ${SEEDCADE_NETWORK:-172.29.55}.1
