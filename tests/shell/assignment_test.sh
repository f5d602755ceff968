#!/usr/bin/env bash
# docs/assignments.md: marking a class, Gradescope's results, and the mistakes of teachers and students.
# shellcheck source=tests/shell/serve_checks.sh
source "$(dirname "$0")/serve_checks.sh"
cp -r examples/assignment week1

# The number of databases ends each search, and not the clock, unless a command says otherwise.
relalg() {
    local limits=()
    [[ $1 != grade || $* == *--databases* ]] || limits+=(--databases 200)
    [[ $1 != grade || $* == *--time-limit* ]] || limits+=(--time-limit 100)
    command relalg "$@" "${limits[@]}"
}

# cells COLUMNS [CONDITION]: picks from marks.csv.
cells() {
    run 0 --format csv --all-text marks.csv -c "SELECT $1 FROM marks WHERE ${2:-TRUE}"
    sed -i 1d stdout
}

mkdir -p submissions/{a,b,c/inner,d,=e,__MACOSX}
printf '\xEF\xBB\xBFπ name σ year > 1 pupil\r\n' >submissions/a/Q1.txt
echo 'π pid plays - π pid (π pid plays ⨯ π instrument σ pid = 1 plays - plays)' >submissions/a/q2.relax
echo 'SELECT name FROM pupil WHERE year >= 2' >submissions/b/q1.sql
echo 'plays ÷ π instrument σ pid = 1 plays' >submissions/b/q2.relax
echo 'SELECT DISTINCT name FROM pupil WHERE year > 1' >submissions/c/inner/q1.sql.txt
echo 'SELECT pid FROM plays' >submissions/c/q2.sql
echo 'Dear teacher' >submissions/c/note.txt
echo '{ p.name | pupil(p) ∧ p.year > 1 }' >submissions/d/q1.relax
ln -s ../a/q2.relax submissions/d/q2.relax
echo 'π name pupil' >submissions/=e/q1.relax
echo 'SELECT 1' >submissions/=e/q1.sql
mkfifo submissions/=e/q2.relax
# The page's file of answers, in version 1.
echo '{"version": 1, "assignment": "Week 1", "answers": {"q1": {"language": "relax", "query": "π name σ year ≥ 2 pupil"},
    "q9": {"language": "sql", "query": "SELECT 1"}}}' >submissions/f.json
echo '{"version": 2}' >submissions/g.json
echo '{"version": 1, "answers": {"q1": 3' >submissions/h.json

mark_the_class() {
    # [grade]
    relalg grade week1 submissions -o marks.csv
    # [/grade]
}
mark_the_class && fail "every answer passed"
head -n 1 marks.csv >stdout
printed 'student,total,q1 points,q2 points,q1 feedback,q2 feedback,remarks'
cells 'student, total, "q1 points", "q2 points"'
printed "'=e,0,0,0" a,3.5,1,2.5 b,0,0,0 c,1,1,0 d,0,0,0 f,1,1,0 g,0,0,0 h,0,0,0
cp marks.csv stderr
said 'they differ only in duplicates. Made-up database: INSERT INTO pupil' \
    'uses the operator ""division"", and the question allows only select, product, difference' \
    'the answer uses sql, and the question allows only relax' 'note.txt: no question has its name' \
    'the answer uses calculus' 'q2.relax: it is a link' 'q1.relax and q1.sql give different answers' \
    'the answer ""q9"" fits no question' 'g.json: a later relalg saved it' 'h.json: it is not a file of answers'

# Of several files for a question, the likeliest or the latest counts. An error is that of the likeliest language.
mkdir -p strays/{a,b,c}
echo 'π name σ year > 1 pupil' >'strays/a/q1 (1).relax'
echo 'pupil' | tee strays/a/q1.pdf >strays/a/q1.relax~
saved_answers() {
    printf '{"version": 1, "assignment": "%s", "saved": "%s", "answers": {"q1": {"language": "relax", "query": "%s"}}}' "$@"
}
saved_answers 'Week 0' 2030-01-01T10:00:00Z pupil >strays/b/answers.json
saved_answers 'Week 1' 2030-01-01T11:00:00Z 'π name σ year > 1 pupil' >'strays/b/answers (1).json'
echo 'π name σ year > 1 (pupil' >strays/c/q1.txt
sed '/^languages/s/"relax", "sql"/"sql", "relax"/' week1/assignment.toml >week1/sql_first.toml
run 1 grade week1/sql_first.toml strays --databases 100 -o marks.csv
cells 'student, total'
printed a,1 b,1 c,0
cp marks.csv stderr
said 'q1.pdf: q1 (1).relax was marked instead' 'it was saved for the assignment ""Week 0""' 'column 25: syntax error at the end'

mark_one() {
    # [gradescope]
    relalg grade week1 submission --format gradescope -o results.json
    # [/gradescope]
}
cp -r submissions/c submission
mark_one
cp results.json stdout
replied '[.score, (.tests[] | [.name, .score, .max_score, .status, .output_format])]' \
    '[1,["q1",1,1,"passed","text"],["q2",0,2.5,"failed","text"]]'

# An answer whose process dies costs only its own mark.
mkdir -p slow/{a,b}
echo 'SELECT DISTINCT name FROM pupil WHERE year > 1' >slow/a/q1.sql
echo 'SELECT DISTINCT name FROM pupil' >slow/b/q1.sql
(ulimit -t 4 && relalg grade week1 slow --time-limit 1000 --databases 1000000000 -o marks.csv) && fail "it passed"
cells 'student, substr("q1 feedback", 1, 24)'
printed 'a,marking the answer took ' 'b,the answer gives the row'

