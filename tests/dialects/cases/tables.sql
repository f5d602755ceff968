-- The tables that queries.sql and algebra.ra read.
CREATE TABLE staff (id INTEGER, name TEXT, dept INTEGER, pay INTEGER, boss INTEGER, rate DOUBLE, hired DATE, remote BOOLEAN);
INSERT INTO staff VALUES
    (1, 'Ann', 10, 90, NULL, 1.5, '2020-01-31', TRUE), (2, 'bob', 10, 70, 1, 2.5, '2020-02-29', FALSE),
    (3, 'Cy', 20, 70, 1, -0.5, '2021-01-03', NULL), (4, 'Émile', 20, NULL, 3, NULL, '2024-12-30', TRUE),
    (5, 'ann', NULL, 2000000000, 3, 0.0, NULL, FALSE), (6, NULL, 30, 0, 5, 1e300, '1999-12-31', TRUE);

CREATE TABLE dept (dept INTEGER, title TEXT);
INSERT INTO dept VALUES (10, 'Sales'), (20, 'labs'), (40, 'Legal'), (NULL, 'None');

CREATE TABLE skill (id INTEGER, tool TEXT);
INSERT INTO skill VALUES (1, 'saw'), (1, 'axe'), (1, NULL), (2, 'saw'), (2, 'saw'), (3, 'axe'), (3, 'saw'), (NULL, 'saw'), (NULL, 'axe'), (NULL, NULL);

CREATE TABLE need (tool TEXT);
INSERT INTO need VALUES ('saw'), ('axe'), ('axe');

CREATE TABLE nums (i INTEGER, j INTEGER, x DOUBLE, y DOUBLE);
INSERT INTO nums VALUES
    (7, 2, 2.5, 2.0), (-7, 2, -2.5, 0.5), (7, -2, 0.49999999999999994, -3.0), (0, 0, 0.0, 0.0), (NULL, 0, NULL, 0.0),
    (1250, -1, 1234.5678, 3.0), (3, NULL, 3.5, NULL);

CREATE TABLE edge (big INTEGER, small INTEGER, huge DOUBLE);
INSERT INTO edge VALUES (9223372036854775807, -9223372036854775808, 1e30);

CREATE TABLE words (w TEXT, p TEXT, n INTEGER);
INSERT INTO words VALUES
    ('abc', 'a%', 2), ('ABC', 'a_c', -1), ('a%c', '%c', 0), ('a\c', 'a\c', 5), ('a*[c?', 'a*[%?', -7), ('', '', 1),
    ('  x ', ' ', 3), ('5 €😀', '_ __', -2), (NULL, '%', 1), ('abc', NULL, NULL);

CREATE TABLE spelt (i TEXT, x TEXT, b TEXT, d TEXT, t TEXT, bad TEXT);
INSERT INTO spelt VALUES ('-007', '1e3', 'TRUE', '2024-02-29', '2024-02-29 01:02:03.5', '1.5x'), (NULL, NULL, NULL, NULL, NULL, NULL);

CREATE TABLE moments (t TIMESTAMP, n INTEGER);
INSERT INTO moments VALUES ('2024-01-31 23:59:59.999999', 1), ('2021-01-03 00:00:00', -13), ('1969-12-31 12:30:10.5', 0), (NULL, 1);

CREATE TABLE clock (t TIME, n INTEGER);
INSERT INTO clock VALUES ('23:59:59.75', 2), ('00:00:10', -90000), (NULL, 1);

CREATE TABLE "se""lect'; --" ("from" INTEGER, "a""b`c" TEXT, "x'; DROP TABLE staff; --" TEXT, "back\slash" TEXT, "Größe ?" INTEGER, "true" INTEGER);
INSERT INTO "se""lect'; --" VALUES
    (1, 'it''s', '''; DROP TABLE staff; --', 'C:\new\', 1, 0), (2, '"q"', '${env:HOME} $1 ? :a {b} #1 @1', '\''', 2, 0),
    (3, '/* -- */', '%_', '\\', NULL, 0);
CREATE TABLE bill (id INTEGER, price DECIMAL(8, 2), rate DECIMAL(5, 3));
INSERT INTO bill VALUES (1, 120.10, 0.075), (2, -40.20, 1.5), (3, -79.90, NULL);
