#pragma once

// The rows of TPC-H's tables, with members in the order of schema.sql, and the functions that make them.
// A scale always gives the same rows. At scale 1 there are 1.5 million orders.

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace bench::tpch {

using date = std::chrono::sys_days;

std::string iso_text(date day);

/// A number with two decimal places.
struct decimal {
    std::int64_t hundredths;

    double value() const { return static_cast<double>(hundredths) / 100; }
};

struct region {
    int key;
    std::string_view name;
    std::string_view comment;
};

struct nation {
    int key;
    std::string_view name;
    int region_key;
    std::string_view comment;
};

/// What suppliers and customers both have.
struct account {
    int key;
    std::string name;
    std::string address;
    int nation_key;
    std::string phone;
    decimal balance;
};

struct supplier : account {
    std::string comment;
};

struct customer : account {
    std::string_view segment;
    std::string_view comment;
};

struct part {
    int key;
    std::string name;
    std::string maker;
    std::string brand;
    std::string type;
    int size;
    std::string container;
    decimal retail_price;
    std::string_view comment;
};

struct stock {
    int part_key;
    int supplier_key;
    int available;
    decimal cost;
    std::string_view comment;
};

struct line {
    std::int64_t order_key;
    int part_key;
    int supplier_key;
    int number;
    decimal quantity;
    decimal extended_price;
    decimal discount;
    decimal tax;
    char return_flag;
    char status;
    date shipped;
    date committed;
    date received;
    std::string_view instructions;
    std::string_view mode;
    std::string_view comment;
};

struct order {
    std::int64_t key;
    int customer_key;
    char status;
    decimal total_price;
    date placed;
    std::string_view priority;
    std::string clerk;
    int ship_priority;
    std::string_view comment;
    std::span<line const> lines;
};

/// Receives rows in the order of their keys. A row lasts only for the call.
template <class Row>
using sink = std::function<void(Row const&)>;

void make_regions(sink<region> const& take);
void make_nations(sink<nation> const& take);
void make_suppliers(double scale, sink<supplier> const& take);
void make_customers(double scale, sink<customer> const& take);
void make_parts(double scale, sink<part> const& take);
void make_stock(double scale, sink<stock> const& take);
void make_orders(double scale, sink<order> const& take);

}  // namespace bench::tpch
