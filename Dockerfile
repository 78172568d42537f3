# Any base image works if it has Node.js 26 or later, npm and a POSIX shell.
ARG BASE_IMAGE=node:26-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /app
# The dependencies have their own layer, so a change to the source does not install them again.
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# The chmod lets an ordinary user read the files, even if they were checked out with a strict umask.
RUN npm run build \
  && npm ci --omit=dev --ignore-scripts --no-audit --no-fund \
  && mkdir /release \
  && mv dist public views node_modules package.json LICENSE /release \
  && chmod -R a+rX /release \
  && chmod a+x /release/dist/cli.js

FROM ${BASE_IMAGE}
COPY --from=build /release /app
# /data holds all state. A new named volume that is mounted there inherits its owner.
RUN ln -s /app/dist/cli.js /usr/local/bin/ninefour && mkdir /data && chown 1000:1000 /data
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 DATABASE_URL=/data/ninefour.db
# This is the base image's user "node". A numeric id lets an orchestrator verify that it is not root.
USER 1000:1000
WORKDIR /data
EXPOSE 3000
# The start period allows for the migration of a large database.
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m \
  CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
# With the exec form no shell is the server's parent, so SIGTERM reaches the server.
ENTRYPOINT ["ninefour"]
CMD ["serve"]
