#!/usr/bin/env bash
# `relalg compare` and `relalg grade`: their files, their output and their troubles.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

documented() {
    # [compare]
    cd examples/course || exit
    relalg compare --schema schema.sql exercises/17/reference.sql exercises/17/wrong.relax
    # [/compare]
}
diff "$project/tests/shell/pairs/compare.out" <(documented) >&2 || fail "the manual's comparison gets another reply"

echo 'CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER, word TEXT);' >schema.sql
quick=(--schema schema.sql --databases 100 --time-limit 1000)

# compare STATUS A B [OPTION...]
compare() {
    echo "$2" >a.sql
    echo "$3" >b.sql
    run "$1" compare "${quick[@]}" "${@:4}" a.sql b.sql
}

has() {
    grep -qF -- "$1" stdout || fail "the output lacks: $1" "$(<stdout)"
}

# The kinds of result

compare 0 'SELECT id FROM t' 'SELECT DISTINCT id FROM t'
printed 'no difference found in 100 databases'
compare 0 'SELECT 1' 'SELECT 1.0' --format json
printed '{"differ":false,"databases":1,"summary":"no difference found in 1 database"}'
compare 1 'SELECT n FROM t WHERE n > 7' 'SELECT n FROM t WHERE n >= 7' --format json
has '{"differ":true,"tables":{"t":[[1,7,"word1"]]},"kind":"rows","first":{"columns":["n"],"rows":[]},"second":{"columns":["n"],"rows":[[7]]},'
compare 1 'SELECT n FROM t' 'SELECT DISTINCT n FROM t'
has 'twice, and b.sql once; they differ only in duplicates.'
compare 1 'SELECT id, n FROM t' 'SELECT n, id FROM t'
has 'they differ only in the order of their columns.'
compare 1 'SELECT id FROM t ORDER BY id' 'SELECT id FROM t ORDER BY id DESC'
has 'a.sql and b.sql sort the same rows differently'
compare 1 'SELECT id, n FROM t WHERE FALSE' 'SELECT id FROM t WHERE FALSE'
has 'a.sql has 2 columns, and b.sql has 1'
compare 1 'SELECT 6 / n FROM t' 'SELECT 6 / NULLIF(n, 0) FROM t' --format json
has '"tables":{"t":[[1,0,"word1"]]},"kind":"error","first":{"error":"division by zero"}'

# An error or a letter's case is shown only for want of a plain difference.
compare 1 'SELECT 6 / n FROM t' 'SELECT 6 / NULLIF(n, 0) FROM t WHERE n IS NULL OR n <> 5' --format json
has '"kind":"rows"'
compare 1 "SELECT id FROM t WHERE word LIKE 'Q%'" "SELECT id FROM t WHERE word LIKE 'q%'"
compare 1 "SELECT id FROM t WHERE word LIKE 'Q%'" "SELECT id FROM t WHERE word LIKE 'q%' OR n = 55" --format json
has ',55,'

# A seed decides the search

compare 1 'SELECT n FROM t WHERE n > 7' 'SELECT n FROM t WHERE n > 99' --format json --seed 5
cp stdout five
compare 1 'SELECT n FROM t WHERE n > 7' 'SELECT n FROM t WHERE n > 99' --format json --seed 5
cmp -s stdout five || fail "one seed gave two results"
compare 1 'SELECT n FROM t WHERE n > 7' 'SELECT n FROM t WHERE n > 99' --format json --seed 6
! cmp -s stdout five || fail "the seed is ignored"

# Languages and sources

echo 'SELECT DISTINCT n FROM t' >a.sql
echo 'pi n t' | tee b.relax >b.txt
printf '%s\n' '\project_{n} t;' | tee b.ra >b.radb
for file in b.relax b.ra b.radb; do
    run 0 compare "${quick[@]}" a.sql $file
done
run 0 compare "${quick[@]}" --language relax a.sql b.txt
run 2 compare "${quick[@]}" a.sql b.txt
said 'b.txt: line 1'

