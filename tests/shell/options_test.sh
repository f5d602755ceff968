#!/usr/bin/env bash
# Where statements come from, the options that govern them, and the exit statuses.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

run 0 --format csv -c 'SELECT 1 AS a'
printed a 1
printf '\xEF\xBB\xBFSELECT 2 AS a;\r\n-- done\r\n' >script.sql
run 0 --format csv -f script.sql
printed a 2
run 0 --format csv <script.sql
printed a 2
run 0 --format csv -f - <script.sql
printed a 2
run 0 -c '' <script.sql
printed
run 1 -f missing.sql
said missing.sql
run 1 -f examples
said examples
printf 'S\0E\0' >wide.sql
run 1 -f wide.sql
said wide.sql UTF-16

# A failure stops the script, unless it is told to keep going.
mistakes=$'SELECT 1 AS a;\nSELEC 2;\nSELECT 1 / 0;\nSELECT 4 AS d'
run 1 --format csv -c "$mistakes"
printed a 1
said 'error: line 2'
run 1 --format csv --keep-going -c "$mistakes"
printed a 1 d 4
said 'line 2' zero

run 0 --timer --format json -c 'SELECT 1 AS a'
grep -qxE '\{"columns":\["a"\],"rows":\[\[1\]\],"seconds":[0-9.e-]+\}' stdout || fail "no seconds" "$(<stdout)"
run 0 --timer --format csv -c 'SELECT 1 AS a'
printed a 1
said 'time: '

numbers='WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300)'
distinct="$numbers SELECT COUNT(*) AS c FROM (SELECT DISTINCT a.i * 300 + b.i FROM n a, n b) AS d"
run 1 --memory-limit 64KB -c "$distinct"
said memory
run 0 --memory-limit 1GB --threads 4 --language sql --format csv -c "$distinct"
printed c 90000

run 0 --version
grep -qxE 'relalg [0-9]+\.[0-9]+\.[0-9]+' stdout || fail "no version" "$(<stdout)"
run 2 'SELECT 1'
said 'needs -c'

run 0 --help
grep -q -- --keep-going stdout || fail "the help lacks an option"

run 2 --language cobol -c 'SELECT 1'
said cobol
for wrong in --format=xml --threads=0 --threads=many --memory-limit=lots --memory-limit=-1 --delimiter=ab \
    --skip=-1 --date-order=dym --decimal-mark=x --type=a --type=a=money --what -fx; do
    run 2 -c 'SELECT 1' $wrong
    printed
    said "${wrong:0:2}"
done

if [[ -w /dev/full ]]; then
    relalg -c 'SELECT 1' >/dev/full 2>stderr && fail "a full disk went unnoticed"
    said 'cannot write'
fi
