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

# For a spreadsheet, text that starts like a formula is marked, in the header too. Numbers are not.
formulas=$'SELECT \'=1+1\' AS "=h", \'+44\' AS p, \'-5\' AS m, \' @x\' AS a, \'\t=1\' AS t, \'=a,b\' AS q, -5 AS n, \'a=b\' AS s'
run 0 --format csv --spreadsheet -c "$formulas"
printed "'=h,p,m,a,t,q,n,s" $'\'=1+1,\'+44,\'-5,\' @x,\'\t=1,"\'=a,b",-5,a=b'
run 0 --format tsv -c "SELECT '=1+1' AS f, -2.5 AS n"
printed $'f\tn' $'=1+1\t-2.5'

# A reader that guesses the delimiter is not misled by a name or a lone column.
run 0 --format csv -c "SELECT 'a;b' AS \"x;y\""
printed '"x;y"' '"a;b"'

# An output file is replaced whole or not at all, even if it is also a source.
mkdir out
printf 'n\n1\n0\n' >out/t.csv
run 1 --format csv --keep-going -o out/t.csv -c 'SELECT n FROM t; SELECT 1 / n FROM t' out/t.csv
run 1 --format csv -o out/new.csv -c 'SELECT 1; SELEC'
[[ $(ls -A out) == t.csv && $(<out/t.csv) == $'n\n1\n0' ]] || fail "a failed run changed the folder"
run 0 --format csv -o out/t.csv -c 'SELECT n + 1 AS m FROM t' out/t.csv
printed
[[ $(ls -A out) == t.csv && $(<out/t.csv) == $'m\n2\n1' ]] || fail "the file was not replaced"
run 0 -o named.CSV -c 'SELECT 1 AS a, 2 AS b'
run 0 -o named.json -c 'SELECT 1 AS a'
run 0 -o chosen.json --format tsv -c 'SELECT 1 AS a'
[[ $(cat named.CSV named.json chosen.json) == $'a,b\n1,2\n{"columns":["a"],"rows":[[1]]}\na\n1' ]] ||
    fail "-o took the wrong format"
run 1 -o missing/out.csv -c 'SELECT 1'
said 'cannot write missing/out.csv'

# Nor does a signal leave a draft behind. Opening the pipe for writing waits until the program reads it.
mkfifo slow.csv
relalg -o out/t.csv -c 'SELECT 1' slow.csv &
exec 3>slow.csv
kill $!
wait $! && fail "the signal was ignored"
exec 3>&-
[[ $(ls -A out) == t.csv && $(<out/t.csv) == $'m\n2\n1' ]] || fail "the signal left the folder changed"

for format in table csv json markdown; do
    if [[ -w /dev/full ]]; then
        run 1 --format $format --keep-going -o /dev/full -c 'SELECT n FROM long; SELECT n FROM long' long.csv
        [[ $(<stderr) == 'error: cannot write /dev/full: No space left on device' ]] || fail "$format: $(<stderr)"
    fi
    # A closed pipe ends quietly, also where its signal is ignored.
    (trap '' PIPE && relalg --format $format -c 'SELECT n, n, n, n FROM long' long.csv 2>stderr) | head -c 1 >/dev/null ||
        (($? == 141))
    said_nothing
done
