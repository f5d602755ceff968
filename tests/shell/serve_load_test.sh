#!/usr/bin/env bash
# `relalg serve` with many clients, and with ones that are idle, greedy or gone.
# shellcheck source=tests/shell/serve_checks.sh
source "$(dirname "$0")/serve_checks.sh"

serve examples/data --time-limit 3600 --memory-limit 16MB --writable
port=${server##*:}

# Connections that say nothing, or never finish, hold up nobody.
idle=()
for _ in {1..100}; do
    exec {descriptor}<>"/dev/tcp/127.0.0.1/$port"
    idle+=("$descriptor")
done
printf 'GET /health HTTP/1.1\r\nHost: localhost\r\n' >&"${idle[0]}"
get 200 /health

# at_once COUNT BODY: prints each status once, with its count.
at_once() {
    curl --parallel --parallel-immediate --parallel-max "$1" --json "$2" --output 'reply_#1' \
        --write-out '%{http_code}\n' "$server/query?[1-$1]" --no-progress-meter | sort | uniq --count | xargs
}
[[ $(at_once 300 '{"query": "SELECT count(*) FROM books NATURAL JOIN orders"}') == '300 200' ]] || fail "a class is not served"

# A query that needs more than its share of the memory waits its turn, and gives the same answer.
product='orders a, orders b, orders c, orders d'
sorted="SELECT a.order_id, b.order_id, c.order_id, d.order_id FROM $product ORDER BY 4, 3, 2, 1"
[[ $(at_once 8 "{\"query\": \"$sorted\", \"max_rows\": 1}") == '8 200' ]] || fail "a large query is refused"

# A reply counts against the memory limit, as do tables that grow.
post 422 /query "{\"query\": \"SELECT repeat('x', 1000) FROM $product\"}"
refused limit memory
post 200 /query "{\"query\": \"CREATE TABLE big AS SELECT a.order_id AS n FROM $product\"}"
for _ in {1..20}; do
    curl --output stdout --json '{"query": "INSERT INTO big SELECT * FROM big LIMIT 500000"}' "$server/query"
    [[ $(<stdout) == *changed* ]] || break
done
refused limit 'the tables would grow'

# If queries ran on after their clients had left, these would take every worker for an hour.
endless="SELECT count(*) FROM $product, orders e, orders f, orders g, orders h, orders i, orders j, orders k, orders l
    WHERE a.copies + b.copies + c.copies + d.copies + e.copies + f.copies + g.copies + h.copies + i.copies + j.copies
          + k.copies + l.copies = 0"
curl --parallel --parallel-immediate --parallel-max 70 --max-time 1 --no-progress-meter \
    --json "$(jq --null-input --arg query "$endless" '{$query}')" "$server/query?[1-70]" 2>/dev/null || (($? == 28))
post 200 /query '{"query": "SELECT 1"}' --max-time 100

get 431 /health --header "Cookie: $(printf '%20000s' x | tr ' ' x)"

# The server closes a connection whose headers do not come in time.
read_status=0
IFS= read -r -t 100 -u "${idle[0]}" _ || read_status=$?
((read_status == 1)) || fail "an unfinished request was answered, or its connection stayed open"
