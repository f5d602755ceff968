-- Customers in seven countries who have more than the mean credit but no orders, by dialling code.
SELECT dialling_code, count(*) AS customers, sum(c_acctbal) AS credit
FROM (SELECT SUBSTRING(c_phone FROM 1 FOR 2) AS dialling_code, c_acctbal
      FROM customer
      WHERE SUBSTRING(c_phone FROM 1 FOR 2) IN ('13', '31', '23', '29', '30', '18', '17')
        AND c_acctbal > (
            SELECT avg(c_acctbal)
            FROM customer
            WHERE c_acctbal > 0.00 AND SUBSTRING(c_phone FROM 1 FOR 2) IN ('13', '31', '23', '29', '30', '18', '17'))
        AND NOT EXISTS (SELECT * FROM orders WHERE o_custkey = c_custkey)) AS prospects
GROUP BY dialling_code
ORDER BY dialling_code;
