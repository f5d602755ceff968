SELECT member FROM member WHERE mentor <> 'Ida' OR mentor IS NULL;
