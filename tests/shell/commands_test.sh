#!/usr/bin/env bash
# The commands that start with a dot, within a script.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

run 0 <<'SQL'
CREATE TABLE "a b" (x INT PRIMARY KEY);
CREATE VIEW v AS SELECT x FROM "a b"; .tables
.schema "a b"
.schema;
.quit
SELECT 1 / 0;
SQL
printed 'a b' v '' 'CREATE TABLE "a b" (x INT PRIMARY KEY);' \
    '' 'CREATE TABLE "a b" (x INT PRIMARY KEY);' 'CREATE VIEW v AS SELECT x FROM "a b";'

run 0 -c .help
grep -q '^\.schema' stdout || fail "the help lacks a command"

# Within a statement, a dot starts no command.
run 0 --format json -c $'SELECT \';\n.quit\' AS a, t\n.tables FROM (SELECT 1 AS tables) AS t;\n.tables'
printed '{"columns":["a","tables"],"rows":[[";\n.quit",1]]}' '{"columns":["name"],"rows":[]}'

run 1 --keep-going -c $'.tabels\n.schema nothing\n.quit now\nSELECT missing'
said '".tabels"' '"nothing"' '.quit takes nothing' 'line 4'
