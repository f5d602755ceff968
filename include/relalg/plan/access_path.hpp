#pragma once

#include <relalg/value/compare.hpp>
#include <relalg/value/type_list.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Chooses the index that serves some conditions best: for keyed relations at compile time, and for tables at run time.
// An index only narrows the rows down. The whole condition is still tried on those that it finds.
namespace relalg::detail {

/// A path uses no more of an index's attributes than these.
inline constexpr std::size_t most_index_attributes = 16;

struct index_shape {
    bool is_sorted = false;
    bool is_unique = false;
    std::span<std::size_t const> positions;  ///< Of its attributes in the row.
};

/// What a conjunct asks of an attribute. The value of an `upper_if_any` is NULL where there is no bound.
enum class test_kind : std::uint8_t { equal, among, lower, upper, upper_if_any };

constexpr bool is_range(test_kind kind) {
    return kind != test_kind::equal && kind != test_kind::among;
}

/// For `attribute Op value`, where Op is not `not_equal`.
constexpr test_kind test_of(comparison op) {
    bool const is_upper = op == comparison::less || op == comparison::less_equal;
    return op == comparison::equal ? test_kind::equal : is_upper ? test_kind::upper : test_kind::lower;
}

constexpr bool includes_its_value(comparison op) {
    return op != comparison::less && op != comparison::greater;
}

struct test_shape {
    test_kind kind = test_kind::equal;
    std::size_t position = not_found;
    bool suits_hashed = true;  ///< Whether its values hash as the attribute's do.
    bool suits_sorted = true;
    bool is_join_key = false;
};

/// An index, and which of some tests it serves.
struct access_path {
    std::size_t index = not_found;
    std::size_t equalities = 0;  ///< How many of its first attributes are fixed, by `equal` or `among`.
    std::size_t equality[most_index_attributes]{};
    std::size_t lower = not_found;  ///< These two bound the next attribute.
    std::size_t upper = not_found;
    bool has_list = false;
    std::size_t join_keys = 0;  ///< How many of the equalities come from a join.
    bool is_unique = false;     ///< Each choice of values finds at most one row.

    /// Higher where fewer rows are likely, and 0 where the index narrows nothing down.
    [[nodiscard]] constexpr std::size_t score() const {
        std::size_t const bounds = (lower != not_found ? 1U : 0U) + (upper != not_found ? 1U : 0U);
        return (is_unique ? 1000 : 4 * equalities + bounds) * 2 - (has_list ? 1 : 0);
    }
};

/// The first test of this kind that the index can serve with its attribute `part`, or `not_found`.
constexpr std::size_t find_test(std::span<test_shape const> tests, test_kind kind, index_shape const& index,
                                std::size_t part) {
    for (std::size_t i = 0; i < tests.size(); ++i) {
        if (tests[i].kind == kind && tests[i].position == index.positions[part]
            && (index.is_sorted ? tests[i].suits_sorted : tests[i].suits_hashed)) {
            return i;
        }
    }
    return not_found;
}

/// `takes_lists` is false for a reader that needs the rows in the index's order.
constexpr access_path path_through(std::span<index_shape const> indexes, std::size_t number,
                                   std::span<test_shape const> tests, bool takes_lists = true) {
    index_shape const& index = indexes[number];
    access_path path{number};
    auto const find = [&](test_kind kind) { return find_test(tests, kind, index, path.equalities); };
    for (; path.equalities < index.positions.size() && path.equalities < most_index_attributes; ++path.equalities) {
        std::size_t const equal = find(test_kind::equal);
        std::size_t const fixing = equal == not_found && takes_lists ? find(test_kind::among) : equal;
        if (fixing == not_found) {
            path.lower = find(test_kind::lower);
            path.upper = find(test_kind::upper) != not_found ? find(test_kind::upper) : find(test_kind::upper_if_any);
            return index.is_sorted ? path : access_path();
        }
        path.equality[path.equalities] = fixing;
        path.has_list = path.has_list || fixing != equal;
        path.join_keys += tests[fixing].is_join_key ? 1 : 0;
    }
    path.is_unique = index.is_unique && path.equalities == index.positions.size();
    return path;
}

/// Its `index` is `not_found` where none helps. Of equally good ones, it is the first that was declared.
constexpr access_path best_path(std::span<index_shape const> indexes, std::span<test_shape const> tests,
                                bool needs_join_key = false) {
    access_path best;
    for (std::size_t number = 0; number < indexes.size(); ++number) {
        access_path const path = path_through(indexes, number, tests);
        if (path.score() > best.score() && (path.join_keys > 0 || !needs_join_key)) {
            best = path;
        }
    }
    return best;
}

/// What all text that matches a pattern of LIKE starts with.
constexpr std::string_view literal_prefix(std::string_view pattern) {
    return pattern.substr(0, pattern.find_first_of("%_"));
}

/// The least text above all that starts with `prefix`, if there is one.
inline std::optional<std::string> first_text_after(std::string prefix) {
    prefix.erase(prefix.find_last_not_of('\xFF') + 1);
    if (prefix.empty()) {
        return std::nullopt;
    }
    prefix.back() = static_cast<char>(static_cast<unsigned char>(prefix.back()) + 1U);
    return prefix;
}

}  // namespace relalg::detail
