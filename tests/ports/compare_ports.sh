#!/usr/bin/env bash
# compare_ports.sh FOLDER GARRISON PORT… builds a C game against each port's zip in FOLDER, and has it play every scenario
# of both samples. Linux must end each as the program GARRISON does, and the others must print all that Linux prints.
# The port "fetched" is no zip: the game builds the checkout's last commit itself, by FetchContent.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
folder=$(realpath "$1")
garrison=$(realpath "$2")
shift 2
work=$folder/compared
rm -rf "$work"
mkdir -p "$work"
cd "$work"
export WINEPREFIX=$folder/wine WINEDEBUG=-all
samples=(castle monastery)

fail() {
    echo "compare_ports: $*" >&2
    exit 1
}

wasi() {
    node --no-warnings -e '
        const system = new (require("node:wasi").WASI)(
            { version: "preview1", args: process.argv.slice(1), preopens: { ".": "." }, returnOnExit: false });
        WebAssembly.instantiate(fs.readFileSync(process.argv[1]), { wasi_snapshot_preview1: system.wasiImport })
            .then(({ instance }) => system.start(instance));' "$@"
}

# build_player PORT FLAG…
build_player() {
    { cmake -S "$root/tests/ports/player" -B "$1/game" -G Ninja -DCMAKE_BUILD_TYPE=Release "${@:2}" &&
        cmake --build "$1/game"; } >"$1.log" 2>&1 || fail "$(cat "$1.log")"
}

# check NAME COMMAND…
check() {
    local sample scenarios
    for sample in "${samples[@]}"; do
        mapfile -t scenarios < <(cut -d ' ' -f 1 "$sample.hashes")
        "${@:2}" "$sample/layout.garrison-runtime" "${scenarios[@]}" | tr -d '\r' >"$sample.played"
        cut -d ' ' -f 1,2 "$sample.played" | diff "$sample.hashes" - || fail "$1 ends $sample otherwise than garrison sim"
        [[ -f $sample.linux ]] || cp "$sample.played" "$sample.linux"
        diff "$sample.linux" "$sample.played" || fail "$1 saves $sample otherwise than Linux"
    done
    echo "$1: $(cat ./*.linux | wc -l) scenarios give the same hashes, saves, progress and runs."
}

check_port() {
    local port=$1 package
    mkdir "$port"
    if [[ $port == fetched ]]; then
        build_player "$port" -DGARRISON_REPOSITORY="file://$root" -DGARRISON_COMMIT="$(git -C "$root" rev-parse HEAD)"
        check "FetchContent" "$port/game/player-static"
        return
    fi
    (cd "$port" && cmake -E tar xf "$folder"/garrison-*-"$port".zip)
    package=$(echo "$PWD/$port"/garrison-*)
    build_player "$port" --toolchain "$root/resources/cmake/ports/$port.cmake" -Dgarrison_DIR="$package/lib/cmake/garrison"
    case $port in
    linux | clang)
        check "$port, shared" "$port/game/player"
        check "$port, static" "$port/game/player-static"
        # shellcheck disable=SC2046
        cc "$root/tests/ports/player/player.c" -o "$port/by-pkg-config" -Wl,-rpath,"$package/lib" \
            $(PKG_CONFIG_PATH=$package/lib/pkgconfig pkg-config --cflags --libs garrison)
        check "$port, by pkg-config" "$port/by-pkg-config"
        ;;
    windows)
        cp "$package/bin/garrison.dll" "$port/game"
        check "Windows under Wine, DLL" wine "$port/game/player.exe"
        check "Windows under Wine, static" wine "$port/game/player-static.exe"
        ;;
    arm64) check "ARM64 under qemu" qemu-aarch64 -L /usr/aarch64-linux-gnu "$port/game/player" ;;
    wasm) check "WebAssembly under Node" wasi "$port/game/player-static" ;;
    esac
}

for sample in "${samples[@]}"; do
    "$garrison" export "$root/resources/sample/$sample.json" --to runtime -o "$sample" >/dev/null
    "$garrison" sim "$root/resources/sample/$sample.json" --all --json |
        sed 's/.*"scenario":"\([^"]*\)".*"hash":"\([^"]*\)".*/\1 \2/' >"$sample.hashes"
done
for port in linux "$@"; do
    [[ -d $port ]] || check_port "$port"
done
