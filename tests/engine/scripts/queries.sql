CREATE TABLE owner (id INTEGER, name TEXT, town TEXT);
INSERT INTO owner VALUES (1, 'ada', 'york'), (2, 'bo', 'york'), (3, 'cy', 'bath'), (4, 'di', NULL);
--> 4 changed
CREATE TABLE pet (id INTEGER, owner INTEGER, sort TEXT, kg INTEGER);
INSERT INTO pet VALUES (10, 1, 'cat', 4), (11, 1, 'dog', 20), (12, 2, 'cat', NULL), (13, NULL, 'owl', 0);
--> 4 changed

-- [select]
SELECT town, count(*) AS pets, max(kg) AS heaviest
FROM owner LEFT JOIN pet ON pet.owner = owner.id
GROUP BY town ORDER BY town NULLS LAST;
--> town | pets | heaviest
--> bath | 1 | NULL
--> york | 3 | 20
--> NULL | 1 | NULL
-- [/select]
SELECT * FROM owner FULL JOIN (SELECT owner AS id, sort FROM pet) p USING (id) ORDER BY id, sort;
--> id | name | town | sort
--> NULL | NULL | NULL | owl
--> 1 | ada | york | cat
--> 1 | ada | york | dog
--> 2 | bo | york | cat
--> 3 | cy | bath | NULL
--> 4 | di | NULL | NULL
SELECT count(*) FROM owner NATURAL JOIN (VALUES (1), (2)) v (other);
--> count(*)
--> 8
SELECT count(*) FROM owner CROSS JOIN pet ON owner = owner.id;
--> count(*)
--> 3
SELECT o.id, p.id, 1, 1, 1 FROM owner o JOIN pet p ON p.owner = o.id WHERE kg = 4;
--> o.id | p.id | 1 | 1_2 | 1_3
--> 1 | 10 | 1 | 1 | 1
SELECT count(*), count(kg), sum(kg), avg(kg), min(sort), count(DISTINCT sort), median(kg) FROM pet;
--> count(*) | count(kg) | sum(kg) | avg(kg) | min(sort) | count(DISTINCT sort) | median(kg)
--> 4 | 3 | 24 | 8.0 | cat | 3 | 4.0
SELECT count(*), sum(kg) FROM pet WHERE FALSE;
--> count(*) | sum(kg)
--> 0 | NULL
SELECT count(*) FILTER (WHERE sort = 'cat') AS cats FROM pet;
--> cats
--> 2
SELECT 1 AS one FROM pet HAVING count(*) > 9;
--> one
SELECT kg ISNULL AS a, kg NOTNULL AS b FROM pet WHERE id = 12;
--> a | b
--> true | false

-- A bare name in ORDER BY is the alias. Elsewhere the column wins.
SELECT -id AS id FROM owner ORDER BY id;
--> id
--> -4
--> -3
--> -2
--> -1
SELECT -id AS id FROM owner WHERE id > 2 ORDER BY id + 0;
--> id
--> -3
--> -4
SELECT id / 2 AS half, count(*) FROM owner WHERE half > 0 GROUP BY half;
--> half | count(*)
--> 1 | 2
--> 2 | 1

-- Sorts are stable.
SELECT name FROM owner ORDER BY town DESC LIMIT 2 OFFSET 1;
--> name
--> bo
--> cy
SELECT name FROM owner OFFSET 3 ROWS FETCH FIRST 2 ROWS ONLY;
--> name
--> di
SELECT name FROM owner LIMIT 9223372036854775807 OFFSET 9223372036854775807;
--> name
SELECT name FROM owner LIMIT -1;
--> error: a limit or an offset cannot be negative

SELECT 1 AS n UNION SELECT 2 INTERSECT SELECT 3;
--> n
--> 1
SELECT owner FROM pet EXCEPT ALL SELECT id FROM owner;
--> owner
--> 1
--> NULL
SELECT owner FROM pet INTERSECT ALL VALUES (1), (1), (1), (NULL);
--> owner
--> 1
--> 1
--> NULL
SELECT NULL AS n UNION SELECT 1 UNION SELECT 1.0 UNION SELECT 2.5 ORDER BY n;
--> n
--> NULL
--> 1.0
--> 2.5
SELECT name FROM owner WHERE town = "bath";
--> error: line 1, column 37: no such column "bath"; text takes single quotes, or the option double_quoted_text (--double-quoted-text)
-->   SELECT name FROM owner WHERE town = "bath";
-->                                       ^

-- A chain of set operators has one type for all its operands, and keeps their order.
SELECT '2024-01-03' AS day UNION ALL SELECT '2024-01-02' UNION ALL SELECT NULL UNION ALL SELECT DATE '2024-01-01';
--> day
--> 2024-01-03
--> 2024-01-02
--> NULL
--> 2024-01-01
VALUES (1), (1), (1), (2) EXCEPT ALL VALUES (1) EXCEPT ALL VALUES (2) EXCEPT ALL VALUES (1);
--> column1
--> 1
SELECT 1 UNION SELECT 2 UNION SELECT 3, 4;
--> error: line 1, column 25: the two sides of UNION have different numbers of columns
-->   SELECT 1 UNION SELECT 2 UNION SELECT 3, 4;
-->                           ^
