# shellcheck shell=bash
# What holds of a source in any kind of database.

# shellcheck disable=SC2034 # the tests read it
shop_tables="
    CREATE TABLE sales(id INTEGER PRIMARY KEY, region TEXT, price DOUBLE PRECISION);
    INSERT INTO sales VALUES (1, 'north', 10), (2, 'north', 20), (3, 'south', 5), (4, 'south', NULL);
    CREATE TABLE regions(region TEXT, head TEXT);
    INSERT INTO regions VALUES ('north', 'O''Neil'), ('south', 'Ito');
    CREATE VIEW dear AS SELECT * FROM sales WHERE price > 7"
printf '%s\n' id,target 1,15 3,2 >targets.csv

# answers SOURCE QUERY LINE...
answers() {
    run 0 --format csv "$1" targets.csv -c "$2"
    printed "${@:3}"
}

# sends COUNT SOURCE QUERY: the plan has that many remote parts.
sends() {
    run 0 --format csv "$2" targets.csv -c "EXPLAIN $3"
    (($(grep -cE '^"? *on (sqlite|postgresql):' stdout) == $1)) || fail "not $1 remote parts" "$(<stdout)"
}

# refuses_rows SOURCE TABLE QUERY TEXT: replacing the table's rows fails with that text, and changes nothing.
refuses_rows() {
    local all="SELECT * FROM \"$2\"" before
    before=$(relalg "$1" -c "$all" 2>&1 | sort || true)
    run 1 "$1" --save "$2" --replace -c "$3"
    said "$4"
    [[ $(relalg "$1" -c "$all" 2>&1 | sort || true) == "$before" ]] || fail "the rows have changed"
}

# as_here SOURCE TABLE QUERY...: each query gives the same over `t`, whether that is the table or a copy of it here.
as_here() {
    local query
    for query in "${@:3}"; do
        run 0 --format csv "$1" -c "CREATE TABLE t AS SELECT * FROM $2; $query"
        mv stdout here
        run 0 --format csv "$1" -c "CREATE VIEW t AS SELECT * FROM $2; $query"
        diff here stdout >&2 || fail "another answer than here: $query"
    done
}

# Both databases have other limits than ours, and other rules for NaN, large integers and case.
# shellcheck disable=SC2034 # the tests read it
edge_table="
    CREATE TABLE edge(i BIGINT, x DOUBLE PRECISION, s TEXT, d DATE);
    INSERT INTO edge VALUES (9223372036854775807, 1e308, 'straße', '9999-12-31'), (9007199254740993, 9007199254740992, 'İx', '0001-01-01'),
        (-9223372036854775807, -1e308, 'STRASSE', NULL), (0, 1e-308, '', '2024-02-29')"

check_edges() {
    as_here "$1" edge 'SELECT sum(i), avg(i) FROM t' 'SELECT i FROM t WHERE i = x OR i IN (SELECT x FROM t)' \
        'SELECT x * 10 - x * 20, x * x, sin(x * 10), x * 10 % 2 FROM t ORDER BY i' 'SELECT sum(x * 10), avg(x * 10) FROM t' \
        'SELECT count(*) FROM t WHERE x * 10 - x * 10 IS NULL' \
        'SELECT substr(s, 4294967298), substr(s, 1, 4294967297), left(s, i), right(s, i) FROM t ORDER BY i' \
        "SELECT s, s ILIKE 'STRA_E', s ILIKE 'i%', s ILIKE '%ss%', upper(s), lower(s) FROM t ORDER BY s" \
        'SELECT last_day(d), week(d), dayofyear(d) FROM t ORDER BY i' \
        'SELECT count(*) FROM t a LEFT JOIN t b ON b.i <> 0 AND a.i / b.i = 1' \
        'SELECT CASE WHEN i = 1 THEN 1 / 0 END FROM t'
}

