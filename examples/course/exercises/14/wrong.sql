-- NOT IN is never true once its list holds a NULL.
SELECT member FROM member WHERE member NOT IN (SELECT mentor FROM member);
