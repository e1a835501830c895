#!/usr/bin/env bash
# new.sh STATEWALK: the commands that `statewalk new` prints must work as printed.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$1" new first-try | tee printed
sed -n 's/^  //p' printed >commands
bash -ex commands | tee output
grep -q '100% tests passed' output
grep -qx "$(head -n 1 first-try/sample.out)" output
