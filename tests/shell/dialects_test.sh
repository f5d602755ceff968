#!/usr/bin/env bash
# --show with a dialect. tests/remote runs such SQL; this checks how it reads.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

manual() {
    # [show]
    relalg --show postgresql examples/data -c "
        SELECT customer, sum(copies) AS total FROM customers c NATURAL JOIN orders o
        WHERE NOT EXISTS (SELECT * FROM orders late WHERE late.customer_id = c.customer_id AND late.shipped IS NULL)
        GROUP BY customer ORDER BY total DESC LIMIT 3"
    # [/show]
}
manual | diff "$project/tests/shell/dialects.out" - || fail "the manual's SQL differs"

run 0 --language relax --show sqlite -c "pi city (sigma customer = 'Sam O''Neill' (customers))" examples/data
printed 'SELECT DISTINCT "customers"."city"' 'FROM "customers"' "WHERE \"customers\".\"customer\" = 'Sam O''Neill';"

run 0 --format json --show spark -c "SELECT 1.5 AS x" examples/data
# shellcheck disable=SC2016
printed '{"text":"SELECT 1.5D AS `x`;"}'

run 1 --show sqlite -c "SELECT reverse(city) FROM customers" examples/data
said "SQLite cannot express reverse(text)"
