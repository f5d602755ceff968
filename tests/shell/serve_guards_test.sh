#!/usr/bin/env bash
# What `relalg serve` refuses, and its limits.
# shellcheck source=tests/shell/serve_checks.sh
source "$(dirname "$0")/serve_checks.sh"

one='{"query": "SELECT 1"}'
insert='{"query": "INSERT INTO books (title) VALUES ('\''New'\'')"}'
count='{"query": "SELECT COUNT(*) FROM books"}'

serve examples/data --allow-host Class.example --max-request 2KB --max-rows 3 --memory-limit 1MB --time-limit 60
port=${server##*:}
[[ $server == http://127.0.0.1:* ]] || fail "it does not listen on loopback: $server"
run 1 serve --port "$port"
said "cannot listen on 127.0.0.1 at port $port"

# Host and Origin. These are only headers: every request goes to the server above.
for host in localhost "LOCALHOST:$port" "[::1]:$port" class.example:443; do
    get 200 /health --header "Host: $host"
done
for host in other.example "localhost.other.example:$port" 127.0.0.1.other.example 192.0.2.1 ''; do
    get 403 / --header "Host: $host"
    post 403 /query "$one" --header "Host: $host"
    refused request --allow-host
done
post 200 /query "$one" --header "Origin: $server"
post 200 /query "$one" --header 'Host: class.example' --header 'Origin: https://class.example'
for origin in http://other.example null http://127.0.0.1:1 "$server.other.example"; do
    get 403 /tables --header "Origin: $origin"
    post 403 /query "$one" --header "Origin: $origin"
    refused request origin
    has_header 'Connection: close'
done

# Routes and bodies
get 404 /../CMakeLists.txt --path-as-is
get 404 /examples/data/books.csv
get 405 /query
has_header 'Allow: POST'
post 405 /tables '{}'
post 405 /query "$one" --request PUT
get 415 /query --data "$one"
post 415 /query "$one" --header 'Content-Type: text/plain'
post 200 /query "$one" --header 'Content-Type: application/json; charset=utf-8'
post 415 /query "$one" --header 'Content-Encoding: gzip'
post 411 /query "$one" --header 'Transfer-Encoding: chunked'
post 200 /query "$(printf '%-2048s' "$one")"
post 413 /query "$(printf '%-2049s' "$one")"
refused request '2048 bytes'

# It is read-only.
post 403 /query "$insert"
refused request --writable
for statement in 'DELETE FROM books' 'UPDATE books SET price = 0' 'DROP TABLE books' 'CREATE VIEW v AS SELECT 1'; do
    post 403 /query "{\"query\": \"$statement\"}"
done
post 422 /query '{"query": "SELECT 1; DELETE FROM books"}'
for route in /steps /rewrites /print; do
    post 422 "$route" "$insert"
done
post 422 /compare "{\"a\": $insert, \"b\": $one}"
post 200 /query "$count"
replied .rows '[[7]]'

# No query opens a file.
printf 'word\nhidden\n' >private.csv
printf '\\project_{title} books;\n' >private.ra
for query in "SELECT * FROM 'private.csv'" 'SELECT * FROM \"private.csv\"' "SELECT * FROM read_csv('private.csv')"; do
    post 422 /query "{\"query\": \"$query\"}"
done
post 422 /query '{"language": "radb", "query": "\\source '\''private.ra'\'';"}'
post 422 /query '{"language": "radb", "query": "V :- books; \\save V '\''saved.ra'\''; V;"}'
[[ ! -e saved.ra ]] || fail "a query wrote a file"
post 400 /query '{"language": "rbql", "query": "SELECT * JOIN private.csv ON a1 == b1"}'

# Rows
post 200 /query '{"query": "SELECT book_id FROM books", "max_rows": 100}'
replied '[.rows, .row_count]' '[[[101],[102],[103]],7]'
post 200 /steps '{"query": "SELECT book_id FROM books", "max_rows": 100}'
replied '[.steps[].rows | length] | unique' '[3]'
post 422 /query '{"query": "SELECT book_id FROM books", "format": "csv"}'
refused limit 'the result has 7 rows'

# Memory, in the rows that a query keeps and in the text that it computes on the way
product='SELECT * FROM orders a, orders b, orders c, orders d, orders e'
for route in /query /steps; do
    post 422 "$route" "{\"query\": \"$product ORDER BY 1\"}"
    refused limit memory
done
post 422 /query '{"query": "SELECT length(repeat(repeat(title, 1000), 1000)) FROM books"}'
refused limit memory
post 422 /query '{"query": "SELECT replace(repeat(:a, 50000), :a, repeat(:a, 50000))", "parameters": {"a": "a"}}'
refused limit '1 GiB'

# Time
serve examples/data --time-limit 0.2
endless='WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT MAX(n) FROM r WHERE n > 0 AND n < 0'
for route in /query /steps /rewrites; do
    post 422 "$route" "{\"query\": \"$endless\"}"
    refused limit time
done
post 200 /query "$count"

# It does not start without its tables.
run 1 serve --port 0 missing.csv
said missing.csv
run 1 serve --port 0 -c 'CREATE VIEW v AS SELECT * FROM missing'
said 'no such table'
for wrong in --port=65536 --port=-1 --time-limit=0 --max-rows=-1 --max-request=lots --language=rbql --format=csv; do
    run 2 serve "$wrong"
done
