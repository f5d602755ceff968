-- In SQL a comparison with NULL is never true.
SELECT member FROM member WHERE mentor = NULL;
