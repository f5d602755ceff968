-- The tables with TPC-H's types, for the peers. relalg finds its types from the files.
CREATE TABLE region (r_regionkey INTEGER, r_name TEXT, r_comment TEXT);
CREATE TABLE nation (n_nationkey INTEGER, n_name TEXT, n_regionkey INTEGER, n_comment TEXT);
CREATE TABLE supplier (
    s_suppkey INTEGER, s_name TEXT, s_address TEXT, s_nationkey INTEGER, s_phone TEXT, s_acctbal DECIMAL(15, 2),
    s_comment TEXT);
CREATE TABLE customer (
    c_custkey INTEGER, c_name TEXT, c_address TEXT, c_nationkey INTEGER, c_phone TEXT, c_acctbal DECIMAL(15, 2),
    c_mktsegment TEXT, c_comment TEXT);
CREATE TABLE part (
    p_partkey INTEGER, p_name TEXT, p_mfgr TEXT, p_brand TEXT, p_type TEXT, p_size INTEGER, p_container TEXT,
    p_retailprice DECIMAL(15, 2), p_comment TEXT);
CREATE TABLE partsupp (
    ps_partkey INTEGER, ps_suppkey INTEGER, ps_availqty INTEGER, ps_supplycost DECIMAL(15, 2), ps_comment TEXT);
CREATE TABLE orders (
    o_orderkey BIGINT, o_custkey INTEGER, o_orderstatus TEXT, o_totalprice DECIMAL(15, 2), o_orderdate DATE,
    o_orderpriority TEXT, o_clerk TEXT, o_shippriority INTEGER, o_comment TEXT);
CREATE TABLE lineitem (
    l_orderkey BIGINT, l_partkey INTEGER, l_suppkey INTEGER, l_linenumber INTEGER, l_quantity DECIMAL(15, 2),
    l_extendedprice DECIMAL(15, 2), l_discount DECIMAL(15, 2), l_tax DECIMAL(15, 2), l_returnflag TEXT,
    l_linestatus TEXT, l_shipdate DATE, l_commitdate DATE, l_receiptdate DATE, l_shipinstruct TEXT, l_shipmode TEXT,
    l_comment TEXT);
