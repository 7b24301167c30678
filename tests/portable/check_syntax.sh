#!/usr/bin/env bash
# A compiler launcher: check_syntax.sh COMPILER FLAGS… -- BUILD'S_COMPILER BUILD'S_FLAGS…
# COMPILER only checks the source. An empty object file stands for the result, so that ninja knows what has passed.
set -euo pipefail
checker=()
while [[ $1 != -- ]]; do
    checker+=("$1")
    shift
done
shift 2
"${checker[@]}" -fsyntax-only "$@"
while [[ $1 != -o ]]; do shift; done
: >"$2"
