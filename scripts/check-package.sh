#!/usr/bin/env bash
# Usage: check-package.sh [package]
# Installs the npm tarball outside the checkout, then runs the commands and the server from an unrelated directory.
# If `package` is given, such as a git URL, installs that package instead of the tarball.
set -euo pipefail
temp_directory=$(mktemp -d)
server_pid=
trap '[ -z "$server_pid" ] || kill "$server_pid"; rm -rf "$temp_directory"' EXIT

package=${1:-}
if [ -z "$package" ]; then
  npm pack --silent --pack-destination "$temp_directory" >/dev/null
  package=$(echo "$temp_directory"/*.tgz)
  unexpected_files=$(tar -tzf "$package" | grep -Ev '^package/(dist/.+\.js|views/.+\.ejs|public/[^/]+|package\.json|README\.md|CHANGELOG\.md|LICENSE)$' || true)
  [ -z "$unexpected_files" ] || { echo "The tarball contains unexpected files: $unexpected_files" >&2; exit 1; }
fi

mkdir "$temp_directory/install" "$temp_directory/cwd"
(cd "$temp_directory/install" && npm init --yes >/dev/null && npm install --no-audit --no-fund "$package")
cd "$temp_directory/cwd"
PATH="$temp_directory/install/node_modules/.bin:$PATH"
export DATABASE_URL="$temp_directory/data/ninefour.db" PORT=0 HOST=127.0.0.1

# Exits with an error unless a line of the text $2 matches the extended regular expression $1.
expect_match() { grep -Eq "$1" <<<"$2" || { echo "Expected /$1/ in: $2" >&2; exit 1; }; }
puzzle=$(ninefour generate --level hard --pattern)
expect_match '^[1-9]{81}$' "$(ninefour solve <<<"$puzzle")"
expect_match '^hard' "$(ninefour rate <<<"$puzzle")"
expect_match 'Good bye!' "$(ninefour bulls <<<exit)"

mkfifo server_stdout
ninefour serve >server_stdout &
server_pid=$!
exec 3<server_stdout
read -r startup_line <&3
base_url=$(grep -Eo 'http://[^ ]+' <<<"$startup_line")
for path in / /sudoku /sudoku/import /sudoku/print /sudoku/lessons /sudoku/lessons/x-wing /bulls /bulls/computer /games; do
  page=$(curl -fsSL "$base_url$path")
  expect_match '</main>' "$page"
  for asset in $(grep -Eo '/assets/[^"#]+' <<<"$page" | sort -u); do curl -fsS -o /dev/null "$base_url$asset"; done
done
expect_match 'all time: empty' "$(ninefour scores list)"
echo 'The installed package serves the site and runs every command.'
