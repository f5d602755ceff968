-- The SQL of docs/course.md. Each lesson is a query of its own.

-- [bird]
SELECT * FROM bird;
-- [/bird]

-- [select]
SELECT bird, span FROM bird WHERE span > 80 AND family <> 'owl';
-- [/select]

-- [project]
SELECT DISTINCT town FROM member;
-- [/project]

-- [null]
SELECT member FROM member WHERE mentor = 'Ida' OR mentor <> 'Ida';
-- [/null]

-- [sets]
SELECT town FROM member EXCEPT SELECT town FROM site;
-- [/sets]

-- [join]
SELECT DISTINCT member, bird FROM sighting JOIN bird USING (bird) WHERE family = 'owl';
-- [/join]

-- [rename]
SELECT a.bird, b.bird FROM bird a JOIN bird b ON a.span = b.span AND a.bird < b.bird;
-- [/rename]

-- [outer]
SELECT member, town, site FROM member LEFT JOIN site USING (town);
-- [/outer]

-- [anti]
SELECT bird FROM bird WHERE NOT EXISTS (SELECT * FROM sighting WHERE sighting.bird = bird.bird);
-- [/anti]

-- [group]
SELECT bird, SUM(flock) AS total FROM sighting GROUP BY bird HAVING SUM(flock) > 4;
-- [/group]

-- [divide]
SELECT DISTINCT member FROM sighting s
WHERE NOT EXISTS (SELECT * FROM bird b WHERE family = 'duck'
    AND NOT EXISTS (SELECT * FROM sighting t WHERE t.member = s.member AND t.bird = b.bird));
-- [/divide]

-- [optimize]
SELECT DISTINCT member FROM sighting, bird WHERE sighting.bird = bird.bird AND span > 150;
-- [/optimize]
