-- What discounts of about 6% on small quantities cost in 1994.
-- The bounds are worked out because, in SQLite's doubles, 0.06 + 0.01 is less than 0.07.
SELECT sum(l_extendedprice * l_discount) AS revenue
FROM lineitem
WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1994-01-01' + INTERVAL '1' YEAR
  AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24;
