-- [money]
CREATE TABLE line (id INTEGER, quantity INTEGER, price DECIMAL(8, 2));
INSERT INTO line VALUES (1, 3, 1.10), (2, -1, '3.30'), (3, 1, 0.005);
--> 3 changed
SELECT sum(quantity * price) AS total, max(price) * 1.075 AS taxed, max(price) / 4 AS quarter FROM line;
--> total | taxed | quarter
--> 0.01 | 3.54750 | 0.825
-- [/money]
SELECT id, price, -price AS minus, price % 0.25 AS rest, round(price, 1) AS near, floor(-price) AS low, ceil(price) AS high, trunc(-price) AS cut FROM line ORDER BY price DESC;
--> id | price | minus | rest | near | low | high | cut
--> 2 | 3.30 | -3.30 | 0.05 | 3.3 | -4 | 4 | -3
--> 1 | 1.10 | -1.10 | 0.10 | 1.1 | -2 | 2 | -1
--> 3 | 0.01 | -0.01 | 0.01 | 0.0 | -1 | 1 | 0
SELECT id FROM line WHERE quantity * price = 3.3 OR price IN (0.01, 7);
--> id
--> 1
--> 3
SELECT avg(price) AS mean, median(price) AS middle, sum(DISTINCT price) AS once, CAST(max(price) * 100 AS INTEGER) AS cents FROM line;
--> mean | middle | once | cents
--> 1.47 | 1.1 | 4.41 | 330
SELECT CASE WHEN id = 1 THEN price WHEN id = 2 THEN 0.125 ELSE id END AS mixed FROM line;
--> mixed
--> 1.100
--> 0.125
--> 3.000
SELECT price FROM line UNION SELECT 1.1 UNION SELECT 1234567890 ORDER BY 1;
--> price
--> 0.01
--> 1.10
--> 3.30
--> 1234567890.00
INSERT INTO line VALUES (4, 1, 1234567.5);
--> error: 1234567.5 does not fit in a decimal(8,2)
INSERT INTO line VALUES (4, 1, 'cheap');
--> error: line 1, column 13: "cheap" is not a valid decimal
-->   INSERT INTO line VALUES (4, 1, 'cheap');
-->               ^
UPDATE line SET price = price * 1.075;
--> 3 changed
SELECT price FROM line;
--> price
--> 1.18
--> 3.55
--> 0.01
CREATE TABLE bad (x DECIMAL(2, 3));
--> error: line 1, column 33: DECIMAL takes a precision from 1, and a scale from 0 to the precision
-->   CREATE TABLE bad (x DECIMAL(2, 3));
-->                                   ^
-- Wide values, and those with no fixed scale
CREATE TABLE card (number NUMERIC PRIMARY KEY, balance DECIMAL(38, 2));
INSERT INTO card VALUES (89014103211118510720, -12345678901234567890.89), (89014103211118510721, 12345678901234567890.88), (2017, 0), (-0.50, 1), (0, 2), (-7, 3);
--> 6 changed
SELECT number, balance FROM card ORDER BY number;
--> number | balance
--> -7 | 3.00
--> -0.5 | 1.00
--> 0 | 2.00
--> 2017 | 0.00
--> 89014103211118510720 | -12345678901234567890.89
--> 89014103211118510721 | 12345678901234567890.88
SELECT sum(balance) AS total, min(balance) AS least, count(DISTINCT number) AS cards FROM card;
--> total | least | cards
--> 5.99 | -12345678901234567890.89 | 6
SELECT number FROM card WHERE number = 89014103211118510721 OR number < -0.5;
--> number
--> 89014103211118510721
--> -7
INSERT INTO card VALUES (2017.00, 1);
--> error: line 1, column 13: duplicate key: (number) = (2017) breaks the PRIMARY KEY of "card"
-->   INSERT INTO card VALUES (2017.00, 1);
-->               ^
SELECT balance * balance * balance FROM card;
--> error: decimal overflow: the result has more than 38 digits
SELECT CAST(0.5 AS DECIMAL(38, 20)) * CAST(0.5 AS DECIMAL(38, 20)) AS a_double, CAST(0.5 AS DECIMAL(38, 10)) * CAST(3 AS DECIMAL(38, 10)) AS exact;
--> a_double | exact
--> 0.25 | 1.5
SELECT CAST(2.5 AS DECIMAL(3)) AS up, CAST(-2.5 AS DECIMAL(3)) AS down, CAST(1e0 / 3 AS DECIMAL(4, 3)) AS third, CAST(' 1.5e3 ' AS DECIMAL) AS spelt, round(CAST(1250 AS DECIMAL(4)), -2) AS hundreds;
--> up | down | third | spelt | hundreds
--> 3 | -3 | 0.333 | 1500 | 1300
-- Keys of other scales
CREATE TABLE rate (value DECIMAL(9, 3) PRIMARY KEY);
INSERT INTO rate VALUES (1.5), (2), (2.601);
--> 3 changed
CREATE TABLE loan (rate DECIMAL(6, 1) REFERENCES rate, years INTEGER REFERENCES rate);
INSERT INTO loan VALUES (1.5, 2), (2, 2);
--> 2 changed
INSERT INTO loan VALUES (2.6, 2);
--> error: line 1, column 13: the foreign key (rate) = (2.6) of "loan" references a row that would not be in "rate"
-->   INSERT INTO loan VALUES (2.6, 2);
-->               ^
INSERT INTO loan VALUES (2, 1);
--> error: line 1, column 13: the foreign key (years) = (1) of "loan" references a row that would not be in "rate"
-->   INSERT INTO loan VALUES (2, 1);
-->               ^
SELECT value, count(*) AS loans FROM loan JOIN rate ON rate = value OR years = value GROUP BY value ORDER BY value;
--> value | loans
--> 1.500 | 1
--> 2.000 | 2
SELECT value FROM rate EXCEPT SELECT rate FROM loan;
--> value
--> 2.601
WITH RECURSIVE saved (year, sum) AS (SELECT 0, CAST(100 AS DECIMAL(5, 2)) UNION ALL SELECT year + 1, sum * 1.05 FROM saved WHERE year < 40) SELECT year, round(sum, 2) AS sum FROM saved WHERE year IN (1, 40);
--> year | sum
--> 1 | 105.00
--> 40 | 704.00
WITH RECURSIVE up (x) AS (SELECT CAST(0.75 AS DECIMAL(2, 2)) UNION ALL SELECT x * 1000000 + 0.25 FROM up WHERE x < 1e18) SELECT max(x) AS top FROM up;
--> top
--> 750000250000250000250000.25

