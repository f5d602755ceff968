-- One filter in three spellings. The pattern is slow and keeps nearly every row; the comparison keeps one in fifty.

-- name: well ordered
SELECT count(*) FROM lineitem WHERE l_quantity < 2 AND l_comment NOT LIKE '%special%requests%';

-- name: badly ordered
SELECT count(*) FROM lineitem WHERE l_comment NOT LIKE '%special%requests%' AND l_quantity < 2;

-- name: badly ordered and pinned
-- A division can fail, so it must stay behind what may be its guard.
SELECT count(*) FROM lineitem WHERE l_comment NOT LIKE '%special%requests%' AND 100 / l_quantity > 50;
