#!/usr/bin/env bash
# The commands that the manual shows.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

first_query() {
    # [first_query]
    relalg -f examples/first_query.sql examples/data
    # [/first_query]
}
first_query | diff examples/first_query.out - || fail "the first query gives other rows"

pipeline() {
    # [pipeline]
    relalg --format csv -c 'SELECT * FROM b WHERE price > 14' b=examples/data/books.csv |
        relalg --format json -c 'SELECT MAX(price) AS most FROM stdin' -
    # [/pipeline]
}
pipeline >stdout || fail "the pipeline failed"
printed '{"columns":["most"],"rows":[[24.00]]}'

rbql_query() {
    # [rbql]
    relalg --language rbql -c 'select top 2 a3, int(a2) * 10 where a1 == "buy" order by int(a2)' \
        <examples/data/rbql/trades.tsv
    # [/rbql]
}
rbql_query >stdout || fail "the RBQL query failed"
printed $'tea\t80' $'tea\t120'

rbql_join() {
    # [rbql_join]
    relalg --language rbql --format table -c 'select b2, SUM(a2) join lands on a4 == b1 group by b2' \
        examples/data/rbql/trades.tsv lands=examples/data/rbql/lands.tsv
    # [/rbql_join]
}
rbql_join >stdout || fail "the RBQL join failed"
printed 'b2       | SUM(a2)' '---------+--------' 'Ghana    |       7' 'Portugal |      20' 'Thailand |      30'
