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
check_decimals "$url"
on_server 'DROP TABLE sums'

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
answers "$url" 'SELECT n * n AS n, id, tags, bytes, mood, doc, serial, cost, at FROM "other.odd" WHERE mood <> '"'sad'" \
    n,id,tags,bytes,mood,doc,serial,cost,at \
    '1073676289,00000000-0000-0000-0000-000000000001,{1},\x00ff,glad,{},123456789012345678901234567890,1.50,2024-01-31 07:30:00'
run 1 "$url" -c 'SELECT huge FROM "other.odd"'
said 'holds more than 38 digits'
run 1 "$url" -c 'SELECT never FROM "other.odd"'
said 'the column "never" is date, but holds infinity'

run 1 "$url" -c 'SELECT * FROM writer'
said 'read-only transaction'
run 1 --format csv --keep-going "$url" -c 'SELECT * FROM dying; SELECT COUNT(*) AS n FROM sales'
said 'the connection to postgresql:postgres was lost'
printed n 4

# A live query gives the answer that it would here.
on_server "$edge_table;
    CREATE COLLATION any_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
    CREATE TABLE tags(s text COLLATE any_case); INSERT INTO tags VALUES ('a'), ('A');
    CREATE TABLE ends(d date); INSERT INTO ends VALUES ('2024-02-29'), ('infinity');
    CREATE TABLE hosts(ip inet, wait interval); INSERT INTO hosts VALUES ('10.0.0.1', '9 days'), ('9.0.0.0/8', '10 days')"
check_edges "$url"
as_here "$url" tags "SELECT count(DISTINCT s), count(*) FILTER (WHERE s = 'a'), max(s) FROM t" "SELECT s FROM t WHERE s LIKE 'a'"
run 1 "$url" -c 'SELECT count(month(d)) FROM ends'
said 'holds infinity'
answers "$url" "SELECT month(d) AS m FROM ends WHERE d < DATE '9999-01-01'" m 2
answers "$url" "SELECT ip FROM hosts ORDER BY ip || ''" ip 10.0.0.1 9.0.0.0/8
for query in 'SELECT * FROM hosts ORDER BY wait' 'SELECT max(coalesce(wait, wait)) FROM hosts' \
    "WITH h AS (SELECT wait AS w FROM hosts UNION SELECT '') SELECT * FROM h a, h b WHERE a.w < b.w"; do
    run 1 "$url" -c "$query"
    said 'the column "wait" cannot be sorted or compared by order: its type is interval'
done
on_server "CREATE DATABASE windows ENCODING WIN1252 LOCALE_PROVIDER libc LOCALE 'C' TEMPLATE template0"
psql --quiet "postgresql://owner@/windows?$socket&client_encoding=UTF8" \
    --command "CREATE TABLE w(s text); INSERT INTO w VALUES ('€'), ('é')"
as_here "postgresql://owner@/windows?$socket" w 'SELECT max(s) FROM t' "SELECT count(*) FROM t WHERE s = 'Ł'"

# A view means what it does for any other client, whatever the server's settings.
on_server "
    CREATE TABLE sale(at timestamptz, x float8); INSERT INTO sale VALUES ('2024-01-31 21:00-05', 0.1::float8 + 0.2);
    CREATE VIEW daily AS SELECT at, at::date AS day, at::date::text AS shown, x FROM sale"
local_url="$url&options=-c%20TimeZone%3DAmerica/New_York%20-c%20DateStyle%3DGerman%20-c%20extra_float_digits%3D0"
answers "$local_url" 'SELECT * FROM daily' at,day,shown,x '2024-02-01 02:00:00,2024-01-31,31.01.2024,0.30000000000000004'
run 0 "$local_url" --save sale --replace -c 'SELECT * FROM sale'
answers "$url" 'SELECT at FROM sale' at '2024-02-01 02:00:00'

