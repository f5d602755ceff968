#pragma once

#include <relalg/compare/contender.hpp>
#include <relalg/compare/lineage.hpp>
#include <relalg/compare/random_source.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace relalg::detail::compare {

/// Watches the comparisons whose sides are computed, such as `SUM(price * count) = 100`, which no pool of values
/// can be trusted to meet.
class probes {
public:
    explicit probes(schema_model const& schema) : schema_(schema) {}

    void watch(contender& query) {
        lineage const origins(query.plan(), schema_);
        for (node const* const at : query.nodes()) {
            if (at->left == nullptr || reads_working_table(*at)) {
                continue;
            }
            node const* const input =
                at->kind == node_kind::join ? query.plan().add_join(join_kind::inner, at->left, at->right) : at->left;
            column_list const available = outputs(*input);
            for_each_expr(*at, [&](expr const* e) { add_comparisons(*e, {&query, input}, available, origins); });
        }
    }

    [[nodiscard]] bool empty() const { return probes_.empty(); }

    /// Moves one cell so that the sides of some comparison meet, by Newton's method. It may leave faults.
    void aim(instance& all, random_source& random) const {
        probe const& chosen = random.pick(probes_);
        column_place const at = random.pick(chosen.columns);
        if (all[at.table].empty()) {
            return;
        }
        value& cell = all[at.table][random.below(all[at.table].size())][at.position];
        if (is_missing(cell)) {
            return;
        }
        double const origin = *magnitude_of(cell);
        for (std::size_t steps = 1 + random.below(3); steps > 0; --steps) {
            std::int64_t const stride = random.one_in(4) ? 100 : 1;
            double const start = *magnitude_of(cell);
            sides const before = measure(chosen, schema_.stores_of(all));
            cell = shifted(cell, stride);
            sides const after = measure(chosen, schema_.stores_of(all));
            double const move = strides_to_meet(before, after, random) * static_cast<double>(stride);
            bool const is_whole = schema_.type_at(at) != data_type::real && !is_decimal(schema_.type_at(at));
            cell = with_magnitude(start + (is_whole ? std::round(move) : move), schema_.type_at(at));
        }
        // Stopping half way leaves the rest to another cell, as two equations in two columns need.
        if (std::size_t const ending = random.below(8); ending < 2) {
            cell = shifted(cell, ending == 0 ? 1 : -1);
        } else if (ending == 2) {
            cell = with_magnitude((origin + *magnitude_of(cell)) / 2, schema_.type_at(at));
        }
    }

    /// Whether rounding decides some comparison, as it does `x * 1.1 > 110` where x is 100.
    [[nodiscard]] bool has_close_call(stores const& tables) const {
        auto const is_close = [](auto pair) {
            return pair.first != pair.second && !std::isnan(pair.first) && is_within_rounding(pair.first, pair.second);
        };
        return std::ranges::any_of(probes_, [&](probe const& each) {
            return each.operands[0]->type == data_type::real && std::ranges::any_of(measure(each, tables), is_close);
        });
    }

private:
    struct probe {
        contender* query;
        node const* input;
        expr_list operands{};
        std::vector<column_place> columns{};  ///< Those that it could be moved by.
    };

    /// For each row that reaches a comparison. NULL is NaN.
    using sides = std::vector<std::pair<double, double>>;

    static bool reads_working_table(node const& subtree) {
        std::size_t reads = 0;
        std::size_t recursions = 0;
        for_each_node(subtree, [&](node const& at) {
            reads += at.kind == node_kind::working_table ? 1 : 0;
            recursions += at.kind == node_kind::recursion && &at != &subtree ? 1 : 0;
        });
        return reads > recursions;
    }

    void add_comparisons(expr const& e, probe const& place, column_list const& available, lineage const& origins) {
        for (expr const* const arg : e.args) {
            add_comparisons(*arg, place, available, origins);
        }
        if ((e.kind != expr_kind::compare && e.kind != expr_kind::in_list) || !has_magnitude(e.args[0]->type)
            || !reads_only(e, available)) {
            return;
        }
        probe added{place.query, place.input, {e.args[0], e.args[1]}};
        bool is_computed = false;
        for (expr const* const operand : added.operands) {
            lineage::sources const from = origins.sources_of(*operand);
            is_computed = is_computed || from.is_computed;
            std::ranges::copy_if(from.columns, std::back_inserter(added.columns),
                                 [&](column_place at) { return has_magnitude(schema_.type_at(at)); });
        }
        if (is_computed && !added.columns.empty()) {
            probes_.push_back(std::move(added));
        }
    }

    static sides measure(probe const& at, stores const& tables) {
        outcome const result = at.query->evaluate(tables, *at.input, at.operands);
        sides measured;
        if (auto const* const values = std::get_if<row_store>(&result)) {
            auto const side = [&](std::size_t position, row_id row) {
                return magnitude_of(value_at((*values)[position].view(), row)).value_or(std::nan(""));
            };
            for (row_id row = 0; row < values->size(); ++row) {
                measured.emplace_back(side(0, row), side(1, row));
            }
        }
        return measured;
    }

    /// For any one row whose gap the stride changed; or 0.
    static double strides_to_meet(sides const& before, sides const& after, random_source& random) {
        std::vector<double> choices;
        for (std::size_t row = 0; row < std::min(before.size(), after.size()); ++row) {
            double const gap = before[row].first - before[row].second;
            double const change = after[row].first - after[row].second - gap;
            if (change != 0 && std::isfinite(gap / change)) {
                choices.push_back(-gap / change);
            }
        }
        return choices.empty() ? 0 : random.pick(choices);
    }

    schema_model const& schema_;
    std::vector<probe> probes_;
};

}  // namespace relalg::detail::compare
