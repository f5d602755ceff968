-- Fills the tables of schema.sql from the files in the current folder.
PRAGMA cache_size = -500000;
.import --csv --skip 1 region.csv region
.import --csv --skip 1 nation.csv nation
.import --csv --skip 1 supplier.csv supplier
.import --csv --skip 1 customer.csv customer
.import --csv --skip 1 part.csv part
.import --csv --skip 1 partsupp.csv partsupp
.import --csv --skip 1 orders.csv orders
.import --csv --skip 1 lineitem.csv lineitem

-- SQLite joins by nested loops, so it needs indexes on the keys.
CREATE UNIQUE INDEX nation_key ON nation (n_nationkey);
CREATE UNIQUE INDEX supplier_key ON supplier (s_suppkey);
CREATE UNIQUE INDEX customer_key ON customer (c_custkey);
CREATE UNIQUE INDEX part_key ON part (p_partkey);
CREATE INDEX partsupp_key ON partsupp (ps_partkey, ps_suppkey);
CREATE UNIQUE INDEX orders_key ON orders (o_orderkey);
CREATE INDEX orders_customer ON orders (o_custkey);
CREATE INDEX lineitem_order ON lineitem (l_orderkey);
CREATE INDEX lineitem_stock ON lineitem (l_partkey, l_suppkey);
ANALYZE;
