-- Reports over a star schema: three tables of sales in the order of their days, returns, stock, and their dimensions.

CREATE TABLE noise AS
SELECT n, (n * n * 7919 + n * 104729) % 1000000007 AS a, (n * n * 6007 + n * 15485863) % 998244353 AS b,
       (n * n * 4001 + n * 32452843) % 1000000009 AS c
FROM generate_series(1, 2880000) AS g(n);

CREATE TABLE days AS
SELECT n AS day_key, the_day, year(the_day) AS the_year, month(the_day) AS the_month,
       12 * year(the_day) + month(the_day) AS month_number, CAST(floor(n / 7.0) AS BIGINT) AS week_number,
       'day' || (n % 7) AS day_name
FROM (SELECT n, DATE '1900-01-01' + CAST(n AS INTEGER) AS the_day FROM noise WHERE n <= 73000) AS d;
CREATE TABLE products AS
SELECT n AS product_key, 'PRODUCT-' || (10000000 + n % 9000) AS code, 'category ' || (a % 10) AS category,
       'class ' || (a % 100) AS class, 'the brand ' || (a % 700) AS brand, 'product named ' || (b % 1000003) AS title,
       repeat('a long description ', 4) || c AS description, b % 100 AS manager,
       CAST(c % 10000 * 0.01 AS DECIMAL(7, 2)) AS list_price
FROM noise WHERE n <= 18000;
CREATE TABLE buyers AS
SELECT n AS buyer_key, 'CUSTOMER' || (10000000 + n) AS login, 'first' || (a % 4500) AS first_name,
       'last' || (b % 5000) AS last_name, 'country ' || (c % 210) AS country, 'someone.' || c || '@example.org' AS email,
       1 + a % 50000 AS home_key, 1 + b % 1920800 AS own_profile_key
FROM noise WHERE n <= 100000;
CREATE TABLE addresses AS
SELECT n AS address_key, 'S' || (a % 50) AS state, 'county ' || (a % 1800) AS county, 'city ' || (b % 700) AS city,
       '' || (10000 + c % 3700) AS zip
FROM noise WHERE n <= 50000;
CREATE TABLE profiles AS
SELECT n AS profile_key, 'G' || (n % 2) AS gender, 'M' || (n % 5) AS marital, 'school ' || (n % 7) AS education,
       n % 11 AS dependants
FROM noise WHERE n <= 1920800;
CREATE TABLE outlets AS SELECT n AS outlet_key, 'outlet ' || n AS outlet, 'S' || (n % 3) AS outlet_state FROM noise WHERE n <= 12;

CREATE TABLE shop_sales AS
SELECT CASE WHEN a % 41 > 0 THEN 36000 + CAST(floor(n * 1826.0 / 2880000) AS BIGINT) END AS day_key,
       CASE WHEN b % 43 > 0 THEN 1 + (receipt * 7919 + 48271) * receipt % 1000000007 % 100000 END AS buyer_key,
       1 + receipt * 69621 % 1920803 % 1920800 AS profile_key, 1 + receipt * 16807 % 50021 % 50000 AS address_key,
       CASE WHEN c % 47 > 0 THEN 1 + receipt * 7 % 12 END AS outlet_key, 1 + (a + 0) % 18000 AS product_key, receipt,
       1 + b % 100 AS quantity, CAST(c % 20000 * 0.01 AS DECIMAL(7, 2)) AS price,
       CAST((1 + b % 100) * (c % 20000) * 0.01 AS DECIMAL(7, 2)) AS amount,
       CAST((a % 900000 - 500000) * 0.01 AS DECIMAL(7, 2)) AS profit
FROM (SELECT *, 0 + CAST(floor(n / 12.0) AS BIGINT) AS receipt FROM noise WHERE n <= 2880000) AS lines;
CREATE TABLE mail_sales AS
SELECT CASE WHEN a % 41 > 0 THEN 36000 + CAST(floor(n * 1826.0 / 1440000) AS BIGINT) END AS day_key,
       CASE WHEN b % 43 > 0 THEN 1 + (receipt * 7919 + 48271) * receipt % 1000000007 % 100000 END AS buyer_key,
       1 + receipt * 69621 % 1920803 % 1920800 AS profile_key, 1 + receipt * 16807 % 50021 % 50000 AS address_key,
       CASE WHEN c % 47 > 0 THEN 1 + receipt * 7 % 12 END AS outlet_key, 1 + (a + 1300) % 18000 AS product_key, receipt,
       1 + b % 100 AS quantity, CAST(c % 20000 * 0.01 AS DECIMAL(7, 2)) AS price,
       CAST((1 + b % 100) * (c % 20000) * 0.01 AS DECIMAL(7, 2)) AS amount,
       CAST((a % 900000 - 500000) * 0.01 AS DECIMAL(7, 2)) AS profit
