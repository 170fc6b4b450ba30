#!/bin/sh
# Builds one archive for each platform in dist/.
set -eu

version=$(git describe --tags --always --dirty 2>/dev/null || echo devel)
rm -rf dist
for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}; do
  os=${platform%/*} arch=${platform#*/}
  name=evbench-$version-$os-$arch
  mkdir -p "dist/$name"
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/evbench
  cp -R README.md docs "dist/$name"
  # Windows has unpacked these with its own tar since 2018.
  tar -C dist -czf "dist/$name.tar.gz" "$name"
  rm -r "dist/${name:?}"
  echo "dist/$name.tar.gz"
done