# The course is an assignment too.
mkdir -p class/{right,wrong}
for exercise in examples/course/exercises/*; do
    for kind in right wrong; do
        answer=$(echo "$exercise/$kind".*)
        cp "$answer" "class/$kind/${exercise##*/}.${answer##*.}"
    done
done
run 1 grade examples/course class --databases 160 --time-limit 100 -o marks.csv
cells 'student, total'
printed right,21 wrong,0

# refused_assignment SED_SCRIPT TEXT...
refused_assignment() {
    sed "$1" week1/assignment.toml >week1/changed.toml
    run 2 grade week1/changed.toml submissions
    said "${@:2}"
}
refused_assignment '/^version/d' changed.toml 'version = 1'
refused_assignment 's/^version = 1/version = 2/' 'only assignments with version = 1'
refused_assignment 's/^points/pionts/' 'line 14' '"pionts" is not one of'
refused_assignment 's/2\.5/-1/' '"points" must be 0 or more'
refused_assignment 's/2\.5/2,5/' 'line 14'
refused_assignment 's/^title = .*/title = π ä/' 'line 2'
refused_assignment 's/^title = .*/[=]/' 'line 2'
refused_assignment 's/"product"/"cross"/' '"cross", which is not one of'
refused_assignment 's/"q2"/"Q1"/' 'an earlier question'
refused_assignment 's/plays\.csv/play.csv/' play.csv
refused_assignment 's/FROM pupil/FROM pupils/' 'the reference of q1' pupils
refused_assignment '/^assume/s/pid/id/' 'an assumption of q2'
truncate -s 17M huge.toml
run 2 grade huge.toml submissions
said huge.toml '16 MiB'
run 2 grade submissions/b/q1.sql submissions
said '--schema is required'

# One file can hold it all. Its keys then come from its rows.
cat >one.toml <<'END'
version = 1
question = [{ name = "all", reference = "SELECT id FROM t", languages = ["calculus", "relax-bags"] }]
[files]
"t.csv" = """
id,n
1,5
2,5
"""
END
mkdir -p few/{a,b,c}
echo '{ r.id | t(r) }' >few/a/all.relax
echo 'π id t' >few/b/all.relax-bags
echo 'π id t' >few/c/all.relax
run 1 grade one.toml few --databases 100 -o marks.csv
said 'assumed from the rows of t: the key is (id)'
cells 'student, total'
printed a,1 b,1 c,0

# A server shows the questions, and keeps the references.
unset -f relalg
serve --assignment week1
post 200 /load '{}'
replied '.assignment.questions | map([.name, .points])' '[["q1",1],["q2",2.5]]'
replied '.tables | map([.name, .key])' '[["plays",[0,1]],["pupil",[0]]]'
! grep -q DISTINCT stdout || fail "the reply has a reference"
post 200 /check '{"question": "q1", "query": "SELECT name FROM pupil WHERE year >= 2"}'
replied '[.verdict, .differ]' '["wrong",true]'
post 404 /check '{"question": "q3", "query": "SELECT 1"}'

# A request may bring its own tables, which it alone sees and may change.
with_files() {
    jq --null-input --compact-output "{data: {files: [\$ARGS.positional | _nwise(2) | {name: .[0], text: .[1]}]}} * $1" \
        --args "${@:2}"
}
post 200 /query "$(with_files '{query: "SELECT code FROM t", data: {changes: "DELETE FROM t WHERE n = 2"}}' \
    t.csv $'n;code\r\n1;007\r\n2;8\r\n' keys.sql 'CREATE TABLE t (code TEXT PRIMARY KEY, n INT)')"
replied .rows '[["007"]]'
post 200 /query "$(with_files '{query: "DROP TABLE pupil"}' pupil.csv $'a\n1')"
post 200 /query '{"query": "SELECT count(*) FROM pupil"}'
replied .rows '[[3]]'
post 403 /query '{"query": "DROP TABLE plays"}'
post 200 /load "$(with_files '{}' two.txt $'group: one\nR = {a\n1}\ngroup: two\nS = {a\n1}')"
replied '[.groups, .tables[].name]' '[["one","two"],"R"]'
post 200 /load "$(with_files '{}' assignment.toml "$(<week1/assignment.toml)" plays.csv "$(<week1/plays.csv)")"
replied .missing '["keys.sql","pupil.csv"]'
post 422 /load "$(with_files '{}' t.csv $'a\n1\n1' keys.sql 'CREATE TABLE t (a INT PRIMARY KEY)')"
refused constraint t.csv
! grep -q INSERT stdout || fail "the error quotes a statement that the user did not write"
post 422 /load "$(with_files '{}' t.csv $'d\n3/4/2003' keys.sql 'CREATE TABLE t (d DATE)')"
replied '.error | contains("dates as 2003-03-04")' true
post 200 /load "$(with_files '{}' a.csv $'id,b\n1,2' b.csv $'id,a\n2,1' keys.sql \
    'CREATE TABLE a (id INT PRIMARY KEY, b INT); CREATE TABLE b (id INT PRIMARY KEY, a INT REFERENCES a);
     ALTER TABLE a ADD FOREIGN KEY (b) REFERENCES b')"
replied .warnings '[]'
