#!/usr/bin/env bash
# Writing, running and comparing queries in the page.
# shellcheck source=tests/browser/page_checks.sh
source "$(dirname "$0")/page_checks.sh"

shows '#schema .table' authors books customers orders
shows '#schema .key span' author_id book_id customer_id order_id
is_on_screen '#schema .table'
is_on_screen '#editor .submit'
holds 'document.documentElement.scrollWidth' "${2%x*}"
screenshot start

# The example runs, in each language.
for language in sql relax relax-bags radb; do
    run_query $language "$backspace"
    shows '#result th' author_id author
done
press "${ctrl}a" "$backspace"
click '#editor label:has([value=relax])'

# From the keyboard alone: a language, an operator button, a query and its tree
press "$shift$tab" "$shift$tab" "$left" "$right" "$tab" "$right" "$enter"
editor_has 'π '
press 'author, title (σ price > 14 books ⋈ σ born ≠ null authors)' "$ctrl$enter"
shows '#status' '3 rows'
shows '#result th' author title
screenshot result
press "$tab" "$tab" "$right"
shows '#steps .count' 7 4 5 4 3 3
press "$tab" "$tab" "$down" "$down"
shows '#steps h2' 'σ price > 14.00 4 rows'
shows '#steps td:first-child' 101 102 104 106
press "$right"
shows '#steps h2' 'authors 5 rows'
press "$home" "$up" "$up" "$up" "$left"
shows '#steps h2 small' '3 rows'
click '#steps .node:nth-of-type(4)'
shows '#steps h2 small' '4 rows'
shows '#steps th' author_id author country born
is_tall '#steps .frame' 200
click '#steps figcaption button'
downloaded tree.svg
grep -q '<svg xmlns=.*stroke="rgb(.*price &gt; 14' stdout || fail "the picture lacks the tree or its colours"
screenshot tree

# Notations, and rewrites
click '#notations-tab'
holds 'document.querySelector("pre.ascii")?.textContent.startsWith("pi author, title")' true
click '#notations .copy'
shows '#notations .copy' Copied Copy Copy Copy Copy
screenshot notations
click '#editor label:has([value=sql])'
click '#rewrites-tab'
click '#editor textarea'
submit 'SELECT author, title FROM books, authors WHERE books.author_id = authors.author_id AND price > 14'
shows '.laws [aria-selected=true]' 'Selection over a product is a join47 → 16 rows'
shows '.rewrite figure:first-of-type .marked .count' 35 4
is_tall '.rewrite .frame' 150
screenshot rewrites
click '#steps-tab'
holds 'document.querySelectorAll("#steps .bag").length > 0' true

# What is on show says when it belongs to an earlier query.
click '#editor textarea'
press "$ctrl$end" 0
shows '#status' 'From an earlier query. Run this one.'
holds 'document.querySelectorAll(".stale").length + " " + document.getElementById("download").disabled' '4 true'
press "$backspace"
shows '#status' '4 rows'

# An error marks its place, also after a character of two UTF-16 units, until the text changes.
click '#result-tab'
click '#editor textarea'
press "${ctrl}a"
holds "document.execCommand('insertText', false, 'SELECT title,\\n  \\'😀\\' AS face, prise FROM books')" true
press "$ctrl$enter"
shows '#editor .error' 'line 2, column 16: no such column "prise"; did you mean "price"?'
shows '#editor mark' prise
holds 'document.activeElement.value.slice(document.activeElement.selectionStart)' 'prise FROM books'
holds 'document.getElementById("download").disabled' true
screenshot error
press x
shows '#editor :is(mark, .error)'

# Values arrive exactly, and the download is safe for a spreadsheet.
submit "SELECT 9007199254740993 AS big, 24.0 AS price, NULL AS missing, '=1+1' AS formula"
shows '#result td' 9007199254740993 24.0 NULL =1+1
shows '#editor .error'
click '#download'
downloaded result.csv
printed big,price,missing,formula "9007199254740993,24.0,,'=1+1"

# Comparing, with the second query in a language of its own
click '#editor textarea'
submit 'SELECT genre FROM books WHERE price > 14'
click '#compare-tab'
holds 'document.getElementById("other-editor").dataset.language' sql
click '#other-editor label:has([value=radb])'
click '#other-editor .operators button:nth-child(2)'
press 'genre' "$end" '\select_{price >= 14} boks;' "$ctrl$enter"
shows '#other-editor mark' boks
press "$right" o "$ctrl$enter"
shows '.verdict' 'The queries differ on this made-up database. A marked row has no match in the other result.'
holds 'document.querySelectorAll(".outcomes .marked").length' 1
is_on_screen .verdict
screenshot compare
click '#other-editor label:has([value=sql])'
submit 'SELECT genre FROM books WHERE 14 < price'
holds 'document.querySelector(".verdict")?.textContent.replace(/[\d,]+/, "N")' 'No difference found in N databases.'

click '#editor textarea'
press "$ctrl$end" 0
shows '.verdict'
press "$backspace"
click '#other-editor textarea'
submit 'SELECT DISTINCT genre FROM books WHERE price > 14'
shows '.verdict small' 'They differ only in duplicates.'

# Names are completed, coloured, and typed with commas between them.
click '#result-tab'
click '#editor textarea'
press "${ctrl}a" 'SELECT tit'
shows '#editor .suggestions button' title
screenshot completion
press "$tab"
click '#schema [aria-label=books] .column:last-child'
press ' FROM'
click '#schema [aria-label=books] .table'
editor_has 'SELECT title, price FROM books'
shows '#editor .marks .name' title price books
shows '#editor .marks .keyword' SELECT FROM

# Stop ends a query that would not end, and the next one runs.
submit 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n WHERE i = 2'
click '#stop'
shows '#editor .error' Stopped.
click '#editor textarea'
submit 'SELECT 6 * 7'
shows '#result td' 42
shows '#stop'

# A table's rows, and the help, all of whose examples run.
click '#schema .preview'
shows '#dialog .note' '5 rows'
click '#close'
click '#help'
screenshot help
evaluate '[...document.querySelectorAll("dialog dd")].map(each => [each.dataset.language, each.textContent])' >examples.json
click '#close'
count=$(jq length examples.json)
((count > 10)) || fail "the help has $count examples"
for ((i = 0; i < count; i++)); do
    run 0 examples/data --language "$(jq -r ".[$i][0]" examples.json)" -c "$(jq -r ".[$i][1]" examples.json)"
    said_nothing
done

# The draft and the history outlast the page, which has fetched only from its own folder.
holds "performance.getEntriesByType('resource').every(each => each.name.startsWith('$page'))" true
click '#editor textarea'
press "$ctrl$end" ' AS n'
visit "$page"
editor_has 'SELECT 6 * 7 AS n'
click '#history'
click '#dialog .entry'
editor_has 'SELECT 6 * 7'
click '#history'
shows '#dialog .entry:first-child code' 'SELECT 6 * 7 AS n'
