SELECT member FROM member EXCEPT SELECT member FROM sighting WHERE bird = 'heron';
