-- One operation at a time, on TPC-H's tables and some made from them. Each query boils its result down to a few rows.

-- Keys that are too far apart to index an array. Both tables are in the order of their keys.
CREATE TABLE sparse_orders AS SELECT o_orderkey * 1000003 AS sparse_key, o_totalprice FROM orders;
CREATE TABLE sparse_lines AS SELECT l_orderkey * 1000003 AS sparse_key, l_quantity FROM lineitem;

-- Zipf's law over 100,000 keys: the nth is about n times rarer than the first.
CREATE TABLE skewed AS
SELECT CAST(floor(power(100000, ((l_orderkey * 7 + l_linenumber) * 618033 % 1000003) / 1000003.0)) AS BIGINT) * 1000003
           AS skewed_key,
       l_quantity
FROM lineitem;
CREATE TABLE prices AS SELECT CAST(p_partkey AS BIGINT) * 1000003 AS skewed_key, p_retailprice FROM part;

CREATE TABLE named_orders AS SELECT c_name AS buyer, o_totalprice FROM orders JOIN customer ON o_custkey = c_custkey;

-- name: many groups, in order
SELECT count(*), max(total) FROM (SELECT sum(l_extendedprice) AS total FROM lineitem GROUP BY l_orderkey) AS totals;

-- name: many groups, scattered
SELECT count(*), max(total)
FROM (SELECT sum(l_extendedprice) AS total FROM lineitem GROUP BY l_partkey, l_suppkey) AS totals;

-- name: grouping by text
SELECT count(*), max(total) FROM (SELECT sum(o_totalprice) AS total FROM orders GROUP BY o_comment) AS totals;

-- name: join on text
SELECT count(*), sum(o_totalprice + c_acctbal) FROM named_orders JOIN customer ON buyer = c_name;

-- name: grouping by skewed keys
SELECT count(*), max(total) FROM (SELECT sum(l_quantity) AS total FROM skewed GROUP BY skewed_key) AS totals;

-- name: join on skewed keys
SELECT count(*), sum(l_quantity * p_retailprice) FROM skewed JOIN prices USING (skewed_key);

-- name: join on sorted sparse keys
SELECT count(*), sum(l_quantity * o_totalprice) FROM sparse_lines JOIN sparse_orders USING (sparse_key);

-- name: join on an inequality
-- Half a cent keeps every pair off the boundary, where doubles and decimals would part.
SELECT count(*), sum(c_custkey - s_suppkey) FROM customer JOIN supplier ON c_acctbal > s_acctbal + 10000.005;

-- name: join on a range
SELECT count(*), sum(c_custkey - s_suppkey)
FROM customer JOIN supplier ON c_acctbal BETWEEN s_acctbal - 5.005 AND s_acctbal + 5.005;

-- name: sort by numbers
-- Asking for the last rows makes an engine sort them all, and leaves little to print.
SELECT l_extendedprice, l_orderkey, l_linenumber FROM lineitem ORDER BY l_extendedprice, l_orderkey, l_linenumber
LIMIT 5 OFFSET (SELECT count(*) - 5 FROM lineitem);

-- name: sort by text
SELECT o_comment, o_orderkey FROM orders ORDER BY o_comment, o_orderkey
LIMIT 5 OFFSET (SELECT count(*) - 5 FROM orders);

-- name: top 100
SELECT l_extendedprice, l_orderkey, l_linenumber FROM lineitem ORDER BY l_extendedprice DESC, l_orderkey, l_linenumber
LIMIT 100;

-- name: DISTINCT
SELECT count(*) FROM (SELECT DISTINCT l_suppkey, l_shipdate FROM lineitem) AS pairs;

-- name: count(DISTINCT)
SELECT l_returnflag, count(DISTINCT l_partkey) FROM lineitem GROUP BY l_returnflag ORDER BY l_returnflag;

-- name: UNION
SELECT count(*)
FROM (SELECT l_partkey, l_suppkey FROM lineitem UNION SELECT ps_partkey, ps_suppkey FROM partsupp) AS pairs;

-- name: INTERSECT
SELECT count(*)
FROM (SELECT ps_partkey, ps_suppkey FROM partsupp INTERSECT SELECT l_partkey, l_suppkey FROM lineitem) AS pairs;

-- name: EXCEPT
SELECT count(*)
FROM (SELECT ps_partkey, ps_suppkey FROM partsupp EXCEPT SELECT l_partkey, l_suppkey FROM lineitem) AS pairs;

-- name: band join
SELECT count(*) FROM part AS a JOIN part AS b ON b.p_partkey BETWEEN a.p_partkey - 5 AND a.p_partkey + 5;

-- name: join on either of two keys
SELECT count(*) FROM supplier AS a JOIN supplier AS b ON a.s_suppkey = b.s_suppkey OR a.s_suppkey = b.s_nationkey;
