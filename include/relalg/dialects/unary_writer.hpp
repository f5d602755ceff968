#pragma once

#include <relalg/dialects/block_writer.hpp>
#include <relalg/dialects/uniqueness.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace relalg::detail::dialects {

/// Writes the operators of one input. Each goes into its input's block if the clause that it needs is still open.
class unary_writer : public block_writer {
protected:
    using block_writer::block_writer;

    ~unary_writer() = default;

    /// The block has at least the columns that are asked for.
    virtual block write(node const& at, required_properties const& asked) = 0;

    /// What an operator that passes on its input's columns asks of that input.
    static required_properties with_reads_of(node const& at, required_properties asked) {
        for_each_expr(at, [&](expr const* e) {
            append_reads(*e, asked.columns);
            if (has_conjuncts(at)) {
                asked.conditions = std::max(asked.conditions, may_fail(*e) ? required_properties::filter::may_fail
                                                                           : required_properties::filter::safe);
            }
        });
        return asked;
    }

    block restrict(node const& at, required_properties const& asked) {
        required_properties const below = with_reads_of(at, asked);
        block rows = write(*at.left, below);
        if (!rows.takes_conditions()) {
            wrap(rows, below);
        }
        // A database moves a condition that has no aggregate from HAVING to WHERE, where it may pass its guard.
        auto const may_move_and_fail = [](fragment const& test) { return test.may_fail && !test.has_aggregate; };
        if (rows.is_grouped && std::ranges::any_of(over(rows).each(at.exprs), may_move_and_fail)) {
            fence_in(rows, below);
        }
        for (fragment& test : over(rows).each(at.exprs)) {
            rows.add_condition(std::move(test));
        }
        return rows;
    }

    block project(node const& at, required_properties const& asked) {
        required_properties below{{}, asked.counts_duplicates, asked.conditions};
        std::vector<std::size_t> items;
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            if (asked.columns.contains(at.columns[i])) {
                items.push_back(i);
                append_reads(*at.exprs[i], below.columns);
            }
        }
        std::string_view const outer_name = qualifier_;
        qualifier_ = at.style == project_style::qualify && qualifier_.empty() ? at.name : qualifier_;
        block rows = write(*at.left, below);
        qualifier_ = outer_name;

