-- What each author's books have brought in, most first.
SELECT author, country, SUM(copies) AS copies, SUM(copies * price) AS revenue
FROM orders JOIN books USING (book_id) JOIN authors USING (author_id)
GROUP BY author, country
ORDER BY revenue DESC;
