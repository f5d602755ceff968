#!/usr/bin/env bash
# What pg_dump writes loads as it is. The URL names the socket of a throwaway server.
if [[ ${2:-} != --served ]]; then
    exec "$(dirname "$0")/../harness/with_postgresql" "$0" "$1" --served
fi
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"
url=${RELALG_TEST_POSTGRESQL:?}

psql --no-psqlrc --quiet --set ON_ERROR_STOP=1 "$url" <<'SQL'
CREATE SCHEMA club;
CREATE TABLE club.member (
    name text NOT NULL CHECK (name NOT LIKE '%@%'), id serial PRIMARY KEY, code char(4) UNIQUE, paid boolean DEFAULT false,
    tier varchar(9) DEFAULT 'junior' CHECK (tier IN ('junior', 'senior')), joined timestamptz DEFAULT now(), photo bytea);
CREATE TABLE club.booking (
    id bigint GENERATED ALWAYS AS IDENTITY (START WITH 50) PRIMARY KEY, member integer REFERENCES club.member ON DELETE SET NULL,
    starts timestamp(0), lasts interval, cost numeric(6, 2) CHECK (cost >= 0), share double precision);
CREATE INDEX ON club.booking (member, starts DESC);
CREATE VIEW club.spent AS SELECT m.id, sum(cost) AS total FROM club.member m JOIN club.booking b ON b.member = m.id GROUP BY m.id;
COMMENT ON TABLE club.member IS 'who; and since when';
GRANT SELECT ON club.member TO PUBLIC;
INSERT INTO club.member (name, code, paid, joined, photo) VALUES
    (E'.NET it''s\ta;\n\\.', 'A', true, '2024-01-02 10:00:00+02', '\x00ff'), ('', NULL, DEFAULT, NULL, NULL), ('gone', 'G', NULL, NULL, NULL);
DELETE FROM club.member WHERE name = 'gone';
INSERT INTO club.booking (member, starts, lasts, cost, share) VALUES (1, '2024-03-01 09:30', '1 day 2 hours', 12.50, 1e-7), (2, NULL, NULL, 0, NULL);
SQL

cat >queries.sql <<'SQL'
INSERT INTO club.member (name) VALUES ('new');
INSERT INTO club.booking (member, cost) VALUES (4, 1);
DELETE FROM club.member WHERE id = 2;
SELECT b.id, member, length(name) AS letters, code = 'A' AS a, paid, tier, photo, starts + lasts AS ends, total
FROM club.booking AS b LEFT JOIN club.member AS m ON m.id = member LEFT JOIN club.spent AS s ON s.id = m.id;
SQL

for options in '--clean --if-exists' --inserts '--column-inserts --create'; do
    # shellcheck disable=SC2086
    pg_dump $options "$url" | cat - queries.sql >script.sql
    run 0 --format csv -f script.sql
    diff - <(tail -n 3 stdout) <<'CSV' || fail "other rows with $options"
50,1,15,true,true,junior,\x00ff,2024-03-02 11:30:00,12.50
51,,,,,,,,
52,4,3,,false,junior,,,1.00
CSV
    [[ $(grep -c 'passed over' stderr) == 1 ]] || fail "not one notice" "$(<stderr)"
done

pg_dump "$url" >dump.sql
sed 's/$/\r/' dump.sql >from_windows.sql
for dump in dump.sql from_windows.sql; do
    echo "SELECT joined FROM member WHERE code = 'A'; INSERT INTO member (name, tier) VALUES ('x', 'other');" | cat "$dump" - >script.sql
    run 1 --format csv -f script.sql
    said 'breaks CHECK'
    [[ $(tail -n 1 stdout) == '2024-01-02 08:00:00' ]] || fail "no member has the code A" "$(<stdout)"
done

sed '/^\\\.$/,$d' dump.sql >cut.sql
run 1 -f cut.sql
said 'never end'
