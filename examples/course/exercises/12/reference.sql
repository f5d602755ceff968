SELECT pupil.member
FROM member pupil JOIN member guide ON pupil.mentor = guide.member
WHERE pupil.joined < guide.joined;
