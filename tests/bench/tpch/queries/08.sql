-- Brazil's share of America's market for one type of part, by year.
SELECT order_year, sum(CASE WHEN exporter = 'BRAZIL' THEN amount ELSE 0 END) / sum(amount) AS market_share
FROM (SELECT EXTRACT(YEAR FROM o_orderdate) AS order_year, l_extendedprice * (1 - l_discount) AS amount,
             seller.n_name AS exporter
      FROM part, supplier, lineitem, orders, customer, nation buyer, nation seller, region
      WHERE p_partkey = l_partkey AND s_suppkey = l_suppkey AND l_orderkey = o_orderkey AND o_custkey = c_custkey
        AND c_nationkey = buyer.n_nationkey AND buyer.n_regionkey = r_regionkey AND r_name = 'AMERICA'
        AND s_nationkey = seller.n_nationkey
        AND o_orderdate BETWEEN DATE '1995-01-01' AND DATE '1996-12-31'
        AND p_type = 'ECONOMY ANODIZED STEEL') AS market
GROUP BY order_year
ORDER BY order_year;
