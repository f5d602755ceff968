#!/usr/bin/env bash
# What `relalg serve` answers.
# shellcheck source=tests/shell/serve_checks.sh
source "$(dirname "$0")/serve_checks.sh"

serve examples/data
get 200 /health
printed '{"status":"ok"}'
get 200 /health --range 200-500
printed '{"status":"ok"}'
get 200 /settings
replied '[.language, .writable, .time_limit, .memory_limit, .max_rows, .max_request]' \
    '["sql",false,10,536870912,100000,1048576]'
get 200 /tables
replied '[.tables[].name]' '["authors","books","customers","orders"]'
replied '.tables[1].columns[4]' '{"name":"price","quoted":"price","type":"decimal"}'
replied '.tables[1].definition | contains("CREATE TABLE books")' true

# The page's files arrive as they are.
for file in examples/shell/page/*; do
    get 200 "/${file##*/}"
    cmp stdout "$file" || fail "$file has changed on its way"
done
get 200 /
has_header 'Content-Type: text/html'
has_header "Content-Security-Policy: default-src 'self'"
get 200 / --head

# Queries
documented_query() {
    # [query]
    curl "$server/query" --json '{"query": "SELECT title, price FROM books WHERE price > ?", "parameters": [18]}'
    # [/query]
}
documented_query >stdout
diff stdout - <<'REPLY' || fail "the documented query has another reply"
{"columns":["title","price"],"rows":[["Salt, Smoke and Rye",24.00],["A Year of Small Trains",18.50]],"types":["text","decimal"],"row_count":2,"warnings":[]}
REPLY

post 200 /query '{"query": "SELECT ? AS a, ? AS b, ? AS c, ? AS d, ? AS e",
                  "parameters": [9223372036854775807, -9007199254740993, 0.5, null, true]}'
grep -qF '[[9223372036854775807,-9007199254740993,0.5,null,true]]' stdout || fail "values have changed" "$(<stdout)"
post 200 /query '{"query": "SELECT :t AS t FROM orders WHERE ordered > :day",
                  "parameters": {"day": "2024-03-29", "t": "'\''; DROP TABLE orders; \"é\""}}'
replied .rows '[["'\''; DROP TABLE orders; \"é\""]]'
post 200 /query '{"query": "SELECT \"crime\";", "max_rows": 0}'
replied '[.rows, .row_count, (.warnings | length)]' '[[],1,1]'
post 200 /query '{"query": "π genre σ price > 20 books", "language": "relax"}'
replied .rows '[["cookery"]]'
post 200 /query '{"query": "V :- \\select_{price > 20} books; \\project_{genre} V;", "language": "radb"}'
replied .rows '[["cookery"]]'

post 200 /query '{"query": "SELECT ? AS \"=a\", -5 AS b", "parameters": ["=1+1"], "format": "csv"}'
has_header 'Content-Type: text/csv'
printed "'=a,b" "'=1+1,-5"

# Faults of a query, and of a request
post 422 /query '{"query": "SELECT title,\n  prise FROM books"}'
refused name 'did you mean "price"'
replied '[.line, .column]' '[2,3]'
post 422 /query '{"query": "SELECT 1 / 0"}'
refused division_by_zero zero
while IFS='|' read -r body complaint; do
    post 400 /query "$body"
    refused request "$complaint"
done <<'CASES'
SELECT 1|the body is not JSON
["SELECT 1"]|the body must be a JSON object
{}|"query" must be a string
{"sql": "SELECT 1"}|the member "sql", which is not one of query,
{"query": "SELECT 1", "language": "SQL"}|"language" must be one of radb, relax, relax-bags, sql
{"query": "SELECT 1", "max_rows": -1}|"max_rows" must be a whole number
{"query": "SELECT ?", "parameters": 1}|"parameters" must be an array or an object
{"query": "SELECT ?", "parameters": [[1]]}|a parameter must be
{"query": "SELECT ?", "parameters": [9223372036854775808]}|too large
{"query": "SELECT ?", "parameters": [1e999]}|overflow
CASES

# Steps, rewrites and notations
joined='"query": "SELECT title FROM books, authors WHERE books.author_id = authors.author_id AND price > ?"'
post 200 /steps "{$joined, \"parameters\": [15], \"max_rows\": 2}"
replied '[.steps[] | [.inputs, .row_count]]' '[[[],7],[[],5],[[0,1],35],[[2],3],[[3],3]]'
replied '.steps[-1] | [.label, .columns, .rows]' \
    '["π title",["title"],[["Salt, Smoke and Rye"],["A Year of Small Trains"]]]'
post 200 /steps '{"query": "SELECT title FROM (SELECT title, 1 / (book_id - 107) AS part FROM books)"}'
replied '[.steps[] | [.row_count, .error]]' '[[7,null],[0,"division by zero"],[7,null]]'
post 200 /rewrites "{$joined, \"parameters\": [15]}"
replied '.rewrites | [.[0].rows_before > .[-1].rows_after, all(.law != "" and .formula != "")]' '[true,true]'
replied '[.rewrites[].steps[-1].row_count] | unique' '[3]'
post 200 /print '{"query": "pi genre books", "language": "relax"}'
replied '.text | startswith("π genre")' true
post 200 /print '{"query": "pi genre books", "language": "relax", "notation": "dot"}'
replied '.text | startswith("digraph")' true

# Comparing
post 200 /compare '{"a": {"query": "SELECT genre FROM books"}, "b": {"query": "π genre books", "language": "relax"}}'
replied '[.differ, .difference, [.tables[] | .name, .row_count], .a.row_count, .b.row_count]' \
    '[true,"rows",["authors",0,"books",2],2,1]'
post 422 /compare '{"a": {"query": "SELECT genre FROM books"}, "b": {"query": "SELECT genr FROM books"}}'
replied '[.side, .kind, .column]' '["b","name",8]'
post 400 /compare '{"a": {"query": "SELECT 1"}}'
refused request '"b" must be a JSON object'

# A server that takes changes, and whose usual language is not SQL
serve --writable --language relax -c 'CREATE TABLE "a b"(id INTEGER PRIMARY KEY, "order" TEXT)'
get 200 /tables
replied '.tables[0] | [.quoted, .columns[].quoted]' '["\"a b\"","id","\"order\""]'
writers=()
for id in {1..8}; do
    curl "$server/query" --output "reply_$id" \
        --json '{"language": "sql", "query": "INSERT INTO \"a b\" (id) VALUES (?)", "parameters": ['"$id"']}' &
    writers+=($!)
done
wait "${writers[@]}"
[[ $(sort -u reply_*) == '{"changed":1,"warnings":[]}' ]] || fail "a change failed" "$(cat reply_*)"
post 422 /query '{"language": "sql", "query": "INSERT INTO \"a b\" (id) VALUES (9), (1)"}'
refused constraint id
post 200 /query '{"language": "sql", "query": "CREATE VIEW ids AS SELECT id FROM \"a b\""}'
post 200 /query '{"query": "γ sum(id) → total ids"}'
replied .rows '[[36]]'
post 200 /compare '{"a": {"query": "ids"}, "b": {"query": "SELECT id FROM ids", "language": "sql"}, "seed": 7}'
replied '[.differ, .databases_tried > 0, has("tables")]' '[false,true,false]'
post 200 /query '{"language": "sql", "query": "DROP TABLE \"a b\""}'
get 200 /tables
replied '.tables | map([.name, .columns, .error])' '[["ids",[],"no such table \"a b\""]]'
