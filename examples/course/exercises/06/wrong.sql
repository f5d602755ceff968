-- UNION ALL lists a town once for each member and site.
SELECT town FROM member UNION ALL SELECT town FROM site;
