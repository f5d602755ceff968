#pragma once

// The sales job's data, in one of several shapes. It includes nothing of the library, and nor do the hand loops.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace bench::job {

/// `Key` joins the tables, `Group` is what sales are grouped by, and `Money` is summed.
template <class Key, class Group, class Money>
struct shape_of {
    using key = Key;
    using group = Group;
    using money = Money;
    static constexpr bool sparse_keys = false;
    static constexpr bool in_relations = false;
    static constexpr std::size_t customer_count = 50'000;
    static constexpr std::size_t product_count = 2'000;
    static constexpr std::size_t region_count = 200;
};

struct dense_by_integer : shape_of<int, int, std::int64_t> {};

struct dense_by_text : shape_of<int, std::string, double> {};

struct sparse_by_integer : shape_of<std::int64_t, int, std::int64_t> {
    static constexpr bool sparse_keys = true;
};

struct sparse_by_text : shape_of<std::int64_t, std::string, double> {
    static constexpr bool sparse_keys = true;
};

struct text_by_text : shape_of<std::string, std::string, double> {};

struct many_groups : sparse_by_integer {
    static constexpr std::size_t customer_count = 200'000;
    static constexpr std::size_t region_count = 100'000;
};

struct relations : dense_by_text {
    static constexpr bool in_relations = true;
};

#ifndef BENCH_SHAPE
#define BENCH_SHAPE dense_by_text
#endif

using shape = BENCH_SHAPE;

struct sale {
    int number;
    int quantity;
    shape::key customer;
    shape::key product;
};

struct customer {
    shape::key customer_id;
    shape::group region;
};

struct product {
    shape::key product_id;
    shape::money price;
};

struct tables {
    std::vector<sale> sales;
    std::vector<customer> customers;
    std::vector<product> products;
};

struct region_revenue {
    shape::group region;
    shape::money revenue;

    bool operator==(region_revenue const&) const = default;
};

/// The five regions with the most revenue from sales of at least `least_quantity`; ties go to the lower region.
using answer = std::vector<region_revenue>;

inline constexpr int least_quantity = 3;
inline constexpr std::size_t answer_size = 5;

answer by_hand(tables const& data);
answer by_hand_numbered(tables const& data);

}  // namespace bench::job
