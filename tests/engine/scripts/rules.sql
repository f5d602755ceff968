CREATE TABLE owner (id INTEGER, name TEXT, town TEXT);
INSERT INTO owner VALUES (1, 'ada', 'york'), (2, 'bo', 'york'), (3, 'cy', 'bath'), (4, 'di', NULL);
--> 4 changed
CREATE TABLE pet (id INTEGER, owner INTEGER, sort TEXT, kg INTEGER);
INSERT INTO pet VALUES (10, 1, 'cat', 4), (11, 1, 'dog', 20), (12, 2, 'cat', NULL), (13, NULL, 'owl', 0);
--> 4 changed

-- Conditions are split and pushed down, a product becomes a join, and the smaller side is stored.
EXPLAIN SELECT name FROM pet, owner WHERE owner = owner.id AND town = 'york' AND kg > 5;
--> plan
--> as written:
--> π_all[owner.name]
-->   σ[pet.owner = owner.id AND owner.town = 'york' AND pet.kg > 5]
-->     ×
-->       pet
-->       owner
--> optimized:
--> π_all[owner.name]
-->   ⋈[pet.owner = owner.id]
-->     σ[pet.kg > 5]
-->       pet
-->     σ[owner.town = 'york']
-->       owner
SELECT name FROM pet, owner WHERE owner = owner.id AND town = 'york' AND kg > 5;
--> name
--> ada

-- A condition on the padded side stays above an outer join, and one of ON on the kept side stays in it.
EXPLAIN SELECT name FROM owner LEFT JOIN pet ON owner = owner.id AND town = 'york' AND kg > 5 WHERE sort IS NULL AND name > 'b';
--> plan
--> as written:
--> π_all[owner.name]
-->   σ[pet.sort IS NULL AND owner.name > 'b']
-->     ⟕[pet.owner = owner.id AND owner.town = 'york' AND pet.kg > 5]
-->       owner
-->       pet
--> optimized:
--> π_all[owner.name]
-->   σ[pet.sort IS NULL]
-->     ⟕[pet.owner = owner.id AND owner.town = 'york']
-->       σ[owner.name > 'b']
-->         owner
-->       σ[pet.kg > 5]
-->         pet
SELECT name FROM owner LEFT JOIN pet ON owner = owner.id AND town = 'york' AND kg > 5 WHERE sort IS NULL AND name > 'b';
--> name
--> bo
--> cy
--> di

-- A condition that drops the padded rows makes the join inner.
EXPLAIN SELECT name FROM owner LEFT JOIN pet ON owner = owner.id WHERE kg > 5;
--> plan
--> as written:
--> π_all[owner.name]
-->   σ[pet.kg > 5]
-->     ⟕[pet.owner = owner.id]
-->       owner
-->       pet
--> optimized:
--> π_all[owner.name]
-->   ⋈[pet.owner = owner.id]
-->     owner
-->     σ[pet.kg > 5]
-->       pet
SELECT name FROM owner LEFT JOIN pet ON owner = owner.id WHERE kg > 5;
--> name
--> ada

-- Conditions pass a group's keys and both sides of a union.
EXPLAIN SELECT id FROM (SELECT id FROM owner UNION ALL SELECT owner FROM pet) v GROUP BY id HAVING id > 1 AND count(*) > 1;
--> plan
--> as written:
--> π_all[id]
-->   σ[id > 1 AND count(*) > 1]
-->     γ[id; count(*)]
-->       ∪_all
-->         π_all[owner.id]
-->           owner
-->         π_all[pet.owner]
-->           pet
--> optimized:
--> π_all[id]
-->   σ[count(*) > 1]
-->     γ[id; count(*)]
-->       ∪_all
-->         σ[owner.id > 1]
-->           owner
-->         σ[pet.owner > 1]
-->           pet
SELECT id FROM (SELECT id FROM owner UNION ALL SELECT owner FROM pet) v GROUP BY id HAVING id > 1 AND count(*) > 1;
--> id
--> 2

-- Unread columns and the projections that did nothing else go, and constants are folded.
EXPLAIN SELECT n FROM (SELECT * FROM (SELECT id + 2 * 3 AS n, upper(name) AS loud FROM owner) v) w WHERE 1 < 2;
--> plan
--> as written:
--> π_all[n]
-->   σ[1 < 2]
-->     π_all[n, loud]
-->       π_all[id + 2 * 3 → n, upper(name) → loud]
-->         owner
--> optimized:
--> π_all[n]
-->   π_all[id + 6 → n]
-->     owner
SELECT n FROM (SELECT * FROM (SELECT id + 2 * 3 AS n, upper(name) AS loud FROM owner) v) w WHERE 1 < 2;
--> n
--> 7
--> 8
--> 9
--> 10

