-- Where two birds tie, one is lost.
SELECT bird FROM bird ORDER BY span DESC LIMIT 1;
