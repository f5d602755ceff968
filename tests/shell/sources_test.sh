#!/usr/bin/env bash
# How files, folders and standard input become tables.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

mkdir data empty
printf 'a,b\n1,x\n' >data/one.csv
printf 'a\tc\n1\ty,z\n' >data/TWO.TSV
echo 'not a table' >data/notes.txt
echo 'not a table' >data/._one.csv
printf 'item;cost\ntea;1,50\n' >'k=v.csv'

run 0 --format csv -c $'.tables\nSELECT * FROM one NATURAL JOIN two' data
printed name one TWO a,b,c '1,x,"y,z"'
said_nothing
run 0 --format csv -c 'SELECT b FROM one UNION ALL SELECT b FROM other' data/one.csv other=data/one.csv
printed b x x
run 0 --format csv -c 'SELECT b FROM stdin' - <data/one.csv
printed b x
run 0 --format csv --delimiter tab -c 'SELECT a FROM t' t=- <data/TWO.TSV
printed a 1

run 1 -c 'SELECT 1' k=v.csv
said "';'" delimiter
run 0 --format csv --delimiter ';' -c 'SELECT cost * 2 AS two FROM "k=v"' k=v.csv
printed two 3.0

printf 'a,b\n1\n' >short.csv
run 0 --format csv -c 'SELECT * FROM short' short.csv
printed a,b 1,
said 'warning: short.csv, line 2'

printf 'a,b\n1,2\n3,"4\n' >open.csv
run 1 -c 'SELECT 1' open.csv
printed
said 'open.csv, line 3' quote
run 1 --format json -c 'SELECT 1' missing.csv
printed '{"error":"cannot open missing.csv: No such file or directory"}'
run 1 -c 'SELECT 1' empty
said 'empty has no .csv'
run 1 -c 'SELECT 1' data data/one.csv
said 'other=data/one.csv'
run 2 - <data/one.csv
said '-c TEXT'
run 2 -c 'SELECT 1' a=- b=- <data/one.csv
said 'only one table'