FROM (SELECT *, 1300000 + CAST(floor(n / 9.0) AS BIGINT) AS receipt FROM noise WHERE n <= 1440000) AS lines;
CREATE TABLE web_sales AS
SELECT CASE WHEN a % 41 > 0 THEN 36000 + CAST(floor(n * 1826.0 / 720000) AS BIGINT) END AS day_key,
       CASE WHEN b % 43 > 0 THEN 1 + (receipt * 7919 + 48271) * receipt % 1000000007 % 100000 END AS buyer_key,
       1 + receipt * 69621 % 1920803 % 1920800 AS profile_key, 1 + receipt * 16807 % 50021 % 50000 AS address_key,
       CASE WHEN c % 47 > 0 THEN 1 + receipt * 7 % 12 END AS outlet_key, 1 + (a + 2900) % 18000 AS product_key, receipt,
       1 + b % 100 AS quantity, CAST(c % 20000 * 0.01 AS DECIMAL(7, 2)) AS price,
       CAST((1 + b % 100) * (c % 20000) * 0.01 AS DECIMAL(7, 2)) AS amount,
       CAST((a % 900000 - 500000) * 0.01 AS DECIMAL(7, 2)) AS profit
FROM (SELECT *, 2900000 + CAST(floor(n / 12.0) AS BIGINT) AS receipt FROM noise WHERE n <= 720000) AS lines;
CREATE TABLE refunds AS
SELECT day_key + quantity AS refund_day_key, buyer_key AS refund_buyer_key, product_key AS refund_product_key,
       receipt AS refund_receipt, amount AS refunded
FROM shop_sales WHERE (receipt + product_key) % 10 = 0;
CREATE TABLE stock AS
SELECT 36000 + 7 * week AS day_key, n AS product_key, store, (a + week * b + store * c) % 1000 AS on_hand
FROM generate_series(0, 260) AS w(week), (SELECT * FROM noise WHERE n <= 9000) AS p, generate_series(1, 5) AS s(store)
ORDER BY week;
DROP TABLE noise;

-- name: one month of one manager
SELECT brand, sum(amount) AS total
FROM days JOIN shop_sales USING (day_key) JOIN products USING (product_key)
WHERE manager = 28 AND the_year = 2000 AND the_month = 11
GROUP BY brand ORDER BY total DESC, brand LIMIT 100;

-- name: means for one kind of buyer
SELECT code, avg(quantity), avg(price), avg(profit)
FROM shop_sales JOIN profiles USING (profile_key) JOIN days USING (day_key) JOIN products USING (product_key)
WHERE gender = 'G1' AND marital = 'M2' AND education = 'school 3' AND the_year = 2000
GROUP BY code ORDER BY code LIMIT 100;

-- name: alternatives over three dimensions
SELECT avg(quantity), sum(amount)
FROM shop_sales JOIN profiles USING (profile_key) JOIN addresses USING (address_key) JOIN days USING (day_key)
WHERE the_year = 2001
  AND ((marital = 'M1' AND education = 'school 1' AND price BETWEEN 100 AND 150)
       OR (marital = 'M2' AND education = 'school 4' AND price BETWEEN 50 AND 100))
  AND ((state IN ('S1', 'S2', 'S3') AND profit BETWEEN 100 AND 2000) OR (state IN ('S7', 'S8') AND profit < 300));

-- name: scalar subqueries over one table
SELECT CASE WHEN (SELECT count(*) FROM shop_sales WHERE quantity BETWEEN 1 AND 20) > 70000
            THEN (SELECT avg(amount) FROM shop_sales WHERE quantity BETWEEN 1 AND 20)
            ELSE (SELECT avg(profit) FROM shop_sales WHERE quantity BETWEEN 1 AND 20) END,
       (SELECT count(DISTINCT price) FROM shop_sales WHERE quantity BETWEEN 21 AND 25 AND profit > 0),
       (SELECT count(DISTINCT price) FROM shop_sales WHERE quantity BETWEEN 26 AND 30 AND profit > 0)
