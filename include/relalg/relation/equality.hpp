#pragma once

#include <relalg/relation/alignment.hpp>
#include <relalg/relation/bag.hpp>
#include <relalg/relation/record_set.hpp>
#include <relalg/relation/relation.hpp>

#include <cstddef>
#include <type_traits>
#include <vector>

namespace relalg {
namespace detail {

template <class T>
concept stored_relation = is_container<T>;

template <class A, class B>
using comparison_of = alignment<for_comparing, heading_of_range<A>, heading_of_range<B>>;

}  // namespace detail

/// Whether both hold the same rows, each as often. The order of rows and of attributes does not count.
template <detail::stored_relation A, detail::stored_relation B>
    requires(!detail::mistaken<detail::comparison_of<A, B>>)
bool operator==(A const& a, B const& b) {
    if (a.size() != b.size()) {
        return false;
    }
    detail::record_set<detail::element_ref<typename A::value_type>> rows;
    std::vector<std::size_t> unmatched(a.size());
    for (auto const& from_a : a) {
        ++unmatched[rows.insert(detail::record_of(from_a)).id];
    }
    for (auto const& from_b : b) {
        auto const id = rows.find(detail::keep_at(detail::record_of(from_b), detail::comparison_of<A, B>{}));
        if (id == detail::no_entry || unmatched[id]-- == 0) {
            return false;
        }
    }
    return true;
}

template <detail::stored_relation A, detail::stored_relation B>
auto operator==(A const& a, B const& b) -> typename detail::comparison_of<A, B>::report;

}  // namespace relalg
