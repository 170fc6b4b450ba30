#!/bin/sh
# Installs one build of Node from conda-forge, unless it is there already, and prints the path of its binary.
# usage: conda-node.sh VERSION [LIBUV]
# The builds go in $EVBENCH_NODES, or else in .tools/nodes.
set -eu

folder=${EVBENCH_NODES:-$(cd "$(dirname "$0")/.." && pwd)/.tools/nodes}/$1
if ! "$folder/bin/node" --version >/dev/null 2>&1; then
  if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "Node $1 comes from conda-forge. Install micromamba, mamba or conda, put it on PATH, and try again." >&2
    exit 2
  fi
  "$installer" create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "nodejs=$1" ${2:+"libuv=$2"} >&2
fi
echo "$folder/bin/node"