FROM outlets WHERE outlet_key = 1;

-- name: a WITH item read four times
WITH yearly AS (
    SELECT login, first_name, last_name, country, email, the_year, sum(amount - profit) AS total, 's' AS channel
    FROM buyers JOIN shop_sales USING (buyer_key) JOIN days USING (day_key)
    GROUP BY login, first_name, last_name, country, email, the_year
    UNION ALL
    SELECT login, first_name, last_name, country, email, the_year, sum(amount - profit), 'w'
    FROM buyers JOIN web_sales USING (buyer_key) JOIN days USING (day_key)
    GROUP BY login, first_name, last_name, country, email, the_year)
SELECT s2.login, s2.last_name FROM yearly AS s1, yearly AS s2, yearly AS w1, yearly AS w2
WHERE s1.login = s2.login AND s1.login = w1.login AND s1.login = w2.login
  AND s1.channel = 's' AND s2.channel = 's' AND w1.channel = 'w' AND w2.channel = 'w'
  AND s1.the_year = 2001 AND s2.the_year = 2002 AND w1.the_year = 2001 AND w2.the_year = 2002
  AND s1.total > 0 AND w1.total > 0
  AND CASE WHEN w1.total > 0 THEN w2.total / w1.total END > CASE WHEN s1.total > 0 THEN s2.total / s1.total END
ORDER BY 1 LIMIT 100;

-- name: above the mean of its outlet
WITH spent AS (
    SELECT buyer_key, outlet_key, sum(amount) AS total FROM mail_sales JOIN days USING (day_key)
    WHERE the_year = 2000 GROUP BY buyer_key, outlet_key)
SELECT login FROM spent AS a JOIN outlets USING (outlet_key) JOIN buyers USING (buyer_key)
WHERE total > (SELECT avg(total) * 1.2 FROM spent AS b WHERE a.outlet_key = b.outlet_key) AND outlet_state = 'S1'
ORDER BY login LIMIT 100;

-- name: weeks of two years side by side
WITH weekly AS (
    SELECT week_number, outlet_key, sum(CASE WHEN day_name = 'day0' THEN price END) AS first_day,
           sum(CASE WHEN day_name = 'day1' THEN price END) AS second_day,
           sum(CASE WHEN day_name = 'day2' THEN price END) AS third_day,
           sum(CASE WHEN day_name = 'day3' THEN price END) AS fourth_day
    FROM shop_sales JOIN days USING (day_key) GROUP BY week_number, outlet_key)
SELECT a.outlet_key, a.week_number, a.first_day - b.first_day, a.second_day - b.second_day,
       a.third_day - b.third_day, a.fourth_day - b.fourth_day
FROM (SELECT weekly.* FROM weekly JOIN days USING (week_number) WHERE the_year = 2000) AS a,
     (SELECT weekly.* FROM weekly JOIN days USING (week_number) WHERE the_year = 2001) AS b
WHERE a.outlet_key = b.outlet_key AND a.week_number = b.week_number - 52
ORDER BY 1, 2 LIMIT 100;

-- name: months beside their neighbours
WITH monthly AS (
    SELECT category, brand, outlet, the_year, month_number, sum(price) AS total,
           avg(sum(price)) OVER (PARTITION BY category, brand, outlet, the_year) AS mean,
           rank() OVER (PARTITION BY category, brand, outlet ORDER BY month_number) AS place
    FROM products JOIN shop_sales USING (product_key) JOIN days USING (day_key) JOIN outlets USING (outlet_key)
    WHERE the_year = 1999 OR (the_year = 1998 AND the_month = 12) OR (the_year = 2000 AND the_month = 1)
    GROUP BY category, brand, outlet, the_year, month_number)
SELECT m.brand, m.outlet, m.month_number, m.total, earlier.total, later.total
FROM monthly AS m, monthly AS earlier, monthly AS later
WHERE m.category = earlier.category AND m.category = later.category AND m.brand = earlier.brand
  AND m.brand = later.brand AND m.outlet = earlier.outlet AND m.outlet = later.outlet
  AND m.place = earlier.place + 1 AND m.place = later.place - 1 AND m.the_year = 1999 AND m.total > 1.1 * m.mean
ORDER BY m.total DESC, 1, 2, 3 LIMIT 100;

