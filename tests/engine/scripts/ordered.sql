CREATE TABLE sale (id INTEGER PRIMARY KEY, shop TEXT, day DATE, units INTEGER);
INSERT INTO sale VALUES (1, 'north', '2024-03-01', 5), (2, 'north', '2024-03-02', 20), (3, 'north', '2024-03-09', 20),
                        (4, 'south', '2024-03-01', NULL), (5, 'south', '2024-03-04', 7);
--> 5 changed
CREATE TABLE price (since DATE, cents INTEGER);
INSERT INTO price VALUES ('2024-03-02', 90), ('2024-03-05', 95), (NULL, 1);
--> 3 changed

-- Windows
-- [window]
SELECT id, rank() OVER (ORDER BY units DESC) AS place,
       sum(units) OVER (PARTITION BY shop ORDER BY day RANGE INTERVAL 6 DAY PRECEDING) AS in_a_week
FROM sale;
--> id | place | in_a_week
--> 1 | 4 | 5
--> 2 | 1 | 25
--> 3 | 1 | 20
--> 4 | 5 | NULL
--> 5 | 3 | 7
-- [/window]
SELECT id, dense_rank() OVER w AS d, percent_rank() OVER w AS p, cume_dist() OVER w AS c, ntile(2) OVER w AS t,
       last_value(id) OVER w AS l, count(*) OVER (w GROUPS 1 PRECEDING EXCLUDE TIES) AS n
FROM sale WINDOW w AS (ORDER BY units);
--> id | d | p | c | t | l | n
--> 1 | 2 | 0.25 | 0.4 | 1 | 1 | 2
--> 2 | 4 | 0.75 | 1.0 | 2 | 3 | 2
--> 3 | 4 | 0.75 | 1.0 | 2 | 3 | 2
--> 4 | 1 | 0.0 | 0.2 | 1 | 4 | 1
--> 5 | 3 | 0.5 | 0.6 | 1 | 5 | 2
SELECT id, lag(units, 1, 0) OVER w AS a, lead(shop, 2) OVER w AS b, median(units) OVER w AS c,
       count(DISTINCT units) OVER w AS d, string_agg(shop, '') FILTER (WHERE units > 5) OVER (w ROWS 1 PRECEDING) AS e
FROM sale WINDOW w AS (ORDER BY id);
--> id | a | b | c | d | e
--> 1 | 0 | north | 5.0 | 1 | NULL
--> 2 | 5 | south | 12.5 | 2 | north
--> 3 | 20 | south | 20.0 | 2 | northnorth
--> 4 | 20 | NULL | 20.0 | 2 | north
--> 5 | NULL | NULL | 13.5 | 3 | south
SELECT shop, 100 * sum(units) / sum(sum(units)) OVER () AS share FROM sale GROUP BY shop;
--> shop | share
--> north | 86
--> south | 13
SELECT id, (SELECT max(r) FROM (SELECT rank() OVER (ORDER BY units) AS r FROM sale WHERE id <= s.id) AS ranks) AS r FROM sale AS s;
--> id | r
--> 1 | 1
--> 2 | 2
--> 3 | 2
--> 4 | 3
--> 5 | 4
SELECT count(*) OVER () FROM sale WHERE id < 0;
--> count(*) OVER ()

