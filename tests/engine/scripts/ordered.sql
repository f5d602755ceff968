CREATE TABLE sale (id INTEGER PRIMARY KEY, shop TEXT, day DATE, units INTEGER);
INSERT INTO sale VALUES (1, 'north', '2024-03-01', 5), (2, 'north', '2024-03-02', 20), (3, 'north', '2024-03-09', 20),
                        (4, 'south', '2024-03-01', NULL), (5, 'south', '2024-03-04', 7);
CREATE TABLE price (since DATE, cents INTEGER);
INSERT INTO price VALUES ('2024-03-02', 90), ('2024-03-05', 95), (NULL, 1);

-- Windows
-- [window]
SELECT id, rank() OVER (ORDER BY units DESC) AS place,
       sum(units) OVER (PARTITION BY shop ORDER BY day RANGE INTERVAL 6 DAY PRECEDING) AS in_a_week
FROM sale;
-- [/window]
SELECT id, dense_rank() OVER w AS d, percent_rank() OVER w AS p, cume_dist() OVER w AS c, ntile(2) OVER w AS t,
       last_value(id) OVER w AS l, count(*) OVER (w GROUPS 1 PRECEDING EXCLUDE TIES) AS n
FROM sale WINDOW w AS (ORDER BY units);
SELECT id, lag(units, 1, 0) OVER w AS a, lead(shop, 2) OVER w AS b, median(units) OVER w AS c,
       count(DISTINCT units) OVER w AS d, string_agg(shop, '') FILTER (WHERE units > 5) OVER (w ROWS 1 PRECEDING) AS e
FROM sale WINDOW w AS (ORDER BY id);
SELECT shop, 100 * sum(units) / sum(sum(units)) OVER () AS share FROM sale GROUP BY shop;
SELECT id, (SELECT max(r) FROM (SELECT rank() OVER (ORDER BY units) AS r FROM sale WHERE id <= s.id) AS ranks) AS r FROM sale AS s;
SELECT count(*) OVER () FROM sale WHERE id < 0;

-- A condition passes a window only on its partition's keys, and one on row_number() makes a top.
EXPLAIN SELECT id FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY day) AS n FROM sale) AS s
WHERE n <= 2 AND shop = 'north' AND units > 5;
SELECT id FROM sale WHERE rank() OVER (ORDER BY id) = 1;
SELECT rank() FROM sale;
SELECT sum(units) OVER (ORDER BY shop RANGE 1 PRECEDING) FROM sale;
SELECT sum(units) OVER (ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED PRECEDING) FROM sale;
SELECT sum(units) OVER nowhere FROM sale;
SELECT 1 FROM sale WINDOW w AS (), w AS (ORDER BY id);
SELECT ntile(0) OVER () FROM sale;
SELECT lag(units) IGNORE NULLS OVER (ORDER BY id) FROM sale;

-- As-of joins
-- [asof]
SELECT id, cents FROM sale ASOF JOIN price ON day >= since;
-- [/asof]
SELECT id, cents FROM sale ASOF LEFT JOIN price ON day < since WHERE cents IS NULL OR cents > 90;
SELECT id FROM sale ASOF JOIN price ON day = since;
SELECT count(*) FROM sale ASOF INNER JOIN price ON day >= since;
SELECT count(*) FROM sale ASOF FULL JOIN price ON day >= since;

-- Grouping sets
-- [rollup]
SELECT shop, sum(units) AS units, GROUPING(shop) AS is_total FROM sale GROUP BY ROLLUP (shop);
-- [/rollup]
SELECT shop, units, count(DISTINCT day) AS days, avg(id) AS mean FROM sale WHERE id > 1 GROUP BY GROUPING SETS ((shop), (units), ());
SELECT shop, count(*) FROM sale WHERE id < 0 GROUP BY CUBE (shop);
SELECT GROUPING(id) FROM sale GROUP BY ROLLUP (shop);

-- Aggregates
SELECT string_agg(DISTINCT shop, '/' ORDER BY shop DESC) AS a, group_concat(id ORDER BY day DESC, id) AS b,
       arg_max(id, units) AS c, percentile_cont(0.25) WITHIN GROUP (ORDER BY units) AS d, quantile_disc(day, 0.5) AS e,
       covar_pop(id, units) AS f, bool_and(units > 5) AS g, count(DISTINCT shop, units) AS h, sum(units > 5) AS i
FROM sale;
SELECT quantile_cont(units, 2) FROM sale;

-- Row values, and other spellings
SELECT (1, NULL) = (2, 1) AS a, (1, NULL) = (1, 1) AS b, (1, 2) < (2, NULL) AS c, (1, 2) NOT IN ((1, NULL), (3, 4)) AS d;
SELECT id FROM sale WHERE (shop, units) IN (SELECT shop, max(units) FROM sale GROUP BY shop);
SELECT (1, 2) = (1, 2, 3);
SELECT id AS a$b, shop, iif(count(*) > 1, 'many', 'one') AS how_many FROM sale WHERE id = 1 GROUP BY id;
SELECT * FROM generate_series(10, 1, -4);
SELECT * FROM generate_series(0, 0.3, 0.1);
SELECT * FROM generate_series(1, 2, 0);
SELECT log(100) AS a, log(2, 8) AS b;

-- Dates and intervals
-- [formats]
SELECT strftime(t, '%d %b %Y') AS c, date_format(t, '%e.%c. %H:%i') AS mysql, to_char(t, 'YYYY-"Q"Q') AS postgresql,
       t - date_trunc('month', t) AS gap
FROM (SELECT TIMESTAMP '2024-03-09 14:05:00' AS t) AS moment;
-- [/formats]
SELECT EXTRACT(epoch FROM TIMESTAMP '1970-01-02 00:00:01') AS a, EXTRACT(isoyear FROM DATE '2021-01-03') AS b,
       TIMESTAMP '2024-01-02 00:00:00' - TIMESTAMP '2024-01-01 00:00:00' > INTERVAL 23 HOUR AS c,
       DATE '2024-01-31' + 2 * INTERVAL 1 MONTH AS d, INTERVAL 1 HOUR * -25.5 AS e;
SELECT strftime(DATE '2024-01-01', '%q');
SELECT INTERVAL 1 MONTH;
SELECT to_char(TIMESTAMP '2024-01-01 01:05:09', 'SSSS SS') AS seconds;