# The rows of a source are tried, and so is a view.
printf 'code\nk\nunguessable\n' >codes.csv
echo "CREATE VIEW odd AS SELECT code FROM codes WHERE reverse(code) || code LIKE '%ugnuung%'" >view.sql
echo 'SELECT code FROM odd' >a.sql
echo 'SELECT code FROM codes WHERE FALSE' >b.sql
run 1 compare --schema codes.csv --schema view.sql --databases 2 --format json a.sql b.sql
has '"tables":{"codes":[["unguessable"]]}'

# Trouble

compare 2 'SELECT n FROM t' 'SELECT m FROM t' --format json
said 'b.sql: line 1, column 8: no such column "m"'
has '{"error":"b.sql: '
compare 2 'DELETE FROM t' 'SELECT n FROM t'
said 'a.sql: only a query can be compared'
compare 2 'SELECT 1 / 0' 'SELECT 2 / 0'
said 'both queries fail' 'division by zero'
compare 2 'SELECT 1' 'SELECT 1' --seed -1
run 2 compare a.sql b.sql
said '--schema'
run 2 compare --schema absent.sql a.sql b.sql
said 'cannot open absent.sql'
echo 'CREATE TABLE t (n INTEGER REFERENCES nowhere)' >dangling.sql
echo 'SELECT n FROM t' >a.sql
run 2 compare --schema dangling.sql a.sql a.sql
said '"nowhere", which is not a table'

# Grading: each answer costs only its own row

echo 'SELECT id FROM t WHERE n > 7 ORDER BY id' >reference.sql
mkdir -p answers/kim answers/.hidden
cd answers || exit 1
printf '\xef\xbb\xbfSELECT id\r\nFROM t WHERE n >= 8 ORDER BY 1;\r\n' | tee .hidden/bom.sql >bom.sql
echo 'DROP TABLE t' >drop.sql
: >empty.sql
echo 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n' >greedy.sql
echo 'pi id sigma n >= 7 t' >kim/late.relax
printf 'SELECT 1\n-- r\xe9ponse\n' >latin.sql
mkfifo pipe.sql
echo 'SELECT idd FROM t' >$'typo\xff\n.sql'
echo 'SELECT id FROM t WHERE 7 < n' >unsorted.sql
echo 'SELECT 1' >../=sum.sql
cd .. || exit 1
run 1 grade "${quick[@]}" --memory-limit 16KB reference.sql answers =sum.sql -o marks.csv
printed
cp marks.csv stdout
printed 'answer,verdict,reason,counterexample,expected,actual' \
    'answers/bom.sql,pass,no difference found in 100 databases,,,' \
    'answers/drop.sql,error,"only a query can be compared, and this is another kind of statement",,,' \
    'answers/empty.sql,error,expected exactly one statement,,,' \
    'answers/greedy.sql,error,the answer fails: the query needs more memory than its limit allows,empty tables,no rows,an error' \
    "answers/kim/late.relax,wrong,\"the answer gives the row (1), and the reference does not\",\"INSERT INTO t VALUES (1, 7, 'word1');\",no rows,(1)" \
    'answers/latin.sql,error,line 2 is not UTF-8; save the file as UTF-8,,,' \
    'answers/pipe.sql,error,cannot read answers/pipe.sql: Operation not supported,,,' \
    'answers/typo\xFF\n.sql,error,"line 1, column 8: no such column ""idd""; did you mean ""id""?",,,' \
    "answers/unsorted.sql,wrong,\"the reference sorts its rows, and the answer does not\",\"INSERT INTO t VALUES (1, 12, 'word1'), (2, 13, 'word2');\",\"(1), (2)\",\"(2), (1)\"" \
    "'=sum.sql,wrong,\"the answer gives the row (1), and the reference does not\",empty tables,no rows,(1)"

echo 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT MAX(i) FROM n' >endless.sql
run 1 grade --schema schema.sql --databases 1 --time-limit 0.5 reference.sql endless.sql
has 'endless.sql,error,the answer fails: the query needs more time'

run 0 grade "${quick[@]}" reference.sql answers/bom.sql
run 2 grade "${quick[@]}" answers/drop.sql answers -o marks.csv
[[ $(wc -l <marks.csv) == 11 ]] || fail "a failed run replaced the marks"
mkdir nothing
run 2 grade "${quick[@]}" reference.sql nothing
said 'there is no answer in nothing'
