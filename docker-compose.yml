# `docker compose up -d` needs Compose 2.24 or later, and no editing. Settings go in .env; see docs/hosting.md.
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
    # No registry has this image. Compose builds it if it is missing.
    pull_policy: never
    build:
      context: .
      dockerfile: server/Dockerfile
    ports:
      - ${SEEDCADE_PORT:-8080}:8080
    env_file: &settings
      - path: .env
        required: false
    # These win over .env.
    environment:
      POSTGRES_PASSWORD: &password ${POSTGRES_PASSWORD:-seedcade}
      SEEDCADE_TRUSTED_PROXY: ${SEEDCADE_TRUSTED_PROXY:-${SEEDCADE_NETWORK:-172.29.55}.2}
      # Other values would miss the published port, miss the volume, or put the container's address in invites.
      SEEDCADE_BIND: 0.0.0.0:8080
      SEEDCADE_DATA_DIR: /data
      SEEDCADE_GUESS_ADDRESS: "off"
      # These belong to this file. The server would warn that it does not know them.
      SEEDCADE_PORT: ""
      SEEDCADE_DOMAIN: ""
      SEEDCADE_NETWORK: ""
      SEEDCADE_CLOUDFLARE_RANGES: ""
    # The database is chosen inside the container, where another project's DATABASE_URL in the host's shell cannot be seen.
    # The password stays out of the URL, so that it needs no escaping.
    entrypoint:
      - sh
      - -c
      - |
        for name in ${SEEDCADE_BIND:+SEEDCADE_BIND} ${SEEDCADE_DATA_DIR:+SEEDCADE_DATA_DIR} ${SEEDCADE_GUESS_ADDRESS:+SEEDCADE_GUESS_ADDRESS}; do
          echo "warning: $$name is ignored, because docker-compose.yml sets it. See docs/hosting.md." >&2
        done
        if [ -z "$$SEEDCADE_DATABASE_URL$$DATABASE_URL" ]; then
          export DATABASE_URL=postgres://seedcade@database/seedcade
          unset PGPASSWORD
        fi
        export PGPASSWORD="$${PGPASSWORD:-$$POSTGRES_PASSWORD}"
        exec seedcade-server "$$@"
      - sh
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
    image: &postgres postgres:17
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

  # These two run only when asked: `docker compose run --rm backup`, and likewise `restore`.
  # They have no depends_on, since Compose might then recreate the database while people play.
  backup: &backup
    profiles: [tools]
    image: *postgres
    entrypoint: [sh, deploy/backup.sh, backup]
    command: [seedcade.dump]
    env_file: *settings
    environment:
      POSTGRES_PASSWORD: *password
    user: root
    working_dir: /project
    volumes:
      - .:/project

  restore:
    <<: *backup
    entrypoint: [sh, deploy/backup.sh, restore]
    volumes:
      - .:/project:ro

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
      SEEDCADE_CLOUDFLARE_RANGES: ${SEEDCADE_CLOUDFLARE_RANGES:-}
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
