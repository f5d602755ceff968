#pragma once

#include <relalg/compare/contender.hpp>
#include <relalg/compare/probes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace relalg::detail::compare {

/// How well an instance shows that two queries differ, from the worst to the best.
enum class evidence : std::uint8_t {
    void_trial,       ///< Both fail.
    none,             ///< They agree, but perhaps for rounding and ties.
    exhaustion,       ///< One runs out of time or memory.
    headings,         ///< Neither has rows, and their widths differ.
    failure,          ///< One fails.
    letter_case,      ///< Their rows would agree if LIKE ignored case.
    order,            ///< They sort the same rows differently.
    telling_failure,  ///< One fails, and its rows would be wrong if it did not.
    plain,
};

inline bool alike_rows(tuple const& a, tuple const& b) {
    return std::ranges::equal(a, b, alike);
}

inline bool same_sequence(row_store const& a, row_store const& b) {
    return a.size() == b.size() && std::ranges::equal(tuples_of(a), tuples_of(b), alike_rows);
}

inline bool same_bag(row_store const& a, row_store const& b) {
    if (a.size() != b.size()) {
        return false;
    }
    tuples first = tuples_of(a);
    tuples second = tuples_of(b);
    if (std::ranges::equal(first, second, alike_rows)) {
        return true;
    }
    // Sorting pairs most rows off. Rounding can still leave some apart from their partners.
    std::stable_sort(first.begin(), first.end());
    std::stable_sort(second.begin(), second.end());
    return std::is_permutation(first.begin(), first.end(), second.begin(), alike_rows);
}

/// Runs two queries on an instance, and weighs what they give.
class referee {
public:
    referee(ground_rules const& rules, parsed_statement const& first, parsed_statement const& second)
        : rules_(rules), queries_{&first, &second}, probes_(rules.schema) {
        probes_.watch(query(0));
        probes_.watch(query(1));
    }

    /// `side` is 0 for the first, and 1 for the second.
    contender& query(std::size_t side, reading way = reading::as_written) {
        return contenders_.try_emplace({side, way}, rules_, *queries_[side], way).first->second;
    }

    [[nodiscard]] probes const& comparisons() const { return probes_; }

    /// The row count of each node of both plans, on the latest instance.
    [[nodiscard]] std::vector<std::size_t> const& counts() const { return counts_; }

    evidence weigh(stores const& tables) {
        counts_.clear();
        outcome const first = query(0).run_counting(tables, counts_);
        outcome const second = query(1).run_counting(tables, counts_);
        auto const* const a = std::get_if<row_store>(&first);
        auto const* const b = std::get_if<row_store>(&second);
        if (a == nullptr && b == nullptr) {
            return evidence::void_trial;
        }
        if (a == nullptr || b == nullptr) {
            return weigh_failure(std::get<error>(a == nullptr ? first : second), tables);
        }
        if (a->width() != b->width()) {
            return a->size() + b->size() > 0 ? evidence::plain : evidence::headings;
        }
        return same_bag(*a, *b) ? weigh_order(*a, *b, tables) : weigh_rows(*a, *b, tables);
    }

private:
    using agreement = function_ref<bool(row_store const&, row_store const&)>;

    evidence weigh_failure(error const& failure, stores const& tables) {
        if (failure.kind() == error_kind::limit) {
            return evidence::exhaustion;
        }
        return agree_leniently(tables) == false ? evidence::telling_failure : evidence::failure;
    }

    evidence weigh_order(row_store const& a, row_store const& b, stores const& tables) {
        auto const in_order = [](row_store const& x, row_store const& y) { return same_sequence(x, y); };
        bool const differs = query(0).sorts() && query(1).sorts() && !same_sequence(a, b)
                             && is_free_of_ties(0, a, in_order, tables) && is_free_of_ties(1, b, in_order, tables)
                             && !has_near_ties(a);
        return differs ? evidence::order : evidence::none;
    }

    evidence weigh_rows(row_store const& a, row_store const& b, stores const& tables) {
        auto const needed = [by_size = a.size() != b.size()](row_store const& x, row_store const& y) {
            return by_size ? x.size() == y.size() : same_bag(x, y);
        };
        bool const rests_on_ties = (may_rest_on_ties(0) && !is_free_of_ties(0, a, needed, tables))
                                   || (may_rest_on_ties(1) && !is_free_of_ties(1, b, needed, tables));
        if ((rests_on_ties && !has_other_numbers(a, b, tables)) || probes_.has_close_call(tables)) {
            return evidence::none;
        }
        return agree_leniently(tables) == true ? evidence::letter_case : evidence::plain;
    }

    bool may_rest_on_ties(std::size_t side) {
        return std::ranges::any_of(query(side).nodes(), [](node const* at) { return picks_by_order(*at); });
    }

    /// Where ties only decide which row gets which number, a column can differ however they are broken: `row_number`
    /// gives 1 and 2 where `rank` gives 1 twice.
    bool has_other_numbers(row_store const& a, row_store const& b, stores const& tables) {
        if (!only_numbers_by_order(query(0).nodes()) || !only_numbers_by_order(query(1).nodes())) {
            return false;
        }
        for (std::size_t position = 0; position < a.width(); ++position) {
            auto const same_column = [=](row_store const& x, row_store const& y) {
                return same_bag(row_store({x[position]}, x.size()), row_store({y[position]}, y.size()));
            };
            if (!same_column(a, b) && is_free_of_ties(0, a, same_column, tables)
                && is_free_of_ties(1, b, same_column, tables)) {
                return true;
            }
        }
        return false;
    }

    /// Whether a query's result agrees with `as_written` however its ties are broken.
    bool is_free_of_ties(std::size_t side, row_store const& as_written, agreement agrees, stores const& tables) {
        return std::ranges::all_of(std::array{reading::ties_ascending, reading::ties_descending}, [&](reading way) {
            outcome const result = query(side, way).run(tables);
            return std::holds_alternative<row_store>(result) && agrees(std::get<row_store>(result), as_written);
        });
    }

    /// Whether two doubles of a column are apart by rounding alone, so that a sort may put either first.
    static bool has_near_ties(row_store const& rows) {
        for (std::size_t position = 0; position < rows.width(); ++position) {
            column_view const column = rows[position].view();
            for (row_id row = 1; row < rows.size() && column.type == data_type::real; ++row) {
                value const before = value_at(column, row - 1);
                value const here = value_at(column, row);
                if (before != here && alike(before, here)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Nothing where either fails.
    std::optional<bool> agree_leniently(stores const& tables) {
        outcome const first = query(0, reading::lenient).run(tables);
        outcome const second = query(1, reading::lenient).run(tables);
        auto const* const a = std::get_if<row_store>(&first);
        auto const* const b = std::get_if<row_store>(&second);
        return a != nullptr && b != nullptr ? std::optional(same_bag(*a, *b)) : std::nullopt;
    }

    ground_rules const& rules_;
    std::array<parsed_statement const*, 2> queries_;
    std::map<std::pair<std::size_t, reading>, contender> contenders_;
    probes probes_;
    std::vector<std::size_t> counts_;
};

}  // namespace relalg::detail::compare
