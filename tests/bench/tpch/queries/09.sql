-- The profit on green parts, by supplying nation and year.
SELECT exporter, order_year, sum(margin) AS profit
FROM (SELECT n_name AS exporter, EXTRACT(YEAR FROM o_orderdate) AS order_year,
             l_extendedprice * (1 - l_discount) - ps_supplycost * l_quantity AS margin
      FROM part, supplier, lineitem, partsupp, orders, nation
      WHERE s_suppkey = l_suppkey AND ps_suppkey = l_suppkey AND ps_partkey = l_partkey AND p_partkey = l_partkey
        AND o_orderkey = l_orderkey AND s_nationkey = n_nationkey
        AND p_name LIKE '%green%') AS margins
GROUP BY exporter, order_year
ORDER BY exporter, order_year DESC;
