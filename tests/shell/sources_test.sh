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

run 0 --format csv -c 'SELECT cost * 2 AS two FROM "k=v"' k=v.csv
printed two 3.00

# The name of a .tsv file settles a doubt, but does not overrule the text.
printf 'who\nSmith, J\n' >lone.tsv
printf 'a,b\tc\nx,y\tz\n' >tie.tsv
run 0 --format csv -c 'SELECT who, c FROM lone, tie' lone.tsv tie.tsv
printed who,c '"Smith, J",z'
said_nothing
printf 'a,b\n1,2\n' >misnamed.tsv
run 0 --format csv -c 'SELECT b FROM misnamed' misnamed.tsv
printed b 2
said 'ends in .tsv' --delimiter

# .schema says what was guessed, and an option overrides each guess.
printf 'Sales\n\nday;sum;zip\n31.01.2024;1,5;1234\n;;\n' >sales.csv
run 0 -c .schema sales.csv
diff - stdout <<'SQL' || fail "another schema than expected"
-- sales.csv: delimiter ';', header on line 3
-- "day": day first
-- "sum": decimal comma
CREATE TABLE sales (day DATE, sum DECIMAL(18,1), zip INTEGER);
SQL
said 'sales.csv, line 1' --skip 'sales.csv, line 5' --keep-empty-rows
run 0 --format json --skip 3 --no-header --keep-empty-rows --all-text --type column_3=double -c 'SELECT * FROM sales' sales.csv
printed '{"columns":["column_1","column_2","column_3"],"rows":[["31.01.2024","1,5",1234.0],[null,null,null]]}'
said_nothing
run 0 --format json --type one.a=TEXT --type a=double -c 'SELECT one.a, two.a FROM one, two' data
printed '{"columns":["one.a","two.a"],"rows":[["1",1.0]]}'
said_nothing

printf 'd|n\n01/02/2024|1,234\n' >doubtful.csv
run 0 --format csv -c 'SELECT * FROM doubtful' doubtful.csv
printed d,n '01/02/2024,"1,234"'
said --date-order --decimal-mark
run 0 --format csv --date-order mdy --decimal-mark point -c 'SELECT * FROM doubtful' doubtful.csv
printed d,n 2024-01-02,1234
said_nothing
printf '1:"2\n3:4\n' >odd.csv
run 0 --format json --delimiter : --no-quotes --header -c 'SELECT * FROM odd' odd.csv
printed '{"columns":["1","\"2"],"rows":[[3,4]]}'

printf 'name\nJos\xE9 \x80\n' >latin.csv
run 1 -c 'SELECT 1' latin.csv
said 'latin.csv, line 2' '--encoding NAME'
run 0 --format csv --encoding windows-1252 -c 'SELECT * FROM latin' latin.csv
printed name 'José €'
run 1 --encoding ascii -c 'SELECT 1' latin.csv
said 'latin.csv is not in ascii at byte 9'
run 1 --encoding martian -c 'SELECT 1' latin.csv
said martian
run 0 --format csv --encoding UTF-16 --threads 2 -c 'SELECT SUM(n) AS s FROM stdin' - < <({ echo n && seq 200000; } | iconv -t UTF-16)
printed s 20000100000
said_nothing

# A slow load shows its progress on a terminal, erases it, and shows nothing elsewhere.
cat >slowly.sh <<'SH'
{ echo n && seq 50000 && sleep 1 && seq 200000; } | relalg --threads 1 -c 'SELECT COUNT(*) FROM stdin' -
SH
SHELL=/bin/sh script --quiet --return --command 'sh slowly.sh' /dev/null >stderr </dev/null || fail "the load failed"
said $'loading standard input: 1 MB\r\e[K' 250000
sh slowly.sh >stdout 2>stderr
said_nothing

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

seq -s, -f 'c%.0f' 32768 >wide.csv
run 1 -c 'SELECT 1' wide.csv
said wide.csv '32767 columns'
