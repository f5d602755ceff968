-- Transactions
CREATE TABLE note (id INTEGER PRIMARY KEY, body TEXT);
BEGIN;
INSERT INTO note (body) VALUES ('kept'), ('too');
--> 2 changed
COMMIT;
BEGIN TRANSACTION;
DELETE FROM note WHERE id = 1;
--> 1 changed
CREATE TABLE draft (x INTEGER);
BEGIN;
--> error: a transaction has begun already
ROLLBACK;
SELECT * FROM note;
--> id | body
--> 1 | kept
--> 2 | too
SELECT * FROM draft;
--> error: line 1, column 15: no such table "draft"
-->   SELECT * FROM draft;
-->                 ^
ROLLBACK;
--> error: there is no transaction to roll back

-- Numbered keys
DELETE FROM note WHERE id = 2;
--> 1 changed
INSERT INTO note (body) VALUES ('not 2 again');
--> 1 changed
SELECT * FROM note;
--> id | body
--> 1 | kept
--> 3 | not 2 again
CREATE TABLE ticket (id INTEGER GENERATED ALWAYS AS IDENTITY (START WITH 100), seat TEXT);
INSERT INTO ticket VALUES (NULL, 'a'), (200, 'b'), (DEFAULT, 'c');
--> 3 changed
SELECT * FROM ticket;
--> id | seat
--> 100 | a
--> 200 | b
--> 201 | c
CREATE TABLE odd (id TEXT AUTO_INCREMENT);
--> error: line 1, column 41: only a column of integers can be numbered
-->   CREATE TABLE odd (id TEXT AUTO_INCREMENT);
-->                                           ^
CREATE SEQUENCE by_tens INCREMENT BY 10;
--> error: line 1, column 38: an INCREMENT other than 1 is not supported
-->   CREATE SEQUENCE by_tens INCREMENT BY 10;
-->                                        ^

-- Actions of foreign keys
-- [cascade]
CREATE TABLE team (id SERIAL PRIMARY KEY, name TEXT);
CREATE TABLE player (name TEXT PRIMARY KEY, team INTEGER REFERENCES team ON DELETE CASCADE ON UPDATE CASCADE);
INSERT INTO team (name) VALUES ('Owls'), ('Foxes');
--> 2 changed
INSERT INTO player VALUES ('Ada', 1), ('Bo', 2);
--> 2 changed
DELETE FROM team WHERE name = 'Owls';
--> 1 changed
SELECT * FROM player;
--> name | team
--> Bo | 2
-- [/cascade]
CREATE TABLE goal (scorer TEXT DEFAULT 'Bo' REFERENCES player ON DELETE SET DEFAULT, helper TEXT REFERENCES player ON DELETE SET NULL);
CREATE TABLE fine (player TEXT REFERENCES player);
INSERT INTO team VALUES (3, 'Elks');
--> 1 changed
INSERT INTO player VALUES ('Cy', 3), ('Di', 3);
--> 2 changed
INSERT INTO goal VALUES ('Cy', 'Di'), ('Bo', 'Bo');
--> 2 changed
INSERT INTO fine VALUES ('Di');
--> 1 changed
UPDATE team SET id = 5 - id;
--> 2 changed
SELECT * FROM player;
--> name | team
--> Bo | 3
--> Cy | 2
--> Di | 2
-- A refusal further down undoes it all.
DELETE FROM team WHERE name = 'Elks';
--> error: the foreign key (player) = (Di) of "fine" references a row that would not be in "player"
SELECT count(*) AS teams, (SELECT count(helper) FROM goal) AS helpers FROM team;
--> teams | helpers
--> 2 | 2
DELETE FROM fine;
--> 1 changed
DELETE FROM team WHERE name = 'Elks';
--> 1 changed
SELECT * FROM goal;
--> scorer | helper
--> Bo | NULL
--> Bo | Bo
CREATE TABLE part (kit INTEGER, id INTEGER, parent INTEGER, PRIMARY KEY (kit, id),
                   FOREIGN KEY (parent, kit) REFERENCES part (id, kit) ON DELETE CASCADE);
INSERT INTO part VALUES (1, 1, NULL), (1, 2, 1), (1, 3, 2), (2, 1, NULL), (2, 2, 1);
--> 5 changed
DELETE FROM part WHERE kit = 1 AND id = 1;
--> 1 changed
SELECT * FROM part;
--> kit | id | parent
--> 2 | 1 | NULL
--> 2 | 2 | 1

