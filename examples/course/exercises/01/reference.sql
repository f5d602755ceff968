SELECT bird FROM bird WHERE span >= 100;
