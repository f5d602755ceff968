-- Work on TPC-H's tables that should halve on two threads.

-- name: scan of numbers
SELECT count(*), sum(l_extendedprice * (1 - l_discount)) FROM lineitem WHERE l_quantity < 40 AND l_tax > 0.01;

-- name: scan of text
SELECT count(*) FROM lineitem WHERE l_comment LIKE '%final%deposits%';

-- name: join of a large table to a small one
SELECT count(*), sum(l_quantity * p_retailprice) FROM lineitem JOIN part ON l_partkey = p_partkey;

-- name: join of two large tables
SELECT count(*), sum(l_quantity * ps_supplycost)
FROM lineitem JOIN partsupp ON l_partkey = ps_partkey AND l_suppkey = ps_suppkey;

-- name: few groups
SELECT l_shipmode, count(*), avg(l_extendedprice) FROM lineitem GROUP BY l_shipmode ORDER BY l_shipmode;

-- name: many groups
SELECT count(*), max(total) FROM (SELECT sum(l_extendedprice) AS total FROM lineitem GROUP BY l_partkey) AS totals;
