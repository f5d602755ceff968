-- SQL keeps duplicates unless it is told not to.
SELECT family FROM bird;
