# Shared by the scripts, which source it. Everything here prints to standard error, so that a
# program's own output stays clean.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Prints the packages of the named groups of packages.txt.
packages_in() {
  local group
  for group in "$@"; do
    sed -n "s/^$group //p" "$root/scripts/packages.txt"
  done | tr ' ' '\n' | sort -u
}

# install_packages GROUP...
install_packages() {
  local wanted installed missing sudo=()
  wanted=$(packages_in "$@")
  if ! command -v apt-get > /dev/null; then
    # Once the build is configured, the user has found them.
    [[ -f $root/build/release/build.ninja ]] && return
    echo "This is not Debian or Ubuntu. Tellurion needs your system's equivalents of:"
    echo "$wanted" | xargs | fold -s | sed 's/^/  /'
    return
  fi
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u)
  mapfile -t missing < <(comm -23 <(echo "$wanted") <(echo "$installed"))
  ((${#missing[@]} > 0)) || return 0

  echo "Installing with apt-get: ${missing[*]}" | fold -s
  if ((EUID != 0)); then
    if ! command -v sudo > /dev/null; then
      echo "That needs root, and sudo is not installed. Have those packages installed, then try again."
      return 1
    fi
    sudo=(sudo)
  fi
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2

# configure PRESET [OPTION=ON]... Options stay on once set, so scripts do not undo each other.
configure() {
  local preset=$1 option current=true
  shift
  [[ -f $root/build/$preset/build.ninja ]] || current=false
  for option in "$@"; do
    grep -qsx "${option/=/:[A-Z]*=}" "$root/build/$preset/CMakeCache.txt" || current=false
  done
  $current || cmake -S "$root" --preset "$preset" --log-level=WARNING "${@/#/-D}"
} >&2

# build PRESET TARGET... Silent when there is nothing to do.
build() {
  local preset=$1
  shift
  ninja -C "$root/build/$preset" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "$@" |
    sed -u '/^ninja: \(no work to do\|Entering directory\)/d; /Re-checking globbed/d'
} >&2
