-- No error may come from a branch or a row that a guard excludes, wherever the rules move things.
CREATE TABLE t (k INTEGER, d INTEGER, s TEXT);
INSERT INTO t VALUES (1, 0, 'x'), (2, 5, '7'), (3, NULL, NULL);
--> 3 changed
CREATE TABLE u (k INTEGER, big INTEGER);
INSERT INTO u VALUES (2, 9223372036854775807), (2, 1);
--> 2 changed

-- [guard]
SELECT k FROM t WHERE d <> 0 AND 10 / d = 2;
--> k
--> 2
-- [/guard]
SELECT k FROM t WHERE 10 / d = 2 AND d <> 0;
--> error: division by zero
SELECT k FROM t WHERE d = 0 OR 10 / d = 2;
--> k
--> 1
--> 2
SELECT CASE WHEN d = 0 THEN -1 ELSE 10 / d END AS q, coalesce(k, 1 / 0) AS c FROM t;
--> q | c
--> -1 | 1
--> 2 | 2
--> NULL | 3
SELECT CASE WHEN FALSE THEN 1 / 0 ELSE 1 END AS q;
--> q
--> 1
SELECT 1 / 0 AS q FROM t WHERE k > 9;
--> q
SELECT sum(10 / d) FILTER (WHERE d <> 0) AS q FROM t;
--> q
--> 2

-- Through joins, subqueries in FROM, groups and set operators.
SELECT t.k FROM t, u WHERE t.k = u.k AND 10 / d = 2;
--> k
--> 2
--> 2
SELECT t.k FROM t, u WHERE u.k > 9 AND 10 / d = 2;
--> k
SELECT t.k FROM u, t WHERE u.k > 9 AND 10 / d = 2;
--> k
SELECT t.k FROM t JOIN u ON t.d <> 0 AND 10 / t.d = u.k;
--> k
--> 2
--> 2
SELECT t.k, u.k FROM t LEFT JOIN u ON u.k > 9 AND 10 / d = 2;
--> t.k | u.k
--> 1 | NULL
--> 2 | NULL
--> 3 | NULL
SELECT n FROM (SELECT CAST(s AS INTEGER) AS n FROM t WHERE s <> 'x') v WHERE n > 1;
--> n
--> 7
SELECT d FROM t GROUP BY d HAVING min(k) > 1 AND 10 / d = 2;
--> d
--> 5
SELECT d FROM (SELECT d FROM t EXCEPT SELECT 0) v WHERE 10 / d = 2;
--> d
--> 5
SELECT d FROM (SELECT d FROM t ORDER BY d DESC LIMIT 1) v WHERE 10 / d = 2;
--> d
--> 5

-- Around subqueries, and inside them.
SELECT k FROM t WHERE k IN (SELECT k FROM u) AND 10 / d = 2;
--> k
--> 2
SELECT k FROM t WHERE EXISTS (SELECT * FROM u WHERE u.k = t.k AND 10 / t.d = 2);
--> k
--> 2
SELECT k FROM t WHERE EXISTS (SELECT * FROM u WHERE u.k > 9 AND 10 / t.d = 2);
--> k
SELECT k FROM t WHERE NOT EXISTS (SELECT * FROM u WHERE u.k > 9 AND 10 / t.d = 2);
--> k
--> 1
--> 2
--> 3
SELECT CASE WHEN d <> 0 THEN (SELECT max(u.k / t.d) FROM u) END AS q FROM t;
--> q
--> NULL
--> 0
--> NULL
SELECT CASE WHEN k <> 2 THEN (SELECT big FROM u WHERE u.k = t.k) END AS q FROM t;
--> q
--> NULL
--> NULL
--> NULL
SELECT coalesce(k, (SELECT big FROM u)) AS q FROM t;
--> q
--> 1
--> 2
--> 3
SELECT CASE WHEN FALSE THEN (SELECT sum(big) FROM u) END AS q;
--> q
--> NULL
SELECT CASE WHEN FALSE THEN 1 IN (SELECT * FROM (SELECT sum(big) FROM u) v) END AS q;
--> q
--> NULL
SELECT k FROM t WHERE k > 9 AND k = (SELECT big FROM u);
--> k
SELECT t.k FROM t LEFT JOIN u ON u.k > 9 AND 10 / d = 2 AND u.k IN (SELECT k FROM u) WHERE u.big > 0;
--> k
SELECT (SELECT count(*) FROM u WHERE u.k IN (SELECT 9) AND 10 / t.d = 2) AS n FROM t;
--> n
--> 0
--> 0
--> 0
SELECT count(*) FROM u FULL JOIN t ON u.k > 9 AND u.k = 10 / d;
--> count(*)
--> 5

-- A guard holds for the part of a subquery that reads no outer column, whichever side of a join is smaller.
CREATE TABLE one (n INTEGER);
INSERT INTO one VALUES (2);
--> 1 changed
CREATE TABLE none_yet (m INTEGER);
SELECT o.n, 0 <> 0 AND EXISTS (SELECT * FROM one a LEFT JOIN one b ON 6 % 0 < b.n JOIN none_yet ON o.n = o.n) AS fixed,
       2 / o.n = 0 AND EXISTS (SELECT * FROM one a LEFT JOIN one b ON 6 % 0 < b.n JOIN none_yet ON o.n = o.n) AS computed
FROM one o;
--> n | fixed | computed
--> 2 | false | false
