SELECT DISTINCT member FROM sighting JOIN bird USING (bird) WHERE family = 'owl' OR flock > 10;
