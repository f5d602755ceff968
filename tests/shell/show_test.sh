#!/usr/bin/env bash
# --show and .show: a query as algebra, its steps and its rewrites.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

printf '%s\n' name,dept,pay Ada,1,90 Bo,1,60 Cy,2,75.5 Di,,50 >staff.csv
printf '%s\n' dept,title 1,Core 2,Docs 3,Ops >dept.csv
tables=(staff.csv dept.csv)

rows_of() {
    relalg --format csv "$@" "${tables[@]}" | tail -n +2 | sort -u
}

# shows LANGUAGE QUERY LINE...: the query prints as these lines.
shows() {
    run 0 --language "$1" --show unicode -c "$2" "${tables[@]}"
    printed "${@:3}"
}

# round_trip LANGUAGE QUERY LINE...: as shows, and both spellings read back to the same set of rows.
round_trip() {
    shows "$@"
    local spelling algebra
    for spelling in unicode ascii; do
        algebra=$(relalg --language "$1" --show $spelling -c "$2" "${tables[@]}")
        run 0 --language relax -c "$algebra" "${tables[@]}"
        [[ $(rows_of --language relax -c "$algebra") == "$(rows_of --language "$1" -c "$2")" ]] ||
            fail "other rows from: $algebra"
    done
}

# SQL
round_trip sql 'SELECT * FROM staff' staff
round_trip sql 'SELECT a.name, b.name FROM staff a JOIN staff b ON a.pay <= b.pay' \
    'π a.name, b.name (ρ a (staff) ⋈ (a.pay ≤ b.pay) ρ b (staff))'
round_trip sql 'SELECT name, title FROM staff NATURAL FULL JOIN dept' 'π name, title (staff ⟗ dept)'
round_trip sql 'SELECT dept % 2, count(*) AS n, sum(pay) FROM staff GROUP BY 1 HAVING count(*) > 1' \
    'σ n > 1 (γ computed; count(*) → n, sum(pay) → sum_pay (π name, dept, pay, dept % 2 → computed (staff)))'
round_trip sql "SELECT dept / 2 AS x, pay / 2 AS \"join\", name || 'it''s' AS \"a b\" FROM staff WHERE dept IS NOT NULL" \
    "π quotient(dept, 2) → x, pay / 2 → \"join\", concat(name, 'it''s') → \"a b\" (σ dept ≠ null (staff))"
round_trip sql 'SELECT name FROM staff WHERE dept = NULL OR dept IN (2, 3)' 'π name (σ null ∨ dept = 2 ∨ dept = 3 (staff))'
round_trip sql "VALUES (1, DATE '2024-01-31'), (NULL, NULL)" '{' '  column1:number, column2:date' '  1, 2024-01-31' '  null, null' '}'

# Subqueries
round_trip sql 'SELECT name FROM staff WHERE dept IN (SELECT dept FROM dept)' 'π name (staff ⋉ dept)'
round_trip sql 'SELECT title FROM dept WHERE dept NOT IN (SELECT dept FROM staff)' \
    'π title (dept ▷ (dept.dept = staff.dept ∨ dept.dept = null ∨ staff.dept = null) staff)'
round_trip sql 'SELECT name FROM staff WHERE pay IN (SELECT pay + 30 FROM staff)' \
    'π name (staff ⋉ (staff.pay = staff2.pay + 30) ρ staff2 (staff))'
round_trip sql 'SELECT name FROM staff WHERE pay > (SELECT avg(pay) FROM staff)' \
    'π name (σ pay > avg_pay (staff ⨯ γ avg(pay) → avg_pay (staff)))'

# The algebra
round_trip relax 'pi name, dept staff / pi dept sigma dept < 2 dept' 'π name, dept (staff) ÷ π dept (σ dept < 2 (dept))'
round_trip relax 'tau pay desc rho d <- dept (staff right join dept)' 'τ pay desc (ρ d ← dept (staff ⟖ dept))'
round_trip relax 'pi name sigma rownum() = 2 staff' 'temp = staff' \
    'π name (π name, dept, pay (σ earlier_rows + 1 = 2 (π name, dept, pay, rownum() - 1 → earlier_rows (temp))))'
round_trip radb '\aggr_{dept: max(pay)} staff \join dept;' 'γ dept; max(pay) → max_pay (staff ⋈ dept)'

