#!/usr/bin/env bash
# What a mark can be trusted for: order, ties, keys and assumptions.
# shellcheck source=tests/shell/checks.sh
source "$(dirname "$0")/checks.sh"

# marked VERDICT REFERENCE ANSWER [OPTION...]: an answer that does not start with SELECT is RelaX.
marked() {
    local answer=answer.relax
    [[ $3 != SELECT* ]] || answer=answer.sql
    echo "$2" >reference.sql
    echo "$3" >$answer
    relalg grade --schema "$schema" --databases 600 --time-limit 100 "${@:4}" reference.sql $answer >stdout 2>stderr || true
    [[ $(tail -n 1 stdout) == "$answer,$1,"* ]] || fail "not $1" "$(<stdout)" "$(<stderr)"
}

schema=schema.sql
echo 'CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL, m INT)' >$schema
marked wrong 'SELECT id FROM t ORDER BY id LIMIT 1' 'SELECT id FROM t LIMIT 1'
marked wrong 'SELECT id FROM t ORDER BY n, id LIMIT 2' 'SELECT id FROM t ORDER BY n LIMIT 2'
marked wrong 'SELECT id FROM t ORDER BY n, id' 'SELECT id FROM t ORDER BY n'
marked wrong 'SELECT id FROM t ORDER BY id' 'SELECT id FROM t'
marked wrong 'SELECT id FROM t WHERE n = (SELECT max(n) FROM t)' 'SELECT id FROM t ORDER BY n DESC LIMIT 1'
marked pass 'SELECT id FROM t ORDER BY n' 'SELECT id FROM t ORDER BY n, id'
marked pass 'SELECT id FROM t ORDER BY n LIMIT 1' 'SELECT id FROM t ORDER BY -n DESC LIMIT 1'
marked pass 'SELECT id FROM t' 'SELECT id FROM t ORDER BY n'
marked pass 'SELECT id, m FROM t ORDER BY m, id' 'τ m, id π id, m t'
marked pass 'SELECT id, m FROM t ORDER BY m DESC' 'τ m desc π id, m t'
marked wrong 'SELECT id, m FROM t ORDER BY m DESC' 'τ m π id, m t'
marked wrong 'SELECT id, m FROM t ORDER BY m NULLS FIRST' 'SELECT id, m FROM t ORDER BY m NULLS LAST'

# An unsafe formula runs with a warning, but earns nothing.
least='SELECT id FROM t WHERE n = (SELECT min(n) FROM t)'
marked pass "$least" '{ a.id | t(a) ∧ ∀b(t(b) ⇒ a.n ≤ b.n) }'
marked error "$least" '{ a.id | t(a) ∧ ∀b(t(b) ∧ a.n ≤ b.n) }'

# A data set's declared keys hold, and where it has none, those that its rows obey.
grep -v '^key:\|^reference:' examples/data/zoo.relax >keyless.relax
for schema in examples/data/zoo.relax keyless.relax; do
    marked pass 'SELECT kid FROM Keeper' 'π kid Keeper'
    marked pass 'SELECT DISTINCT kid FROM Feeds' 'π kid (Keeper ⋈ Feeds)'
    marked wrong 'SELECT kid FROM Keeper WHERE level = level' 'π kid Keeper'
    marked wrong 'SELECT species FROM Animal' 'π species Animal'
done
said 'assumed from the rows of Feeds: the key is (kid, aid); kid refers to Keeper; aid refers to Animal; no NULL' \
    'Keeper: the key is (kid); NULL only in level'

# With no otter, the division gives only the keepers who feed something.
all_otters="SELECT kid FROM Keeper k WHERE NOT EXISTS (SELECT aid FROM Animal WHERE species = 'otter'
    EXCEPT SELECT aid FROM Feeds WHERE kid = k.kid)"
division="Feeds ÷ π aid σ species = 'otter' Animal"
marked wrong "$all_otters" "$division"
marked pass "$all_otters" "$division" --assume "SELECT 1 FROM Animal WHERE species = 'otter'"
marked wrong "$all_otters" 'π kid Feeds' --assume "SELECT 1 FROM Animal WHERE species = 'otter'"
run 2 grade --schema $schema --assume 'SELECT 1 FROM Otter' reference.sql answer.relax
said --assume Otter
