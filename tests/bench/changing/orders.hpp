#pragma once

// The rows of the contests on changing data, and Boost.MultiIndex with the same indexes as the keyed relation.

#include "../contest.hpp"

#include <algorithm>
#include <concepts>
#include <relalg/keyed.hpp>

#include <boost/multi_index/hashed_index.hpp>
#include <boost/multi_index/member.hpp>
#include <boost/multi_index/ordered_index.hpp>
#include <boost/multi_index_container.hpp>

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace bench {

struct order {
    std::int64_t id;
    int customer;
    std::string symbol;
    int price;
};

inline constexpr int customer_count = 50'000;
inline constexpr int price_count = 1'000'000;
inline constexpr std::size_t operations = 200'000;  ///< In one run.

using keyed_orders =
    relalg::keyed_relation<order, relalg::key<"id">, relalg::index_on<"customer">, relalg::sorted_on<"price">>;

namespace multi = boost::multi_index;

using boost_orders = boost::multi_index_container<
    order, multi::indexed_by<multi::hashed_unique<multi::member<order, std::int64_t, &order::id>>,
                             multi::hashed_non_unique<multi::member<order, int, &order::customer>>,
                             multi::ordered_non_unique<multi::member<order, int, &order::price>>>>;

/// The order of this number. Ids are distinct, and scattered over 63 bits.
inline order order_at(std::size_t number) {
    auto const scattered = [](std::uint64_t word) {
        constexpr std::uint64_t low_63_bits = ~std::uint64_t{0} >> 1U;
        word = word * 0x9E37'79B9'7F4A'7C15 & low_63_bits;
        return (word ^ word >> 31U) * 0xD6E8'FEB8'6659'FD93 & low_63_bits;
    };
    std::uint64_t const id = scattered(number);
    std::uint64_t const rest = scattered(id) >> 8U;
    return {static_cast<std::int64_t>(id), static_cast<int>(rest % customer_count), "S" + std::to_string(number % 500),
            static_cast<int>(rest / customer_count % price_count)};
}

inline std::vector<order> first_orders(std::size_t count) {
    std::vector<order> all;
    for (std::size_t number = 0; number < count; ++number) {
        all.push_back(order_at(number));
    }
    return all;
}

/// `count` different ones, in no order.
inline std::vector<order> some_of(std::vector<order> all, std::size_t count) {
    std::shuffle(all.begin(), all.end(), std::mt19937(1));  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    all.resize(count);
    return all;
}

inline void insert_each(auto& into, std::vector<order> const& rows) {
    for (order const& row : rows) {
        into.insert(row);
    }
}

inline void reprice(order& row) {
    row.price = static_cast<int>((row.price * std::int64_t{7919} + 1) % price_count);
}

inline void update_price(keyed_orders& in, std::int64_t id) {
    in.update(id, reprice);
}

inline void update_price(boost_orders& in, std::int64_t id) {
    in.modify(in.find(id), reprice);
}

inline cell_rows answer_of(std::integral auto total) {
    return {{static_cast<std::int64_t>(total)}};
}

}  // namespace bench
