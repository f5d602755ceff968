#pragma once

#include <relalg/dialects/unary_writer.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::dialects {

/// Writes a join as an item of FROM, or as the subquery that it stands for.
class join_writer : public unary_writer {
protected:
    using unary_writer::unary_writer;

    ~join_writer() = default;

    block join(node const& at, required_properties const& asked) {
        if (at.join == join_kind::strict) {
            refuse("a strict left join");
        }
        required_properties below = with_reads_of(at, asked);
        below.columns.append(at.dependent ? free_columns(*at.right) : column_list{});
        if (only_tests(at.join) || (at.join == join_kind::single && !is_left_join(at))) {
            return with_subquery(at, asked, below);
        }
        if (at.dependent) {
            refuse("a lateral join");
        }
        // SQLite has had RIGHT JOIN only lately.
        bool const swaps = at.join == join_kind::right;
        join_kind const kind = swaps || at.join == join_kind::single ? join_kind::left : at.join;
        bool const may_fail = std::ranges::any_of(at.exprs, [](expr const* e) { return detail::may_fail(*e); });
        bool const needs_key = kind == join_kind::full && rules_.full_join_needs_key && !has_key(at);

        block left = side(*(swaps ? at.right : at.left), below, kind == join_kind::full, may_fail);
        column_id const left_key = needs_key ? add_constant(left, below) : not_found;
        block right = side(*(swaps ? at.left : at.right), below, kind != join_kind::inner, may_fail);
        column_id const right_key = needs_key ? add_constant(right, below) : not_found;
        if (right.aliases.size() > 1) {
            wrap(right, below);
        }
        fragments conditions;
        if (needs_key) {
            conditions.push_back(condition("#1 = #2", {take_column(left, left_key), take_column(right, right_key)}));
        }
        left.columns.insert(left.columns.end(), right.columns.begin(), right.columns.end());
        std::ranges::copy(over(left).each(at.exprs), std::back_inserter(conditions));
        attach(left, right, kind, conditions);
        return left;
    }

    /// Adds the FROM and WHERE of `right` to `left`.
    void attach(block& left, block const& right, join_kind kind, fragments const& conditions) const {
        std::vector<conjunct> on;
        left.where.insert(left.where.end(), right.where.begin(), right.where.end());
        for (fragment const& test : conditions) {
            on.push_back({test});
            if (kind == join_kind::inner) {
                left.where.push_back({test, true});
            }
        }
        std::string_view const keyword = kind == join_kind::left   ? "LEFT JOIN"
                                         : kind == join_kind::full ? "FULL JOIN"
                                         : on.empty()              ? rules_.cross_join
                                                                   : "JOIN";
        left.from += joined(line_break, keyword, " ", right.from);
        if (kind != join_kind::inner || !on.empty()) {
            left.from += joined(" ON ", on.empty() ? std::string(rules_.truth) : in_guarded_order(on));
        }
        left.aliases.insert(left.aliases.end(), right.aliases.begin(), right.aliases.end());
        left.reads_working_table = left.reads_working_table || right.reads_working_table;
        left.set_text.clear();
        left.order.clear();
    }

    /// A column that is 1 in each row of the block, and so NULL only where a join has padded it.
    column_id add_constant(block& rows, required_properties const& asked) {
        column_id const one = add_column(rows, {"1", data_type::integer}, "one");
        wrap(rows, asked);
        return one;
    }

    [[nodiscard]] fragment condition(std::string_view shape, fragments const& operands,
                                     rank binds = rank::comparison) const {
        return filled({shape, binds}, operands, data_type::boolean, rules_);
    }

    fragment subquery(block rows, block_columns items) {
        fragment made{.text = {}, .reads_rows = true, .has_subquery = true};
        made.type = items.empty() ? data_type::null : items[0].value.type;
        made.text = enclosed(close(std::move(rows), std::move(items)));
        return made;
    }

private:
    [[nodiscard]] bool has_one_match(node const& join) const {
        return is_unique_on(plan_, *join.right, fixed_by(join));
    }

    /// Whether a scalar subquery's join can be a LEFT JOIN, because it cannot find a second match. With no condition it
    /// reads better as a subquery.
    [[nodiscard]] bool is_left_join(node const& join) const {
        return !join.dependent && has_one_match(join) && (!join.exprs.empty() || !rules_.nests_freely);
    }

