CREATE TABLE owner (id INTEGER, name TEXT, town TEXT);
INSERT INTO owner VALUES (1, 'ada', 'york'), (2, 'bo', 'york'), (3, 'cy', 'bath'), (4, 'di', NULL);
--> 4 changed
CREATE TABLE pet (id INTEGER, owner INTEGER, sort TEXT, kg INTEGER);
INSERT INTO pet VALUES (10, 1, 'cat', 4), (11, 1, 'dog', 20), (12, 2, 'cat', NULL), (13, NULL, 'owl', 0);
--> 4 changed

-- [not_in]
SELECT name FROM owner WHERE id NOT IN (SELECT owner FROM pet);
--> name
SELECT name FROM owner o WHERE NOT EXISTS (SELECT * FROM pet WHERE pet.owner = o.id);
--> name
--> cy
--> di
-- [/not_in]
SELECT id, id IN (SELECT owner FROM pet) AS found, id > ALL (SELECT owner FROM pet WHERE kg > 99) AS above FROM owner;
--> id | found | above
--> 1 | true | true
--> 2 | true | true
--> 3 | NULL | true
--> 4 | NULL | true
SELECT name, (SELECT count(*) + 100 FROM pet WHERE owner = o.id) AS n FROM owner o;
--> name | n
--> ada | 102
--> bo | 101
--> cy | 100
--> di | 100
SELECT name, (SELECT sort FROM pet WHERE owner = o.id ORDER BY kg DESC LIMIT 1) AS heaviest FROM owner o;
--> name | heaviest
--> ada | dog
--> bo | cat
--> cy | NULL
--> di | NULL
SELECT (SELECT id FROM pet);
--> error: a subquery that is used as a value gave more than one row
SELECT (SELECT id, kg FROM pet);
--> error: line 1, column 9: this subquery must give exactly one column
-->   SELECT (SELECT id, kg FROM pet);
-->           ^

-- An aggregate of an enclosing query's columns belongs to that query.
SELECT (SELECT sum(o.id)) AS total FROM owner o;
--> total
--> 10
SELECT (SELECT count(*) FROM pet WHERE kg >= max(o.id)) AS n FROM owner o;
--> n
--> 2
SELECT name, (SELECT sum(o.id)) FROM owner o;
--> error: line 1, column 8: the column "name" must be in GROUP BY or inside an aggregate
-->   SELECT name, (SELECT sum(o.id)) FROM owner o;
-->          ^
SELECT town FROM owner o GROUP BY town HAVING EXISTS (SELECT * FROM pet WHERE owner = min(o.id));
--> town
--> york

-- A subquery as a key.
SELECT (SELECT count(*) FROM pet WHERE owner = o.id) AS pets, count(*) FROM owner o GROUP BY pets ORDER BY 1;
--> pets | count(*)
--> 0 | 2
--> 1 | 1
--> 2 | 1
SELECT id IN (SELECT owner FROM pet) AS has, count(*) FROM owner GROUP BY 1 ORDER BY 1;
--> has | count(*)
--> NULL | 2
--> true | 2
SELECT 1 + (SELECT max(kg) FROM pet WHERE owner = o.id) AS kg FROM owner o
GROUP BY (SELECT max(kg) FROM pet WHERE owner = o.id) ORDER BY 1;
--> kg
--> NULL
--> 21
SELECT DISTINCT (SELECT count(*) FROM pet WHERE owner = o.id) AS n FROM owner o
ORDER BY (SELECT count(*) FROM pet WHERE owner = o.id);
--> n
--> 0
--> 1
--> 2
SELECT name FROM owner o ORDER BY (SELECT count(*) FROM pet WHERE owner = o.id), name DESC;
--> name
--> di
--> cy
--> bo
--> ada

-- In ON, and in VALUES.
SELECT o.name, p.id FROM owner o FULL JOIN pet p ON p.id = (SELECT max(id) FROM pet WHERE owner = o.id) ORDER BY 1, 2;
--> name | id
--> NULL | 10
--> NULL | 13
--> ada | 11
--> bo | 12
--> cy | NULL
--> di | NULL
VALUES (1, (SELECT max(kg) FROM pet)), (2, 0), ((SELECT count(*) FROM pet), 1);
--> column1 | column2
--> 1 | 20
--> 2 | 0
--> 4 | 1
SELECT id FROM owner o WHERE 2 IN (VALUES (o.id), (o.id - 1), (7));
--> id
--> 2
--> 3

-- In LIMIT and OFFSET, where no enclosing query's column may be read.
SELECT id FROM pet ORDER BY id LIMIT (SELECT count(*) FROM owner) / 2 OFFSET (SELECT min(id) FROM owner);
--> id
--> 11
--> 12
SELECT (WITH own AS (SELECT o.id) SELECT id FROM pet LIMIT (SELECT * FROM own)) FROM owner o;
--> error: line 1, column 35: a LIMIT or OFFSET that reads an enclosing query's columns is not supported
-->   SELECT (WITH own AS (SELECT o.id) SELECT id FROM pet LIMIT (SELECT * FROM own)) FROM owner o;
-->                                     ^