-- A condition passes a window only on its partition's keys, and one on row_number() makes a top.
EXPLAIN SELECT id FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY day) AS n FROM sale) AS s
WHERE n <= 2 AND shop = 'north' AND units > 5;
--> plan
--> as written:
--> π_all[id]
-->   σ[n <= 2 AND shop = 'north' AND units > 5]
-->     π_all[id, shop, day, units, row_number() OVER (PARTITION BY shop ORDER BY day) → n]
-->       ω[by shop order day; row_number() → row_number() OVER (PARTITION BY shop ORDER BY day)]
-->         sale
--> optimized:
--> π_all[id]
-->   σ[units > 5]
-->     top[2 by shop order day; row_number() → row_number() OVER (PARTITION BY shop ORDER BY day)]
-->       σ[shop = 'north']
-->         sale
SELECT id FROM sale WHERE rank() OVER (ORDER BY id) = 1;
--> error: line 1, column 27: a window function can stand only in the select list or ORDER BY, outside other such calls; to restrict by one, put its query in FROM
-->   SELECT id FROM sale WHERE rank() OVER (ORDER BY id) = 1;
-->                             ^
SELECT rank() FROM sale;
--> error: line 1, column 8: the window function rank needs OVER (…)
-->   SELECT rank() FROM sale;
-->          ^
SELECT sum(units) OVER (ORDER BY shop RANGE 1 PRECEDING) FROM sale;
--> error: line 1, column 8: the offsets of a RANGE frame do not suit its key, which is text: numbers take numbers, and dates and times take intervals
-->   SELECT sum(units) OVER (ORDER BY shop RANGE 1 PRECEDING) FROM sale;
-->          ^
SELECT sum(units) OVER (ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED PRECEDING) FROM sale;
--> error: line 1, column 25: a frame cannot start after its end
-->   SELECT sum(units) OVER (ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED PRECEDING) FROM sale;
-->                           ^
SELECT sum(units) OVER nowhere FROM sale;
--> error: line 1, column 24: no such window "nowhere"
-->   SELECT sum(units) OVER nowhere FROM sale;
-->                          ^
SELECT 1 FROM sale WINDOW w AS (), w AS (ORDER BY id);
--> error: line 1, column 36: two windows have the name w
-->   SELECT 1 FROM sale WINDOW w AS (), w AS (ORDER BY id);
-->                                      ^
SELECT ntile(0) OVER () FROM sale;
--> error: ntile needs a positive number of buckets
SELECT lag(units) IGNORE NULLS OVER (ORDER BY id) FROM sale;
--> error: line 1, column 19: IGNORE NULLS is not supported
-->   SELECT lag(units) IGNORE NULLS OVER (ORDER BY id) FROM sale;
-->                     ^

-- As-of joins
-- [asof]
SELECT id, cents FROM sale ASOF JOIN price ON day >= since;
--> id | cents
--> 2 | 90
--> 3 | 95
--> 5 | 90
-- [/asof]
SELECT id, cents FROM sale ASOF LEFT JOIN price ON day < since WHERE cents IS NULL OR cents > 90;
--> id | cents
--> 2 | 95
--> 3 | NULL
--> 5 | 95
SELECT id FROM sale ASOF JOIN price ON day = since;
--> error: line 1, column 40: an as-of join needs exactly one inequality between its two sides
-->   SELECT id FROM sale ASOF JOIN price ON day = since;
-->                                          ^
SELECT count(*) FROM sale ASOF INNER JOIN price ON day >= since;
--> count(*)
--> 3
SELECT count(*) FROM sale ASOF FULL JOIN price ON day >= since;
--> error: line 1, column 32: an as-of join that keeps unmatched right rows is not supported
-->   SELECT count(*) FROM sale ASOF FULL JOIN price ON day >= since;
-->                                  ^

-- Grouping sets
-- [rollup]
SELECT shop, sum(units) AS units, GROUPING(shop) AS is_total FROM sale GROUP BY ROLLUP (shop);
--> shop | units | is_total
--> north | 45 | 0
--> south | 7 | 0
--> NULL | 52 | 1
-- [/rollup]
SELECT shop, units, count(DISTINCT day) AS days, avg(id) AS mean FROM sale WHERE id > 1 GROUP BY GROUPING SETS ((shop), (units), ());
--> shop | units | days | mean
--> north | NULL | 2 | 2.5
--> south | NULL | 2 | 4.5
--> NULL | 20 | 2 | 2.5
--> NULL | NULL | 1 | 4.0
--> NULL | 7 | 1 | 5.0
--> NULL | NULL | 4 | 3.5
SELECT shop, count(*) FROM sale WHERE id < 0 GROUP BY CUBE (shop);
--> shop | count(*)
--> NULL | 0
SELECT GROUPING(id) FROM sale GROUP BY ROLLUP (shop);
--> error: line 1, column 8: GROUPING takes only keys of its own GROUP BY, and at most 63
-->   SELECT GROUPING(id) FROM sale GROUP BY ROLLUP (shop);
-->          ^

