#pragma once

#include <relalg/compare/contender.hpp>
#include <relalg/compare/probes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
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
    unlucky_ties,     ///< They agree as they ran, but not if the second broke its ties otherwise.
    order,            ///< They sort the same rows differently.
    telling_failure,  ///< One fails, and its rows would be wrong if it did not.
    plain,
};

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

/// What a search is about.
struct contest {
    std::array<parsed_statement const*, 2> queries;
    bool is_graded = false;  ///< The first is a reference, and the second must sort as it does.
    std::array<result_change, 2> changes{};
};

/// Runs two queries on an instance, and weighs what they give. Where the first leaves ties open, the second may break
/// them as it likes. Where the first has one result, the second must give it however its own ties fall.
class referee {
public:
    referee(ground_rules const& rules, contest between, std::span<statement const> assumptions)
        : rules_(rules), contest_(std::move(between)), probes_(rules.schema) {
        probes_.watch(query(0));
        probes_.watch(query(1));
        for (statement const& each : assumptions) {
            assumptions_.emplace_back(rules_, parsed_form(each), reading::as_written);
        }
    }

    /// `side` is 0 for the first, and 1 for the second.
    contender& query(std::size_t side, reading way = reading::as_written) {
        return contenders_.try_emplace({side, way}, rules_, *contest_.queries[side], way, contest_.changes[side])
            .first->second;
    }

    /// Those of the queries and the assumptions.
    std::vector<logical_plan const*> plans() {
        std::vector<logical_plan const*> all{&query(0).plan(), &query(1).plan()};
        for (contender& each : assumptions_) {
            all.push_back(&each.plan());
        }
        return all;
    }

    bool meets_assumptions(stores const& tables) {
        return std::ranges::all_of(assumptions_, [&](contender& each) {
            outcome const result = each.run(tables);
            return std::holds_alternative<row_store>(result) && std::get<row_store>(result).size() > 0;
        });
    }

    /// The reading of the second query that shows what the latest instance showed.
    [[nodiscard]] reading telling_reading() const { return telling_reading_; }

    /// Whether the latest instance showed a difference only because one query may break ties as it did.
    [[nodiscard]] bool rests_on_ties() const { return rests_on_ties_; }

    [[nodiscard]] probes const& comparisons() const { return probes_; }

    /// The row count of each node of both plans, on the latest instance.
    [[nodiscard]] std::vector<std::size_t> const& counts() const { return counts_; }

    evidence weigh(stores const& tables) {
        counts_.clear();
        telling_reading_ = reading::as_written;
        rests_on_ties_ = false;
        if (!meets_assumptions(tables)) {
            return evidence::void_trial;
        }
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
        evidence const weight = same_bag(*a, *b) ? weigh_order(*a, *b, tables) : weigh_rows(*a, *b, tables);
        return weight != evidence::none && rests_on_nulls(*a, *b, tables) ? evidence::none : weight;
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
        if (query(0).sorts() && query(1).sorts() && !same_sequence(a, b) && is_free_of_ties(0, a, in_order, tables)
            && is_free_of_ties(1, b, in_order, tables) && !has_near_ties(a)) {
            return evidence::order;
        }
        bool const order_counts = contest_.is_graded && query(0).sorts();
        if (a.size() == 0 || (!order_counts && !may_rest_on_ties(1))) {
            return evidence::none;
        }
        for (reading const way : {reading::as_written, reading::ties_ascending, reading::ties_descending}) {
            outcome const result = way == reading::as_written ? outcome(b) : query(1, way).run(tables);
            auto const* const other = std::get_if<row_store>(&result);
            if (other != nullptr && is_no_result_of_first(a, *other, order_counts, tables)) {
                telling_reading_ = way;
                rests_on_ties_ = true;
                return way == reading::as_written ? evidence::order : evidence::unlucky_ties;
            }
        }
        return evidence::none;
    }

    /// Whether the first query, which gave `a`, could not have given `other`.
    bool is_no_result_of_first(row_store const& a, row_store const& other, bool order_counts, stores const& tables) {
        if (order_counts ? same_sequence(a, other) : same_bag(a, other)) {
            return false;
        }
        return query(0).has_one_result(tables) && !probes_.has_close_call(tables)
               && (!same_bag(a, other) || query(0).has_total_order(tables, *query(0).plan().root));
    }

    evidence weigh_rows(row_store const& a, row_store const& b, stores const& tables) {
        auto const needed = [by_size = a.size() != b.size()](row_store const& x, row_store const& y) {
            return by_size ? x.size() == y.size() : same_bag(x, y);
        };
        rests_on_ties_ = ((may_rest_on_ties(0) && !is_free_of_ties(0, a, needed, tables))
                          || (may_rest_on_ties(1) && !is_free_of_ties(1, b, needed, tables)))
                         && !has_other_numbers(a, b, tables);
        if ((rests_on_ties_ && !query(0).has_one_result(tables) && !first_forgets_to_sort(tables))
            || probes_.has_close_call(tables)) {
            return evidence::none;
        }
        return agree_leniently(tables) == true ? evidence::letter_case : evidence::plain;
    }

    /// A LIMIT with no order is a mistake on either side, unless a reference asks for any rows.
    bool first_forgets_to_sort(stores const& tables) {
        auto const is_blind = [](node const* at) { return at->kind == node_kind::limit && !is_sorted(*at->left); };
        return !contest_.is_graded && std::ranges::any_of(query(0).nodes(), is_blind)
               && query(1).has_one_result(tables);
    }

    /// SQL and the algebra sort NULL at different ends, so between the two, where it sorts must decide nothing.
    bool rests_on_nulls(row_store const& a, row_store const& b, stores const& tables) {
        if ((contest_.queries[0]->foreign == nullptr) == (contest_.queries[1]->foreign == nullptr)) {
            return false;
        }
        auto const changes = [&](std::size_t side, row_store const& as_written) {
            outcome const result = query(side, reading::nulls_reversed).run(tables);
            auto const* const rows = std::get_if<row_store>(&result);
            return rows != nullptr && !(query(side).sorts() ? same_sequence : same_bag)(*rows, as_written);
        };
        return changes(0, a) || changes(1, b);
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
    contest contest_;
    std::deque<contender> assumptions_;
    std::map<std::pair<std::size_t, reading>, contender> contenders_;
    probes probes_;
    std::vector<std::size_t> counts_;
    reading telling_reading_ = reading::as_written;
    bool rests_on_ties_ = false;
};

}  // namespace relalg::detail::compare
