SELECT member FROM sighting WHERE bird = 'heron'
INTERSECT
SELECT member FROM sighting WHERE bird = 'teal';
