CREATE TABLE region (code TEXT NOT NULL PRIMARY KEY CHECK (length(code) = 2), name TEXT NOT NULL UNIQUE);
CREATE TABLE customer (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    email TEXT UNIQUE CHECK (email LIKE '%_@_%'),
    region TEXT NOT NULL REFERENCES region,
    tier TEXT NOT NULL CHECK (tier IN ('gold', 'silver', 'bronze')),
    age INTEGER CHECK (age BETWEEN 18 AND 99)
);
CREATE TABLE sale (
    id INTEGER PRIMARY KEY CHECK (id >= 1000),
    customer INTEGER NOT NULL REFERENCES customer,
    placed DATE NOT NULL,
    shipped DATE,
    CHECK (shipped >= placed)
);
CREATE TABLE product (id INTEGER PRIMARY KEY, title TEXT NOT NULL, price REAL NOT NULL CHECK (price > 0));
CREATE TABLE line (
    sale INTEGER NOT NULL REFERENCES sale,
    product INTEGER NOT NULL REFERENCES product,
    amount INTEGER NOT NULL CHECK (amount BETWEEN 1 AND 30),
    PRIMARY KEY (sale, product)
);
CREATE TABLE refund (
    sale INTEGER NOT NULL,
    product INTEGER NOT NULL,
    reason TEXT,
    FOREIGN KEY (product, sale) REFERENCES line (product, sale)
);

-- These two refer to each other.
CREATE TABLE team (id INTEGER PRIMARY KEY, head INTEGER NOT NULL REFERENCES staff);
CREATE TABLE staff (
    id INTEGER PRIMARY KEY,
    boss INTEGER REFERENCES staff CHECK (boss <> id),
    team INTEGER NOT NULL REFERENCES team,
    pay INTEGER NOT NULL
);

CREATE TABLE r (x INTEGER, y INTEGER, t TEXT);
CREATE TABLE s (x INTEGER, flag BOOLEAN, seen TIMESTAMP);
