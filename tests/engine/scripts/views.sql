CREATE TABLE owner (id INTEGER, name TEXT, town TEXT);
INSERT INTO owner VALUES (1, 'ada', 'york'), (2, 'bo', 'york'), (3, 'cy', 'bath'), (4, 'di', NULL);
--> 4 changed
CREATE TABLE pet (id INTEGER, owner INTEGER, sort TEXT, kg INTEGER);
INSERT INTO pet VALUES (10, 1, 'cat', 4), (11, 1, 'dog', 20), (12, 2, 'cat', NULL), (13, NULL, 'owl', 0);
--> 4 changed

CREATE VIEW cat (id, keeper) AS SELECT pet.id, name FROM pet JOIN owner ON owner = owner.id WHERE sort = 'cat';
CREATE VIEW keeper AS SELECT DISTINCT keeper FROM cat;
INSERT INTO pet VALUES (14, 3, 'cat', 5);
--> 1 changed
SELECT * FROM keeper ORDER BY 1;
--> keeper
--> ada
--> bo
--> cy

-- A view does not see the WITH of the query that reads it.
WITH pet AS (SELECT 1) SELECT count(*) FROM cat a JOIN cat b USING (id);
--> count(*)
--> 3
DELETE FROM cat;
--> error: line 1, column 13: "cat" is a view, which is read-only
-->   DELETE FROM cat;
-->               ^
CREATE VIEW cat AS SELECT 1;
--> error: line 1, column 13: "cat" already exists
-->   CREATE VIEW cat AS SELECT 1;
-->               ^
CREATE VIEW broken AS SELECT weight FROM pet;
--> error: line 1, column 30: no such column "weight"
-->   CREATE VIEW broken AS SELECT weight FROM pet;
-->                                ^
CREATE OR REPLACE VIEW cat AS SELECT * FROM keeper;
--> error: line 1, column 45: the view "keeper" reads itself
-->   CREATE OR REPLACE VIEW cat AS SELECT * FROM keeper;
-->                                               ^
SELECT count(*) FROM keeper;
--> count(*)
--> 3
DROP TABLE IF EXISTS cat;
--> error: line 1, column 22: "cat" is a view, not a table
-->   DROP TABLE IF EXISTS cat;
-->                        ^
DROP VIEW IF EXISTS nothing;
DROP VIEW cat;
SELECT * FROM keeper;
--> error: no such table "cat"
CREATE VIEW cat AS SELECT name AS keeper FROM owner;
SELECT count(*) FROM keeper;
--> count(*)
--> 4
DROP TABLE owner CASCADE;
SELECT * FROM keeper;
--> error: line 1, column 15: no such table "keeper"
-->   SELECT * FROM keeper;
-->                 ^
