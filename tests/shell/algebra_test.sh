#!/usr/bin/env bash
# In algebra/*.txt each paragraph is a script, and its lines that start with `-->` are what it prints.
# RELALG_REFRESH=1 rewrites those lines.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

zoo=examples/data/zoo.relax

print_with_output() {
    local language=$1 lines=("${@:2}") closing=()
    if [[ ${lines[-1]} == *' [/'* ]]; then
        closing=("${lines[-1]}")
        unset 'lines[-1]'
    fi
    printf '%s\n' "${lines[@]}"
    {
        relalg --language "$language" --format csv --keep-going $zoo \
            -c "$(printf '%s\n' "${lines[@]}" | sed -E '/^(--|\/\/) /d')" 2>&1 || (($? == 1))
    } | sed -E 's/^/--> /; s/[[:space:]]+$//'
    ((${#closing[@]} == 0)) || echo "${closing[0]}"
}

for cases in relax:relax relax:calculus relax:pasted relax-bags:relax-bags radb:radb; do
    language=${cases%:*} expected=$project/tests/shell/algebra/${cases#*:}.txt
    paragraph=()
    while IFS= read -r line; do
        if [[ -z $line ]]; then
            print_with_output "$language" "${paragraph[@]}"
            echo
            paragraph=()
        elif [[ $line != '-->'* ]]; then
            paragraph+=("$line")
        fi
    done < <(cat "$expected" && echo) | sed '$d' >found.txt
    [[ -z ${RELALG_REFRESH:-} ]] || cp found.txt "$expected"
    diff "$expected" found.txt >&2 || fail "$cases gave other output"
done

# A script as Windows saves it, and the status of a mistake.
printf '\xEF\xBB\xBF-- count\r\nT = {a\r\n1\r\n2\r\n}\r\nγ count(*) → n T\r\n' >script.ra
run 0 --language relax --format json -f script.ra
printed '{"columns":["n"],"rows":[[2]]}'
run 1 --language relax -c 'π a {b
1}'

run 1 --language relax -c 'π mul(a) → b {a
1}'
said '"*" does not take (integer)'

# RelaX reads a table as a set, and radb as it is stored.
printf 'a\n1\n1\n' >R.csv
run 0 --language relax --format csv R.csv -c 'R'
printed a 1
run 0 --language radb --format csv R.csv -c 'R;'
printed a 1 1

# A query in the wrong language is recognised.
for language in relax radb; do
    run 1 --language $language R.csv -c 'SELECT a FROM R;'
    said 'looks like SQL'
done
for query in 'π a R' '\project_{a} R;'; do
    run 1 R.csv -c "$query"
    said 'looks like algebra'
done

# Input past a limit is refused by name.
run 1 --language relax R.csv -c "$(printf '(%.0s' {1..300})R"
said 'more than 200 levels'
run 1 --language relax R.csv -c "R$(printf ' ∪ R - R%.0s' {1..1500})"
said 'more than 500 operators deep'
run 1 --language relax R.csv -c "A0 = R $(for i in {1..20}; do echo "A$i = A$((i - 1)) ∪ A$((i - 1))"; done) A20"
said 'more than 100000 operators'
run 1 --language relax R.csv -c "A0 = R $(for i in {1..12}; do echo "A$i = A$((i - 1)) ⋈ A$((i - 1))"; done) A12"
said 'more than 4000 joins'
for i in {1..20000}; do echo "A$i = A$((i - 1))"; done >chain.ra
echo 'A0 = R A20000' >>chain.ra
run 1 --language relax R.csv -f chain.ra
said 'more than 500 operators deep'

# A statement's work does not grow with the definitions that it does not read.
{ seq -f 'V%g :- R;' 20000 && echo 'V1 \union V20000;'; } >views.ra
run 0 --language radb --format csv R.csv -f views.ra
printed a 1

# A view that a later table hides spoils only the statements that read it.
run 1 --language radb --format csv --keep-going R.csv -c 'V :- R; \sqlexec_{CREATE TABLE V (b INT)}; R; V;'
said '"V" is the name of a relation'
printed a 1 1

# A long chain of one set operator is not deep.
run 0 --language relax --format csv R.csv -c "γ count(*) → n (R$(printf ' ∪ π %s → a R' {1..2000}))"
printed n 2000
run 0 --language relax --format csv R.csv -c "(R$(printf ' ∪ π %s → a R' {2..201}))$(printf ' - π %s → a R' {1..200})"
printed a 201
run 0 --language radb --format csv R.csv -c "R$(printf ' \\intersect R%.0s' {1..600});"
printed a 1

# Definitions may share another, and one that only reads a cycle is not blamed for it.
run 0 --language relax --format csv R.csv -c 'A = B ∪ C B = C ∪ C C = R A'
printed a 1
run 1 --language relax R.csv -c 'A = B B = R ∪ C C = B R'
said '"B" is defined in terms of itself'

# Data sets.
cat >sets.txt <<'END'
/* Two groups. */
group: first one
description[[ It's long,
group: and has \]] in it ]]
description@de: Die erste
exampleSql - { SELECT * FROM R }
exampleRelAlg - { R }
R = { a:string; b
      007;      -1.5
      "x, y"    null }
S = π R.b R

group: second
R = {n
2}
END
run 0 --format csv 'first one=sets.txt' -c 'SELECT a, R.b FROM R LEFT JOIN S USING (b)'
printed a,b 007,-1.5 '"x, y",'
run 0 --format csv --language relax second=sets.txt -c 'π R.n R'
printed n 2
run 1 sets.txt -c 'SELECT 1'
said sets.txt '"first one", "second"' GROUP=FILE
printf 'group: g\nauthor: me\nR = {a\n1}\n' >header.txt
run 1 header.txt -c 'SELECT 1'
said header.txt 'line 2' 'no such header "author"'
printf 'group: g\n\nR = {a, b\n1}\n' >short.txt
run 1 short.txt -c 'SELECT 1'
said short.txt 'line 4' 'expected 2 cells'

# Keys and references, which the rows must obey.
printf 'group: g\nkey: R(a)\nR = {a\n1\n1}\n' >repeated.txt
run 1 repeated.txt -c 'SELECT 1'
said repeated.txt 'line 2'
run 1 $zoo -c 'INSERT INTO Feeds VALUES (9, 10)'
said Keeper

# What the program prints of a query can be pasted back.
while read -r query; do
    run 0 --format csv $zoo -c "$query"
    sort stdout >expected
    for notation in latex ascii unicode; do
        run 0 --language relax --format csv $zoo -c "$(relalg --show $notation $zoo -c "$query")"
        sort stdout | diff expected - >&2 || fail "$notation: $query"
    done
done <<'END'
SELECT DISTINCT name FROM Keeper NATURAL JOIN Feeds WHERE level >= 1 AND NOT name = 'a_b % {c} it''s'
SELECT kid, count(*) AS "how many" FROM Feeds GROUP BY kid
SELECT kid FROM Keeper EXCEPT SELECT kid FROM Feeds
SELECT DISTINCT name, aid FROM Keeper LEFT JOIN Feeds ON Keeper.kid = Feeds.kid AND aid <> 11
END

# SQL's slips.
run 1 $zoo -c 'SELECT name FORM Keeper'
said 'column 13' FROM
run 1 $zoo -c 'SELECT kid name level FROM Keeper'
said comma
run 1 $zoo -c "SELECT kid FROM Keeper WHERE name = $(printf '\xE2\x80\x98Ines\xE2\x80\x99')"
said 'straight single ones'
