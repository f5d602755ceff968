-- Grouping and joining one wide table of five million rows in no order, as data-frame libraries are compared.
-- Each query stores its result, and then boils it down to a row.

-- Scattered numbers, from which the other tables take their remainders.
CREATE TABLE noise AS
SELECT n, (n * n * 7919 + n * 104729) % 1000000007 AS a, (n * n * 6007 + n * 15485863) % 998244353 AS b,
       (n * n * 4001 + n * 32452843) % 1000000009 AS c
FROM generate_series(1, 5000000) AS g(n);

CREATE TABLE events AS
SELECT 'kind' || (a % 100) AS kind, 'site' || (b % 100) AS site, 'visitor' || (1000000 + c % 50000) AS visitor,
       c % 101 AS desk, a % 103 AS shift, b % 50021 AS account,
       1 + a % 7 % 5 AS items, 1 + b % 17 AS clicks, CAST(c % 1000003 AS DOUBLE) / 10000 AS seconds
FROM noise;

-- The keys of `trips` take 5, 5,000 and 5 million values. Nine in ten of them have a match.
CREATE TABLE trips AS
SELECT a % 5 AS fleet, b % 5000 AS depot, n * 2654435761 % 5000011 AS ticket, 'f' || (a % 5) AS fleet_name,
       'd' || (b % 5000) AS depot_name, 't' || (n * 2654435761 % 5000011) AS ticket_name,
       CAST(c % 1000003 AS DOUBLE) / 10000 AS km
FROM noise;
CREATE TABLE fleets AS
SELECT n AS fleet, 'f' || n AS fleet_label, CAST(c % 1009 AS DOUBLE) AS fee FROM noise WHERE n <= 5;
CREATE TABLE depots AS
SELECT a % 5 AS own_fleet, n + 499 AS depot, 'f' || (a % 5) AS fleet_label, 'd' || (n + 499) AS depot_label,
       CAST(c % 1009 AS DOUBLE) AS fee
FROM noise WHERE n <= 5000;
CREATE TABLE tickets AS
SELECT a % 5 AS own_fleet, b % 5000 AS own_depot, 500000 + n * 1779033703 % 5000011 AS ticket,
       'f' || (a % 5) AS fleet_label, 'd' || (b % 5000) AS depot_label,
       't' || (500000 + n * 1779033703 % 5000011) AS ticket_label, CAST(c % 1009 AS DOUBLE) AS fee
FROM noise;

DROP TABLE noise;

-- name: sum by one text
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT kind, sum(items) AS total FROM events GROUP BY kind;
SELECT count(*), sum(total) FROM answer;

-- name: sum by two texts
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT kind, site, sum(items) AS total FROM events GROUP BY kind, site;
SELECT count(*), sum(total) FROM answer;

-- name: sum and mean by many texts
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT visitor, sum(items) AS total, avg(seconds) AS mean FROM events GROUP BY visitor;
SELECT count(*), sum(total), sum(mean) FROM answer;

-- name: three means by a number
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT desk, avg(items) AS a, avg(clicks) AS b, avg(seconds) AS c FROM events GROUP BY desk;
SELECT count(*), sum(a + b + c) FROM answer;

-- name: three sums by many numbers
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT account, sum(items) AS a, sum(clicks) AS b, sum(seconds) AS c FROM events GROUP BY account;
SELECT count(*), sum(a + b + c) FROM answer;

-- name: median and deviation
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT desk, shift, median(seconds) AS middle, stddev(seconds) AS spread FROM events GROUP BY desk, shift;
SELECT count(*), sum(middle), sum(spread) FROM answer;

-- name: extremes by many texts
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT visitor, max(items) - min(clicks) AS gap FROM events GROUP BY visitor;
SELECT count(*), sum(gap) FROM answer;

-- name: top two of each group
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT account, seconds FROM (
    SELECT account, seconds, row_number() OVER (PARTITION BY account ORDER BY seconds DESC) AS place FROM events) AS e
WHERE place <= 2;
SELECT count(*), sum(seconds) FROM answer;

-- name: correlation
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT site, desk, power(corr(items, clicks), 2) AS fit FROM events GROUP BY site, desk;
SELECT count(*), sum(fit) FROM answer;

-- name: six keys, nearly unique
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT kind, site, visitor, desk, shift, account, sum(seconds) AS total, count(*) AS n
FROM events GROUP BY kind, site, visitor, desk, shift, account;
SELECT count(*), sum(total) FROM answer;

-- name: join a tiny table
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT trips.*, fleet_label, fee FROM trips JOIN fleets USING (fleet);
SELECT count(*), sum(km), sum(fee) FROM answer;

-- name: join a small table
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT trips.*, own_fleet, fleet_label, depot_label, fee FROM trips JOIN depots USING (depot);
SELECT count(*), sum(km), sum(fee) FROM answer;

-- name: left join a small table
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT trips.*, own_fleet, fleet_label, depot_label, fee FROM trips LEFT JOIN depots USING (depot);
SELECT count(*), sum(km), sum(fee) FROM answer;

-- name: join a small table on text
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT trips.*, own_fleet, fleet_label, fee FROM trips JOIN depots ON depot_name = depot_label;
SELECT count(*), sum(km), sum(fee) FROM answer;

-- name: join a large table
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT trips.*, own_fleet, own_depot, fleet_label, depot_label, ticket_label, fee FROM trips JOIN tickets USING (ticket);
SELECT count(*), sum(km), sum(fee) FROM answer;

-- name: join a large table on text
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT km, fee FROM trips JOIN tickets ON ticket_name = ticket_label;
SELECT count(*), sum(km), sum(fee) FROM answer;

-- name: join a large table on two columns
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT km, fee FROM trips JOIN tickets ON trips.ticket = tickets.ticket AND fleet = own_fleet;
SELECT count(*), sum(km), sum(fee) FROM answer;

-- name: intersection of large tables
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT ticket, fleet FROM trips INTERSECT SELECT ticket, own_fleet FROM tickets;
SELECT count(*), sum(fleet) FROM answer;

-- name: running total
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT sum(items) OVER (PARTITION BY account ORDER BY seconds) AS so_far FROM events;
SELECT count(*), sum(so_far) FROM answer;

-- name: moving maximum
DROP TABLE IF EXISTS answer;
CREATE TABLE answer AS
SELECT max(km) OVER (PARTITION BY depot ORDER BY ticket ROWS 100 PRECEDING) AS longest FROM trips;
SELECT count(*), sum(longest) FROM answer;
