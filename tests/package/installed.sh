#!/usr/bin/env bash
# installed.sh BUILD: uses statewalk from outside the checkout in each way that it can be had.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
source=$(realpath "$here/../..")
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache
cp -r "$here/consumer" .

# consume FOLDER [CMAKE OPTION...]. Unoptimised, since that compiles fastest.
consume() {
  CXXFLAGS=-O0 cmake -S consumer -B "$@" -G Ninja --no-warn-unused-cli --log-level=NOTICE \
    -DCMAKE_DISABLE_FIND_PACKAGE_{doctest,boost_program_options,boost_graph}=ON
  cmake --build "$1" | tail -n 30
  ctest --test-dir "$1" --output-on-failure --no-tests=error
}

# solve_samples PREFIX
solve_samples() {
  local answers
  for answers in "$1"/share/doc/statewalk/problems/*/*.out; do
    "$here/../samples/compare.sh" "$answers" \
      "$1/bin/statewalk" solve "$(basename "${answers%/*}" | tr _ -)" "${answers%.out}.in"
  done
}

echo "-- installed, and then moved"
cmake --install "$build" --prefix "$scratch/prefix" >/dev/null
moved="$scratch/moved prefix"
mv prefix "$moved"
if grep -rF -e "$source" -e "$scratch" "$moved"/lib*/cmake; then exit 1; fi
PATH="$moved/bin:$PATH" "$here/new.sh" statewalk
examples=$moved/share/doc/statewalk/docs/examples
"$moved/bin/statewalk" solve "$examples/ice_maze.cpp" "$examples/ice_maze.in" --expect "$examples/ice_maze.out"
ls "$moved"/share/{man/man1/statewalk.1,bash-completion/completions/statewalk,zsh/site-functions/_statewalk}
consume found -DCMAKE_PREFIX_PATH="$moved"

echo "-- each public header alone"
find "$moved/include" -name detail -prune -o -name '*.hpp' -printf '#include <%P>\0' |
  xargs -0 -n1 -P "$(nproc)" bash -c 'c++ -std=c++20 -fsyntax-only -I "$0" -x c++ - <<<"$1"' "$moved/include"

echo "-- fetched from git"
consume fetched -DSTATEWALK_URL="file://$source" -DSTATEWALK_COMMIT="$(git -C "$source" rev-parse HEAD)"

echo "-- from the .deb and the .tar.gz"
cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null
dpkg-deb --field packages/statewalk_*.deb Depends | grep 'libboost.*-dev.*libstdc++'
dpkg-deb --extract packages/statewalk_*.deb deb
solve_samples deb/usr
tar -xzf packages/statewalk-*.tar.gz
solve_samples statewalk-*-Linux
