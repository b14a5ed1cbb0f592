# POSTGRES_PASSWORD=... docker compose up --build --detach
name: lampwright

x-lampwright: &lampwright
  build: .
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  # Named, since `docker compose run --rm` removes a nameless volume with what was written to it.
  volumes: ["files:/data"]
  depends_on:
    database:
      condition: service_healthy
  environment:
    LAMPWRIGHT_DATABASE_URL: postgresql://lampwright@database/lampwright
    # Apart from the URL, where characters such as @ and / would need escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password for the database}
    # These have no value here, so each comes from the shell or .env, or else keeps its default.
    LAMPWRIGHT_STOCK:
    LAMPWRIGHT_CEILING:
    LAMPWRIGHT_MAX_SOLVES:
    LAMPWRIGHT_MAX_PLAYERS:
    LAMPWRIGHT_TIMEZONE:
    LAMPWRIGHT_FIRST_DAY:
    LAMPWRIGHT_RATE_LIMIT:
    LAMPWRIGHT_PLAYER_RATE_LIMIT:
    LAMPWRIGHT_REDIS_URL:
    LAMPWRIGHT_TRUSTED_PROXIES:
    LAMPWRIGHT_CORS_ORIGINS:
    LAMPWRIGHT_SOLVE_MAX_SIDE:
    LAMPWRIGHT_SOLVE_SECONDS:
    LAMPWRIGHT_KEEP_ALIVE:
    LAMPWRIGHT_SCRATCH_FOLDER:
    LAMPWRIGHT_LOG_FORMAT:
    LAMPWRIGHT_LOG_LEVEL:
    LAMPWRIGHT_ACCESS_LOG:
    LAMPWRIGHT_SITE_NAME:
    LAMPWRIGHT_SITE_LOGO:
    LAMPWRIGHT_SITE_ACCENT:

services:
  web:
    <<: *lampwright
    command: [serve, --host, 0.0.0.0, --no-generator]
    ports: ["8000:8000"]

  worker:
    <<: *lampwright
    command: [worker]
    healthcheck:
      disable: true # The image's check asks the web service.

  database:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: lampwright
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that runs during the first set-up answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lampwright]
      interval: 2s
      retries: 30

volumes:
  database:
  files:
