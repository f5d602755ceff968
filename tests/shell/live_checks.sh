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
    run 0 "$shop" --save KEPT --replace --language radb -c '\project_{target} kept;'
    answers "$shop" 'SELECT * FROM kept ORDER BY 1' target 2 15
    run 1 "$shop" -c '.save nothing'
    said 'nothing was saved'
}
