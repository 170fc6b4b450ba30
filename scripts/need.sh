#!/bin/sh
# Checks that each named tool works, and installs it from the system's packages if not.
# usage: need.sh node chrome firefox npm hyperfine
set -eu

node_version() {
  version=$(node --version 2>/dev/null) || return 1
  major=${version#v}
  [ "${major%%.*}" -ge 18 ] && echo "$version"
}

# On Ubuntu, a browser that no package installed answers --version and then dies for want of a sandbox.
chrome_starts() {
  profile=$(mktemp -d)
  sandbox=
  [ "$(id -u)" != 0 ] || sandbox=--no-sandbox
  limit=
  ! command -v timeout >/dev/null || limit='timeout 20'
  started=0
  $limit "$1" --headless $sandbox --user-data-dir="$profile" --no-first-run --password-store=basic --use-mock-keychain \
    --disable-background-networking --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND' --dump-dom about:blank >/dev/null 2>&1 || started=1
  rm -rf "$profile"
  return $started
}

chrome_version() {
  for binary in chromium-headless-shell chrome-headless-shell chromium google-chrome google-chrome-stable chromium-browser \
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome' /Applications/Chromium.app/Contents/MacOS/Chromium; do
    command -v "$binary" >/dev/null && chrome_starts "$binary" && "$binary" --version 2>/dev/null && return
  done
  return 1
}

version_of() {
  case $1 in
    node | chrome) "$1_version" ;;
    firefox) firefox-esr --version 2>/dev/null || firefox --version 2>/dev/null ;;
    *) "$1" --version 2>/dev/null ;;
  esac
}

apt_install() {
  command -v apt-get >/dev/null || return 1
  as_root=
  [ "$(id -u)" = 0 ] || as_root=sudo
  [ -n "${updated:-}" ] || $as_root apt-get update -qq || return 1
  updated=yes
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1" >/dev/null
}

for tool in "$@"; do
  case $tool in
    node) packages=nodejs wanted='Node 18 or later (https://nodejs.org)' ;;
    # The headless shell starts and loads pages faster, but not every release has it.
    chrome) packages='chromium-headless-shell chromium' wanted='Chromium or Google Chrome' ;;
    firefox) packages='firefox-esr firefox' wanted=Firefox ;;
    *) packages=$tool wanted=$tool ;;
  esac
  for package in $packages; do
    version_of "$tool" >/dev/null && break
    echo "$tool: missing; installing the package $package"
    apt_install "$package" || true
  done
  if ! version=$(version_of "$tool"); then
    echo "$tool: the system's packages cannot supply it. Install $wanted, put it on PATH, and try again." >&2
    exit 2
  fi
  echo "$tool: $version"
done
