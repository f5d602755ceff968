#!/usr/bin/env bash
# SQLite files as sources.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"
# shellcheck source=tests/shell/live_checks.sh
source "$project/tests/shell/live_checks.sh"

sqlite3 shop.db "$shop_tables"
check_shop sqlite:shop.db

{
    # [explain]
    relalg sqlite:shop.db targets.csv -c 'EXPLAIN SELECT id, target FROM sales NATURAL JOIN targets WHERE id > 2'
    # [/explain]
} | sed '1,/^optimized/d' | diff - "$project/tests/shell/live_plan.out" >&2 || fail "another plan than expected"

# [save]
relalg sqlite:shop.db --save best -c 'SELECT region, MAX(price) AS price FROM sales GROUP BY region'
# [/save]
[[ $(sqlite3 shop.db 'SELECT COUNT(*) FROM best') == 2 ]] || fail "the result was not saved"

sqlite3 sums.db 'CREATE TABLE other (x)'
check_decimals sqlite:sums.db

# Opening and reading create nothing and change nothing.
mkdir only
run 1 sqlite:only/missing.db -c 'SELECT 1'
said 'cannot open sqlite:only/missing.db: No such file'
run 1 sqlite:only/missing.db --save t -c 'SELECT 1 AS x'
run 1 sqlite::memory: -c 'SELECT 1'
run 1 'sqlite:file:only/new.db?mode=rwc' -c 'SELECT 1'
sqlite3 only/wal.db 'PRAGMA journal_mode = WAL; CREATE TABLE t(x INTEGER); INSERT INTO t VALUES (1)' >/dev/null
cp only/wal.db before.db
answers sqlite:only/wal.db 'SELECT x FROM t' x 1
[[ $(ls only) == wal.db ]] || fail "files were created" "$(ls only)"
cmp before.db only/wal.db || fail "the file changed"
run 1 sqlite:targets.csv -c 'SELECT 1'
said 'not a database'