# Replacing keeps the table, and every value as it was.
on_server "
    CREATE TABLE p(id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, img bytea, cost numeric(6, 2), long numeric(30),
                   twice int GENERATED ALWAYS AS (2 * id) STORED, wait interval);
    INSERT INTO p(img, cost, long, wait) VALUES ('\x8950', 0.10, 1e29 + 1, '1 day'), (NULL, NULL, NULL, NULL);
    CREATE TABLE child(id int REFERENCES p); INSERT INTO child VALUES (1);
    ALTER TABLE p ENABLE ROW LEVEL SECURITY; GRANT ALL ON p TO clerk; GRANT ALL ON SCHEMA public TO clerk;
    CREATE TABLE fine(n numeric); INSERT INTO fine VALUES (0.1234567890123456789012345678901234567891);
    CREATE TABLE owner(id int PRIMARY KEY); CREATE TABLE pet(id int REFERENCES owner ON DELETE CASCADE);
    CREATE TABLE parted(n int) PARTITION BY RANGE (n); CREATE TABLE low PARTITION OF parted FOR VALUES FROM (0) TO (9)"
before=$(on_server "SELECT 'p'::regclass::oid, * FROM p WHERE id = 1")
run 0 "$url" --save public.p --replace -c 'SELECT * FROM p WHERE id = 1'
[[ $(on_server "SELECT 'p'::regclass::oid, * FROM p") == "$before" ]] || fail "more than one row has changed"
refuses_rows "$url" p 'SELECT * FROM p WHERE FALSE' 'foreign key'
refuses_rows "$url" p 'SELECT id, img, 0.125 AS cost, long, wait FROM p' '0.125 does not fit'
refuses_rows "postgresql://clerk:hush%40hush@/postgres?$socket" p 'SELECT * FROM p' 'row security'
refuses_rows "$url" fine 'SELECT * FROM fine' 'holds 0.1234567890123456789012345678901234567891, which relalg cannot write back'
refuses_rows "$url" owner 'SELECT 1 AS id' 'would change pet'
refuses_rows "$url" low 'SELECT 9 AS n' 'partition'
run 0 "$url" --save low --replace -c 'SELECT 8 AS n'
answers "$url" 'SELECT n FROM parted' n 8
answers "$url" $'.save other.made\nSELECT 1 AS n; SELECT n FROM "other.made"' n 1
[[ $(on_server 'SELECT n FROM other.made') == 1 ]] || fail "the table is not in its schema"
run 1 "$url" --save missing.t -c 'SELECT 1 AS n'
said 'schema "missing" does not exist'

# Behind a pooler that has one session to lend, a query of several parts runs, and leaves the session as it was.
folder=${socket#host=}
printf '%s\n' '[databases]' "postgres = host=$folder user=owner" '[pgbouncer]' "unix_socket_dir = $folder" \
    'listen_port = 6432' 'auth_type = any' 'pool_mode = transaction' 'default_pool_size = 1' >"$folder/pgbouncer.ini"
as_pooler=()
(($(id -u) != 0)) || as_pooler=(--user nobody)
PATH=$PATH:/usr/sbin pgbouncer --quiet "${as_pooler[@]}" "$folder/pgbouncer.ini" &
pooler=$!
clean_up() { kill $pooler; }
until [[ -S $folder/.s.PGSQL.6432 ]]; do
    kill -0 $pooler
    sleep 0.05
done
url="$url&port=6432"
state='SELECT pg_backend_pid(), array_agg(setting ORDER BY name), (SELECT count(*) FROM pg_cursors) FROM pg_settings'
before=$(on_server "$state")
answers "$url" 'SELECT count(*) AS n FROM sales a, targets, sales b WHERE a.id = targets.id AND b.id = target' n 1
run 1 "$url" -c 'SELECT 1 / (id - 4) FROM sales'
run 0 "$url" --save low --replace -c 'SELECT 7 AS n'
[[ $(on_server "$state") == "$before" ]] || fail "the session has changed"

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