-- name: share of its class
SELECT code, description, class, sum(amount), sum(amount) * 100 / sum(sum(amount)) OVER (PARTITION BY class)
FROM shop_sales JOIN products USING (product_key) JOIN days USING (day_key)
WHERE category IN ('category 1', 'category 4', 'category 7') AND the_day BETWEEN DATE '1999-02-22' AND DATE '1999-03-24'
GROUP BY code, description, category, class, list_price ORDER BY class, code, description LIMIT 100;

-- name: running totals of two channels
WITH web AS (
    SELECT product_key, the_day, sum(sum(price)) OVER (PARTITION BY product_key ORDER BY the_day ROWS UNBOUNDED PRECEDING) AS so_far
    FROM web_sales JOIN days USING (day_key) WHERE the_year = 2000 GROUP BY product_key, the_day),
shop AS (
    SELECT product_key, the_day, sum(sum(price)) OVER (PARTITION BY product_key ORDER BY the_day ROWS UNBOUNDED PRECEDING) AS so_far
    FROM shop_sales JOIN days USING (day_key) WHERE the_year = 2000 GROUP BY product_key, the_day)
SELECT * FROM (
    SELECT product_key, the_day, max(web.so_far) OVER so_long AS web_total, max(shop.so_far) OVER so_long AS shop_total
    FROM web FULL JOIN shop USING (product_key, the_day)
    WINDOW so_long AS (PARTITION BY product_key ORDER BY the_day ROWS UNBOUNDED PRECEDING)) AS totals
WHERE web_total > shop_total ORDER BY product_key, the_day LIMIT 100;

-- name: rollup of stock
SELECT title, brand, class, category, avg(on_hand) AS mean
FROM stock JOIN days USING (day_key) JOIN products USING (product_key) WHERE the_year = 2000
GROUP BY ROLLUP (title, brand, class, category)
ORDER BY mean, title NULLS FIRST, brand NULLS FIRST, class NULLS FIRST, category NULLS FIRST LIMIT 100;

-- name: ranks within a deep rollup
SELECT category, total, place FROM (
    SELECT category, total, rank() OVER (PARTITION BY category ORDER BY total DESC) AS place
    FROM (SELECT category, class, brand, title, the_year, the_month, outlet, sum(coalesce(price * quantity, 0)) AS total
          FROM shop_sales JOIN days USING (day_key) JOIN outlets USING (outlet_key) JOIN products USING (product_key)
          WHERE month_number BETWEEN 24001 AND 24012
          GROUP BY ROLLUP (category, class, brand, title, the_year, the_month, outlet)) AS totals) AS ranked
WHERE place <= 100 ORDER BY category NULLS FIRST, place LIMIT 100;

-- name: rollup over three channels
SELECT channel, outlet, sum(amount), sum(profit), grouping(channel, outlet)
FROM (SELECT 'shop' AS channel, day_key, outlet_key, amount, profit FROM shop_sales
      UNION ALL SELECT 'mail', day_key, outlet_key, amount, profit FROM mail_sales
      UNION ALL SELECT 'web', day_key, outlet_key, amount, profit FROM web_sales) AS sales
JOIN days USING (day_key) JOIN outlets USING (outlet_key)
WHERE the_day BETWEEN DATE '2000-08-23' AND DATE '2000-09-06'
GROUP BY ROLLUP (channel, outlet) ORDER BY channel NULLS FIRST, outlet NULLS FIRST;

-- name: grouping a union
SELECT the_year, category, count(*), sum(amount)
FROM (SELECT day_key, product_key, amount FROM shop_sales UNION ALL SELECT day_key, product_key, amount FROM mail_sales
      UNION ALL SELECT day_key, product_key, amount FROM web_sales) AS sales
JOIN days USING (day_key) JOIN products USING (product_key) GROUP BY the_year, category ORDER BY the_year, category;

-- name: brands that every channel sells
WITH common AS (
    SELECT product_key FROM products JOIN (
        SELECT brand, class, category FROM shop_sales JOIN products USING (product_key) JOIN days USING (day_key)
        WHERE the_year BETWEEN 1999 AND 2001
        INTERSECT SELECT brand, class, category FROM mail_sales JOIN products USING (product_key) JOIN days USING (day_key)
        WHERE the_year BETWEEN 1999 AND 2001
        INTERSECT SELECT brand, class, category FROM web_sales JOIN products USING (product_key) JOIN days USING (day_key)
        WHERE the_year BETWEEN 1999 AND 2001) AS sold USING (brand, class, category))
