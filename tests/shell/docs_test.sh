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
printed '{"columns":["most"],"rows":[[24.0]]}'
