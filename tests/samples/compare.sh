#!/usr/bin/env bash
# compare.sh EXPECTED COMMAND...: the command must succeed and print that file, byte for byte.
set -euo pipefail
expected=$1
shift
"$@" | diff -u "$expected" - | head -n 60
