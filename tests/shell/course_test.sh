#!/usr/bin/env bash
# docs/course.md: its lessons give the same rows in each language, and its exercises tell right from wrong.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"
cp -r examples/course/. .

# lesson FILE TAG: the lines between the tags.
lesson() {
    sed -n "/\[$2\]\$/,/\[\/$2\]\$/p" "$1" | sed '1d;$d'
}

# The rows of a printed table, in no matter what order and spacing.
rows() {
    tail -n +3 | tr -s ' ' | sed 's/ $//' | sort
}

mapfile -t lessons < <(sed -n 's/^# \[\([a-z]*\)\]$/\1/p' examples/course.out)
((${#lessons[@]} == 12)) || fail "the C++ has ${#lessons[@]} lessons"
for tag in "${lessons[@]}"; do
    for language in relax sql; do
        run 0 --language $language -c "$(lesson lessons.$language "$tag")" club
        diff <(lesson examples/course.out "$tag" | rows) <(rows <stdout) >&2 || fail "$tag differs in $language"
    done
done

# The data obeys the schema.
{
    cat schema.sql
    for table in member bird site sighting; do
        echo "INSERT INTO $table SELECT * FROM ${table}_file;"
    done
} >filled.sql
run 0 -f filled.sql member_file=club/member.csv bird_file=club/bird.csv site_file=club/site.csv \
    sighting_file=club/sighting.csv

exercises=(exercises/*)
((${#exercises[@]} == $(grep -c '^| [0-9]' "$project/docs/course.md"))) || fail "the page has other exercises"
for exercise in "${exercises[@]}"; do
    run 1 grade --databases 160 --time-limit 100 --schema schema.sql "$exercise/reference.sql" "$exercise"
    [[ $(cut -d, -f2 stdout | xargs) == 'verdict pass wrong' ]] || fail "$exercise" "$(<stdout)"
done

first_query() {
    # [run]
    relalg --language relax -c "pi bird sigma family = 'owl' bird" club
    relalg -c "SELECT bird FROM bird WHERE family = 'owl'" club
    # [/run]
}
first_query >stdout || fail "the first queries failed"
[[ $(grep -c owl stdout) == 4 ]] || fail "the first queries give other rows"

first_answer() {
    # [answer]
    echo "pi bird sigma span > 100 bird" >mine.relax
    relalg compare --schema schema.sql exercises/01/reference.sql mine.relax
    # [/answer]
}
first_answer >stdout && fail "the first answer passes"
diff first_answer.out stdout >&2 || fail "the first answer gets another reply"

marks() {
    # [grade]
    relalg grade --schema schema.sql exercises/01/reference.sql mine.relax
    # [/grade]
}
marks >stdout && fail "the first answer is marked as right"
grep -q '^mine.relax,wrong,' stdout || fail "the first answer gets another mark"

explain() {
    # [explain]
    relalg -c "EXPLAIN SELECT DISTINCT member FROM sighting, bird WHERE sighting.bird = bird.bird AND span > 150" club
    # [/explain]
}
explain >stdout || fail "EXPLAIN failed"
diff explain.out stdout >&2 || fail "the plan has changed"
