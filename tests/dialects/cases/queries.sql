-- One query a line. Its last comment may say that its rows are `ordered`, that it `fails` wherever it runs, and which
-- dialects it is `not on`, since they must refuse it.

-- Restriction, projection and names
SELECT * FROM staff
SELECT name, pay * 2 + 1 AS more FROM staff WHERE dept = 10 OR NOT pay > 70
SELECT DISTINCT pay FROM staff
SELECT pay + 1 FROM (SELECT DISTINCT dept, pay FROM staff) AS s WHERE pay < 100
SELECT id AS pay, pay AS id, name, name FROM staff ORDER BY staff.pay DESC, staff.id -- ordered
SELECT 1 AS a, 2 AS "A", NULL AS n, 'x' AS t, 1.5 AS r, TRUE AS b, DATE '2024-02-29' AS d
SELECT * FROM (VALUES (1, 'a', NULL), (2, NULL, 2.5)) AS v (n, t, r) WHERE n > 0
SELECT * FROM "se""lect'; --"
SELECT "from" AS "order", "a""b`c" || '''' AS "it's" FROM "se""lect'; --" AS "where" WHERE ("Größe ?" > 0) = TRUE
SELECT "from" FROM "se""lect'; --" WHERE "x'; DROP TABLE staff; --" IN ('''; DROP TABLE staff; --', '${env:HOME} $1 ? :a {b} #1 @1')
SELECT "from", "back\slash" || '\' AS t FROM "se""lect'; --" WHERE "back\slash" IN ('C:\new\', '\''') OR "a""b`c" = '/* -- */'
SELECT id AS "${x}" FROM staff -- not on Spark
WITH staff AS (SELECT dept AS id FROM dept), shared AS (SELECT id FROM skill) SELECT * FROM staff a, staff b, shared WHERE a.id = b.id

-- Order and limits
SELECT name FROM staff ORDER BY name -- ordered
SELECT name FROM staff ORDER BY name DESC -- ordered
SELECT id FROM staff ORDER BY pay NULLS LAST, name DESC NULLS FIRST -- ordered
SELECT DISTINCT name FROM staff ORDER BY name LIMIT 3 OFFSET 1 -- ordered
SELECT id FROM staff ORDER BY id OFFSET 4 -- ordered
SELECT id FROM staff ORDER BY id LIMIT 0
SELECT id FROM (SELECT * FROM staff ORDER BY name LIMIT 4) AS s WHERE id <> 3 -- ordered
SELECT id FROM (SELECT * FROM staff ORDER BY id DESC) AS s ORDER BY pay -- ordered
SELECT DISTINCT dept FROM (SELECT * FROM staff ORDER BY name DESC) AS s -- ordered
SELECT * FROM (SELECT id FROM staff ORDER BY id DESC LIMIT 4) AS s LIMIT 2 OFFSET 1 -- ordered
SELECT 5 AS k, id FROM staff ORDER BY k, -id -- ordered
SELECT id FROM staff WHERE name < 'a' OR name BETWEEN 'b' AND 'z'
SELECT id FROM staff ORDER BY id LIMIT (SELECT count(*) FROM need) -- not on SQLite, PostgreSQL, Spark

-- Joins
SELECT s.name, b.name FROM staff s JOIN staff b ON s.boss = b.id
SELECT name, title FROM staff, dept WHERE staff.dept = dept.dept
SELECT * FROM staff NATURAL LEFT JOIN dept
SELECT name, title FROM staff RIGHT JOIN dept ON staff.dept = dept.dept AND pay > 70
SELECT dept, name, title FROM staff FULL JOIN dept USING (dept)
SELECT id, title FROM staff FULL JOIN dept ON staff.dept > dept.dept
SELECT id, k FROM staff LEFT JOIN (SELECT dept, 1 AS k FROM dept WHERE dept > 10) AS d ON staff.dept = d.dept
SELECT s.id, tool, title FROM staff s LEFT JOIN (skill k JOIN dept d ON k.id * 10 = d.dept) ON s.id = k.id
SELECT id, title FROM staff LEFT JOIN dept ON staff.dept IS NOT DISTINCT FROM dept.dept
SELECT id, title FROM staff s LEFT JOIN dept d ON s.dept = d.dept AND EXISTS (SELECT * FROM skill WHERE skill.id = s.id)

-- Subqueries
SELECT id FROM staff s WHERE EXISTS (SELECT * FROM skill k WHERE k.id = s.id)
SELECT id FROM staff WHERE NOT EXISTS (SELECT * FROM staff AS b WHERE b.pay > staff.pay)
SELECT id FROM staff WHERE dept IN (SELECT dept FROM dept)
SELECT id FROM staff WHERE dept NOT IN (SELECT dept FROM dept)
SELECT id FROM staff WHERE dept NOT IN (SELECT dept FROM dept WHERE dept > 0)
SELECT id, dept IN (SELECT dept FROM dept) AS known, pay > ALL (SELECT pay FROM staff WHERE dept = 10) AS top FROM staff
SELECT id FROM staff WHERE pay > (SELECT avg(pay) FROM staff WHERE pay < 100)
SELECT id, (SELECT count(*) FROM skill k WHERE k.id = s.id) AS n, (SELECT title FROM dept d WHERE d.dept = s.dept) AS t FROM staff s
SELECT id, (SELECT tool FROM skill k WHERE k.id = s.id ORDER BY tool DESC LIMIT 1) AS last FROM staff s
SELECT id, (SELECT tool FROM skill k WHERE k.id = s.id) AS tool FROM staff s -- fails
SELECT id, CASE WHEN id > 3 THEN (SELECT tool FROM skill k WHERE k.id = s.id) END AS tool FROM staff s
SELECT id FROM staff s WHERE NOT EXISTS (SELECT * FROM need n WHERE NOT EXISTS (SELECT * FROM skill k WHERE k.id = s.id AND k.tool = n.tool))
SELECT dept FROM staff GROUP BY dept HAVING EXISTS (SELECT * FROM skill WHERE skill.id = count(staff.id))
SELECT id, (SELECT sum(p) FROM (SELECT s.id AS p FROM need) AS n) AS thrice FROM staff s

-- Groups
SELECT dept, count(*), count(pay), sum(pay), avg(pay), min(name), max(name), min(hired), max(rate) FROM staff GROUP BY dept
SELECT count(DISTINCT pay), sum(DISTINCT pay), avg(DISTINCT pay), min(remote), max(remote), min(name), sum(pay) / count(*) FROM staff
SELECT sum(x), avg(x), count(*), sum(i) FROM nums WHERE i > 9999
SELECT sum(x), avg(x) FROM nums
SELECT pay / 50 AS band, count(*) FROM staff GROUP BY pay / 50 HAVING count(*) > 0 ORDER BY sum(id) DESC, band -- ordered
SELECT 2 AS k, count(*) FROM staff GROUP BY k
SELECT 1 AS one FROM staff HAVING count(*) > 1
SELECT max(n) FROM (SELECT count(*) AS n FROM staff GROUP BY dept) AS g
SELECT median(i), median(x), variance(i), var_samp(x), var_pop(i), stddev(x), stddev_samp(i), stddev_pop(x) FROM nums -- not on SQLite
SELECT sum(big) FROM edge, need -- fails

-- Set operations and recursion
SELECT dept FROM staff UNION SELECT dept FROM dept UNION SELECT 1.5
SELECT dept FROM staff UNION ALL SELECT dept FROM dept ORDER BY dept -- ordered
SELECT dept FROM staff EXCEPT SELECT dept FROM dept INTERSECT SELECT 10
SELECT id FROM staff EXCEPT (SELECT id FROM skill EXCEPT SELECT 1)
SELECT tool FROM skill INTERSECT ALL SELECT tool FROM need
SELECT tool FROM skill EXCEPT ALL SELECT tool FROM need
(SELECT id FROM staff ORDER BY id LIMIT 2) UNION ALL (SELECT NULL) UNION ALL (SELECT id FROM staff ORDER BY id DESC LIMIT 1)
WITH RECURSIVE up (id, depth) AS (SELECT 6, 0 UNION ALL SELECT boss, depth + 1 FROM up JOIN staff USING (id)) SELECT * FROM up
WITH RECURSIVE r (n) AS (SELECT 0 UNION SELECT (n + 1) % 3 FROM r) SELECT n FROM r -- not on Spark

-- Errors and guards
SELECT i / j FROM nums -- fails
SELECT i % j FROM nums -- fails
SELECT x / y FROM nums -- fails
SELECT i / j, i % j, x / y FROM nums WHERE i IS NULL
SELECT big + 1 FROM edge -- fails
SELECT big * 2 - big FROM edge -- fails
SELECT -small FROM edge -- fails
SELECT abs(small) FROM edge -- fails
SELECT small / -1 FROM edge -- fails
SELECT CAST(huge AS INTEGER) FROM edge -- fails
SELECT big - 1, small + 1, small % -1, small = -9223372036854775808, floor(huge), trunc(huge), round(huge) FROM edge
SELECT pay + pay, pay * pay, -pay - pay FROM staff
SELECT i FROM nums WHERE j <> 0 AND i / j > 1 AND 100 / (i - 3) > 0
SELECT j <> 0 AND i / j > 1 AS a, j = 0 OR i / j > 1 AS b, CASE WHEN j <> 0 THEN i / j END AS c, coalesce(j, 1 / j) AS d FROM nums
SELECT q FROM (SELECT i / j AS q FROM nums WHERE j + j + j <> 0) AS s WHERE q > 1
SELECT j FROM (SELECT j, count(*) AS n FROM nums WHERE abs(abs(j)) > 0 GROUP BY j) AS s WHERE 4 / j > 1
SELECT i FROM nums JOIN staff ON j = id WHERE 4 / j > 1
SELECT i FROM nums WHERE j IN (SELECT id FROM staff) AND 4 / j > 1
SELECT q FROM (SELECT i / j AS q FROM nums WHERE abs(abs(abs(j))) > 0 UNION ALL SELECT id FROM staff) AS s WHERE q > 1
SELECT 4 / j FROM nums -- fails
SELECT sqrt(x) FROM nums -- fails
SELECT ln(y) FROM nums -- fails
SELECT power(x, y) FROM nums -- fails
SELECT substr(w, 1, n) FROM words -- fails
SELECT CAST(bad AS INTEGER) FROM spelt -- fails
SELECT CAST(bad AS DOUBLE) FROM spelt -- fails
SELECT CAST(bad AS BOOLEAN) FROM spelt -- fails
SELECT CAST(bad AS DATE) FROM spelt -- fails

-- Numbers and logic
SELECT i / j, i % j, i / 2, i % 3, i - (j - 1), i * -j, - -i, i - -1, (i + j) * 2, i / (j * 2) FROM nums WHERE j <> 0
SELECT x + y, x - y, x * y, x / y, x / 4, -x, - -x, i / y, i + 0.1, i < x, i = 7.0 FROM nums WHERE y <> 0
SELECT x % y FROM nums WHERE y <> 0 -- not on PostgreSQL
SELECT abs(i), abs(x), sign(i), sign(x), floor(x), ceil(x), trunc(x), round(x), floor(i), ceil(i), trunc(i), round(i), round(i, 1), round(x, 2), round(x * 3, 0) FROM nums
SELECT round(i, -2), round(x, -1) FROM nums -- not on SQLite
SELECT round(x, j) FROM nums -- not on SQLite, Spark
SELECT sqrt(x), power(x, y), exp(y), ln(x), log10(x), sin(x), cos(x), tan(x), atan2(x, y), pi() * x FROM nums WHERE x > 0
SELECT CAST(x AS INTEGER), CAST(i AS DOUBLE), CAST(i AS BOOLEAN), CAST(i > 0 AS INTEGER), CAST(i AS TEXT), CAST(i > 0 AS TEXT) FROM nums
SELECT CAST(x AS TEXT) FROM nums -- not on SQLite, PostgreSQL, Spark
SELECT CAST(i AS INTEGER), CAST(x AS DOUBLE), CAST(b AS BOOLEAN), CAST(d AS DATE) FROM spelt
SELECT CAST(t AS TIMESTAMP) FROM spelt -- not on SQLite
SELECT x < CAST('Infinity' AS DOUBLE), x > CAST('-Infinity' AS DOUBLE) FROM nums
SELECT x < CAST('NaN' AS DOUBLE), x + CAST('NaN' AS DOUBLE) = CAST('NaN' AS DOUBLE), sign(x * CAST('NaN' AS DOUBLE)) FROM nums -- not on SQLite
SELECT i IN (7, NULL), i NOT IN (7, j), i IS NULL, j IS NOT NULL, (i > 0) = (j > 0), NOT (i > 0 AND j > 0), (i > 0) IS NOT TRUE FROM nums
SELECT nullif(i, 7), greatest(i, j, 1), least(i, x), coalesce(i, x, 9), coalesce(i), CASE i WHEN 7 THEN 'a' WHEN 0 THEN NULL ELSE 'b' END FROM nums
SELECT id FROM staff WHERE remote

-- Text
SELECT w, w LIKE 'a%', w LIKE 'a_c', w LIKE 'a\c', w LIKE 'a*[c?', w LIKE 'a!%c' ESCAPE '!', w NOT LIKE '_ __', w ILIKE 'A%C' FROM words
SELECT name, name ILIKE 'éM%', name LIKE 'é%', name ILIKE '_NN' FROM staff
SELECT w, w LIKE p, w ILIKE p FROM words
SELECT w LIKE p ESCAPE '!' FROM words -- not on SQLite, Spark
SELECT upper(w), lower(w), length(w), w || p, concat(w, n), upper(w) < lower(p) FROM words
SELECT substr(w, 2), substr(w, n), substr(w, 2, 1), substr(w, n, 3), left(w, 2), left(w, n), right(w, 2), right(w, n) FROM words
SELECT '[' || trim(w) || ']', ltrim(w), rtrim(w), trim(w, p), ltrim(w, p), rtrim(w, p), replace(w, p, '-'), replace(w, '', p) FROM words
SELECT instr(w, p), instr(w, '😀'), starts_with(w, p), ends_with(w, p), starts_with(w, 'a'), ends_with(w, 'c') FROM words
SELECT reverse(w), repeat(w, n), lpad(w, n, p), rpad(w, n, 'xy') FROM words -- not on SQLite

-- Dates and times
SELECT year(hired), quarter(hired), month(hired), week(hired), day(hired), dayofweek(hired), dayofyear(hired), last_day(hired) FROM staff
SELECT hired + id, hired - id, hired - DATE '2020-01-01', add_days(hired, -id), hired + INTERVAL 1 MONTH, hired - INTERVAL 1 YEAR, CAST(hired AS TEXT) FROM staff
SELECT id FROM staff WHERE hired >= '2020-02-29' AND hired < TIMESTAMP '2021-01-03 00:00:01' ORDER BY hired DESC -- ordered
SELECT t, year(t), week(t), dayofweek(t), dayofyear(t), hour(t), minute(t), second(t), date(t), last_day(t), CAST(t AS TEXT), datediff(t, DATE '2020-01-01') FROM moments
SELECT add_days(t, n), add_months(t, n), add_seconds(t, n), t > '2021-01-03', timestamp(date(t)) = t FROM moments
SELECT make_date(2024, id, 29) FROM staff -- not on SQLite
SELECT t, hour(t), minute(t), second(t), add_seconds(t, n), CAST(t AS TEXT), t > TIME '12:00' FROM clock -- not on Spark
SELECT time(t) FROM moments -- not on Spark
SELECT CAST(substr(t, 12) AS TIME) FROM spelt -- not on SQLite, Spark
SELECT sum(price) AS total, min(price) AS least, avg(price) AS mean FROM bill
SELECT price * rate + id AS a, price - 0.1 AS b, -price AS c, price % 7.5 AS d, price / 4 AS e FROM bill
SELECT round(price) AS a, round(rate, 2) AS b, floor(price) AS c, ceil(price) AS d, trunc(price) AS e, abs(price) AS f FROM bill
SELECT CAST(CAST(price AS DECIMAL(9, 3)) AS TEXT) AS a, CAST(price AS INTEGER) AS b, CAST(rate AS DECIMAL(4, 1)) AS c, CAST(id AS DECIMAL(4, 1)) AS d FROM bill
SELECT id FROM bill WHERE price * 3 = 360.3 OR rate = 1.5 OR price > id
SELECT coalesce(rate, price, 0) AS a FROM bill UNION SELECT id FROM bill

-- Windows, tops, as-of joins, grouping sets and row values
SELECT id, rank() OVER (PARTITION BY dept ORDER BY pay DESC) AS r, sum(pay) OVER (ORDER BY name, id) AS s FROM staff
SELECT id, lag(name, 1, 'none') OVER w AS l, avg(pay) OVER (w ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) AS a FROM staff WINDOW w AS (ORDER BY id)
SELECT id, count(*) FILTER (WHERE remote) OVER (ORDER BY id RANGE 2 PRECEDING) AS n, ntile(4) OVER (ORDER BY id) AS q FROM staff
SELECT * FROM (SELECT id, cume_dist() OVER (ORDER BY pay) AS c FROM staff) AS s WHERE id > 2
SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY dept ORDER BY pay, id) AS n FROM staff) AS s WHERE n <= 1
SELECT dept, sum(sum(pay)) OVER (ORDER BY dept) AS so_far FROM staff GROUP BY dept
SELECT a.id, b.id FROM staff AS a ASOF LEFT JOIN staff AS b ON a.dept = b.dept AND a.id > b.id
SELECT dept, remote, count(*) AS n, sum(pay) AS s, GROUPING(dept, remote) AS g FROM staff GROUP BY CUBE (dept, remote)
SELECT id FROM staff WHERE (dept, pay) > (10, 70) OR (dept, id) IN (SELECT dept, 2 FROM dept)
SELECT count(DISTINCT id, tool) AS n, bool_or(id > 2) AS b FROM skill
SELECT id, lag('a') OVER (ORDER BY id) AS l, hired + id * INTERVAL 2 DAY AS later FROM staff
SELECT id, count(*) OVER (ORDER BY id RANGE 1.5 PRECEDING) AS n FROM staff -- not on PostgreSQL Spark
SELECT strftime('%F', t) AS d FROM moments -- not on SQLite PostgreSQL Spark
