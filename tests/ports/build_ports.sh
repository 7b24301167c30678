#!/usr/bin/env bash
# build_ports.sh FOLDER PORT… builds libgarrison in FOLDER/PORT, and packs it as FOLDER/garrison-VERSION-PORT.zip.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
mkdir -p "$1/headers"
folder=$(realpath "$1")
shift

# A cross-compiler must not see the rest of /usr/include.
ln -sfn -t "$folder/headers" /usr/include/{fmt,glm,nlohmann,tl}

for port; do
    [[ $port != fetched ]] || continue
    [[ -f $folder/$port/build.ninja ]] ||
        cmake -S "$root" -B "$folder/$port" -G Ninja --log-level=WARNING \
            --toolchain "$root/resources/cmake/ports/$port.cmake" -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DGARRISON_LIBRARY_ONLY=ON -DCPACK_SYSTEM_NAME="$port" \
            -DGARRISON_{FMT,GLM,JSON,EXPECTED}_INCLUDE_DIR="$folder/headers"
    cmake --build "$folder/$port" -j "$(getconf _NPROCESSORS_ONLN)"
    rm -f "$folder"/garrison-*-"$port".zip
    cpack --config "$folder/$port/CPackConfig.cmake" -B "$folder" >/dev/null
done
