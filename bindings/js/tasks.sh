#!/usr/bin/env bash
# What ./dev does with the JavaScript package and the web game, once it has built garrison and garrison.wasm.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$root/build
package=$root/bindings/js
game=$root/resources/examples/web
export GARRISON_PROGRAM=${GARRISON_PROGRAM:-$build/bin/garrison}
wasm=${GARRISON_WASM:-$build/ports/wasm/lib/garrison.wasm}

# npm_run FOLDER SCRIPT [FLAGS]
npm_run() (
    cd "$1"
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund
    npm run --silent "$2" -- "${@:3}"
)

build_all() {
    rm -rf "$package/dist"
    npm_run "$package" build
    cp "$wasm" "$package/dist/garrison.wasm"
    npm_run "$game" build --outDir "$build/web" --emptyOutDir --logLevel warn
}

check() {
    build_all
    for folder in "$package" "$game"; do
        npm_run "$folder" lint
        npm_run "$folder" test
    done
    mkdir -p "$build/packages"
    npm pack --silent --pack-destination "$build/packages" "$package"
}

play() {
    local layout=${1:-$root/resources/sample/monastery.json} site mesh
    site=$(mktemp -d "$build/play.XXXXXX")
    # shellcheck disable=SC2064
    trap "rm -rf ${site@Q}" EXIT
    "$GARRISON_PROGRAM" export --to runtime -o "$site" -- "$layout" >&2
    # A level that is one .glb is drawn in its own colours.
    "$GARRISON_PROGRAM" export --to json -o "$site" -- "$layout" 2>/dev/null
    mesh=$(node -p 'JSON.parse(fs.readFileSync(0, "utf8")).level?.mesh ?? ""' <"$site/layout.json")
    rm "$site/layout.json"
    [[ $mesh != *.glb ]] || (cd "$site" && cp -- "$mesh" level.glb)
    build_all
    cp -r "$build/web/." "$site"
    (cd "$game" && node_modules/.bin/vite preview --host 127.0.0.1 --outDir "$site")
}

mkdir -p "$build"
case ${1:-} in
build) build_all ;;
check) check ;;
play) play "${@:2}" ;;
*)
    echo "Usage: $0 build | check | play [LAYOUT]" >&2
    exit 2
    ;;
esac