# Decimals are saved whole, and are numbers when they are read again.
check_decimals() {
    local long=12345678901234567890.89
    run 0 "$1" --save sums -c "SELECT CAST(x AS DECIMAL(24, 2)) AS wide, CAST(y AS DECIMAL(6, 2)) AS narrow
        FROM (VALUES ('$long', 0.1), ('9', 0.2), ('10.5', NULL)) AS t (x, y)"
    answers "$1" 'SELECT max(wide) AS a, min(wide) AS b, sum(narrow) = 0.3 AS c FROM sums' a,b,c "$long,9.00,true"
    answers "$1" "SELECT count(*) AS n FROM sums WHERE wide > 9 AND wide <> $long AND narrow IS NULL" n 1
    answers "$1" 'SELECT count(*) AS n FROM sums WHERE narrow * 3 = 0.3 OR narrow = 0.2' n 2
}

check_shop() {
    local shop=$1 query
    answers "$shop" .tables name dear regions sales targets
    answers "$shop" 'SELECT COUNT(*) AS n FROM dear' n 2

    query='SELECT head, SUM(price) AS total FROM sales NATURAL JOIN regions WHERE id > 1 GROUP BY head ORDER BY head'
    answers "$shop" "$query" head,total Ito,5.0 "O'Neil,20.0"
    sends 1 "$shop" "$query"
    [[ $(sed '1,/^optimized/d' stdout | grep -vc '│') == 1 ]] || fail "some of it runs here" "$(<stdout)"

    # The two remote tables are joined there, though a file comes between them.
    query='SELECT head FROM sales NATURAL JOIN targets NATURAL JOIN regions WHERE price > target'
    answers "$shop" "$query" head Ito
    query='SELECT head FROM sales s, targets t, regions r WHERE s.id = t.id AND s.region = r.region AND price > target'
    answers "$shop" "$query" head Ito
    sends 1 "$shop" "$query"

    query='WITH s AS (SELECT id FROM sales WHERE id < 4) SELECT id FROM s WHERE id NOT IN (SELECT id FROM s NATURAL JOIN targets)'
    answers "$shop" "$query" id 2
    answers "$shop" 'WITH RECURSIVE n(i) AS (SELECT MIN(id) FROM targets UNION SELECT id FROM n JOIN sales ON id = i + 1)
        SELECT COUNT(*) AS n FROM n' n 4

    run 0 --format csv --language relax "$shop" -c "π head (σ price < 7 (sales) ⨝ regions)"
    [[ $(tail -n +2 stdout) == Ito ]] || fail "RelaX gives other rows" "$(<stdout)"
    run 0 --format csv --language radb "$shop" -c '\project_{head} \select_{price < 7} (sales \join regions);'
    [[ $(tail -n +2 stdout) == Ito ]] || fail "radb gives other rows" "$(<stdout)"

    answers "$shop" 'SELECT MAX(CASE WHEN id > 9 THEN 1 / 0 ELSE id END) AS id FROM sales' id 4
    run 1 "$shop" -c 'SELECT 1 / (id - 4) FROM sales'
    said 'division by zero'
    printed

    for query in 'DELETE FROM sales' 'UPDATE sales SET id = 0' 'INSERT INTO dear SELECT * FROM sales' 'DROP TABLE sales'; do
        run 1 "$shop" -c "$query"
        said 'is read-only here'
    done

    answers "$shop" $'.save kept\nSELECT * FROM targets; SELECT SUM(target) AS n FROM kept' n 17
    run 1 "$shop" --save KEPT -c 'SELECT 1 AS x'
    said 'already exists'
    run 1 "$shop" --keep-going -c $'.replace kept\nSELECT 1 / 0 AS x; SELECT 2 AS x'
    run 0 "$shop" --save KEPT --replace --language radb -c '\select_{id = 3} kept;'
    answers "$shop" 'SELECT * FROM kept' id,target 3,2
    refuses_rows "$shop" kept 'SELECT id FROM kept' 'the result has no column "target"'
    refuses_rows "$shop" kept 'SELECT *, 1 AS more FROM kept' 'it has no column "more"'
    refuses_rows "$shop" kept 'SELECT 1 AS id, 2.5 AS target' '"target" is integer, and the result'
    refuses_rows "$shop" dear 'SELECT * FROM dear' 'it is a view'
    refuses_rows "$shop" sales 'SELECT 1 AS id, region, price FROM sales' ''
    run 0 "$shop" --save kept --replace -c 'SELECT NULL AS TARGET, 7 AS id'
    answers "$shop" 'SELECT * FROM kept' id,target 7,
    run 1 "$shop" -c '.save nothing'
    said 'nothing was saved'
}
