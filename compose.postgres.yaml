# Adds PostgreSQL to compose.yaml, and keeps the site's data there: see docs/hosting.md.
services:
  ninefour:
    environment:
      DATABASE_URL: postgres://ninefour@postgres/ninefour
      # The password is outside the URL, so it needs no percent-encoding.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    # Another major version cannot open this version's files.
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: ninefour
      POSTGRES_DB: ninefour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    healthcheck:
      # The check uses TCP, because the temporary server that initializes the database listens only on a Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ninefour]
      interval: 5s
      start_period: 1m
    volumes:
      - postgres-data:/var/lib/postgresql

volumes:
  postgres-data:
