#!/usr/bin/env bash
# What `relalg compare` finds, and how small it makes it. The number of databases ends each search, never the clock.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"
pairs=$project/tests/shell/pairs

# Of the last run's counterexample: the lists that are not those of a whole table.
rows_found() {
    sed -E 's/.*"tables":\{(.*)\},"kind".*/\1/; s/":\[//g' stdout | tr -cd '[' | wc -c
}

search() {
    run "$1" compare --schema "$pairs/schema.sql" --format json --time-limit 1000 --databases "$2" a.sql b.sql
}

count=0
while read -r fewest && read -r first && read -r second; do
    echo "$first" | tee a.sql
    echo "$second" >b.sql
    if [[ $fewest == same ]]; then
        search 0 "${RELALG_COMPARE_DATABASES:-150}"
    else
        search 1 "${RELALG_COMPARE_DATABASES:-1600}"
        (($(rows_found) == fewest)) || fail "$(rows_found) rows, not $fewest" "$(<stdout)"
    fi
    ((++count))
done < <(grep -v '^#\|^$' "$pairs/pairs.txt")
((count > 60)) || fail "only $count pairs were read"
