#pragma once

#include <relalg/dialects/join_writer.hpp>

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::dialects {

/// Writes the operators that compare whole rows: the set operations, division and recursion.
class set_writer : public join_writer {
protected:
    using join_writer::join_writer;

    ~set_writer() = default;

    block set_operation(node const& at, required_properties const& asked) {
        bool const is_union = at.set == set_kind::union_;
        // Numbering the copies of each row makes a bag a set.
        bool const numbers_copies = at.keeps_duplicates && !is_union && !rules_.has_bag_operators;
        std::string_view const keyword = keyword_of(at.set, at.keeps_duplicates && !numbers_copies);
        required_properties const below{
            {}, at.keeps_duplicates && (!is_union || asked.counts_duplicates), asked.conditions};

        block_columns heading = heading_of(at);
        if (numbers_copies) {
            heading.push_back({not_found, {{}, data_type::integer}, "copy"});
        }
        name_apart(heading);
        std::string text;
        for (std::size_t const side : {0U, 1U}) {
            block rows = operand(at, side, below);
            column_list columns = columns_of(at, side);
            if (numbers_copies) {
                drop_order(rows);
                columns.push_back(number_rows(rows, columns, {columns}));
            }
            bool const may_chain = side == 0 && rows.set_operator == keyword;
            append_item(text, joined(line_break, keyword, line_break),
                        branch(std::move(rows), columns, heading, may_chain));
        }
        block rows = reading(enclosed(text), heading, std::exchange(qualifier_, {}));
        rows.set_operator = keyword;
        rows.set_text = std::move(text);
        rows.set_columns = rows.columns;
        // A database moves conditions into both sides.
        if (asked.conditions == required_properties::filter::may_fail
            || (asked.conditions == required_properties::filter::safe && subtree_may_fail(at))) {
            fence_in(rows, asked);
        }
        return rows;
    }

    /// The groups of the dividend that meet as many of the divisor's rows as it has.
    block divide(node const& at, required_properties const& asked) {
        column_list const dividend = columns_in(as_divide(at).dividend());
        column_list const matched = columns_in(as_divide(at).matched());
        column_list const divisor = columns_in(as_divide(at).divisor());
        qualifier_ = {};

        block rows = as_set(*at.left, dividend);
        wrap(rows, {dividend});
        block required = as_set(*at.right, divisor);
        column_id const one = add_constant(required, {divisor});
        fragments conditions;
        for (std::size_t i = 0; i < matched.size(); ++i) {
            conditions.push_back(same_values(column_of(rows, matched[i]), column_of(required, divisor[i]), rules_));
        }
        attach(rows, required, join_kind::left, conditions);

        block_columns quotient;
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            quotient.push_back(column_like(at.columns[i], column_of(rows, dividend[i])));
        }
        rows.columns = std::move(quotient);
        group_by_columns(rows);

        block counted = as_set(*at.right, divisor);
        wrap(counted, {divisor});
        fragment const size = subquery(std::move(counted), {{not_found, {"count(*)"}, "count"}});
        rows.add_condition(condition("count($1) = $2", {column_of(required, one), size}));
        if (asked.conditions == required_properties::filter::may_fail) {
            wrap(rows, asked);
        }
        return rows;
    }

    block recursion(node const& at) {
        if (at.best_column != not_found || has_most_rounds(at)) {
            refuse("a fixpoint with keep_min, keep_max or max_rounds");
        }
        if (!at.keeps_duplicates && !rules_.has_recursive_union) {
            refuse("a recursion with UNION, only with UNION ALL");
        }
        block_columns heading = heading_of(at);
        name_apart(heading);
        std::string const name = tables_.take(at.name, "recursion");
        required_properties const below{{}, at.keeps_duplicates};
        std::string const start = branch(operand(at, 0, below), columns_of(at, 0), heading, false, true);

        working_tables_[at.recursion] = {name, heading};
        block step = operand(at, 1, below);
        working_tables_.erase(at.recursion);
        step.reads_working_table = step.reads_working_table && !(step.is_plain() && step.order.empty());
        std::string const body = joined(start, line_break, keyword_of(at.set, at.keeps_duplicates), line_break,
                                        branch(std::move(step), columns_of(at, 1), heading, false, true));

        if (free_columns(at).empty()) {
            define(name, body);
            is_recursive_ = true;
            return reading(quoted(name), heading, name);
        }
        std::string const with = joined("WITH RECURSIVE ", quoted(name), " AS ", enclosed(body));
        return reading(enclosed(joined(with, line_break, "SELECT * FROM ", quoted(name))), heading, name);
    }

    block working_table(node const& at) {
        auto const found = working_tables_.find(at.recursion);
        if (found == working_tables_.end()) {
            refuse("a recursion whose table is read apart from its step");
        }
        auto const& [name, heading] = found->second;
        block_columns columns;
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            columns.push_back(heading[at.positions[i]]);
            columns.back().id = at.columns[i];
        }
        block rows = reading(quoted(name), std::move(columns), name);
        rows.reads_working_table = true;
        return rows;
    }

    bool is_recursive_ = false;

private:
    static std::string_view keyword_of(set_kind kind, bool keeps_duplicates) {
        constexpr std::string_view keywords[][2] = {
            {"UNION", "UNION ALL"}, {"INTERSECT", "INTERSECT ALL"}, {"EXCEPT", "EXCEPT ALL"}};
        return keywords[static_cast<std::size_t>(kind)][keeps_duplicates ? 1 : 0];
    }

    static column_list columns_of(node const& operation, std::size_t side) {
        return columns_in(as_set_operation(operation).reads(side));
    }

    static void name_apart(block_columns& columns) {
        name_pool names;
        for (block_column& column : columns) {
            column.name = names.take(column.name, "value");
        }
    }

    [[nodiscard]] block_columns heading_of(node const& at) const {
        block_columns heading;
        for (column_id const id : at.columns) {
            heading.push_back(column_like(id, {{}, plan_.columns[id].type}));
        }
        return heading;
    }

    block operand(node const& operation, std::size_t side, required_properties asked) {
        asked.columns = columns_of(operation, side);
        std::string_view const outer_name = std::exchange(qualifier_, {});
        block rows = write(as_set_operation(operation).input(side), asked);
        qualifier_ = outer_name;
        return rows;
    }

    /// One side of a set operation. SQLite allows it neither a LIMIT nor parentheses. A recursion's sides must have
    /// the very same types.
    std::string branch(block rows, column_list const& columns, block_columns const& heading, bool may_chain,
                       bool fixes_types = false) {
        if (!rows.limit.empty()) {
            wrap(rows, {columns});
        }
        block_columns items = items_of(rows, columns);
        for (std::size_t i = 0; i < items.size(); ++i) {
            items[i].name = heading[i].name;
            items[i].value = fixes_types ? at_full_width(items[i].value, rules_) : items[i].value;
        }
        rows.set_text = may_chain ? rows.set_text : "";
        return close(std::move(rows), std::move(items));
    }

    block as_set(node const& input, column_list const& columns) {
        required_properties const asked{columns, false};
        block rows = write(input, asked);
        drop_order(rows);
        make_distinct(rows, asked);
        return rows;
    }

    /// By recursion, the name and the heading of each whose step is being written.
    std::map<std::size_t, std::pair<std::string, block_columns>> working_tables_;
};

}  // namespace relalg::detail::dialects
