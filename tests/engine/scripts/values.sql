-- [numbers]
SELECT 7 / 2 AS whole, 7 / 2.0 AS exact, -7 % 3 AS rest, CAST(-2.9 AS INTEGER) AS cut, NULL / 0 AS unknown;
--> whole | exact | rest | cut | unknown
--> 3 | 3.5 | -1 | -2 | NULL
-- [/numbers]
SELECT -9223372036854775808 AS lowest, 9223372036854775808 AS beyond;
--> lowest | beyond
--> -9223372036854775808 | 9223372036854775808
SELECT -9223372036854775808 / -1;
--> error: integer overflow
SELECT 1.0 / 0;
--> error: division by zero
SELECT 9007199254740993 = 9007199254740992.0 AS same, 9007199254740993 IN (9007199254740992.0, 1) AS listed;
--> same | listed
--> false | false
SELECT 1e308 * 10 AS huge, 1e308 * 10 - 1e308 * 10 AS nan, 1e-1 + 0.2 AS sum, 5e-324 * 1 AS tiny;
--> huge | nan | sum | tiny
--> Infinity | NaN | 0.30000000000000004 | 5e-324
SELECT x, count(*) FROM (VALUES (0.0), (-0.0), (CAST('NaN' AS DOUBLE)), (CAST('NaN' AS DOUBLE)), (1)) v (x)
GROUP BY x ORDER BY x;
--> x | count(*)
--> 0.0 | 2
--> 1.0 | 1
--> NaN | 2
SELECT NULL AND FALSE AS a, NULL OR TRUE AS b, 1 IN (2, NULL) AS c, NULL IN () AS d, NULL IS NOT TRUE AS e;
--> a | b | c | d | e
--> false | true | NULL | false | true
SELECT 5 BETWEEN NULL AND 4 AS a, nullif(1, 1) AS b, greatest(1, NULL, 3) AS c, least(NULL, 2) AS d;
--> a | b | c | d
--> false | NULL | 3 | 2
SELECT abs(-2) AS a, round(2.5) AS b, round(1234, -2) AS c, ceil(1.2) AS d, power(2, 10) AS e, mod(7, 4) AS f;
--> a | b | c | d | e | f
--> 2 | 3.0 | 1200 | 2.0 | 1024.0 | 3
SELECT sqrt(-1);
--> error: a negative number has no square root

SELECT 'n' || 1 AS a, NULL || 1 AS b, concat('a', NULL, 2, 'c', TRUE) AS c;
--> a | b | c
--> n1 | NULL | a2ctrue
SELECT length('żółw') AS a, substr('żółw', 2, 2) AS b, 'żółw' LIKE '____' AS c, 'A' LIKE 'a' AS d, 'A' ILIKE 'a' AS e;
--> a | b | c | d | e
--> 4 | ół | true | false | true
SELECT trim(LEADING 'x' FROM 'xxax') AS a, position('b' IN 'abc') AS b, substring('abcd' FROM 2 FOR 2) AS c;
--> a | b | c
--> ax | 2 | bc
SELECT '5%' LIKE '5!%' ESCAPE '!' AS a, 'a!' LIKE 'a!' ESCAPE '!' AS b, 'a\b' LIKE 'a\b' AS c;
--> a | b | c
--> true | false | true
SELECT substr('abc', 2, -1);
--> error: a substring cannot have a negative length
SELECT CAST('12x' AS INTEGER);
--> error: "12x" is not a valid integer

-- [dates]
SELECT DATE '2024-01-31' + INTERVAL 1 MONTH AS next, datediff('2024-03-01', '2024-02-01') AS days,
       EXTRACT(YEAR FROM DATE '2024-01-31') AS year;
--> next | days | year
--> 2024-02-29 | 29 | 2024
-- [/dates]
SELECT date_sub('2024-03-01', 1) AS a, DATE '2024-03-01' + INTERVAL '90 minutes' AS b, dayofweek('2024-03-03') AS c;
--> a | b | c
--> 2024-02-29 | 2024-03-01 01:30:00 | 0
SELECT DATE '2024-03-01' < '2024-03-01 00:00:01' AS before, now() = now() AS steady, curdate() = date(now()) AS today;
--> before | steady | today
--> true | true | true
SELECT DATE '2023-02-29';
--> error: line 1, column 8: "2023-02-29" is not a valid date
-->   SELECT DATE '2023-02-29';
-->          ^
SELECT DATE '9999-12-31' + 1;
--> error: date overflow: the year must be from 1 to 9999

-- Arithmetic on decimal literals alone is exact. With an exponent, too many digits or a column, it is that of doubles.
SELECT .06 + 0.01 = 0.07 AS a, 0.1 + 0.2 AS b, 3 * -0.2 + 0.55 AS c, 1 - 1.0 AS d, 120 * 0.5 AS e, 1e-1 + 0.2 AS f,
       0.123456789 * 0.123456789 AS g, x + 0.2 AS h
FROM (SELECT 0.1 AS x) t;
--> a | b | c | d | e | f | g | h
--> true | 0.3 | -0.05 | 0.0 | 60.0 | 0.30000000000000004 | 0.015241578750190521 | 0.30000000000000004
SELECT DATE '1998-12-01' - INTERVAL '90' DAY (3) AS day;
--> day
--> 1998-09-02

-- The least or greatest of bare NULLs fits any type, as they do.
SELECT max(x) LIKE 'a%' AS a, coalesce(min(x), TRUE) AS b FROM (SELECT NULL AS x UNION ALL SELECT NULL) t;
--> a | b
--> NULL | true