    /// Whether `e` compares something of the left side, first, with something of the right side.
    static bool compares_sides(expr const& e, node const& join) {
        column_list const right = outputs(*join.right);
        return !reads_any(*e.args[0], right) && !reads_any(*e.args[1], outputs(*join.left));
    }

    /// Whether two columns of one type are equated across the sides.
    static bool has_key(node const& join) {
        column_list const left = outputs(*join.left);
        column_list const right = outputs(*join.right);
        return std::ranges::any_of(join.exprs, [&](expr const* e) {
            auto const is_in = [&](std::size_t side, column_list const& columns) {
                return e->args[side]->kind == expr_kind::column && columns.contains(e->args[side]->index);
            };
            return is_equality(*e) && ((is_in(0, left) && is_in(1, right)) || (is_in(0, right) && is_in(1, left)));
        });
    }

    /// A join's input, as a block that FROM can take in. A side that is padded must have done its filtering and
    /// computing. The same holds for a side whose conditions may guard the join's.
    block side(node const& input, required_properties const& asked, bool is_padded, bool join_may_fail) {
        block rows = write(input, asked);
        drop_order(rows);
        auto const any_column = [&](auto test) {
            return std::ranges::any_of(rows.columns,
                                       [&](auto const& c) { return asked.columns.contains(c.id) && test(c.value); });
        };
        bool const filters = !rows.where.empty();
        bool const computes = any_column([](fragment const& value) { return !value.is_stored; });
        bool const is_risky = any_column([](fragment const& value) { return value.may_fail || value.has_subquery; });
        if (!rows.is_plain() || rows.from.empty() || is_risky || (filters && join_may_fail)
            || (is_padded && (filters || computes || rows.reads_working_table))) {
            wrap(rows, asked);
        }
        return rows;
    }

    block with_subquery(node const& at, required_properties const& asked, required_properties const& below) {
        block rows = write(*at.left, below);
        bool const filters = at.join == join_kind::semi || at.join == join_kind::anti;
        bool const has_conditions = at.test != nullptr || !(at.exprs.empty() || is_membership(at));
        bool const is_correlated = has_conditions || (at.dependent && !free_columns(*at.right).empty());
        // Inside a subquery an aggregate would be the subquery's own, and a computed key would not be recognised.
        if (!rows.takes_conditions() || (rows.is_distinct && !filters)
            || (rows.is_grouped && (is_correlated || !rules_.nests_freely))) {
            wrap(rows, below);
        }
        enclosing_.push_back(&rows);
        std::string_view const outer_name = std::exchange(qualifier_, {});
        block_columns added;
        if (filters) {
            added.push_back({not_found, guarded(at, rows, test_for_match(at, rows)), {}});
        } else {
            for (column_id const id :
                 common_columns(at.join == join_kind::mark ? at.columns : outputs(*at.right), asked.columns)) {
                added.push_back(
                    column_like(id, guarded(at, rows, at.join == join_kind::mark ? mark(at, rows) : scalar(at, id))));
            }
        }
        qualifier_ = outer_name;
        enclosing_.pop_back();
        if (filters) {
            rows.add_condition(added[0].value);
            return rows;
        }
        rows.columns.insert(rows.columns.end(), added.begin(), added.end());
        if (!rules_.nests_freely) {
            wrap(rows, asked);
        }
        return rows;
    }

    [[nodiscard]] fragment guarded(node const& join, block const& left, fragment value) const {
        bool const may_find_two = join.join == join_kind::single && !has_one_match(join);
        value.may_fail = value.may_fail || may_find_two || can_fail(*join.right);
        for_each_expr(join, [&](expr const* e) { value.may_fail = value.may_fail || may_fail(*e); });
        if (join.guard == nullptr || !value.may_fail) {
            return value;
        }
        return filled("CASE WHEN $1 THEN $2 END", {over(left).write(*join.guard), value}, value.type, rules_);
    }

    /// Unlike the optimizer, this passes over a sum, and a subquery that is sure to have one row.
    [[nodiscard]] bool can_fail(node const& subtree) const {
        bool fails = false;
        for_each_node(subtree, [&](node const& at) {
            fails = fails || (at.kind == node_kind::join && counts_matches(at.join) && !has_one_match(at));
            for_each_expr(at, [&](expr const* e) {
                fails = fails || may_fail(e->kind == expr_kind::aggregate && !e->args.empty() ? *e->args[0] : *e);
            });
        });
        return fails;
    }

