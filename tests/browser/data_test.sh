#!/usr/bin/env bash
# The user's own data, links, and exercises in the page.
# shellcheck source=tests/browser/page_checks.sh
source "$(dirname "$0")/page_checks.sh"

link() {
    click '#link'
    holds 'document.getElementById("link-text") !== null' true
    evaluate 'document.getElementById("link-text").textContent'
}

forget() {
    evaluate 'localStorage.clear()' >/dev/null
}

# Markup in names and values stays text, wherever it is shown.
printf '\xEF\xBB\xBF<u>name</u>;n\r\n<u>välue</u>;1\r\n' >'<u>.csv'
open_files '<u>.csv' examples/data/zoo.relax
shows '#schema .table' '<u>' Animal Feeds Keeper
click '#editor label:has([value=sql])'
press SELECT
click '#schema .column'
press ' FROM'
click '#schema .table'
editor_has 'SELECT "<u>name</u>" FROM "<u>"'
press "$ctrl$enter"
shows '#result :is(th, td)' '<u>name</u>' '<u>välue</u>'
click '#steps-tab'
shows '#steps td' '<u>välue</u>'
click '#notations-tab'
holds 'document.querySelector("pre.unicode")?.textContent.includes("<u>")' true
holds 'document.querySelectorAll("u").length' 0
click '#result-tab'

# A change shows in the schema, and lasts with the files.
run_query sql 'CREATE TABLE notes AS SELECT 1 AS id -- no semicolon'
shows '#status' '1 row changed'
shows '#schema .table' '<u>' Animal Feeds Keeper notes
visit "$page"
shows '#schema .table' '<u>' Animal Feeds Keeper notes

# A link carries all that to another browser, and runs nothing.
run_query relax 'π id notes ∪ π n "<u>"'
address=$(link)
forget
visit "$address"
editor_has 'π id notes ∪ π n "<u>"'
shows '#result td'
press "$ctrl$enter"
shows '#result td' 1
click '#undo'
shows '#schema .table' '<u>' Animal Feeds Keeper

# A dropped script, and a file that is not UTF-8.
evaluate "(files => (files.items.add(new File(['CREATE TABLE t (a INT)'], 't.sql')),
    document.body.dispatchEvent(new DragEvent('drop', {dataTransfer: files, bubbles: true}))))(new DataTransfer())" >/dev/null
shows '#schema .table' t
printf 'name\n\xE4\n' >latin.csv
open_files latin.csv
shows '#data-messages .error' 'latin.csv is not text in UTF-8. From a spreadsheet, save it as "CSV UTF-8".'
shows '#schema .table' t

# Links and storage of version 1 must always open.
forget
visit "$page#v=1&language=relax&query=%CF%80+name+Keeper&data=data/zoo.relax"
press "$ctrl$enter"
shows '#status' '3 rows'
visit "$page#v=1&language=sql&query=SELECT+a+FROM+t&files=eJyLrlbKS8xNVbJSKtFLLi5T0lEqSa0oAXITY_LMY_KUamMBvh4K4Q"
press "$ctrl$enter"
shows '#result td' 7
evaluate "localStorage.setItem('relalg ' + location.pathname + ' history',
    JSON.stringify({version: 1, value: [{query: 'R', language: 'radb'}]}))" >/dev/null
click '#history'
shows '#dialog .entry' radbR

# Links that cannot be followed
visit "$page#v=2&query=x"
shows '#dialog .error' 'The link is from a later version of this page.'
visit "$page#v=1&files=eJyLrlbKS8xN"
shows '#dialog .error' "The link's data is damaged or too large. Was the link cut short?"
visit "$page#v=1&data=http://elsewhere.invalid/t.csv"
shows '#data-messages .error' 'http://elsewhere.invalid/t.csv is not beside this page.'

# The course's exercises
click '#data-set option[value^=Bird]'
shows '#question-text' 'The birds with a span of at least 100 cm. Columns: bird. 1 point'
run_query relax 'π bird σ span > 100 bird'
click '#check'
shows '.verdict' 'Not right on this made-up database. A marked row has no match in the other result.'
is_on_screen .verdict
screenshot exercise
click '#editor textarea'
submit '{ b.bird | bird(b) ∧ b.span ≥ 100 }'
click '#check'
shows '.verdict' Right.
click '#question option[value="02"]'
editor_has ''
click '#question option[value="01"]'
editor_has '{ b.bird | bird(b) ∧ b.span ≥ 100 }'
holds 'document.getElementById("question").selectedOptions[0].text' '01 ✓'

# A teacher's assignment, from its files or from beside the page, to a sheet of marks
open_files examples/assignment/assignment.toml
shows '#data-messages .error' 'Open these files together with the assignment: keys.sql, pupil.csv, plays.csv'
open_files examples/assignment/*
shows '#assignment-title' 'Week 1'
address=$(link)
if [[ -n $site ]]; then
    cp -r examples/assignment host/course/algebra/week1
    address="$page#v=1&data=week1/assignment.toml"
fi
forget
visit "$address"
run_query relax 'π name σ year ≥ 2 pupil'
[[ $(link) != *query=* ]] || fail "the link gives away an answer"
click '#close'

# Another tab's choice of a question does not move this one's answer.
evaluate "localStorage.setItem('relalg ' + location.pathname + ' question Week 1', '{\"version\": 1, \"value\": \"q2\"}')" \
    >/dev/null
click '#editor textarea'
press "$ctrl$end" ' '
holds 'document.getElementById("question").value' q1
click '#save-answers'
downloaded answers.json
mkdir class
mv stdout class/student.json
run 1 grade examples/assignment class
[[ $(tail -n 1 stdout) == student,1,1,0,* ]] || fail "$(<stdout)"
run_query relax pupil
open_files class/student.json
editor_has 'π name σ year ≥ 2 pupil '

# A server's own tables come first, and it keeps the changes to them.
if [[ -z $site ]]; then
    serve --writable examples/data/books.csv
    visit "$server"
    run_query sql 'CREATE TABLE notes AS SELECT 1 AS id'
    shows '#schema .table' books notes
    shows '#undo'
fi
