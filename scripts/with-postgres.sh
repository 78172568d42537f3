#!/usr/bin/env bash
# Usage: with-postgres.sh command [argument...]
# Runs the command with POSTGRES_URL set. If the variable is unset, starts a temporary PostgreSQL server on loopback.
set -euo pipefail
[ -z "${POSTGRES_URL:-}" ] || exec "$@"

# Debian installs initdb and pg_ctl outside the PATH.
PATH="$(printf '%s:' /usr/lib/postgresql/*/bin)$PATH"
command -v initdb >/dev/null || { echo 'PostgreSQL is not installed. Install it, or set POSTGRES_URL.' >&2; exit 1; }

temp_directory=$(mktemp -d)
port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close(); })")
run_as_owner=()
if [ "$(id -u)" = 0 ]; then
  # PostgreSQL refuses to run as root.
  chown postgres "$temp_directory"
  run_as_owner=(runuser -u postgres --)
fi
command_prefix="cd '$temp_directory' && ${run_as_owner[*]-}"

# Write a pg_ctl wrapper, exported as POSTGRES_CONTROL. Tests restart the server by running it with "stop" and "start".
cat >"$temp_directory/control" <<SCRIPT
#!/bin/sh
$command_prefix '$(command -v pg_ctl)' -D db -l log -w -o '-p $port -h 127.0.0.1 -k $temp_directory' "\$@" >/dev/null
SCRIPT
chmod +x "$temp_directory/control"
trap '"$temp_directory/control" -m immediate stop; rm -rf "$temp_directory"' EXIT

sh -c "$command_prefix '$(command -v initdb)' -D db -U ninefour -A trust -E UTF8 --no-locale --no-sync" >/dev/null
"$temp_directory/control" start
POSTGRES_URL="postgres://ninefour@127.0.0.1:$port/postgres" POSTGRES_CONTROL="$temp_directory/control" "$@"