        auto const defined = [&] {
            block_columns columns;
            for (std::size_t const i : items) {
                columns.push_back(column_like(at.columns[i], over(rows).write(*at.exprs[i])));
            }
            return columns;
        };
        auto const is_long = [&](column_id id) { return column_of(rows, id).text.size() > longest_inlined; };
        bool const computes = std::ranges::any_of(items, [&](std::size_t i) { return !at.exprs[i]->args.empty(); });
        if ((computes && std::ranges::any_of(below.columns, is_long)) || !rows.keeps_rows_with(defined())) {
            wrap(rows, below);
        }
        rows.columns = defined();
        return rows;
    }

    block distinct(node const& at, required_properties const& asked) {
        column_list const columns = outputs(at);
        if (!asked.counts_duplicates || is_unique_on(plan_, *at.left, columns)) {
            return write(*at.left, asked);
        }
        required_properties const below{columns, false, asked.conditions};
        block rows = write(*at.left, below);
        make_distinct(rows, below);
        return rows;
    }

    /// Leaves just the columns that are asked for.
    void make_distinct(block& rows, required_properties const& asked) {
        if (!rows.limit.empty()) {
            wrap(rows, asked);
        }
        rows.columns = items_of(rows, asked.columns);
        auto const is_column = [&](sort_fragment const& sorted) {
            return std::ranges::any_of(rows.columns, [&](auto const& c) { return c.value.text == sorted.key.text; });
        };
        if (std::ranges::all_of(rows.order, is_column)) {
            rows.is_distinct = true;
            return;
        }
        // DISTINCT keeps the position of each row's first occurrence.
        column_id const number = number_rows(rows, {}, asked);
        fragment first = filled("min($1)", {take_column(rows, number)}, data_type::integer, rules_);
        first.has_aggregate = true;
        rows.columns = items_of(rows, asked.columns);
        group_by_columns(rows);
        rows.order = {{first, {}}};
    }

    static void group_by_columns(block& rows) {
        rows.is_grouped = true;
        rows.order.clear();
        for (block_column const& column : rows.columns) {
            rows.keys.push_back(column.value);
        }
    }

    /// SQL takes a constant key for a position, and gives an aggregate of outer columns alone to the outer query.
    static bool can_group_by(fragment const& value) { return value.reads_rows && !value.has_subquery; }

    block group(node const& at, required_properties const& asked) {
        required_properties const below = with_reads_of(at, {{}, true, asked.conditions});
        block rows = write(*at.left, below);
        drop_order(rows);
        if (!rows.is_plain()) {
            wrap(rows, below);
        }
        std::vector<column_list> inputs(at.exprs.size());
        bool must_wrap = false;
        for (std::size_t i = 0; i < at.exprs.size(); ++i) {
            bool const is_key = i < at.key_count;
            if (!is_key && !asked.columns.contains(at.columns[i])) {
                continue;
            }
            for (expr const* const input : is_key ? expr_span(&at.exprs[i], 1) : at.exprs[i]->args) {
                fragment value = over(rows).write(*input);
                must_wrap = must_wrap || (!can_group_by(value) && (is_key || input->kind != expr_kind::literal));
                inputs[i].push_back(add_column(rows, std::move(value), plan_.columns[at.columns[i]].name));
            }
        }
        if (must_wrap) {
            wrap(rows, {{}, true, asked.conditions});
        }
        rows.columns = grouped_columns(at, rows, inputs, asked);
        rows.is_grouped = true;
        rows.order.clear();
        for (std::size_t i = 0; i < at.key_count; ++i) {
            rows.keys.push_back(rows.columns[i].value);
        }
        return rows;
    }

    block sort(node const& at, required_properties const& asked) {
        required_properties const below = with_reads_of(at, asked);
        block rows = write(*at.left, below);
        auto const is_column = [](expr const* key) { return key->kind == expr_kind::column; };
        if (!rows.limit.empty() || (rows.is_distinct && !std::ranges::all_of(at.exprs, is_column))) {
            wrap(rows, below);
        }
        // The earlier order settles ties, as in a stable sort.
        std::vector<sort_fragment> keys;
        for (std::size_t i = 0; i < at.exprs.size(); ++i) {
            keys.push_back({over(rows).write(*at.exprs[i]), at.orders[i]});
        }
        keys.insert(keys.end(), rows.order.begin(), rows.order.end());
        rows.order.clear();
        for (sort_fragment const& next : keys) {
            auto const is_alike = [&](sort_fragment const& earlier) { return earlier.key.text == next.key.text; };
            if (next.key.reads_rows && std::ranges::none_of(rows.order, is_alike)) {
                rows.order.push_back(next);
            }
        }
        return rows;
    }

    block limit(node const& at, required_properties const& asked) {
        std::int64_t const count = count_in(as_limit(at).count(), unlimited);
        std::int64_t const offset = count_in(as_limit(at).offset(), 0);
        required_properties below{asked.columns};
        below.columns.append(at.partition);
        block rows = write(*at.left, below);
        if (!at.partition.empty()) {
            column_id const number = number_rows(rows, at.partition, below);
            fragment const place = take_column(rows, number);
            std::string const last = std::to_string(offset + std::min(count, unlimited - offset));
            rows.add_condition(filled({joined("$1 > ", std::to_string(offset), " AND $1 <= ", last), rank::conjunction},
                                      {place}, data_type::boolean, rules_));
            return rows;
        }
        if (!rows.limit.empty()) {
            wrap(rows, below);
        }
        if ((count == unlimited ? 0 : count) > rules_.largest_limit - offset && rules_.largest_limit != unlimited) {
            refuse(joined("a LIMIT and OFFSET that together pass ", std::to_string(rules_.largest_limit)));
        }
        rows.limit =
            count != unlimited ? "LIMIT " + std::to_string(count) : std::string(offset > 0 ? rules_.no_limit : "");
        if (offset > 0) {
            append_item(rows.limit, " ", "OFFSET " + std::to_string(offset));
        }
        return rows;
    }

    /// What the algebra has renamed the subtree that is being written to. Its first table takes that as its alias.
    std::string_view qualifier_;

private:
    /// A longer definition is given a name, so that a chain of them does not double at each step.
    static constexpr std::size_t longest_inlined = 400;

    static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

    [[nodiscard]] std::int64_t count_in(expr const& count, std::int64_t if_null) const {
        if (count.kind != expr_kind::null && (count.kind != expr_kind::literal || count.integer < 0)) {
            refuse("a LIMIT or OFFSET that is negative or is not a constant");
        }
        return count.kind == expr_kind::null ? if_null : count.integer;
    }

    /// `inputs` are the columns of `rows` that hold each key, and each aggregate's arguments.
    block_columns grouped_columns(node const& at, block const& rows, std::vector<column_list> const& inputs,
                                  required_properties const& asked) {
        block_columns columns;
        for (std::size_t i = 0; i < at.exprs.size(); ++i) {
            if (i < at.key_count) {
                columns.push_back(column_like(at.columns[i], rows.find(inputs[i][0])->value));
            } else if (asked.columns.contains(at.columns[i])) {
                fragments operands;
                for (std::size_t n = 0; n < inputs[i].size(); ++n) {
                    // A fraction must stay a constant, though the block may have been wrapped around it.
                    expr const& argument = *at.exprs[i]->args[n];
                    operands.push_back(n == 1 && argument.kind == expr_kind::literal ? over(rows).write(argument)
                                                                                     : rows.find(inputs[i][n])->value);
                }
                columns.push_back(column_like(at.columns[i], over(rows).aggregate(*at.exprs[i], operands)));
            }
        }
        if (columns.empty()) {
            columns.push_back(
                {not_found, {.text = "count(*)", .type = data_type::integer, .has_aggregate = true}, "count"});
        }
        return columns;
    }
};

}  // namespace relalg::detail::dialects
