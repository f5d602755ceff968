-- How many customers have each number of orders, leaving out orders with special requests.
SELECT order_count, count(*) AS customers
FROM (SELECT c_custkey, count(o_orderkey)
      FROM customer LEFT OUTER JOIN orders ON c_custkey = o_custkey AND o_comment NOT LIKE '%special%requests%'
      GROUP BY c_custkey) AS tally (customer_key, order_count)
GROUP BY order_count
ORDER BY customers DESC, order_count DESC;
