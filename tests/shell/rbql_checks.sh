# shellcheck shell=bash
# What the tests of RBQL share.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"

# records LINE...: the input of the queries that follow. A bar stands for a tab.
records() {
    printf '%s\n' "$@" | tr '|' '\t' >input
}

# rbql STATUS QUERY [ARGUMENT...]: runs the query over the input.
rbql() {
    run "$1" --language rbql -c "$2" "${@:3}" <input
}

# gives QUERY ROWS [ARGUMENT...]: the query gives these rows, in JSON without the outer brackets.
gives() {
    rbql 0 "$1" --format json "${@:3}"
    [[ $(<stdout) == *"\"rows\":[$2]}" ]] || fail "$1" "gave $(<stdout)" "not $2"
}

# refuses QUERY TEXT...: the query fails, with each text in its message.
refuses() {
    rbql 1 "$1"
    said "${@:2}"
}
