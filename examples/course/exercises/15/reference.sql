SELECT bird FROM bird WHERE span = (SELECT MAX(span) FROM bird);
