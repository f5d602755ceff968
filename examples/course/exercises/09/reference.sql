SELECT DISTINCT member, family FROM sighting JOIN bird USING (bird);
