#pragma once

// The tables as the library's forms read them: the very vectors that the hand loops read, or relations of their rows.

#include "tables.hpp"

#include <relalg/relalg.hpp>

#include <type_traits>

namespace bench::job {

namespace ra = relalg;

/// A template, so that the shapes that do not use it do not pay for compiling it.
template <class Key = shape::key>
struct relation_tables {
    ra::relation<ra::attr<"number", int>, ra::attr<"quantity", int>, ra::attr<"customer", Key>,
                 ra::attr<"product", Key>>
        sales;
    ra::relation<ra::attr<"customer_id", Key>, ra::attr<"region", shape::group>> customers;
    ra::relation<ra::attr<"product_id", Key>, ra::attr<"price", shape::money>> products;

    explicit relation_tables(tables const& from)
        : sales(from.sales), customers(from.customers), products(from.products) {}
};

using sources = std::conditional_t<shape::in_relations, relation_tables<>, tables const&>;

answer by_operators(sources const& data);
answer by_sql(sources const& data);

}  // namespace bench::job
