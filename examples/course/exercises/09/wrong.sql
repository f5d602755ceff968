-- With no condition, each sighting meets every bird.
SELECT DISTINCT member, family FROM sighting, bird;