    /// The right rows that match the current left row.
    block matches(node const& join, required_properties asked) {
        asked = with_reads_of(join, std::move(asked));
        asked.conditions =
            join.exprs.empty() && join.test == nullptr ? required_properties::filter::none : asked.conditions;
        block rows = write(*join.right, asked);
        if (!rows.is_plain() && (!join.exprs.empty() || only_tests(join.join))) {
            wrap(rows, asked);
        }
        for (fragment& test : over(rows).each(join.exprs)) {
            rows.add_condition(std::move(test));
        }
        return rows;
    }

    /// Whether a join is what IN or NOT IN stands for, and is better said so. SQLite would run EXISTS for each row.
    [[nodiscard]] bool is_membership(node const& join) const {
        if (join.exprs.size() != 1 || !rules_.nests_freely) {
            return false;
        }
        expr const& test = *join.exprs[0];
        bool const is_in = join.join == join_kind::semi && is_equality(test) && (join.dependent || target_.exact_only);
        bool const is_not_in = join.join == join_kind::anti && test.kind == expr_kind::may_equal;
        return (is_in || is_not_in) && compares_sides(test, join);
    }

    fragment membership(std::string_view shape, expr const& test, node const& join, block const& left) {
        over(left).check_is_exact(test);
        required_properties asked{{}, false};
        append_reads(*test.args[1], asked.columns);
        block rows = write(*join.right, asked);
        if (test.args[1]->kind != expr_kind::column && !rows.is_plain()) {
            wrap(rows, asked);
        }
        column_id const value = test.args[1]->kind == expr_kind::column && rows.find(test.args[1]->index) != nullptr
                                    ? test.args[1]->index
                                    : add_column(rows, over(rows).write(*test.args[1]), "value");
        return condition(shape, {over(left).write(*test.args[0]), one_column(std::move(rows), value)});
    }

    fragment one_column(block rows, column_id id) {
        block_columns items = items_of(rows, {id});
        items[0].name = name_pool().take(items[0].name, "value");
        return subquery(std::move(rows), std::move(items));
    }

    fragment test_for_match(node const& join, block const& left) {
        bool const is_anti = join.join == join_kind::anti;
        if (is_membership(join)) {
            return membership(is_anti ? "#1 NOT IN $2" : "#1 IN $2", *join.exprs[0], join, left);
        }
        return condition(is_anti ? "NOT EXISTS $1" : "EXISTS $1", {subquery(matches(join, {{}, false}), {})},
                         is_anti ? rank::negation : rank::comparison);
    }

    fragment mark(node const& join, block const& left) {
        if (join.test == nullptr) {
            return test_for_match(join, left);
        }
        if (join.exprs.empty() && is_equality(*join.test) && compares_sides(*join.test, join) && rules_.nests_freely) {
            return membership("#1 IN $2", *join.test, join, left);
        }
        auto const where = [&](std::string_view shape) {
            block rows = matches(join, {{}, false});
            rows.add_condition(condition(shape, {over(rows).write(*join.test)}));
            return subquery(std::move(rows), {});
        };
        return condition(joined("CASE WHEN EXISTS $1 THEN ", rules_.truth, " WHEN EXISTS $2 THEN NULL ELSE ",
                                rules_.falsehood, " END"),
                         {where("#1"), where("#1 IS NULL")}, rank::atom);
    }

    fragment scalar(node const& join, column_id id) {
        required_properties const asked{{id}};
        block rows = matches(join, asked);
        // SQLite 3.40 forgets a DISTINCT under an OFFSET here.
        if (rows.is_distinct && !rows.limit.empty()) {
            wrap(rows, asked);
        }
        if (rules_.checks_scalar_subqueries || has_one_match(join)) {
            return one_column(std::move(rows), id);
        }
        if (!rows.is_plain() || !can_group_by(rows.find(id)->value)) {
            wrap(rows, asked);
        }
        fragment const only = filled("iif(count(*) > 1, {a subquery gave more than one row}, min($1))",
                                     {rows.find(id)->value}, plan_.columns[id].type, rules_);
        return subquery(std::move(rows), {{id, only, "value"}});
    }
};

}  // namespace relalg::detail::dialects
