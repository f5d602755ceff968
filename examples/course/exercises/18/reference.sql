SELECT member FROM sighting GROUP BY member HAVING COUNT(DISTINCT bird) >= 3;
