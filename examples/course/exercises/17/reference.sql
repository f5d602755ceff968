SELECT member, (SELECT COUNT(*) FROM sighting s WHERE s.member = m.member) AS sightings FROM member m;