# A value that does not fit stops whatever reads it, and nothing else.
sqlite3 odd.db "
    CREATE TABLE t(id INTEGER PRIMARY KEY, n INT, x REAL, s TEXT, d DATE, b BOOLEAN, \"a\$1{\" INT);
    INSERT INTO t VALUES (1, 1, 1, 'a', '2024-01-31', 1, 1), (2, 'two', 'n/a', x'00', 'soon', 7, 1.5);
    CREATE TABLE indexed(n INT); CREATE INDEX by_n ON indexed(n); INSERT INTO indexed VALUES (1), (1.5);
    CREATE TABLE loose(a, b, c, picture BLOB, at DATETIME, cost DECIMAL(5, 2), name TEXT COLLATE NOCASE);
    INSERT INTO loose VALUES (1, 1, 1, x'00ff', '2024-01-31T09:30', 3, 'a'), (2, 2.5, 'x', NULL, '2024-01-31 10:00:00', 1.5, 'A');
    CREATE TABLE gone(x); CREATE VIEW broken AS SELECT x FROM gone; DROP TABLE gone"
misfit() {
    run 1 sqlite:odd.db -c "$1"
    printed
    said "$2"
}
misfit 'SELECT n FROM t' "the column \"n\" is integer, but holds 'two'"
misfit 'SELECT n FROM t WHERE n < 5' "the column \"t.n\" is integer, but holds 'two'"
misfit 'SELECT n FROM t ORDER BY n LIMIT 1' "holds 'two'"
misfit 'SELECT s, COUNT(*) FROM t GROUP BY s' 'holds a blob'
misfit 'SELECT s FROM t GROUP BY s HAVING MIN(id) = 1' 'holds a blob'
misfit 'SELECT SUM(x) FROM t' "the column \"t.x\" is double, but holds 'n/a'"
misfit 'SELECT COUNT(DISTINCT s) FROM t' 'holds a blob'
misfit "SELECT id FROM t WHERE d < DATE '2025-01-01'" "is date, but holds 'soon'"
misfit 'SELECT id FROM t WHERE b' 'is boolean, but holds 7'
misfit "SELECT MIN(\"a\$1{\") FROM t" "\"t.a\$1{\" is integer, but holds 1.5"
misfit 'SELECT COUNT(*) FROM indexed WHERE n = 1' 'holds 1.5'
misfit 'SELECT COUNT(*) FROM loose JOIN t ON a = n' "holds 'two'"
misfit 'SELECT * FROM broken' 'no such table: main.gone'
answers sqlite:odd.db 'SELECT n, d FROM t WHERE id = 1' n,d 1,2024-01-31

answers sqlite:odd.db 'SELECT * FROM loose ORDER BY at' a,b,c,picture,at,cost,name \
    '1,1.0,1,\x00ff,2024-01-31 09:30:00,3,a' '2,2.5,x,,2024-01-31 10:00:00,1.5,A'
answers sqlite:odd.db "SELECT cost / 2 AS half FROM loose WHERE name = 'a'" half 1.5
answers sqlite:odd.db 'SELECT DISTINCT name FROM loose ORDER BY name' name A a
answers sqlite:odd.db 'SELECT COUNT(*) AS n FROM loose p JOIN loose q ON p.name = q.name' n 2
answers sqlite:odd.db 'SELECT COUNT(*) AS n FROM loose p JOIN loose q ON p.at = q.at' n 2
run 0 sqlite:odd.db -c .schema
said '"broken" cannot be read'

# A statement that is too deep for SQLite's parser goes in smaller parts.
query='SELECT id FROM sales'
for _ in {1..40}; do
    query="SELECT DISTINCT id + 1 AS id FROM ($query ORDER BY id LIMIT 9) AS q"
done
answers sqlite:shop.db "SELECT MIN(id) AS least FROM ($query) AS q" least 41

# Several databases.
run 1 sqlite:shop.db sqlite:shop.db -c 'SELECT 1'
said 'put NAME= before one source'
run 0 --format csv old=sqlite:shop.db sqlite:odd.db -c 'SELECT COUNT(*) AS n FROM old_sales JOIN loose ON id = a'
printed n 2
run 1 old=sqlite:shop.db sqlite:odd.db --save x -c 'SELECT 1 AS x'
said 'say where to save'
run 0 old=sqlite:shop.db sqlite:odd.db --save old.copied -c 'SELECT a FROM loose'
answers sqlite:shop.db 'SELECT SUM(a) AS a FROM copied' a 3
run 2 --language rbql sqlite:shop.db -c 'SELECT a1'

# A live query gives the answer that it would here.
sqlite3 edge.db "$edge_table; CREATE TABLE nul(s TEXT); INSERT INTO nul VALUES ('a' || char(0) || 'bc')"
check_edges sqlite:edge.db
as_here sqlite:edge.db nul "SELECT length(s), s LIKE '%c', s LIKE 'a', substr(s, 3), instr(s, 'c'), ends_with(s, 'c') FROM t"
run 0 sqlite:edge.db --save place -c 'SELECT 10.753552 AS lon'
answers sqlite:edge.db 'SELECT count(*) AS n FROM place WHERE lon = 10.753552' n 1
sqlite3 wide.db "PRAGMA encoding = 'UTF-16le'; CREATE TABLE w(s TEXT); INSERT INTO w VALUES ('Adam'), ('Łukasz'), ('Юрий')"
as_here sqlite:wide.db w "SELECT s FROM t WHERE s < 'B'" 'SELECT min(s), max(s) FROM t' 'SELECT s FROM t ORDER BY s LIMIT 1'

# An untyped column has the type of all its values, and times may have offsets.
sqlite3 late.db "
    CREATE TABLE t(n, x); INSERT INTO t SELECT NULL, 1 FROM generate_series(1, 2000); INSERT INTO t VALUES (9, 1), (10, 1.5);
    CREATE TABLE mixed(v); INSERT INTO mixed VALUES (9), (10), ('n/a');
    CREATE TABLE log(at DATETIME, t TIME); INSERT INTO log VALUES ('2024-01-31 23:00:00-05:00', '01:30+02:00');
    CREATE TABLE card(n NUMERIC); INSERT INTO card VALUES (1234567890123456789)"
answers sqlite:late.db 'SELECT max(n) AS n, max(x) AS x FROM t' n,x 10,1.5
answers sqlite:late.db 'SELECT at, t, day(at) AS d FROM log' at,t,d '2024-02-01 04:00:00,23:30:00,1'
run 1 sqlite:late.db -c 'SELECT max(v) FROM mixed'
said '"v" cannot be sorted'
answers sqlite:late.db 'SELECT n FROM card' n 1234567890123456789

# Replacing keeps the table, and every value as it was.
sqlite3 keep.db "
    CREATE TABLE p(id INTEGER PRIMARY KEY, img BLOB, any, code STRING, twice AS (2 * id), tag TEXT UNIQUE ON CONFLICT IGNORE);
    INSERT INTO p VALUES (1, x'8950', x'', 'a', 'x'), (2, NULL, 'word', 'b', 'y'), (3, x'00', NULL, 'c', 'z');
    CREATE TABLE child(id INTEGER REFERENCES p ON DELETE CASCADE); INSERT INTO child VALUES (1);
    CREATE INDEX by_code ON p(code); CREATE TRIGGER noop AFTER INSERT ON p BEGIN SELECT 1; END"
sqlite3 keep.db .dump | grep -v "VALUES(3," >before.sql
run 0 sqlite:keep.db --save p --replace -c 'SELECT * FROM p WHERE id < 3'
sqlite3 keep.db .dump | diff before.sql - >&2 || fail "more than one row has changed"
refuses_rows sqlite:keep.db p 'SELECT * FROM p WHERE id = 2' 'foreign key'
refuses_rows sqlite:keep.db p "SELECT id, img, \"any\", '1.50' AS code, tag FROM p" 'would turn 1.50 into 1.5'
refuses_rows sqlite:keep.db p "SELECT id, img, \"any\", code, 'same' AS tag FROM p" 'UNIQUE'
refuses_rows sqlite:late.db log 'SELECT * FROM log' "holds '2024-01-31 23:00:00-05:00', which relalg cannot write back"
refuses_rows sqlite:late.db mixed 'SELECT * FROM mixed' 'holds 9, which'

# A writer that was killed has left a journal, and part of its changes.
sqlite3 hot.db 'CREATE TABLE t(n INTEGER); INSERT INTO t VALUES (1)'
sqlite3 hot.db 'PRAGMA cache_size = 1' 'BEGIN' 'INSERT INTO t SELECT value FROM generate_series(1, 50000)' \
    '.system cp hot.db killed.db && cp hot.db-journal killed.db-journal'
answers sqlite:killed.db 'SELECT count(*) AS n FROM t' n 1

run 1 sqlite:shop.db -o shop.db -c 'SELECT * FROM sales'
said 'that would destroy the input'
echo kept >out.txt
run 0 sqlite:shop.db --save one -o out.txt -c 'SELECT 1 AS x'
said 'nothing was written to out.txt'
[[ $(<out.txt) == kept ]] || fail "the file was emptied"
