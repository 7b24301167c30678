#!/usr/bin/env bash
# check_package.sh BUILD_DIR packs the .deb from a finished build and unpacks it elsewhere. Then, with the checkout and
# the build hidden, it checks both programs and the host game against those files alone.
set -euo pipefail

fail() {
    echo "check_package: $*" >&2
    exit 1
}

# Each library that a program names must come from a package that this one depends on directly.
check_dependencies() {
    local depends library
    depends=$(dpkg-deb -f package/*.deb Depends)
    # Some are virtual, and have no files.
    sed 's/ ([^)]*)//g; s/,//g' <<<"$depends" | xargs dpkg-query -L >provided.txt 2>/dev/null || true
    for library in $(readelf -d "$usr"/bin/* "$ai_library" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' | sort -u); do
        grep -qF "/$library" provided.txt || fail "$library is in none of: $depends"
    done
    [[ $depends == *qt6-qpa-plugins* ]] || fail "nothing brings Qt's window system plugin"
    [[ -z $(find root -type l -lname '/*') ]] || fail "the package has links that lead out of it"
    ! readelf -d "$usr"/bin/* "$ai_library" | grep -E 'RPATH|RUNPATH' || fail "a program searches the build for libraries"
}

check_desktop_files() {
    desktop-file-validate "$usr/share/applications/garrison.desktop"
    [[ -s $usr/share/icons/hicolor/scalable/apps/garrison.svg ]] || fail "there is no icon"
    [[ -s $usr/share/doc/garrison/copyright ]] || fail "the licences are not listed"
    XDG_DATA_DIRS=$usr/share update-mime-database "$usr/share/mime"
    grep -q 'application/x-garrison:\*.garrison' "$usr/share/mime/globs" || fail "the file type is not registered"
}

check_programs() {
    "$usr/bin/garrison" check "$sample"
    "$usr/bin/garrison" export "$sample" --to runtime -o level
    xvfb-run -a "$usr/bin/garrison-editor" --sample --scenario walkthrough --frame 200 --select gate_knight_1 \
        --screenshot editor.png
    [[ -s editor.png ]] || fail "the editor did not play the sample"
    "$usr/bin/garrison" check "$usr/share/garrison/sample/monastery.json"
    xvfb-run -a "$usr/bin/garrison-editor" --sample monastery --scenario duellist --frame 200 --screenshot monastery.png
    [[ -s monastery.png ]] || fail "the editor did not play the fights sample"
}

# check_same_end HASH SCENARIO
check_same_end() {
    "$usr/bin/garrison" sim "$sample" --scenario "$2" --json >events.jsonl
    [[ -n $1 && $(tail -n 1 events.jsonl) == *"\"$1\""* ]] || fail "$2 ends otherwise in the host game than in garrison sim"
}

check_host_game() {
    local libraries hash
    cmake -S host -B game -G Ninja -DCMAKE_PREFIX_PATH="$usr" >/dev/null
    cmake --build game >game.log || fail "$(cat game.log)"
    libraries=$(ldd game/host-game)
    [[ $libraries == *"$usr/"* ]] || fail "the host game does not use the package's library"
    ! grep -iE 'libqt|libassimp|libsqlite' <<<"$libraries" || fail "the host game loads more than the AI core needs"

    hash=$(game/host-game level/layout.garrison-runtime scenario walkthrough)
    check_same_end "$hash" walkthrough
    hash=$(game/host-game level/layout.garrison-runtime record recording.json)
    grep -q '"ray"' recording.json || fail "the recording has none of the game's answers to rays"
    check_same_end "$hash" recording.json
}

check_c_example() {
    local monastery=$usr/share/garrison/sample/monastery.json played
    cmake -S "$usr/share/garrison/examples/c" -B arena -G Ninja -DCMAKE_PREFIX_PATH="$usr" \
        -DCMAKE_C_FLAGS='-Wall -Wextra -Werror' >/dev/null
    cmake --build arena >arena.log || fail "$(cat arena.log)"
    ! ldd arena/arena | grep -iE 'libqt|libfmt|librecast|libdetour' || fail "libgarrison needs more than the runtimes"
    "$usr/bin/garrison" export "$monastery" --to runtime -o monastery
    played=$(arena/arena monastery/layout.garrison-runtime hero 90 arena.garrison-run)
    [[ $played == [1-9]*' kills, '[1-9]*' parries, hash '* ]] || fail "the C example did not fight: $played"
    sample=$monastery check_same_end "${played##* }" arena.garrison-run
}

check_tutorial() {
    local played
    awk '/^```/ { is_code = $0 == "```c"; next } is_code' "$usr/share/doc/garrison/first-game.md" >first.c
    cc -Wall -Wextra -Werror first.c -I"$usr/include" -L"${ai_library%/*}" -lgarrison -o first
    played=$(LD_LIBRARY_PATH=${ai_library%/*} ./first)
    [[ $played == *'the portcullis is open' ]] || fail "the tutorial's game did not open the gate: $played"
}

if [[ ${1:?give the build folder} != --hiding ]]; then
    build=$(realpath "$1")
    checkout=$(realpath "$(dirname "$0")/../..")
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    cpack --config "$build/CPackConfig.cmake" -B "$work/package" >cpack.log 2>&1 || fail "$(cat cpack.log)"
    dpkg-deb -x package/*.deb root
    cp -r "$checkout/tests/host" host
    # Mounts in this namespace are seen by no other process, and go when it ends.
    unshare --map-root-user --mount host/check_package.sh --hiding "$build" "$checkout"
    exit
fi

for folder in "${@:2}"; do
    mount -t tmpfs hidden "$folder"
done
export XDG_CACHE_HOME=$PWD/cache XDG_CONFIG_HOME=$PWD/config XDG_DATA_HOME=$PWD/data
usr=$PWD/root/usr
sample=$usr/share/garrison/sample/castle.json
ai_library=$(find "$usr" -type f -name 'libgarrison-ai.so*')
check_dependencies
check_desktop_files
check_programs
check_host_game
check_c_example
check_tutorial
echo "The package, both programs, the host game, the C example and the tutorial are fine."
