# shellcheck shell=bash
# What the shell's tests share. Sourcing it puts the program "$1" on the PATH and moves to an empty folder.

# A command that fails outside a check, a misspelt check among them, fails the test.
set -Eeuo pipefail
trap 'fail "a command failed: $BASH_COMMAND"' ERR

PATH=$(cd "$(dirname "${1:?give the path of the relalg program}")" && pwd):$PATH
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)

# A check in a pipeline or a substitution ends only its own subshell, so it also leaves a file.
end_test() {
    local status=$?
    [[ ! -e $scratch/.failed ]] || status=1
    clean_up
    rm -rf "$scratch"
    exit $status
}
clean_up() { :; }
trap end_test EXIT
cd "$scratch" || exit 1
ln -s "$project/examples" examples

fail() {
    printf '%s\n' "line ${BASH_LINENO[-2]}:" "$@" >&2
    : >"$scratch/.failed"
    exit 1
}

command_not_found_handle() {
    fail "there is no command $1"
}

# run STATUS ARGUMENT...: runs the program, which must end with that status.
run() {
    local status=0
    relalg "${@:2}" >stdout 2>stderr || status=$?
    ((status == $1)) || fail "status $status, not $1" "$(<stderr)"
}

# The last run printed exactly these lines.
printed() {
    diff <( (($# == 0)) || printf '%s\n' "$@") stdout >&2 || fail "other output than expected"
}

# The last run's standard error has each of these texts.
said() {
    local text
    for text in "$@"; do
        [[ $(<stderr) == *"$text"* ]] || fail "standard error lacks: $text" "$(<stderr)"
    done
}

said_nothing() {
    [[ ! -s stderr ]] || fail "standard error is not empty" "$(<stderr)"
}