-- Aggregates
SELECT string_agg(DISTINCT shop, '/' ORDER BY shop DESC) AS a, group_concat(id ORDER BY day DESC, id) AS b,
       arg_max(id, units) AS c, percentile_cont(0.25) WITHIN GROUP (ORDER BY units) AS d, quantile_disc(day, 0.5) AS e,
       covar_pop(id, units) AS f, bool_and(units > 5) AS g, count(DISTINCT shop, units) AS h, sum(units > 5) AS i
FROM sale;
--> a | b | c | d | e | f | g | h | i
--> south/north | 3,5,2,1,4 | 2 | 6.5 | 2024-03-02 | -0.75 | false | 3 | 3
SELECT quantile_cont(units, 2) FROM sale;
--> error: the fraction of a quantile must be from 0 to 1

-- Row values, and other spellings
SELECT (1, NULL) = (2, 1) AS a, (1, NULL) = (1, 1) AS b, (1, 2) < (2, NULL) AS c, (1, 2) NOT IN ((1, NULL), (3, 4)) AS d;
--> a | b | c | d
--> false | NULL | true | NULL
SELECT id FROM sale WHERE (shop, units) IN (SELECT shop, max(units) FROM sale GROUP BY shop);
--> id
--> 2
--> 3
--> 5
SELECT (1, 2) = (1, 2, 3);
--> error: line 1, column 8: the two sides of a comparison must have the same number of values, and at most 100
-->   SELECT (1, 2) = (1, 2, 3);
-->          ^
SELECT id AS a$b, shop, iif(count(*) > 1, 'many', 'one') AS how_many FROM sale WHERE id = 1 GROUP BY id;
--> a$b | shop | how_many
--> 1 | north | one
SELECT * FROM generate_series(10, 1, -4);
--> generate_series
--> 10
--> 6
--> 2
SELECT * FROM generate_series(0, 0.3, 0.1);
--> generate_series
--> 0
--> 0.1
--> 0.2
--> 0.3
SELECT * FROM generate_series(1, 2, 0);
--> error: line 1, column 15: the step of generate_series cannot be 0
-->   SELECT * FROM generate_series(1, 2, 0);
-->                 ^
SELECT log(100) AS a, log(2, 8) AS b;
--> a | b
--> 2.0 | 3.0

-- Dates and intervals
-- [formats]
SELECT strftime(t, '%d %b %Y') AS c, date_format(t, '%e.%c. %H:%i') AS mysql, to_char(t, 'YYYY-"Q"Q') AS postgresql,
       t - date_trunc('month', t) AS gap
FROM (SELECT TIMESTAMP '2024-03-09 14:05:00' AS t) AS moment;
--> c | mysql | postgresql | gap
--> 09 Mar 2024 | 9.3. 14:05 | 2024-Q1 | 8 days 14:05:00
-- [/formats]
SELECT EXTRACT(epoch FROM TIMESTAMP '1970-01-02 00:00:01') AS a, EXTRACT(isoyear FROM DATE '2021-01-03') AS b,
       TIMESTAMP '2024-01-02 00:00:00' - TIMESTAMP '2024-01-01 00:00:00' > INTERVAL 23 HOUR AS c,
       DATE '2024-01-31' + 2 * INTERVAL 1 MONTH AS d, INTERVAL 1 HOUR * -25.5 AS e;
--> a | b | c | d | e
--> 86401.0 | 2020 | true | 2024-03-31 | -1 days -01:30:00
SELECT strftime(DATE '2024-01-01', '%q');
--> error: the format of a date has no code "%q"
SELECT INTERVAL 1 MONTH;
--> error: line 1, column 8: an INTERVAL of months or years has no fixed length, and can only be added to a date or taken from one
-->   SELECT INTERVAL 1 MONTH;
-->          ^
SELECT to_char(TIMESTAMP '2024-01-01 01:05:09', 'SSSS SS') AS seconds;
--> seconds
--> 3909 09
