#!/usr/bin/env bash
# The checks that the other tests use can fail.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

test_with() {
    bash -c "source '$project/tests/shell/checks.sh'; $1; true" test "$(command -v relalg)" 2>/dev/null
}

test_with 'run 0 --version; said_nothing' || fail "a sound test fails"
# shellcheck disable=SC2016 # the inner shell expands it
for fault in 'prnted x' 'echo | run 1 --version' 'echo "$(run 1 --version)" >/dev/null' 'false | cat' \
    'if siad x; then :; fi' 'check() { false; true; }; check'; do
    ! test_with "$fault" || fail "this passes: $fault"
done
