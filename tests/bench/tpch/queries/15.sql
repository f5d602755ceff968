-- The suppliers with the most revenue in a quarter.
WITH takings (supplier_key, revenue) AS (
    SELECT l_suppkey, sum(l_extendedprice * (1 - l_discount))
    FROM lineitem
    WHERE l_shipdate >= DATE '1996-01-01' AND l_shipdate < DATE '1996-01-01' + INTERVAL '3' MONTH
    GROUP BY l_suppkey)
SELECT s_suppkey, s_name, s_address, s_phone, revenue
FROM supplier, takings
WHERE s_suppkey = supplier_key AND revenue = (SELECT max(revenue) FROM takings)
ORDER BY s_suppkey;
