#!/usr/bin/env bash
# Each output format, with values that it must take care over.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

kinds="SELECT 1 AS i, 2.5 AS r, TRUE AS b, DATE '2024-02-29' AS d, '' AS e, NULL AS n, '森,\"' AS t"

run 0 -c "$kinds; SELECT 'NULL' AS x"
printed 'i |   r | b    | d          | e | n    | t' \
    '--+-----+------+------------+---+------+-----' \
    '1 | 2.5 | true | 2024-02-29 |   | NULL | 森,"' \
    '' x ------ '"NULL"'

run 0 --format csv -c "$kinds"
printed 'i,r,b,d,e,n,t' '1,2.5,true,2024-02-29,"",,"森,"""'

run 0 --format tsv -c $'SELECT \'a\tb\' AS x, \'c,d\' AS y, NULL AS z'
printed $'x\ty\tz' $'"a\tb"\tc,d\t'

run 0 --format markdown -c $'SELECT 1 AS "a|b", \'*NULL* <b>\r\n[x](y) \\\' AS t, CAST(NULL AS TEXT) AS n'
printed '| a\|b | t | n |' '| ---: | --- | --- |' '| 1 | \*NULL\* \<b\><br>\[x\](y) \\ | *NULL* |'

run 0 --format json -c "$kinds"
printed '{"columns":["i","r","b","d","e","n","t"],"rows":[[1,2.5,true,"2024-02-29","",null,"森,\""]]}'

run 0 --format json -c "SELECT CAST('NaN' AS DOUBLE) AS a, CAST('-inf' AS DOUBLE) AS b, 1e300 AS c"
printed '{"columns":["a","b","c"],"rows":[["NaN","-Infinity",1e+300]]}'

run 0 --format json -c $'SELECT \'\\ \n \x01 \xE2\x80\xA8 \xFF\' AS t'
printed '{"columns":["t"],"rows":[["\\ \n \u0001 \u2028 \uFFFD"]]}'

run 1 --format json --keep-going -c 'CREATE TABLE t (a INT); SELECT a FROM t; INSERT INTO t VALUES (1), (0);
    SELECT 1 / a FROM t; SELECT a FROM t'
printed '{"changed":0}' '{"columns":["a"],"rows":[]}' '{"changed":2}' '{"error":"division by zero"}' \
    '{"columns":["a"],"rows":[[1],[0]]}'
said 'division by zero'

# Away from a terminal, a long result is whole.
(echo n && seq 20000) >long.csv
run 0 -c 'SELECT n FROM long' long.csv
(($(wc -l <stdout) == 20002)) || fail "rows are missing"
run 0 --format json -c 'SELECT n FROM long' long.csv
rows=$(printf '[%d],' {1..20000})
printed "{\"columns\":[\"n\"],\"rows\":[${rows%,}]}"
