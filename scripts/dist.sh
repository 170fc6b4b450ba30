#!/bin/sh
# Builds, in dist/, an archive and an npm package for each platform, and the npm package that picks among those.
set -eu
scripts/need.sh npm zip >/dev/null

version=$(git describe --tags --always --dirty 2>/dev/null || echo devel)
case $version in
  v[0-9]*.*.*) npm_version=${version#v} ;;
  *) npm_version=0.0.0-g$version ;;
esac
rm -rf dist

# pack FOLDER NAME FIELDS makes an npm package of a folder, and removes the folder.
pack() {
  printf '{"name": "%s", "version": "%s", "description": "%s", %s}\n' \
    "$2" "$npm_version" "Predicts, checks and benchmarks the event loop, and hunts flaky tests" "$3" >"$1/package.json"
  echo "dist/$(npm pack --silent --pack-destination dist "./$1")"
  rm -r "$1"
}

dependencies=
for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}; do
  os=${platform%/*} arch=${platform#*/}
  name=evbench-$version-$os-$arch
  mkdir -p "dist/$name"
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/evbench
  cp -R README.md CHANGELOG.md docs "dist/$name"
  if [ "$os" = windows ]; then
    (cd dist && zip -qr "$name.zip" "$name")
    echo "dist/$name.zip"
  else
    tar -C dist -czf "dist/$name.tar.gz" "$name"
    echo "dist/$name.tar.gz"
  fi

  npm_os=$(echo "$os" | sed s/windows/win32/) npm_cpu=$(echo "$arch" | sed s/amd64/x64/)
  pack "dist/$name" "@evbench/$npm_os-$npm_cpu" "\"os\": [\"$npm_os\"], \"cpu\": [\"$npm_cpu\"], \"files\": [\"evbench*\"], \"preferUnplugged\": true"
  dependencies="$dependencies${dependencies:+, }\"@evbench/$npm_os-$npm_cpu\": \"$npm_version\""
done

mkdir dist/launcher
cp -R scripts/npm/evbench.js README.md CHANGELOG.md docs dist/launcher
pack dist/launcher evbench "\"bin\": \"evbench.js\", \"optionalDependencies\": {$dependencies}"