-- ALTER TABLE
CREATE TABLE shelf AS SELECT * FROM (VALUES (1, 'top'), (2, 'top')) AS v (id, place);
--> 2 changed
ALTER TABLE shelf ADD UNIQUE (place);
--> error: line 1, column 13: duplicate key: (place) = (top) breaks a UNIQUE constraint of "shelf"
-->   ALTER TABLE shelf ADD UNIQUE (place);
-->               ^
ALTER TABLE shelf ADD COLUMN width INTEGER NOT NULL;
--> error: line 1, column 13: the column "width" of "shelf" is NOT NULL, and would hold a NULL
-->   ALTER TABLE shelf ADD COLUMN width INTEGER NOT NULL;
-->               ^
ALTER TABLE shelf ADD COLUMN width INTEGER NOT NULL DEFAULT 80;
ALTER TABLE shelf ADD CONSTRAINT pk PRIMARY KEY (id);
ALTER TABLE shelf ADD FOREIGN KEY (id) REFERENCES team;
--> error: line 1, column 13: the foreign key (id) = (1) of "shelf" references a row that would not be in "team"
-->   ALTER TABLE shelf ADD FOREIGN KEY (id) REFERENCES team;
-->               ^
ALTER TABLE shelf ALTER COLUMN place SET DEFAULT 'floor';
INSERT INTO shelf (width) VALUES (60);
--> 1 changed
INSERT INTO shelf (id) VALUES (1);
--> error: line 1, column 13: duplicate key: (id) = (1) breaks the PRIMARY KEY of "shelf"
-->   INSERT INTO shelf (id) VALUES (1);
-->               ^
SELECT * FROM shelf;
--> id | place | width
--> 1 | top | 80
--> 2 | top | 80
--> 3 | floor | 60
ALTER TABLE shelf ADD place TEXT;
--> error: "shelf" would have two columns named "place"
ALTER TABLE shelf DROP COLUMN width;
--> error: line 1, column 13: an ALTER TABLE that adds no column, constraint or default is not supported
-->   ALTER TABLE shelf DROP COLUMN width;
-->               ^

-- Spellings
CREATE TABLE club.[the guests] ([order] NCHAR(9), born TIMESTAMP(0) WITHOUT TIME ZONE, photo BLOB, misc);
INSERT INTO club.[the guests] VALUES (N'Zoë' || char(33) || unistr('\u00e9\\'), '1962/2/18', X'0A1b', 7);
--> 1 changed
SELECT club.[the guests].[order], born, photo, misc + 1 FROM club.[the guests];
--> order | born | photo | misc + 1
--> Zoë!é\ | 1962-02-18 00:00:00 | \x0a1b | 8
SELECT * FROM elsewhere.shelf;
--> error: line 1, column 15: no such schema "elsewhere"; name a table without one, and without a file's extension
-->   SELECT * FROM elsewhere.shelf;
-->                 ^
INSERT INTO elsewhere.shelf (id) VALUES (9);
--> error: line 1, column 13: no such schema "elsewhere"; name a table without one, and without a file's extension
-->   INSERT INTO elsewhere.shelf (id) VALUES (9);
-->               ^
DROP TABLE IF EXISTS elsewhere.shelf;
SELECT id FROM public.shelf WHERE place <> ALL (ARRAY['top'::text]) AND place ~~ 'f%';
--> id
--> 3
SET search_path = public;
--> warning: statements about a server are passed over, starting with: SET search_path = public
CREATE UNIQUE INDEX by_place ON shelf (lower(place));
--> error: line 1, column 39: a unique index on an expression, or on only some rows, is not supported
-->   CREATE UNIQUE INDEX by_place ON shelf (lower(place));
-->                                         ^
CREATE TABLE tagged (tags TEXT[]);
--> error: line 1, column 31: an array is not supported
-->   CREATE TABLE tagged (tags TEXT[]);
-->                                 ^
CREATE TYPE mood AS ENUM ('glad');
--> error: line 1, column 8: TYPE is not supported
-->   CREATE TYPE mood AS ENUM ('glad');
-->          ^

-- A deferred key is checked by COMMIT.
CREATE TABLE office (id INTEGER PRIMARY KEY, head INTEGER REFERENCES clerk DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE clerk (id INTEGER PRIMARY KEY, office INTEGER REFERENCES office, since DATE);
BEGIN;
INSERT INTO office VALUES (1, 7);
--> 1 changed
COMMIT;
--> error: the foreign key (head) = (7) of "office" references a row that would not be in "clerk"
INSERT INTO clerk VALUES (7, 1, '2024-01-02 00:00:00');
--> 1 changed
COMMIT;
INSERT INTO office VALUES (2, 8);
--> error: line 1, column 13: the foreign key (head) = (8) of "office" references a row that would not be in "clerk"
-->   INSERT INTO office VALUES (2, 8);
-->               ^
INSERT INTO clerk VALUES (8, 1, '10/10/98');
--> error: line 1, column 13: "10/10/98" is not a valid date
-->   INSERT INTO clerk VALUES (8, 1, '10/10/98');
-->               ^

-- Two tables share a sequence.
CREATE SEQUENCE counter START WITH 5;
CREATE TABLE cat (id INTEGER DEFAULT nextval('counter'));
CREATE TABLE dog (id INTEGER DEFAULT nextval('counter'));
INSERT INTO cat DEFAULT VALUES;
--> 1 changed
INSERT INTO dog DEFAULT VALUES;
--> 1 changed
SELECT * FROM cat, dog;
--> cat.id | dog.id
--> 5 | 6