# What the notation cannot say
shows sql 'SELECT sum(dept) FROM (SELECT dept FROM staff UNION ALL SELECT dept FROM dept) t' \
    'γ sum(dept) → sum_dept (π_all dept (staff) ∪_all π_all dept (dept))'
shows sql 'SELECT * FROM dept LIMIT 1 OFFSET 2' 'limit 1 offset 2 (dept)'
shows sql 'SELECT * FROM dept WHERE EXISTS (SELECT 1 FROM staff WHERE staff.dept = dept.dept) OR dept = 3' \
    'π dept, title (σ mark ∨ dept = 3 (dept ⋉_mark (staff.dept = dept.dept → mark) staff))'
shows sql 'WITH RECURSIVE n AS (SELECT dept FROM dept UNION SELECT dept - 1 FROM n WHERE dept > 0) SELECT * FROM n' \
    'π dept (dept) ∪_recursive (n) π dept - 1 → computed (σ dept > 0 (n))'

# Names and values stay text.
hostile=$'SELECT name AS "}\\input{a}_%" FROM staff WHERE name <> \'"] & $x^2\n\''
run 0 --show latex -c "$hostile" staff.csv
# shellcheck disable=SC2016
printed '\pi_{\textit{name} \rightarrow \textit{"\}\textbackslash{}input\{a\}\_\%"}}(\sigma_{\textit{name} \neq \textrm{\textquotesingle{}"]\ \&\ \$x\textasciicircum{}2\textbackslash{}n\textquotesingle{}}}(\textit{staff}))'
run 0 --show dot -c "$hostile" staff.csv
# shellcheck disable=SC2016
printed 'digraph query {' '  ordering=out' '  node [shape=plaintext]' '  edge [dir=back]' \
    '  n2 [label="π name → \"}\\input{a}_%\""]' '  n2 -> n1' \
    '  n1 [label="σ name ≠ '\''\"] &amp; $x^2\\n'\''"]' '  n1 -> n0' '  n0 [label="staff", shape=box]' '}'

# Steps
run 0 --show steps -c 'SELECT title FROM dept WHERE dept < 2' dept.csv
printed '1. dept  (3 rows)' 'dept | title' '-----+------' '   1 | Core' '   2 | Docs' '   3 | Ops' '' \
    '2. σ dept < 2  (of 1; 1 row)' 'dept | title' '-----+------' '   1 | Core' '' \
    '3. π title  (of 2; 1 row)' 'title' '-----' 'Core'

# JSON, and the command
run 0 --format json --show ascii -c $'CREATE TABLE t (a INT);\nSELECT a FROM t WHERE a <> 1;\n.show steps\nSELECT * FROM t;\n.show rows\nSELECT 1 AS b'
printed '{"changed":0}' '{"text":"sigma a != 1 (t)"}' \
    '{"steps":[{"columns":["a"],"rows":[],"types":["integer"],"row_count":0,"label":"t","inputs":[],"keeps_duplicates":false}]}' \
    '{"columns":["b"],"rows":[[1]]}'
run 0 --format json --timer --show rewrites -c 'SELECT * FROM staff, dept WHERE pay = dept.dept' "${tables[@]}"
grep -q '^{"rewrites":\[{"law":"Selection over a product is a join",.*\],"seconds":[0-9.e-]*}$' stdout || fail "$(<stdout)"
run 1 -c '.show all'
said 'takes one of rows, unicode'
run 2 --show all -c 'SELECT 1'
run 2 --language rbql --show tree -c 'SELECT a1' staff.csv
run 1 --show tree -c 'SELECT nme FROM staff' staff.csv
said 'no such column'

# The manual
manual() {
    # [manual]
    query="π title σ country = 'Chile' (books ⋈ authors)"
    relalg --language relax --show rewrites -c "$query" examples/data
    # [/manual]
}
manual | diff "$project/tests/shell/show_rewrites.out" - || fail "the manual's rewrites differ"
notations() {
    # [notations]
    query='SELECT title FROM books WHERE book_id IN (SELECT book_id FROM orders WHERE copies > 2)'
    for what in unicode ascii latex tree; do
        relalg --show $what -c "$query" examples/data
    done
    # [/notations]
}
notations | diff "$project/tests/shell/show_notations.out" - || fail "the manual's notations differ"
