#!/usr/bin/env bash
# The prompt, on a terminal that util-linux's script makes.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

export XDG_STATE_HOME=$scratch/state EDITRC=/dev/null TERM=vt100 LC_ALL=C SHELL=/bin/sh
mkfifo keys screen

start() {
    script --quiet --return --command 'exec relalg examples/data' /dev/null <keys >screen &
    program=$!
    exec 3>keys 4<screen
    await 'relalg> '
}

# Reads the screen up to this text. The time limit only keeps a failure from hanging.
await() {
    local seen='' next
    until [[ $seen == *"$1" ]]; do
        IFS= read -r -N 1 -t 60 -u 4 next || fail "never shown: $1" "$seen"
        seen+=$next
    done
}

# press KEYS TEXT...: sends the keys, and awaits each text in turn.
press() {
    local text
    printf '%s' "$1" >&3
    for text in "${@:2}"; do
        await "$text"
    done
}

# Presses Ctrl-C until the prompt is back. A signal is missed if it comes between a prompt and the wait for a key.
drop_input() {
    for _ in {1..30}; do
        press $'\x03'
        if IFS= read -r -d '>' -t 2 -u 4 _; then
            return
        fi
    done
    fail "Ctrl-C gave no new prompt"
}

# Sends the keys that end the program, which must succeed.
finish() {
    press "$1"
    cat <&4 >/dev/null
    wait "$program" || fail "status $?"
    exec 3>&- 4<&-
}

start
press $'SELECT country || \';\n' '...> '
press $'\' FROM authors WHERE author = \'森川 葵\';\n' 'Japan;\n' '(1 row)' 'relalg> '
press $'SELECT missing;\n' 'error: ' 'relalg> '
press $'SELECT * FROM orders a, orders b;\n' '⋮' '(144 rows, 40 shown)' 'relalg> '

press $'sel\t' ect
press $' custom\t' er
press $'\t' 'customer  customer_id  customers' 'relalg> '
press $' from cu\t' stomers
press $' where customers.ci\t' ty
press $' = \'Lyon\';\n' 'Amélie Roux' 'relalg> '

press $'DROP TABLE books\n' '...> '
drop_input
press $'.sch\t' ema
press $' books\n' 'CREATE TABLE books' 'relalg> '

endless='WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT COUNT(*) FROM n'
press "SELECT 1; $endless;"$'\n' '(1 row)'
press $'\x03' cancel 'relalg> '
press $'SELECT 6000 * 7;\n' 42000 'relalg> '
press $'.qu\t' it
finish $'\x15\x04' # Ctrl-U, Ctrl-D

# The next run has this one's history.
start
press $'\x10\n' 42000 'relalg> '
finish $'.quit\n'
