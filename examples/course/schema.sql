CREATE TABLE member (
    member TEXT PRIMARY KEY,
    town   TEXT NOT NULL,
    joined INTEGER NOT NULL,                      -- the year
    mentor TEXT REFERENCES member CHECK (mentor <> member)
);
CREATE TABLE bird (
    bird   TEXT PRIMARY KEY,
    family TEXT NOT NULL,
    span   INTEGER NOT NULL CHECK (span > 0)      -- of its wings, in cm
);
CREATE TABLE site (
    site    TEXT PRIMARY KEY,
    town    TEXT NOT NULL,
    habitat TEXT NOT NULL CHECK (habitat IN ('marsh', 'shore', 'wood'))
);
CREATE TABLE sighting (
    member TEXT NOT NULL REFERENCES member,
    bird   TEXT NOT NULL REFERENCES bird,
    site   TEXT NOT NULL REFERENCES site,
    flock  INTEGER NOT NULL CHECK (flock > 0),    -- how many there were
    PRIMARY KEY (member, bird, site)
);
