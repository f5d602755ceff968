SELECT DISTINCT member FROM sighting s
WHERE NOT EXISTS (SELECT * FROM bird b WHERE family = 'owl'
    AND NOT EXISTS (SELECT * FROM sighting t WHERE t.member = s.member AND t.bird = b.bird));
