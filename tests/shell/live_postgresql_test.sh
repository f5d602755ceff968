#!/usr/bin/env bash
# PostgreSQL databases as sources. Every URL names the socket of a throwaway server.
if [[ ${2:-} != --served ]]; then
    exec "$(dirname "$0")/../harness/with_postgresql" "$0" "$1" --served
fi
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"
# shellcheck source=tests/shell/live_checks.sh
source "$project/tests/shell/live_checks.sh"

url=${RELALG_TEST_POSTGRESQL:?}
socket=${url#*\?}

on_server() {
    psql --no-psqlrc --quiet --tuples-only --no-align --set ON_ERROR_STOP=1 "$url" --command "$1" || fail "psql failed"
}

on_server "$shop_tables"
check_shop "$url"

on_server "
    CREATE TYPE mood AS ENUM ('sad', 'glad');
    CREATE DOMAIN small AS smallint;
    CREATE SCHEMA other;
    CREATE TABLE other.odd(n small, id uuid, tags int[], bytes bytea, mood mood, doc json, serial numeric(30),
                           cost numeric(6, 2), at timestamptz, huge numeric, never date);
    INSERT INTO other.odd VALUES (32767, '00000000-0000-0000-0000-000000000001', '{1}', '\x00ff', 'glad', '{}',
        123456789012345678901234567890, 1.5, '2024-01-31 09:30+02', 1e400, 'infinity');
    CREATE FUNCTION writes() RETURNS int LANGUAGE sql AS 'DELETE FROM sales RETURNING id';
    CREATE VIEW writer AS SELECT writes();
    CREATE VIEW dying AS SELECT i, CASE WHEN i = 5000 THEN pg_terminate_backend(pg_backend_pid()) END AS ends
        FROM generate_series(1, 9000) AS i;
    CREATE USER clerk PASSWORD 'hush@hush'"
answers "$url" 'SELECT n * n AS n, id, tags, bytes, mood, doc, serial, cost, at FROM "other.odd" WHERE mood < '"'sad'" \
    n,id,tags,bytes,mood,doc,serial,cost,at \
    '1073676289,00000000-0000-0000-0000-000000000001,{1},\x00ff,glad,{},123456789012345678901234567890,1.5,2024-01-31 07:30:00'
run 1 "$url" -c 'SELECT huge FROM "other.odd"'
said 'out of range'
run 1 "$url" -c 'SELECT never FROM "other.odd"'
said 'the column "never" is date, but holds infinity'

run 1 "$url" -c 'SELECT * FROM writer'
said 'read-only transaction'
run 1 --format csv --keep-going "$url" -c 'SELECT * FROM dying; SELECT COUNT(*) AS n FROM sales'
said 'the connection to postgresql:postgres was lost'
printed n 4

# keeps_secret STATUS TEXT ARGUMENT...: the program says that text, and nothing of the password.
keeps_secret() {
    run "$1" "${@:3}"
    said "$2"
    ! grep -i hush stdout stderr || fail "a password was shown"
}
keeps_secret 0 '' "postgresql://clerk:hush%40hush@/postgres?$socket" -c .tables
keeps_secret 1 'permission denied' "named=postgres://clerk@/postgres?$socket&password=hush%40hush" -c 'SELECT * FROM named_sales'
keeps_secret 1 'password authentication failed' "postgresql://clerk:hush@/postgres?$socket" -c .tables
keeps_secret 1 'password authentication failed' "postgresql:///postgres?$socket&user=clerk&pass%77ord=hush" -c .tables
keeps_secret 1 'cannot connect' "postgresql://clerk:hush@/postgres?host=$scratch" -c .tables
for start in clerk:hush@hush@ clerk:hush/hush@ clerk:1/hush@ clerk:hush%zz@ clerk:hush clerk%3Ahush@ 'clerk:hush@['; do
    keeps_secret 1 malformed "postgresql://$start/postgres?$socket" -c .tables
done
for end in 'password=hush&hush' 'password=hush=hush' 'Password=hush' 'user=clerk;password%3Dhush' 'password=hush@hush'; do
    keeps_secret 1 malformed "postgresql:///postgres?$socket&$end" -c .tables
done
for start in POSTGRESQL:// postgresql:/ jdbc:postgresql:// ''; do
    keeps_secret 1 'neither sqlite:FILE nor' "${start}clerk:hush@/postgres?$socket" -c .tables
done
keeps_secret 1 'neither sqlite:FILE nor' "$socket password=hush" -c .tables
keeps_secret 1 'cannot be read as a script' -f "postgresql://clerk:hush@/postgres?$socket"
keeps_secret 2 'RBQL' --language rbql "postgresql://clerk:hush@/postgres?$socket" -c 'SELECT a1'
keeps_secret 2 'not shown' --format "postgresql://clerk:hush@/postgres?$socket"
