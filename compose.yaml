# Runs Ninefour on SQLite. Settings come from the shell or from a .env file in this directory: see docs/hosting.md.
name: ninefour

services:
  ninefour:
    build: .
    restart: unless-stopped
    # A process with id 1 ignores SIGTERM until it installs a handler, and the server does that only after migrating.
    init: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    ports:
      - host_ip: ${HOST:-127.0.0.1}
        published: ${PORT:-3000}
        target: 3000
    environment:
      PUBLIC_URL: ${PUBLIC_URL:-}
      RATE_LIMIT: ${RATE_LIMIT:-}
      SESSION_SECRET: ${SESSION_SECRET:-}
      TRUST_PROXY: ${TRUST_PROXY:-}
      TZ: ${TZ:-UTC}
    volumes:
      - data:/data

volumes:
  data:
