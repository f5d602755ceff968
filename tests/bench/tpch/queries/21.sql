-- How often each Saudi supplier was the only late one in a finished order with several suppliers.
SELECT s_name, count(*) AS delays
FROM supplier, lineitem late, orders, nation
WHERE s_suppkey = late.l_suppkey AND o_orderkey = late.l_orderkey
  AND o_orderstatus = 'F' AND late.l_receiptdate > late.l_commitdate
  AND EXISTS (
      SELECT * FROM lineitem other WHERE other.l_orderkey = late.l_orderkey AND other.l_suppkey <> late.l_suppkey)
  AND NOT EXISTS (
      SELECT * FROM lineitem also_late
      WHERE also_late.l_orderkey = late.l_orderkey AND also_late.l_suppkey <> late.l_suppkey
        AND also_late.l_receiptdate > also_late.l_commitdate)
  AND s_nationkey = n_nationkey AND n_name = 'SAUDI ARABIA'
GROUP BY s_name
ORDER BY delays DESC, s_name
LIMIT 100;
