SELECT member FROM member WHERE mentor IS NULL;
