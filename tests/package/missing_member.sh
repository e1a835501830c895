#!/usr/bin/env bash
# missing_member.sh SOURCE MEMBER COMPILER [FLAG...]: a puzzle without that member must be refused
# by an error that names it within five lines.
set -euo pipefail
source=$1 member=$2
shift 2

if errors=$(sed "s/ $member(/ misspelt(/" "$source" | "$@" -fsyntax-only -x c++ - 2>&1); then
  echo "it compiled without $member"
  exit 1
fi
head -n 5 <<<"$errors"
head -n 5 <<<"$errors" | grep -q "error.*\\b$member\\b"
