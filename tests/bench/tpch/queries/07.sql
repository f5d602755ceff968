-- The trade between France and Germany, by direction and year.
SELECT exporter, importer, ship_year, sum(amount) AS revenue
FROM (SELECT seller.n_name AS exporter, buyer.n_name AS importer, EXTRACT(YEAR FROM l_shipdate) AS ship_year,
             l_extendedprice * (1 - l_discount) AS amount
      FROM supplier, lineitem, orders, customer, nation seller, nation buyer
      WHERE s_suppkey = l_suppkey AND o_orderkey = l_orderkey AND c_custkey = o_custkey
        AND s_nationkey = seller.n_nationkey AND c_nationkey = buyer.n_nationkey
        AND ((seller.n_name = 'FRANCE' AND buyer.n_name = 'GERMANY')
             OR (seller.n_name = 'GERMANY' AND buyer.n_name = 'FRANCE'))
        AND l_shipdate BETWEEN DATE '1995-01-01' AND DATE '1996-12-31') AS trade
GROUP BY exporter, importer, ship_year
ORDER BY exporter, importer, ship_year;