SELECT (SELECT sum(amount) FROM shop_sales JOIN days USING (day_key)
        WHERE product_key IN (SELECT * FROM common) AND month_number = 24023),
       (SELECT sum(amount) FROM web_sales JOIN days USING (day_key)
        WHERE product_key IN (SELECT * FROM common) AND month_number = 24023);

-- name: buyers of one channel only
SELECT count(*) FROM (
    SELECT DISTINCT last_name, first_name, the_day FROM shop_sales JOIN days USING (day_key) JOIN buyers USING (buyer_key)
    WHERE the_year = 2000
    EXCEPT SELECT DISTINCT last_name, first_name, the_day FROM mail_sales JOIN days USING (day_key) JOIN buyers USING (buyer_key)
    WHERE the_year = 2000
    EXCEPT SELECT DISTINCT last_name, first_name, the_day FROM web_sales JOIN days USING (day_key) JOIN buyers USING (buyer_key)
    WHERE the_year = 2000) AS only_shop;

-- name: exists or exists
SELECT gender, marital, education, count(*)
FROM buyers AS b JOIN addresses ON home_key = address_key JOIN profiles ON own_profile_key = profile_key
WHERE state IN ('S1', 'S2', 'S3')
  AND EXISTS (SELECT * FROM shop_sales AS s JOIN days USING (day_key) WHERE s.buyer_key = b.buyer_key AND the_year = 2002 AND the_month <= 4)
  AND (EXISTS (SELECT * FROM web_sales AS s JOIN days USING (day_key) WHERE s.buyer_key = b.buyer_key AND the_year = 2002 AND the_month <= 4)
       OR EXISTS (SELECT * FROM mail_sales AS s JOIN days USING (day_key) WHERE s.buyer_key = b.buyer_key AND the_year = 2002 AND the_month <= 4))
GROUP BY gender, marital, education ORDER BY gender, marital, education;

-- name: in a subquery, above a star join
SELECT code, sum(amount)
FROM shop_sales JOIN days USING (day_key) JOIN addresses USING (address_key) JOIN products USING (product_key)
WHERE code IN (SELECT code FROM products WHERE manager IN (3, 5, 8))
  AND the_day IN (SELECT the_day FROM days WHERE week_number = (SELECT week_number FROM days WHERE the_day = DATE '2000-01-03'))
GROUP BY code ORDER BY code LIMIT 100;

-- name: one month, by a scalar subquery
SELECT state, count(*)
FROM addresses JOIN buyers ON address_key = home_key JOIN shop_sales USING (buyer_key) JOIN days USING (day_key)
JOIN products AS p USING (product_key)
WHERE month_number = (SELECT DISTINCT month_number FROM days WHERE the_year = 2001 AND the_month = 1)
  AND list_price > 1.2 * (SELECT avg(list_price) FROM products AS q WHERE q.category = p.category)
GROUP BY state HAVING count(*) >= 10 ORDER BY state;

-- name: receipts with several products
WITH mixed AS (
    SELECT a.receipt, a.product_key AS one, b.product_key AS other FROM web_sales AS a, web_sales AS b
    WHERE a.receipt = b.receipt AND a.product_key <> b.product_key)
SELECT count(DISTINCT receipt), sum(profit)
FROM web_sales JOIN days USING (day_key) JOIN addresses USING (address_key)
WHERE the_day BETWEEN DATE '1999-02-01' AND DATE '1999-04-02' AND state = 'S9'
  AND receipt IN (SELECT receipt FROM mixed)
  AND product_key IN (SELECT refund_product_key FROM refunds JOIN mixed ON refund_receipt + 2900000 = receipt);

-- name: sold, refunded and bought again
SELECT category, count(*), avg(s.quantity), stddev_samp(m.quantity)
FROM shop_sales AS s JOIN refunds ON refund_receipt = s.receipt AND refund_product_key = s.product_key
JOIN mail_sales AS m ON m.buyer_key = refund_buyer_key AND m.outlet_key = s.outlet_key
JOIN days AS sold ON sold.day_key = s.day_key JOIN days AS back ON back.day_key = refund_day_key
JOIN days AS again ON again.day_key = m.day_key JOIN products ON products.product_key = s.product_key
WHERE sold.the_year = 2001 AND sold.the_month <= 3 AND back.the_year = 2001 AND again.the_year = 2001
GROUP BY category ORDER BY category;

