#!/usr/bin/env bash
# Usage: create-base-image.sh image_name
# Creates a substitute for the Dockerfile's base image with buildah, so that the build needs no image registry. It holds
# this machine's Node.js, npm and npm registry settings, and only those programs that the Dockerfile runs.
set -euo pipefail
root_directory=$(mktemp -d)
trap 'rm -rf "$root_directory"' EXIT
umask 022

# Copies the program $1 into the image's directory $2, with the shared libraries that it loads.
copy_program() {
  install -D "$1" "$root_directory$2/$(basename "$1")"
  for library in $(ldd "$1" | grep -Eo '/[^ ]+'); do install -D "$library" "$root_directory$library"; done
}
copy_program /bin/sh /bin
for name in chmod chown env ln mkdir mv; do copy_program "$(type -P "$name")" /usr/bin; done
copy_program "$(node --print process.execPath)" /usr/local/bin
# The native addons of the build tools load glibc's compatibility libraries, which Node.js itself may not.
libc_directory=$(dirname "$(ldd /bin/sh | grep -Eo '/[^ ]+/libc\.so\.6')")
cp --dereference "$libc_directory"/lib{dl.so.2,pthread.so.0,rt.so.1,util.so.1} "$root_directory$libc_directory"

mkdir -p "$root_directory"/{etc,root,tmp,usr/local/lib/node_modules}
chmod 1777 "$root_directory/tmp"
printf '%s\n' root:x:0:0::/root:/bin/sh node:x:1000:1000::/home/node:/bin/sh >"$root_directory/etc/passwd"
printf '%s\n' root:x:0: node:x:1000: >"$root_directory/etc/group"

cp -R "$(dirname "$(realpath "$(type -P npm)")")/.." "$root_directory/usr/local/lib/node_modules/npm"
ln -s ../lib/node_modules/npm/bin/npm-cli.js "$root_directory/usr/local/bin/npm"
install -D -m 644 /etc/ssl/certs/ca-certificates.crt "$root_directory/etc/ssl/certs/ca-certificates.crt"
cat >"$root_directory/root/.npmrc" <<NPMRC
registry=$(npm config get registry)
cafile=/etc/ssl/certs/ca-certificates.crt
prefer-offline=true
update-notifier=false
NPMRC

container=$(buildah from scratch)
buildah add --quiet "$container" "$root_directory" /
buildah config --env PATH=/usr/local/bin:/usr/bin:/bin "$container"
buildah commit --quiet --rm "$container" "$1" >/dev/null
