CREATE TABLE owner (id INTEGER, name TEXT, town TEXT);
INSERT INTO owner VALUES (1, 'ada', 'york'), (2, 'bo', 'york'), (3, 'cy', 'bath'), (4, 'di', NULL);
--> 4 changed
CREATE TABLE pet (id INTEGER, owner INTEGER, sort TEXT, kg INTEGER);
INSERT INTO pet VALUES (10, 1, 'cat', 4), (11, 1, 'dog', 20), (12, 2, 'cat', NULL), (13, NULL, 'owl', 0);
--> 4 changed

-- [misspelt]
SELECT id,
       nmae FROM owner;
--> error: line 2, column 8: no such column "nmae"; did you mean "name"?
-->          nmae FROM owner;
-->          ^
-- [/misspelt]
SELECT 'żółw', '猫', twon FROM owner;
--> error: line 1, column 21: no such column "twon"; did you mean "town"?
-->   SELECT 'żółw', '猫', twon FROM owner;
-->                        ^
SELECT * FROM onwer;
--> error: line 1, column 15: no such table "onwer"; did you mean "owner"?
-->   SELECT * FROM onwer;
-->                 ^
SELECT pets.id FROM pet;
--> error: line 1, column 8: no such table "pets"; did you mean "pet"?
-->   SELECT pets.id FROM pet;
-->          ^
SELECT lenght(name) FROM owner;
--> error: line 1, column 8: no such function "lenght"; did you mean "length"?
-->   SELECT lenght(name) FROM owner;
-->          ^
SELECT id FROM owner, pet;
--> error: line 1, column 8: the column name "id" is ambiguous; put its table's name before it
-->   SELECT id FROM owner, pet;
-->          ^
SELECT name, count(*) FROM owner GROUP BY town;
--> error: line 1, column 8: the column "name" must be in GROUP BY or inside an aggregate
-->   SELECT name, count(*) FROM owner GROUP BY town;
-->          ^
SELECT id FROM owner WHERE count(*) > 1;
--> error: line 1, column 28: the aggregate count is not allowed here
-->   SELECT id FROM owner WHERE count(*) > 1;
-->                              ^
SELECT sum(count(*)) FROM owner;
--> error: line 1, column 12: the aggregate count is not allowed here
-->   SELECT sum(count(*)) FROM owner;
-->              ^
SELECT DISTINCT town FROM owner ORDER BY id;
--> error: line 1, column 42: with DISTINCT, ORDER BY can use only the select list
-->   SELECT DISTINCT town FROM owner ORDER BY id;
-->                                            ^
SELECT id FROM owner ORDER BY 2;
--> error: line 1, column 31: the select list has no column 2
-->   SELECT id FROM owner ORDER BY 2;
-->                                 ^
SELECT name + 1 FROM owner WHERE FALSE;
--> error: line 1, column 8: type mismatch at "name": "+" does not take (text, integer)
-->   SELECT name + 1 FROM owner WHERE FALSE;
-->          ^
SELECT id FROM owner WHERE id;
--> error: line 1, column 28: type mismatch at "id": expected boolean, found integer
-->   SELECT id FROM owner WHERE id;
-->                              ^
SELECT id FROM owner UNION SELECT name FROM owner;
--> error: line 1, column 22: type mismatch at "id": cannot mix integer with text
-->   SELECT id FROM owner UNION SELECT name FROM owner;
-->                        ^
SELECT id, name FROM owner UNION SELECT id FROM pet;
--> error: line 1, column 28: the two sides of UNION have different numbers of columns
-->   SELECT id, name FROM owner UNION SELECT id FROM pet;
-->                              ^
SELECT * FROM owner JOIN pet USING (kg);
--> error: line 1, column 37: the column "kg" is missing or ambiguous on one side of the join
-->   SELECT * FROM owner JOIN pet USING (kg);
-->                                       ^
SELECT id, FROM owner;
--> error: line 1, column 12: syntax error at "FROM": expected an expression
-->   SELECT id, FROM owner;
-->              ^
SELECT (1 + 2;
--> error: line 1, column 14: syntax error at the end: expected ")"
-->   SELECT (1 + 2;
-->                ^
SELECT 'open;
--> error: line 1, column 8: syntax error: this quote is never closed
-->   SELECT 'open;
-->          ^
SELECT 0x1F;
--> error: line 1, column 8: syntax error at "0x1F": expected an expression
-->   SELECT 0x1F;
-->          ^
SELECT ?;
--> error: line 1, column 8: no value was given for the parameter ?
-->   SELECT ?;
-->          ^
SELEC 1;
--> error: line 1, column 1: syntax error at "SELEC": did you mean SELECT?
-->   SELEC 1;
-->   ^
SELECT name FROM owner, LATERAL (SELECT 1) AS one;
--> error: line 1, column 25: LATERAL is not supported
-->   SELECT name FROM owner, LATERAL (SELECT 1) AS one;
-->                           ^
SELECT 1 FROM owner QUALIFY rank() OVER () = 1;
--> error: line 1, column 21: QUALIFY is not supported; compute the window in a subquery, and filter that with WHERE
-->   SELECT 1 FROM owner QUALIFY rank() OVER () = 1;
-->                       ^
WITH w AS (SELECT 1) DELETE FROM owner;
--> error: line 1, column 22: WITH before INSERT, UPDATE or DELETE is not supported
-->   WITH w AS (SELECT 1) DELETE FROM owner;
-->                        ^
TRUNCATE owner;
--> error: line 1, column 1: TRUNCATE is not supported
-->   TRUNCATE owner;
-->   ^
SELECT * FROM owner.csv;
--> error: line 1, column 15: no such schema "owner"; name a table without one, and without a file's extension
-->   SELECT * FROM owner.csv;
-->                 ^
