#!/usr/bin/env bash
# What RBQL reads and writes, and that it streams.
# shellcheck source=tests/shell/rbql_checks.sh
source "$(dirname "$0")/rbql_checks.sh"

# It writes what it reads. Between tabs a quote is text.
records '"a|5" disk| x |' '"b"|||'
rbql 0 'select *'
cmp input stdout || fail "tab-separated records changed"
said_nothing
rbql 0 'select top 1 NR, 0.5, NR == 1, None, "x"'
printed $'1\t0.5\tTrue\t\tx'
rbql 0 'select top 1 "a\tb"'
said 'holds the delimiter'
rbql 0 'select top 1 "a\tb", a2' --format tsv
printed $'"a\tb"\t"5"" disk"'

printf '"a,b",,"say ""hi""\nagain"\n' >quoted.csv
rbql 0 'select *' quoted.csv
cmp quoted.csv stdout || fail "comma-separated records changed"
gives 'select a1, a2, NF' '["a,b","",3]' quoted.csv
printf 'x;"y;z"\n' >input
rbql 0 'select a2, a1' --delimiter ';'
printed '"y;z";x'
rbql 0 'select a3, a2' --delimiter ';' --no-quotes
printed 'z";"y'

# A file's name promises a delimiter.
printf 'x;y\n' >semicolons.csv
rbql 0 'select *' semicolons.csv
said semicolons.csv 'one field' 'a semicolon'
rbql 0 'select *' semicolons.csv --delimiter ,
said_nothing
rbql 0 'select *'
said_nothing

# An option or a file that would have no effect is pointed out.
for option in --header --skip=1 --type=a1=integer --decimal-mark=comma --date-order=dmy; do
    rbql 2 'select *' $option
    said "${option%%=*}"
done
gives 'select NF' '[3]' quoted.csv input
said 'only quoted.csv is the input'

records '=1+1|-5|"=2"|-x'
rbql 0 'select *, -1' --spreadsheet
printed $'\'=1+1\t-5\t"""=2"""\t\'-x\t-1'

# A byte-order mark and line ends make no difference. A blank line is a record of one empty field.
for text in 'a\tb\n\nc\td\n' '\xEF\xBB\xBFa\tb\r\n\r\nc\td\r\n' 'a\tb\r\rc\td'; do
    printf '%b' "$text" >input
    gives 'select NF, *' '[2,"a","b"],[1,""],[2,"c","d"]'
done
printf 'caf\xE9\n' >input
refuses 'select *' 'standard input' 'UTF-8'
gives 'select *' '["café"]' --encoding latin1
: >input
for query in 'select *' 'select SUM(a1)' 'update a1 = 1' 'select distinct count a1 order by a2'; do
    gives "$query" ''
done

# Each record keeps its length. A table pads them.
records 'a|b' 'c' 'd|e|f'
gives 'select *, NR' '["a","b",1],["c",2],["d","e","f",3]'
said 'record 2 has NF = 1'
gives 'select a2' '["b"],[null],["e"]'
said 'record 2 has no field a2'
gives 'update a1 = NF' '[2,"b"],[1],[3,"e","f"]'
rbql 0 'select *, NR' --format table
printed 'a1 | a2   | a3   | NR' '---+------+------+---' 'a  | b    | NULL |  1' 'c  | NULL | NULL |  2' 'd  | e    | f    |  3'
rbql 0 'select 1 if NR == 1 else 0.5 as n, a1 if NR == 1 else 0 as m limit 2' --format markdown
printed '| n | m |' '| ---: | --- |' '| 1.0 | a |' '| 0.5 | 0 |'

# Each query of a script reads a file anew. Standard input serves once, and not for both script and records.
run 1 --language rbql --keep-going input <<<'select top 1 a1; select a1 a1; select COUNT(*);'
printed a 3
refuses 'select a1; select a1' 'only once'
run 2 --language rbql <input
said '-c TEXT'

# A query that fails late prints one line of JSON, and leaves an output file as it was.
(seq 600000 && echo x) >input
rbql 1 'select int(a1)' --format json
printed '{"error":"record 600001: cannot convert \"x\" to int"}'
rbql 0 'select a1' --format json
[[ $(tr -cd '[' <stdout | wc -c) == 600003 && $(<stdout) == *'[["1"],'*',["600000"],["x"]]}' ]] || fail "rows are missing"
rbql 1 'select int(a1)' -o quoted.csv
[[ $(<quoted.csv) == '"a,b"'* ]] || fail "the output file changed"
if [[ -w /dev/full ]]; then
    rbql 1 'select top 1 a1' -o /dev/full
    said 'No space left'
fi

# A limit reads no record past the last that it needs, so it ends on an endless input, as a closed pipe does.
records 1 0 2 x
gives 'select a1 where int(a1) > 0 limit 2' '["1"],["2"]'
run 0 --language rbql -c 'select NR where NR % 5000 == 0 limit 2' < <(yes || true)
printed 5000 10000
relalg --language rbql -c 'select a1' < <(yes || true) 2>stderr | head -n 1 >stdout || (($? == 141))
printed y
said_nothing

# A filter holds a batch, not its input: 100 MB pass within 64 MiB. A sanitizer cannot start under such a limit.
if (ulimit -d 65536 && relalg --help) &>/dev/null; then
    wide=$(printf 'x%.0s' {1..999})
    for format in tsv json; do
        bytes=$(head -n 100000 < <(yes "$wide" || true) |
            (ulimit -d 65536 && relalg --language rbql --format $format -c 'select a1 + "!" where a1 != "y"') | wc -c)
        ((bytes >= 100000000)) || fail "$format: only $bytes bytes came through"
    done
fi
