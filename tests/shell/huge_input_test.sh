#!/usr/bin/env bash
# Limits that only an input of many megabytes reaches. Under the sanitizers this takes minutes, so that step leaves it out.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

printf 'a\n1\n' >R.csv

echo "π a$(head -n 5000000 < <(yes ,a || true)) R; R" >long.ra
run 1 --language relax --format csv --keep-going R.csv -f long.ra
said 'at most 10000000 words'
printed a 1
{ echo '{a' && seq 10000000 && echo '}'; } >long.ra
run 1 --language relax -f long.ra
said 'at most 10000000 words'
