CREATE TABLE road (origin TEXT, target TEXT);
INSERT INTO road VALUES ('a', 'b'), ('b', 'c'), ('c', 'a'), ('d', 'a');
--> 4 changed

-- [reach]
WITH RECURSIVE reach (town) AS (
    SELECT 'a' UNION SELECT target FROM reach JOIN road ON origin = town)
SELECT * FROM reach;
--> town
--> a
--> b
--> c
-- [/reach]
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT * FROM n LIMIT 3;
--> i
--> 1
--> 2
--> 3
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 3) SELECT sum(i) FROM n;
--> sum(i)
--> 6
WITH RECURSIVE n (x) AS (SELECT 1 UNION ALL SELECT x / 2.0 FROM n WHERE x > 0.3) SELECT * FROM n;
--> x
--> 1.0
--> 0.5
--> 0.25
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3)
SELECT count(*) FROM n a, n b, n c WHERE a.i <= b.i AND c.i = (SELECT max(i) FROM n WHERE i <= b.i);
--> count(*)
--> 6
WITH RECURSIVE walk (town, steps) AS (
    SELECT 'd', 0 UNION ALL SELECT (SELECT target FROM road WHERE origin = town), steps + 1 FROM walk WHERE steps < 3)
SELECT * FROM walk;
--> town | steps
--> d | 0
--> a | 1
--> b | 2
--> c | 3

-- For each row of an enclosing query.
SELECT origin, (WITH RECURSIVE reach (town) AS (
                    SELECT r.origin UNION SELECT target FROM reach JOIN road ON origin = town)
                SELECT count(*) FROM reach) AS towns
FROM road r;
--> origin | towns
--> a | 3
--> b | 3
--> c | 3
--> d | 4

WITH RECURSIVE n (i) AS (SELECT i FROM n) SELECT * FROM n;
--> error: line 1, column 40: a recursive query must be a UNION whose last side alone reads "n", and only once
-->   WITH RECURSIVE n (i) AS (SELECT i FROM n) SELECT * FROM n;
-->                                          ^
WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT a.i + b.i FROM n a, n b) SELECT * FROM n;
--> error: line 1, column 68: a recursive query must be a UNION whose last side alone reads "n", and only once
-->   WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT a.i + b.i FROM n a, n b) SELECT * FROM n;
-->                                                                      ^
WITH road AS (SELECT * FROM road WHERE origin = 'a') SELECT * FROM road;
--> origin | target
--> a | b
WITH a AS (SELECT 1), a AS (SELECT 2) SELECT * FROM a;
--> error: line 1, column 23: WITH defines "a" twice
-->   WITH a AS (SELECT 1), a AS (SELECT 2) SELECT * FROM a;
-->                         ^
WITH totals AS (SELECT 1) SELECT * FROM total;
--> error: line 1, column 41: no such table "total"; did you mean "totals"?
-->   WITH totals AS (SELECT 1) SELECT * FROM total;
-->                                           ^
