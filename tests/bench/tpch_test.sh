#!/usr/bin/env bash
# On a small scale, the 22 queries give the same answers on one thread as on two, and the answers that SQLite gives.
# The arguments are the shell and the generator.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/../shell/checks.sh"
tpch=$project/tests/bench/tpch

"$2" 0.01 tables || fail "no tables"

# No order of so few has the 300 pieces that query 18 asks for.
for query in "$tpch"/queries/*.sql; do
    echo "SELECT '$(basename "$query")' AS file;"
    sed 's/> 300/> 250/' "$query"
done >queries.sql

run 0 --threads 1 --format tsv -f queries.sql tables
mv stdout one_thread
run 0 --threads 2 --format tsv -f queries.sql tables
diff one_thread stdout >&2 || fail "other answers on two threads than on one"

command -v sqlite3 >/dev/null || { echo "Skipped the comparison with SQLite: there is no sqlite3 program."; exit 77; }

# SQLite prints no header over an empty answer, so a query that finds nothing fails too.
{
    cat "$tpch/schema.sql" "$tpch/sqlite_load.sql" "$tpch/sqlite_settings.sql"
    sed -Ef "$tpch/sqlite.sed" queries.sql
} | (cd tables && sqlite3 -bail -header -tabs) >expected || fail "no answers from SQLite"

# Doubles are summed in another order, so all numbers are compared to nine digits. SQLite quotes no text.
awk -F '\t' '
    function differ(a, b) { return a != b && !(a == a + 0 && b == b + 0 && (a - b) ^ 2 <= (1e-9 * a) ^ 2) }
    NR == FNR { expected[++lines] = $0; next }
    /\.sql$/ { query = $0 }
    {
        gsub(/"/, "")
        wrong = NF != split(expected[FNR], cells)
        for (i = 1; i <= NF; i++) wrong = wrong || differ($i, cells[i])
        if (wrong) { print query ":\n" $0 "\nSQLite has:\n" expected[FNR]; exit }
    }
    END { exit wrong || FNR != lines }
' expected stdout >&2 || fail "other answers than SQLite's"
