SELECT town FROM member UNION SELECT town FROM site;
