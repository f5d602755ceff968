#pragma once

#include <relalg/keyed/index_scan.hpp>
#include <relalg/keyed/index_search.hpp>
#include <relalg/keyed/stored_chain.hpp>

#include <cstddef>
#include <optional>
#include <utility>

namespace relalg::detail {

/// The part `Part` of the other side's key, as a test of the chain on a join's `Side`. An index has no use for an
/// equality under which a NULL could match.
template <chain_node Chain, class Predicate, std::size_t Side, std::size_t Part, class Key>
auto join_key_test(Key const& key) {
    constexpr std::size_t attribute = Predicate::template key_attribute<Side>(Part);
    if constexpr (attribute == not_found) {
        return pack<>{};
    } else {
        constexpr std::size_t origin = stored_chain<Chain>::origins[attribute];
        constexpr expr_kind equality = Predicate::key_equality(Part);
        constexpr bool null_could_match =
            equality != expr_kind::compare
            && (nullable<type_in<heading_t<Chain>, attribute>>
                || (equality == expr_kind::may_equal && nullable<decltype(key.template get<Part>())>));
        if constexpr (origin == not_found || null_could_match) {
            return pack<>{};
        } else {
            using cell = decltype(detail::lend<Part>(key));
            return detail::make_pack(key_test<test_kind::equal, origin, cell, true>{detail::lend<Part>(key)});
        }
    }
}

template <chain_node Chain, class Predicate, std::size_t Side, class Key, std::size_t... Part>
auto join_key_tests([[maybe_unused]] Key const& key, std::index_sequence<Part...> /*parts*/) {
    return (pack<>{} + ... + detail::join_key_test<Chain, Predicate, Side, Part>(key));
}

/// Finds the stored rows, of the chain on a join's `Side`, that may have the Key of a row of the other side. The
/// chain's own conditions may fix further attributes of the index.
template <chain_node Chain, class Predicate, std::size_t Side, class Key>
class key_lookup {
    static auto key_tests(Key const& key) {
        return detail::join_key_tests<Chain, Predicate, Side>(key, all_positions<Key>{});
    }

    using all_tests = decltype(key_tests(std::declval<Key const&>()) + std::declval<chain_tests<Chain>>());

public:
    static constexpr access_path path = path_for<chain_store<Chain>, all_tests, true>;

    explicit key_lookup(Chain const& chain) : own_tests_(detail::try_tests(chain)) {}

    /// Calls `visit(id)` until that returns false.
    template <candidate_order Order>
    bool for_each(chain_store<Chain> const& store, Key const& key, auto const& visit) {
        if (!own_tests_) {
            return detail::for_each_id(store.rows().stored, visit);
        }
        all_tests const tests = key_tests(key) + *own_tests_;
        index_search<chain_store<Chain>, all_tests, path> const search(store, tests);
        if constexpr (Order == candidate_order::any && !path.has_list) {
            return search.for_each(visit);
        } else {
            return search.for_each_by_id(scratch_, visit);
        }
    }

private:
    std::optional<chain_tests<Chain>> own_tests_;
    buffer<entry_id> scratch_;
};

template <class Chain, class Predicate, std::size_t Side, class Key>
concept has_index_for_key = chain_node<Chain> && (key_lookup<Chain, Predicate, Side, Key>::path.index != not_found);

/// Whether such an index finds few rows that do not match.
template <class Chain, class Predicate, std::size_t Side, class Key>
concept has_exact_index_for_key =
    has_index_for_key<Chain, Predicate, Side, Key>
    && (key_lookup<Chain, Predicate, Side, Key>::path.is_unique
        || (key_lookup<Chain, Predicate, Side, Key>::path.join_keys == Predicate::key_count
            && !stored_chain<Chain>::drops_rows));

}  // namespace relalg::detail
