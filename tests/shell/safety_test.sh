#!/usr/bin/env bash
# What must never lose data, give a wrong answer in silence, crash or stall.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

# A misspelt name in double quotes is no text, in any language or command, unless the option says so.
printf '%s\n' id,name 1,a 2,b >p.csv
run 1 p.csv -c "DELETE FROM p WHERE \"nmae\" <> 'a'"
said 'did you mean "name"' 'single quotes' --double-quoted-text
run 1 p.csv -c 'SELECT (SELECT "nmae") FROM p'
run 1 p.csv --language radb -c '\select_{name = "b"} p;'
said --double-quoted-text
run 0 p.csv --format csv --double-quoted-text -c 'SELECT id FROM p WHERE name = "b"'
printed id 2
run 0 p.csv --format csv -c 'INSERT INTO p VALUES (3, "c"); SELECT max(name) AS last FROM p'
printed last c
echo 'SELECT id FROM p WHERE name = "b"' >quoted.sql
run 2 compare --schema p.csv quoted.sql quoted.sql
run 0 compare --schema p.csv --double-quoted-text --databases 5 quoted.sql quoted.sql

# -o replaces a file only with a result, and never a script.
for format in csv json; do
    run 1 p.csv --format $format -o p.csv -c "UPDATE p SET name = 'z'"
    said 'nothing was written to p.csv'
done
run 1 p.csv -f quoted.sql -o ./quoted.sql
said 'that would destroy the input quoted.sql'
run 2 grade --schema p.csv quoted.sql quoted.sql -o p.csv
[[ $(<p.csv) == $'id,name\n1,a\n2,b' ]] || fail "the source has changed"

echo old >log
{
    relalg --format csv -o /dev/stdout -c 'SELECT 1 AS a'
    relalg --format csv -o /dev/stderr -c 'SELECT 2 AS b' 2>&1
    relalg --format csv -o /dev/fd/5 -c 'SELECT 3 AS c' 5>&1
} >>log
[[ $(xargs <log) == 'old a 1 b 2 c 3' ]] || fail "the log was cut" "$(<log)"

ln -s target.csv link.csv
run 0 -o link.csv -c 'SELECT 1 AS a'
[[ -L link.csv && -s target.csv ]] || fail "a link to a new file was not followed"

# A run that is killed leaves its draft, which the next one removes. That of a run that is alive stays.
mkdir out
mkfifo slow.csv
relalg -o out/alive.csv -c 'SELECT * FROM slow' slow.csv &
exec 3>slow.csv
touch out/.relalg-draft-{1,2}
run 0 -o out/other.csv -c 'SELECT 1 AS a'
printf 'a\n1\n' >&3
exec 3>&-
wait $!
[[ $(find out -type f | sort | xargs) == 'out/alive.csv out/other.csv' ]] || fail "drafts are left" "$(ls -A out)"

# reads_back QUERY: its result comes back through a pipe as it was.
reads_back() {
    local format
    run 0 --format json -c "$1"
    mv stdout written
    for format in csv tsv; do
        relalg --format $format -c "$1" | run 0 --format json -c 'SELECT * FROM stdin' -
        diff written stdout >&2 || fail "$1"
        said_nothing
    done
}
reads_back 'SELECT * FROM (VALUES (NULL), (5), (NULL), (6), (NULL), (NULL)) AS t(x)'
reads_back "SELECT * FROM (VALUES (''), (NULL), ('a, b'), (NULL)) AS t(\"coalesce(a, b)\")"
reads_back "SELECT * FROM (VALUES (NULL, NULL), ('a', 1), ('', NULL), (NULL, NULL)) AS t(s, n)"
reads_back 'SELECT NULL AS x, NULL AS y'
reads_back 'SELECT 3 AS "1", 4.5 AS "2.5"'
reads_back 'SELECT 7 AS "2024" WHERE FALSE'
reads_back "SELECT * FROM (VALUES ('name', 'pay'), ('Ada', 'high')) AS t(\"# a\", b)"

# A spreadsheet's empty rows are still skipped, also where it quotes all its text.
printf '%s\n' '"name","pay"' '"Ada",90' , >sheet.csv
run 0 --format csv sheet.csv -c 'SELECT count(*) AS n FROM sheet'
printed n 1

# Row numbers have no column of their own to come from.
echo 'SELECT id, name FROM p' >all.sql
for query in 'σ rownum() <= 1 τ id desc p' 'π id, name σ r < 2 π id, name, rownum() → r τ name (p ∪ p)'; do
    echo "$query" >top.relax
    run 1 compare --schema p.csv all.sql top.relax
    [[ -s stdout ]] || fail "no counterexample"
    [[ $(<stderr) == 'assumed from the rows of p: the key is (id); no NULL' ]] || fail "$(<stderr)"
    for shown in steps rewrites postgresql; do
        run 0 p.csv --language relax --show $shown -f top.relax
    done
done

# Without the first part's error to stop it, the second thread would pair 16,384 rows with a million for minutes.
seq 0 1000000 | sed 1s/0/id/ >n.csv
timeout 100 relalg --threads 2 n.csv -c 'SELECT count(*) FROM n a, n b WHERE 1 / (a.id * 10000000 + b.id - 10900000) = 7' \
    2>stderr || (($? == 1))
said 'division by zero'

# An error far into a script has its place, also after a command and on a long line.
{
    printf 'SELECT 1 AS a;\n%.0s' {1..200}
    printf '.tables\n'
    printf "SELECT 'é' AS a; %.0s" {1..200}
    echo 'SELECT b'
} >long.sql
run 1 -f long.sql
said 'line 202, column 3408: no such column "b"'
