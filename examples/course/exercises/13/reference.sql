SELECT DISTINCT bird.bird, site
FROM bird LEFT JOIN sighting ON sighting.bird = bird.bird AND member = 'Ida';