-- Top-N.
EXPLAIN SELECT id FROM pet ORDER BY kg DESC LIMIT 1 OFFSET 1;
--> plan
--> as written:
--> limit[1 OFFSET 1]
-->   τ[kg DESC]
-->     π_all[id, kg]
-->       pet
--> optimized:
--> limit[1 OFFSET 1]
-->   τ[kg DESC; top 2]
-->     pet
SELECT id FROM pet ORDER BY kg DESC LIMIT 1 OFFSET 1;
--> id
--> 10

-- Joins are ordered so that no product is made.
EXPLAIN SELECT a.id, b.id FROM pet a, pet b, owner o WHERE a.owner = o.id AND b.owner = o.id AND b.sort = 'dog' ORDER BY 1;
--> plan
--> as written:
--> τ[a.id]
-->   π_all[a.id, b.id]
-->     σ[a.owner = o.id AND b.owner = o.id AND b.sort = 'dog']
-->       ×
-->         ×
-->           pet AS a
-->           pet AS b
-->         owner AS o
--> optimized:
--> τ[a.id]
-->   π_all[a.id, b.id]
-->     ⋈[a.owner = o.id]
-->       pet AS a
-->       ⋈[b.owner = o.id]
-->         owner AS o
-->         σ[b.sort = 'dog']
-->           pet AS b
SELECT a.id, b.id FROM pet a, pet b, owner o WHERE a.owner = o.id AND b.owner = o.id AND b.sort = 'dog' ORDER BY 1;
--> a.id | b.id
--> 10 | 11
--> 11 | 11

-- A correlated WHERE is lifted into a join.
EXPLAIN SELECT name FROM owner o WHERE EXISTS (SELECT * FROM pet WHERE owner = o.id AND kg > 5);
--> plan
--> as written:
--> π_all[o.name]
-->   dependent ⋉
-->     owner AS o
-->     π_all[pet.id, pet.owner, pet.sort, pet.kg]
-->       σ[pet.owner = o.id AND pet.kg > 5]
-->         pet
--> optimized:
--> π_all[o.name]
-->   ⋉[pet.owner = o.id]
-->     owner AS o
-->     σ[pet.kg > 5]
-->       pet
SELECT name FROM owner o WHERE EXISTS (SELECT * FROM pet WHERE owner = o.id AND kg > 5);
--> name
--> ada

-- Any other subquery is answered once for each distinct outer value, of the rows that other conditions leave.
EXPLAIN SELECT id FROM pet p WHERE kg = (SELECT max(kg) FROM pet WHERE owner = p.owner) AND sort = 'dog';
--> plan
--> as written:
--> π_all[p.id]
-->   σ[p.kg = max(kg) AND p.sort = 'dog']
-->     dependent ⟕_single
-->       pet AS p
-->       π_all[max(kg)]
-->         γ[max(pet.kg) → max(kg)]
-->           σ[pet.owner = p.owner]
-->             pet
--> optimized:
--> π_all[p.id]
-->   σ[p.kg = max(kg)]
-->     ⟕_single[p.owner IS NOT DISTINCT FROM p.owner]
-->       shared 1
-->       π_all[max(kg), p.owner]
-->         ⟕[p.owner IS NOT DISTINCT FROM p.owner]
-->           shared 2
-->           γ[p.owner; max(pet.kg) → max(kg)]
-->             ⋈[pet.owner = p.owner]
-->               pet
-->               shared 2
--> shared 1 =
-->   σ[p.sort = 'dog']
-->     pet AS p
--> shared 2 =
-->   π[p.owner]
-->     shared 1
SELECT id FROM pet p WHERE kg = (SELECT max(kg) FROM pet WHERE owner = p.owner) AND sort = 'dog';
--> id
--> 11

-- [explain]
EXPLAIN SELECT name FROM owner, pet WHERE owner = owner.id AND kg > 2 + 3;
--> plan
--> as written:
--> π_all[owner.name]
-->   σ[pet.owner = owner.id AND pet.kg > 2 + 3]
-->     ×
-->       owner
-->       pet
--> optimized:
--> π_all[owner.name]
-->   ⋈[pet.owner = owner.id]
-->     owner
-->     σ[pet.kg > 5]
-->       pet
-- [/explain]

-- What every branch of an OR shares is pulled out, and each table is restricted by what the branches ask of it.
EXPLAIN SELECT pet.id FROM owner, pet
WHERE (owner = owner.id AND sort = 'dog' AND owner.id < 2) OR (owner = owner.id AND sort = 'cat' AND owner.id > 1);
--> plan
--> as written:
--> π_all[pet.id]
-->   σ[pet.owner = owner.id AND pet.sort = 'dog' AND owner.id < 2 OR pet.owner = owner.id AND pet.sort = 'cat' AND owner.id > 1]
-->     ×
-->       owner
-->       pet
--> optimized:
--> π_all[pet.id]
-->   ⋈[pet.owner = owner.id AND (pet.sort = 'dog' AND owner.id < 2 OR pet.sort = 'cat' AND owner.id > 1)]
-->     σ[owner.id < 2 OR owner.id > 1]
-->       owner
-->     σ[pet.sort = 'dog' OR pet.sort = 'cat']
-->       pet