-- A product or a sum of more than 38 digits is rounded once, from its exact value.
SELECT CAST('12345678901234567890123456789012345678' AS DECIMAL) * 0.25 AS quarter, CAST('-1234567.890123456789012345' AS DECIMAL(38, 18)) * CAST('2345.678901234567890123' AS DECIMAL(38, 18)) AS long;
--> quarter | long
--> 3086419725308641972530864197253086419.5 | -2895899852.0042688603713292440228311357
SELECT CAST('1e37' AS DECIMAL) - CAST('0.55' AS DECIMAL) AS less, -99999999999999999999999999999999999999 % 0.7 AS rest;
--> less | rest
--> 9999999999999999999999999999999999999.5 | -0.3

-- Literals are exact wherever they stand in arithmetic that meets a decimal, unless they are cast to doubles.
CREATE TABLE taxed (n INTEGER, price DECIMAL(18, 2));
INSERT INTO taxed SELECT 3, 1234567890123456.78;
--> 1 changed
SELECT price FROM taxed;
--> price
--> 1234567890123456.78
UPDATE taxed SET price = CASE WHEN n = 3 THEN 0.1 END;
--> 1 changed
SELECT n * 1.1 * price AS a, price * CASE WHEN n > 2 THEN 0.3 ELSE 1 END AS b, CAST(n AS DOUBLE) * 1.1 * price AS c, price * CAST(0.1 AS DOUBLE) AS d, n * 1.1 AS e FROM taxed;
--> a | b | c | d | e
--> 0.330 | 0.030 | 0.33000000000000007 | 0.010000000000000002 | 3.3000000000000003
