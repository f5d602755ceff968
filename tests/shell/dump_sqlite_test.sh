#!/usr/bin/env bash
# What `sqlite3 .dump` writes loads as it is.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

sqlite3 school.db <<'SQL'
CREATE TABLE "mark sheet" (pupil INTEGER REFERENCES pupil ON DELETE CASCADE, score NUMERIC, given DATETIME, extra,
                           PRIMARY KEY (pupil, given)) WITHOUT ROWID;
CREATE TABLE pupil (id INTEGER PRIMARY KEY AUTOINCREMENT, [full name] NVARCHAR(40) NOT NULL, photo BLOB, height REAL,
                    away BOOLEAN CHECK (away IN (0, 1)));
CREATE TABLE diary (end TEXT, written TEXT DEFAULT CURRENT_TIMESTAMP, day TEXT DEFAULT (date('now')));
CREATE INDEX by_name ON pupil (lower([full name]));
CREATE VIEW tall AS SELECT id FROM pupil WHERE height > 1.5;
INSERT INTO pupil VALUES (1, 'O''Neil;' || char(13, 10) || '.two', x'00ff', 1.62, 1), (2, 'Zoë', NULL, NULL, 0), (9, 'left', NULL, 1, 0);
DELETE FROM pupil WHERE id = 9;
INSERT INTO "mark sheet" VALUES (1, 0.99, '2024-01-02 09:00:00', 'x'), (2, 12, '2024-01-02', NULL);
ANALYZE;
SQL
sqlite3 school.db .dump >dump.sql

cat dump.sql - >script.sql <<'SQL'
INSERT INTO pupil ([full name]) VALUES ('new');
DELETE FROM pupil WHERE id = 2;
SELECT id, length([full name]) AS letters, photo, away, score, id IN (SELECT * FROM tall) AS tall
FROM pupil LEFT JOIN "mark sheet" ON pupil = id;
SQL
run 0 --format csv -f script.sql
printed id,letters,photo,away,score,tall '1,13,\x00ff,true,0.99,true' '10,3,,,,false'
[[ $(grep -c 'passed over' stderr) == 1 ]] || fail "not one notice" "$(<stderr)"

# Foreign keys hold again after the dump, and a row that broke one in the database stays.
run 1 -c "$(<dump.sql) INSERT INTO \"mark sheet\" VALUES (7, 1, '2024-01-03', NULL)"
said 'references a row that would not be in "pupil"'
sqlite3 school.db "INSERT INTO \"mark sheet\" VALUES (7, 1, '2024-01-03', NULL)"
run 0 --format csv -c "$(sqlite3 school.db .dump) SELECT max(pupil) AS last FROM \"mark sheet\""
said 'loaded with foreign keys off'
[[ $(tail -n 1 stdout) == 7 ]] || fail "the row was lost"

run 1 -c "$(sqlite3 :memory: "CREATE TABLE t (day DATE); INSERT INTO t VALUES ('2024-01-02 10:30:00')" .dump)"
said 'would lose this time of day'

# A trigger is refused, and the statements inside it do not run.
# shellcheck disable=SC2016
run 1 --keep-going --format csv -c 'CREATE TABLE t (x INTEGER); INSERT INTO t VALUES (4);
    CREATE TRIGGER wipe AFTER INSERT ON t BEGIN SELECT 1; DELETE FROM t; END;
    CREATE FUNCTION f() RETURNS void AS $body$ SELECT 1; DELETE FROM t; $body$ LANGUAGE sql; SELECT x FROM t'
said 'TRIGGER is not supported' 'FUNCTION is not supported'
[[ $(tail -n 1 stdout) == 4 ]] || fail "a statement inside ran"
