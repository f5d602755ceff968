SELECT site, SUM(flock) FROM sighting GROUP BY site;
