#!/usr/bin/env bash
# Usage: check-container.sh
# Lints the Dockerfile and the compose files, builds the image, and plays a game in it across a restart and a restore.
# Needs root, buildah and docker-compose, but no Docker engine and no image registry. The container shares this
# machine's network, so the server listens on a free loopback port.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() { echo "$1" >&2; exit 1; }
# Exits with an error unless a line of the text $2 matches the extended regular expression $1.
expect_match() { grep -Eq "$1" <<<"$2" || fail "Expected /$1/ in: $2"; }

# Both linters exit with code 0 after a warning, so any output is a failure.
lint_output=$(
  exec 2>&1
  node_modules/.bin/dockerfile-utils lint Dockerfile &&
    docker-compose --file compose.yaml config --quiet &&
    POSTGRES_PASSWORD=example docker-compose --file compose.yaml --file compose.postgres.yaml config --quiet
) && [ -z "$lint_output" ] || fail "Linting failed: $lint_output"

temp_directory=$(mktemp -d)
server_pid=
trap '[ -z "$server_pid" ] || kill "$server_pid" || true; wait; rm -rf --one-file-system "$temp_directory"' EXIT

# Chroot isolation and the vfs driver also work inside another container. Only the Docker format stores a health check.
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker CONTAINERS_STORAGE_CONF="$temp_directory/storage.conf"
cat >"$CONTAINERS_STORAGE_CONF" <<CONF
[storage]
driver = "vfs"
graphroot = "$temp_directory/images"
runroot = "$temp_directory/run"
CONF
chmod 755 "$temp_directory"

scripts/create-base-image.sh ninefour-base
npm_cache_directory=$(npm config get cache)
mkdir -p "$npm_cache_directory"
buildah build --pull-never --build-arg BASE_IMAGE=localhost/ninefour-base --tag ninefour \
  --volume "$npm_cache_directory:/root/.npm" . >"$temp_directory/build.log" 2>&1 ||
  fail "The build failed: $(cat "$temp_directory/build.log")"
container=$(buildah from --pull-never localhost/ninefour)

# Sets the array named $1 to the list at the path $2 of the image's configuration.
read_image_list() {
  mapfile -t "$1" < <(buildah inspect --type image --format "{{range .Docker.Config.$2}}{{println .}}{{end}}" ninefour | grep .)
}
read_image_list entrypoint Entrypoint
read_image_list default_arguments Cmd
read_image_list health_check Healthcheck.Test

# Creates an empty volume. Like a named volume of Docker's, it has the owner and mode of the image's /data.
create_volume() {
  volume_directory=$(mktemp -d --tmpdir="$temp_directory")
  cp -a "$(buildah mount "$container")/data/." "$volume_directory"
}
port=0
run_in_container() {
  buildah run --volume "$volume_directory:/data" --env HOST=127.0.0.1 --env PORT="$port" "$container" -- "$@"
}
run_health_check() { run_in_container "${health_check[@]:1}"; }

# Starts the image's default command, and sets `port` and `server_pid`. The shell prints its process id and then becomes
# the server, so that `stop_server` signals the container's first process, as an engine does.
start_server() {
  port=0
  exec 3< <(run_in_container sh -c 'echo $$ && exec "$@"' sh "${entrypoint[@]}" "${default_arguments[@]}")
  buildah_pid=$!
  read -r -t 60 server_pid <&3 && read -r -t 60 startup_line <&3 || fail 'The server did not start.'
  expect_match 'with its data in /data/ninefour.db$' "$startup_line"
  port=$(grep -Po 'http://127.0.0.1:\K\d+' <<<"$startup_line")
}
stop_server() {
  kill -TERM "$server_pid"
  server_pid=
  wait "$buildah_pid" || fail "The server exited with code $? after SIGTERM."
}
# Requests the path $1 as one player. Any other arguments go to curl.
fetch_page() {
  curl -fsSL --max-time 60 -b "$temp_directory/cookies" -c "$temp_directory/cookies" "http://127.0.0.1:$port$1" "${@:2}"
}
# Exits with an error unless the player's Sudoku has 81 cells that are given or marked correct.
expect_solved_game() {
  expect_match '^81$' "$(fetch_page /sudoku | grep -Eo 'data-state="(given|correct)"' | wc -l)"
}

create_volume
start_server
expect_match '^1000$' "$(stat --format=%u "$volume_directory/ninefour.db")"
run_health_check || fail 'The health check failed while the server was running.'
page=$(fetch_page /sudoku)
for asset in $(grep -Eo '/assets/[^"#]+' <<<"$page" | sort -u); do fetch_page "$asset" -o /dev/null; done

# Solve a puzzle with the image's commands, and enter the solution on its site.
puzzle=$(run_in_container "${entrypoint[@]}" generate --seed container | tr . 0)
solution=$(run_in_container "${entrypoint[@]}" solve <<<"$puzzle")
fetch_page /sudoku/import --data "puzzle=$puzzle" -o /dev/null
form=action=check
for index in {0..80}; do form+="&r$((index / 9 + 1))c$((index % 9 + 1))=${solution:index:1}"; done
fetch_page /sudoku --data "$form" -o /dev/null
expect_solved_game

run_in_container "${entrypoint[@]}" backup - >"$temp_directory/backup.db"
stop_server
! run_health_check 2>/dev/null || fail 'The health check passed after the server had stopped.'

start_server
expect_solved_game
stop_server

create_volume
run_in_container "${entrypoint[@]}" restore - <"$temp_directory/backup.db"
start_server
expect_solved_game
stop_server
echo 'The image serves a game as an ordinary user, stops cleanly, and keeps the game through a restart and a restore.'
