SELECT DISTINCT member, member.town
FROM member JOIN sighting USING (member) JOIN site USING (site)
WHERE habitat = 'marsh';