-- name: what was not refunded, in two channels
WITH kept AS (
    SELECT the_year, product_key, buyer_key, sum(quantity) AS units, sum(price) AS paid
    FROM shop_sales LEFT JOIN refunds ON refund_receipt = receipt AND refund_product_key = product_key
    JOIN days USING (day_key) WHERE refund_receipt IS NULL GROUP BY the_year, product_key, buyer_key),
mailed AS (
    SELECT the_year, product_key, buyer_key, sum(quantity) AS units
    FROM mail_sales JOIN days USING (day_key) GROUP BY the_year, product_key, buyer_key)
SELECT count(*), count(mailed.units), sum(kept.units), sum(paid)
FROM kept LEFT JOIN mailed USING (the_year, product_key, buyer_key) WHERE the_year = 2000;

-- name: low stock in the week of a sale
SELECT store, count(*)
FROM mail_sales AS m JOIN stock ON stock.product_key = m.product_key JOIN profiles USING (profile_key)
JOIN days AS sold ON sold.day_key = m.day_key JOIN days AS counted ON counted.day_key = stock.day_key
WHERE sold.week_number = counted.week_number AND on_hand < quantity AND marital = 'M3' AND sold.the_year = 1999
GROUP BY store ORDER BY store;

-- name: frequent products and best buyers
WITH frequent AS (
    SELECT substr(description, 60, 30) AS ending, product_key, the_day, count(*) AS sold
    FROM shop_sales JOIN days USING (day_key) JOIN products USING (product_key) WHERE the_year IN (2000, 2001, 2002)
    GROUP BY substr(description, 60, 30), product_key, the_day HAVING count(*) > 3),
best AS (
    SELECT buyer_key FROM shop_sales JOIN buyers USING (buyer_key) GROUP BY buyer_key HAVING sum(quantity * price) > 150000)
SELECT sum(paid) FROM (
    SELECT quantity * price AS paid FROM mail_sales JOIN days USING (day_key)
    WHERE month_number = 24002 AND product_key IN (SELECT product_key FROM frequent) AND buyer_key IN (SELECT * FROM best)
    UNION ALL
    SELECT quantity * price FROM web_sales JOIN days USING (day_key)
    WHERE month_number = 24002 AND product_key IN (SELECT product_key FROM frequent) AND buyer_key IN (SELECT * FROM best)) AS sales;

-- name: overlap of two channels
WITH shop AS (SELECT buyer_key, product_key FROM shop_sales JOIN days USING (day_key) WHERE the_year = 2000 GROUP BY buyer_key, product_key),
mail AS (SELECT buyer_key, product_key FROM mail_sales JOIN days USING (day_key) WHERE the_year = 2000 GROUP BY buyer_key, product_key)
SELECT count(shop.product_key), count(mail.product_key), count(*)
FROM shop FULL JOIN mail ON shop.buyer_key = mail.buyer_key AND shop.product_key = mail.product_key;

-- name: receipts with their buyers
SELECT last_name, first_name, receipt, total
FROM (SELECT receipt, buyer_key, city AS bought_in, sum(profit) AS total
      FROM shop_sales JOIN days USING (day_key) JOIN outlets USING (outlet_key) JOIN addresses USING (address_key)
      WHERE day_name IN ('day0', 'day6') AND the_year IN (1999, 2000, 2001) AND outlet_state = 'S1'
      GROUP BY receipt, buyer_key, address_key, city) AS receipts
JOIN buyers USING (buyer_key) JOIN addresses ON home_key = address_key
WHERE city <> bought_in ORDER BY last_name, first_name, receipt LIMIT 100;

-- name: variation of stock in two months
WITH varied AS (
    SELECT store, product_key, the_month, stddev_samp(on_hand) AS spread, avg(on_hand) AS mean
    FROM stock JOIN products USING (product_key) JOIN days USING (day_key) WHERE the_year = 2001
    GROUP BY store, product_key, the_month)
SELECT count(*), sum(a.mean), sum(b.spread) FROM varied AS a JOIN varied AS b USING (store, product_key)
WHERE a.the_month = 1 AND b.the_month = 2 AND a.spread > 0.7 * a.mean;
