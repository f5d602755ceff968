#!/usr/bin/env bash
# The page of `relalg serve`, as a user works it. Give it the path of the relalg program.
# shellcheck source=tests/browser/webdriver.sh
source "$(dirname "$0")/webdriver.sh"

# Replaces the text of the editor that has the focus, and submits it.
submit() {
    press "${ctrl}a" "$1" "$ctrl$enter"
}

editor_has() {
    holds 'document.activeElement.value' "$1"
}

serve examples/data
open_browser
visit "$server"
shows '#schema .table' authors books customers orders
screenshot start

# From the keyboard alone: a language, an operator button, a query and its tree
press "$shift$tab" "$shift$tab" "$right" "$tab" "$right" "$enter"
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
screenshot tree

# Notations, and rewrites
click '#notations-tab'
holds 'document.querySelector("pre.ascii")?.textContent.startsWith("pi author, title")' true
screenshot notations
click '#editor label:has([value=sql])'
click '#rewrites-tab'
click '#editor textarea'
submit 'SELECT author, title FROM books, authors WHERE books.author_id = authors.author_id AND price > 14'
shows '.laws [aria-selected=true]' 'Selection over a product is a join47 → 16 rows'
shows '.rewrite figure:first-of-type .marked .count' 35 4
screenshot rewrites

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
shows '#editor mark'

# Values arrive exactly, and the download is safe for a spreadsheet.
submit "SELECT 9007199254740993 AS big, 24.0 AS price, NULL AS missing, '=1+1' AS formula"
shows '#result td' 9007199254740993 24.0 NULL =1+1
shows '#editor .error'
click '#download'
for _ in {1..300}; do
    [[ -s result.csv ]] || sleep 0.1
done
cp result.csv stdout
printed big,price,missing,formula "9007199254740993,24.0,,'=1+1"

# Comparing, with the second query in a language of its own
click '#editor textarea'
submit 'SELECT genre FROM books WHERE price > 14'
click '#compare-tab'
click '#other-editor label:has([value=radb])'
click '#other-editor .operators button:nth-child(2)'
press 'genre' "$end" '\select_{price >= 14} boks;' "$ctrl$enter"
shows '#other-editor mark' boks
press "$right" o "$ctrl$enter"
shows '.verdict' 'The queries differ on this database. A marked row has no match in the other result.'
holds 'document.querySelectorAll(".outcomes .marked").length' 1
screenshot compare
click '#other-editor label:has([value=sql])'
submit 'SELECT genre FROM books WHERE 14 < price'
holds 'document.querySelector(".verdict")?.textContent.replace(/[\d,]+/, "N")' 'No difference found in N databases.'

# The text survives a reload, and all that the page has fetched came from the server.
holds 'performance.getEntriesByType("resource").every(each => each.name.startsWith(location.origin))' true
visit "$server"
editor_has 'SELECT genre FROM books WHERE price > 14'

# Markup in names and values stays text, wherever it is shown.
printf '%s\n' '<u>name</u>' '<u>value</u>' >marked.csv
serve --writable '<u>=marked.csv'
visit "$server"
shows '#schema span' '<u>' '<u>name</u>'
press SELECT
click '#schema .column'
press ' FROM'
click '#schema .table'
editor_has 'SELECT "<u>name</u>" FROM "<u>"'
press "$ctrl$enter"
shows '#result :is(th, td)' '<u>name</u>' '<u>value</u>'
click '#steps-tab'
shows '#steps td' '<u>value</u>'
click '#notations-tab'
holds 'document.querySelector("pre.unicode")?.textContent.includes("<u>")' true
holds 'document.querySelectorAll("u").length' 0

# A change shows in the schema.
click '#editor textarea'
submit 'CREATE TABLE notes AS SELECT 1 AS id'
shows '#status' '1 row changed'
shows '#schema .table' '<u>' notes
