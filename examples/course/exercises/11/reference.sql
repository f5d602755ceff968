SELECT a.member, b.member FROM member a JOIN member b ON a.town = b.town AND a.member < b.member;
