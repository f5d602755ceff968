SELECT member FROM member m WHERE NOT EXISTS (SELECT * FROM member WHERE mentor = m.member);
