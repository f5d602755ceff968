-- The keys of the bookshop's tables, whose rows are in the CSV files.
CREATE TABLE authors (
    author_id INTEGER PRIMARY KEY,
    author    TEXT NOT NULL,
    country   TEXT,
    born      DATE
);
CREATE TABLE books (
    book_id   INTEGER PRIMARY KEY,
    title     TEXT NOT NULL,
    author_id INTEGER REFERENCES authors,
    genre     TEXT NOT NULL,
    price     DECIMAL(6, 2) NOT NULL CHECK (price >= 0)
);
CREATE TABLE customers (
    customer_id INTEGER PRIMARY KEY,
    customer    TEXT NOT NULL,
    city        TEXT
);
CREATE TABLE orders (
    order_id    INTEGER PRIMARY KEY,
    customer_id INTEGER NOT NULL REFERENCES customers,
    book_id     INTEGER NOT NULL REFERENCES books,
    copies      INTEGER NOT NULL CHECK (copies > 0),
    ordered     DATE NOT NULL,
    shipped     DATE
);
