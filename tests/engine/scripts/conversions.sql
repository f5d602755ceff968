CREATE TABLE room (seats INTEGER, area DOUBLE, opened DATE);
INSERT INTO room VALUES ('500', '80.5', '2024-01-05'), (30, 12, '2024-02-01 10:00');
--> 2 changed
SELECT seats + '1' AS more, area * '2' AS twice, '2024-03-01' - opened AS days FROM room WHERE seats > '40' AND area <> '1.5';
--> more | twice | days
--> 501 | 161.0 | 56
SELECT seats FROM room WHERE seats = 'many';
--> error: line 1, column 30: type mismatch at "seats": cannot compare integer with text
-->   SELECT seats FROM room WHERE seats = 'many';
-->                                ^
INSERT INTO room (seats) VALUES ('1.5');
--> error: line 1, column 13: "1.5" is not a valid integer
-->   INSERT INTO room (seats) VALUES ('1.5');
-->               ^
-- [casts]
SELECT TRY_CAST('n/a' AS INTEGER) AS none, CAST('2024-01-15 10:00' AS DATE) AS day, CAST(DATE '2024-01-15' AS VARCHAR(7)) AS month;
--> none | day | month
--> NULL | 2024-01-15 | 2024-01
-- [/casts]
SELECT TRY_CAST(' 12 ' AS INTEGER) AS a, TRY_CAST('soon' AS DATE) AS b, TRY_CAST(1e30 AS INTEGER) AS c, TRY_CAST('99.95' AS DECIMAL(3, 1)) AS d, TRY_CAST(99.94 AS DECIMAL(3, 1)) AS e, TRY_CAST(NULL AS TIME) AS f;
--> a | b | c | d | e | f
--> 12 | NULL | NULL | NULL | 99.9 | NULL
SELECT TRY_CAST(cell AS DOUBLE) AS number FROM (VALUES ('1.5'), ('x'), (NULL)) AS t (cell);
--> number
--> 1.5
--> NULL
--> NULL
SELECT TRY_CAST(1 / 0 AS TEXT);
--> error: division by zero
SELECT upper('ıəéǆⱥ') AS up, lower('İƏÉ𐐀') AS low, 'İZMİR' ILIKE 'iz_ir' AS alike;
--> up | low | alike
--> IƏÉǄȺ | iəé𐐨 | true
CREATE TABLE Ünal (Année INTEGER, İl TEXT);
SELECT ANNÉE, il FROM üNAL;
--> Année | İl

-- A timestamp's text may have an offset, and up to nine digits of fraction.
SELECT CAST('2024-01-15T23:00:00-05:00' AS DATE) AS day, TRY_CAST('2024-01-15 10:00:00.1234567' AS TIMESTAMP) AS fine;
--> day | fine
--> 2024-01-16 | 2024-01-15 10:00:00.123456
