-- Queries over 100 rows, where parsing and planning are much of the work.
CREATE TABLE staff (id INTEGER, name TEXT, team INTEGER, pay DOUBLE);
INSERT INTO staff
WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 100)
SELECT n, 'person ' || n, n % 7, 1000.5 + n * 37 % 101 FROM numbers;
CREATE TABLE teams AS SELECT id - 1 AS team, 'team ' || id AS title FROM staff WHERE id <= 7;

-- name: filter
SELECT name, pay FROM staff WHERE pay > 1090 AND team <> 3;

-- name: grouping
SELECT team, count(*), avg(pay) FROM staff WHERE pay > 1010 GROUP BY team ORDER BY team;

-- name: join and top 5
SELECT name, title, pay FROM staff JOIN teams ON staff.team = teams.team WHERE pay > 1050 ORDER BY pay DESC LIMIT 5;
