-- [constraints]
CREATE TABLE ship (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, berths INTEGER DEFAULT 2 CHECK (berths > 0));
INSERT INTO ship (id, name) VALUES (1, 'Tern'), (2, 'Skua');
--> 2 changed
INSERT INTO ship VALUES (3, 'Auk', 4), (1, 'Gull', 4);
--> error: line 1, column 13: duplicate key: (id) = (1) breaks the PRIMARY KEY of "ship"
-->   INSERT INTO ship VALUES (3, 'Auk', 4), (1, 'Gull', 4);
-->               ^
SELECT count(*) FROM ship;
--> count(*)
--> 2
-- [/constraints]
INSERT INTO ship VALUES (3, 'Auk', DEFAULT), (4, 'Gull', NULL);
--> 2 changed
INSERT INTO ship VALUES (5, 'Rhea', 1), (6, 'Rhea', 1);
--> error: line 1, column 13: duplicate key: (name) = (Rhea) breaks a UNIQUE constraint of "ship"
-->   INSERT INTO ship VALUES (5, 'Rhea', 1), (6, 'Rhea', 1);
-->               ^
INSERT INTO ship VALUES (NULL, 'Rhea', 1);
--> error: line 1, column 13: the column "id" of "ship" is NOT NULL, and would hold a NULL
-->   INSERT INTO ship VALUES (NULL, 'Rhea', 1);
-->               ^
INSERT INTO ship (id) VALUES (5);
--> error: line 1, column 13: the column "name" of "ship" is NOT NULL, and would hold a NULL
-->   INSERT INTO ship (id) VALUES (5);
-->               ^
INSERT INTO ship VALUES (5, 'Rhea', 0);
--> error: line 1, column 13: the row (id, name, berths) = (5, Rhea, 0) breaks CHECK (berths > 0) of "ship"
-->   INSERT INTO ship VALUES (5, 'Rhea', 0);
-->               ^
INSERT INTO ship VALUES (5, 'Rhea', 1.5);
--> error: line 1, column 18: type mismatch: the column "berths" is integer and cannot take double without a CAST
-->   INSERT INTO ship VALUES (5, 'Rhea', 1.5);
-->                    ^
INSERT INTO ship VALUES (5, 'Rhea');
--> error: line 1, column 18: this gives 2 values for 3 columns
-->   INSERT INTO ship VALUES (5, 'Rhea');
-->                    ^

-- Keys are checked when the statement ends, and a failure leaves every row as it was.
UPDATE ship SET id = id + 1;
--> 4 changed
UPDATE ship SET id = 9 WHERE id > 3;
--> error: line 1, column 8: duplicate key: (id) = (9) breaks the PRIMARY KEY of "ship"
-->   UPDATE ship SET id = 9 WHERE id > 3;
-->          ^
UPDATE ship SET berths = 10 / (4 - id);
--> error: division by zero
UPDATE ship SET berths = sum(berths);
--> error: line 1, column 26: the aggregate sum is not allowed here
-->   UPDATE ship SET berths = sum(berths);
-->                            ^
DELETE FROM ship WHERE 10 / (4 - id) > 0;
--> error: division by zero
UPDATE ship SET id = berths + 10, berths = id WHERE name = 'Tern';
--> 1 changed
UPDATE ship SET berths = 7, berths = 8 WHERE name = 'Gull';
--> 1 changed
SELECT * FROM ship;
--> id | name | berths
--> 12 | Tern | 2
--> 3 | Skua | 2
--> 4 | Auk | 2
--> 5 | Gull | 8

-- A statement reads the table as it was before.
INSERT INTO ship SELECT id + 100, name || '2', (SELECT count(*) FROM ship) FROM ship;
--> 4 changed
DELETE FROM ship s WHERE id > 100 AND EXISTS (SELECT * FROM ship WHERE id = s.id - 1);
--> 2 changed
SELECT * FROM ship WHERE id > 100;
--> id | name | berths
--> 112 | Tern2 | 4
--> 103 | Skua2 | 4

CREATE TABLE crew (id INTEGER PRIMARY KEY, ship INTEGER REFERENCES ship, boss INTEGER REFERENCES crew (id));
INSERT INTO crew VALUES (1, 3, 2), (2, NULL, NULL);
--> 2 changed
INSERT INTO crew VALUES (3, 77, NULL);
--> error: line 1, column 13: the foreign key (ship) = (77) of "crew" references a row that would not be in "ship"
-->   INSERT INTO crew VALUES (3, 77, NULL);
-->               ^
DELETE FROM ship;
--> error: line 1, column 13: the foreign key (ship) = (3) of "crew" references a row that would not be in "ship"
-->   DELETE FROM ship;
-->               ^
UPDATE ship SET id = 77 WHERE id = 3;
--> error: line 1, column 8: the foreign key (ship) = (3) of "crew" references a row that would not be in "ship"
-->   UPDATE ship SET id = 77 WHERE id = 3;
-->          ^
DELETE FROM crew WHERE id = 2;
--> error: line 1, column 13: the foreign key (boss) = (2) of "crew" references a row that would not be in "crew"
-->   DELETE FROM crew WHERE id = 2;
-->               ^
DROP TABLE ship;
--> error: line 1, column 12: a foreign key of "crew" references "ship"; drop that table first
-->   DROP TABLE ship;
-->              ^
DELETE FROM crew;
--> 2 changed
CREATE TABLE bad (berths INTEGER REFERENCES ship (berths));
--> error: line 1, column 34: a foreign key must match the PRIMARY KEY or a UNIQUE constraint of "ship"
-->   CREATE TABLE bad (berths INTEGER REFERENCES ship (berths));
-->                                    ^
CREATE TABLE bad (a INTEGER CHECK (b > 0));
--> error: line 1, column 36: no such column "b"
-->   CREATE TABLE bad (a INTEGER CHECK (b > 0));
-->                                      ^
CREATE TABLE bad (a INTEGER DEFAULT 'x');
--> error: line 1, column 19: type mismatch: the column "a" is integer and cannot take text without a CAST
-->   CREATE TABLE bad (a INTEGER DEFAULT 'x');
-->                     ^
CREATE TABLE bad (a INTEGER, A TEXT);
--> error: line 1, column 14: "bad" would have two columns named "A"
-->   CREATE TABLE bad (a INTEGER, A TEXT);
-->                ^
CREATE TABLE bad AS SELECT 1 / 0 AS q;
--> error: division by zero
SELECT * FROM bad;
--> error: line 1, column 15: no such table "bad"
-->   SELECT * FROM bad;
-->                 ^

CREATE TABLE pair AS SELECT 1 AS a, NULL AS b UNION ALL SELECT 1, NULL;
--> 2 changed
CREATE UNIQUE INDEX by_a ON pair (a);
--> error: line 1, column 21: duplicate key: (a) = (1) breaks a UNIQUE constraint of "pair"
-->   CREATE UNIQUE INDEX by_a ON pair (a);
-->                       ^
CREATE UNIQUE INDEX by_both ON pair (a, b DESC);
INSERT INTO pair VALUES (1, 'x'), (1, NULL);
--> 2 changed
INSERT INTO pair VALUES (1, 'x');
--> error: line 1, column 13: duplicate key: (a, b) = (1, x) breaks a UNIQUE constraint of "pair"
-->   INSERT INTO pair VALUES (1, 'x');
-->               ^
DROP INDEX by_both;
INSERT INTO pair VALUES (1, 'x');
--> 1 changed
DROP INDEX by_both;
--> error: line 1, column 12: no such index "by_both"
-->   DROP INDEX by_both;
-->              ^
