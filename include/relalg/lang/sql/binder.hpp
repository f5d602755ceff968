#pragma once

#include <relalg/lang/sql/scope.hpp>
#include <relalg/lang/sql/set_binder.hpp>
#include <relalg/lang/sql/syntax.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/expr_finder.hpp>
#include <relalg/plan/nearest_name.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

namespace relalg::detail::sql {

/// Turns a query into a plan: resolves its names, checks its types, and composes the operators that it stands for.
class binder final : public set_binder {
public:
    using set_binder::set_binder;

    constexpr void bind_statement(query const& written) {
        bound_query const result = bind_query(written, nullptr);
        plan_.root = result.root;
        for (visible_column const& column : result.columns) {
            plan_.result.push_back(column.id);
            plan_.result_heading.push_back({column.qualifier, column.name, plan_.columns[column.id].type});
        }
    }

    /// An expression with no input rows. `feature` names what is refused where it has a subquery.
    constexpr expr const* bind_alone(sql_expr const& written, std::string_view feature) {
        query_scope scope{nullptr, {}, nullptr};
        if (has_subquery(written)) {
            faults_.refuse(written.place, feature);
        }
        return bind_value(written, scope);
    }

private:
    constexpr bound_query bind_query(query const& written, query_scope* outer) override {
        return bind_body(written, outer, nullptr);
    }

    constexpr bound_query bind_body(query const& written, query_scope* outer, with_item* self) override {
        sources_.take(faults_, written.place);
        depth_.take(faults_, written.place);
        with_item* const in_force = with_;
        auto with = list<with_item>::filled(written.with.size(), {});
        for (std::size_t i = 0; i < with.size(); ++i) {
            name const& title = written.with[i].title;
            for (std::size_t earlier = 0; earlier < i; ++earlier) {
                if (equal_ignoring_case(written.with[earlier].title.text, title.text)) {
                    fail(error_kind::name, title.place, {"WITH defines \"", title.text, "\" twice"});
                }
            }
            with[i] = {&written.with[i], with_, outer, written.recursive};
            with_ = &with[i];
        }
        bound_query result = bind_in_order(written, outer, self);
        with_ = in_force;
        depth_.give_back();
        return result;
    }

    constexpr bound_query bind_unordered(query const& written, query_scope* outer, with_item* self) {
        switch (written.kind) {
        case query_kind::values: return bind_values(written, outer);
        case query_kind::nested: return bind_body(*written.left, outer, self);
        case query_kind::select:
        case query_kind::set_operation: break;
        }
        return bind_set_operation(written, outer, self);
    }

    constexpr bound_query bind_in_order(query const& written, query_scope* outer, with_item* self) {
        if (written.kind == query_kind::select) {
            return bind_select(written, outer);
        }
        bound_query body = bind_unordered(written, outer, self);
        if (written.order_by.empty()) {
            return {limited(written, body.root), std::move(body.columns)};
        }
        query_scope scope{outer, std::move(body.columns), body.root};
        scope.named_windows = &written.windows;
        return finish(written, {select_item{}}, scope);
    }

    constexpr bound_query bind_select(query const& written, query_scope* outer) {
        bound_query from = bind_from(written.from, outer);
        query_scope scope{outer, std::move(from.columns), from.root};
        alias_list const aliases(written.items);
        scope.aliases = &aliases;
        scope.named_windows = &written.windows;
        if (written.where != nullptr) {
            bind_filter(*written.where, scope);
        }
        // UPDATE reads single rows.
        scope.may_group = written.from == nullptr || !written.from->with_row_numbers;
        if (!scope.may_group || !is_grouped(written, scope)) {
            node* const rows = scope.input;
            bound_query result = finish(written, written.items, scope);
            if (!scope.must_group) {
                return result;
            }
            scope.input = rows;
            scope.windows = {};
        }
        scope.may_group = false;
        list<key_set> const sets = bind_group_by(written, scope);
        if (written.having != nullptr) {
            bind_filter(*written.having, scope);
        }
        bound_query result = finish(written, written.items, scope);
        if (scope.has_grouping_sets && !faults_.failed()) {
            expand_grouping_sets(types_at(written.place), *scope.group, sets);
        }
        return result;
    }

    /// Aggregates of an enclosing query's columns alone do not count.
    static constexpr bool has_aggregate(sql_expr const* written, query_scope& scope) {
        if (written == nullptr) {
            return false;
        }
        bool found = is_aggregate(*written) && &owner_of(*written, scope) == &scope;
        for (sql_expr const* const part : written->parts) {
            found = found || has_aggregate(part, scope);
        }
        return found || (written->over != nullptr && has_aggregate(*written->over, scope));
    }

    static constexpr bool has_aggregate(window_spec const& written, query_scope& scope) {
        return std::ranges::any_of(written.partition, [&](sql_expr const* key) { return has_aggregate(key, scope); })
               || std::ranges::any_of(written.order,
                                      [&](order_item const& key) { return has_aggregate(key.value, scope); });
    }

    static constexpr bool is_grouped(query const& written, query_scope& scope) {
        bool grouped = !written.group_by.empty() || !written.grouping_sets.empty() || written.having != nullptr;
        for (window_spec const* const named : written.windows) {
            grouped = grouped || has_aggregate(*named, scope);
        }
        for (select_item const& item : written.items) {
            grouped = grouped || has_aggregate(item.value, scope);
        }
        for (order_item const& item : written.order_by) {
            grouped = grouped || has_aggregate(item.value, scope);
        }
        return grouped;
    }

    /// The item of a select list that `GROUP BY 2` or `ORDER BY 2` means; `not_found` for any other expression.
    constexpr std::size_t ordinal_of(sql_expr const& written, std::size_t items) {
        if (written.kind != sql_expr_kind::literal || written.type != data_type::integer) {
            return not_found;
        }
        auto const ordinal = static_cast<std::size_t>(parse_integer(written.text).value_or(0));
        if (ordinal < 1 || ordinal > items) {
            fail(error_kind::name, written.place, {"the select list has no column ", written.text});
            return not_found;
        }
        return ordinal - 1;
    }

    /// One column of a select list, with each `*` spelt out.
    struct listed_column {
        sql_expr const* value = nullptr;
        visible_column column;  ///< Its name, and for a `*` its source.
        std::string_view place;
    };

    constexpr list<listed_column> spell_out(list<select_item> const& items, query_scope const& scope) {
        list<listed_column> listed;
        for (select_item const& item : items) {
            if (item.value != nullptr) {
                bool const is_column = item.value->kind == sql_expr_kind::column;
                std::string_view const own_name = is_column ? item.value->text : item.value->place;
                listed.push_back(
                    {item.value, {{}, item.alias.text.empty() ? own_name : item.alias.text}, item.alias.place});
                continue;
            }
            std::size_t const before = listed.size();
            nearest_name nearest(item.alias.text);
            for (visible_column const& column : scope.columns) {
                nearest.consider(column.qualifier);
                if (item.alias.text.empty() ? !column.hidden : equal_ignoring_case(column.qualifier, item.alias.text)) {
                    listed.push_back({nullptr, column, item.alias.place});
                }
            }
            if (listed.size() == before && item.alias.text.empty()) {
                fail(error_kind::name, item.alias.place, {"* needs a FROM with columns"});
            } else if (listed.size() == before) {
                nearest.report(faults_, item.alias.place, "table");
            }
        }
        if (listed.size() > most_columns) {
            fail(error_kind::limit, items.back().alias.place, {"the select list has more than 32767 columns"});
        }
        return listed;
    }

    constexpr expr const* bind_listed(listed_column const& item, query_scope& scope) {
        alias_list const* const aliases = std::exchange(scope.aliases, nullptr);
        expr const* const value = item.value != nullptr ? bind_value(*item.value, scope)
                                                        : over_groups(plan_.read(item.column.id), scope, item.place);
        scope.aliases = aliases;
        return value;
    }

    /// Returns the grouping sets. With several, each key is a new column, since some sets make it NULL.
    constexpr list<key_set> bind_group_by(query const& written, query_scope& scope) {
        list<listed_column> const listed = spell_out(written.items, scope);
        node& group = *plan_.add_node(node_kind::group);
        column_list available = outputs(*scope.input);
        list<subquery_key> subquery_keys;
        key_set positions;
        scope.has_grouping_sets = written.grouping_sets.size() > 1;
        for (sql_expr const* const key : written.group_by) {
            node const* const input = scope.input;
            std::size_t const ordinal = ordinal_of(*key, listed.size());
            expr const* const value =
                ordinal != not_found ? bind_listed(listed[ordinal], scope) : bind_value(*key, scope);
            if (scope.input != input) {
                available = outputs(*scope.input);
            }
            std::string_view const title = ordinal != not_found                 ? listed[ordinal].column.name
                                           : key->kind == sql_expr_kind::column ? key->text
                                                                                : key->place;
            bool const passes =
                value->kind == expr_kind::column && available.contains(value->index) && !scope.has_grouping_sets;
            std::size_t const earlier =
                scope.has_grouping_sets ? scope.group_items.find(group.exprs, value) : not_found;
            column_id const column = earlier != not_found ? group.columns[earlier]
                                     : passes             ? plan_.pass(group, value->index)
                                                          : plan_.define(group, value, title);
            positions.push_back(group.columns.find(column));
            sql_expr const* const meant = ordinal != not_found ? listed[ordinal].value : unaliased(*key, scope);
            if (meant != nullptr && has_subquery(*meant)) {
                subquery_keys.push_back({meant, column});
            }
        }
        scope.subquery_keys = std::move(subquery_keys);
        group.key_count = group.exprs.size();
        group.left = scope.input;
        scope.input = scope.group = &group;
        return renumbered(written.grouping_sets, positions);
    }

    /// The select list, DISTINCT, ORDER BY and LIMIT.
    constexpr bound_query finish(query const& written, list<select_item> const& items, query_scope& scope) {
        list<listed_column> const listed = spell_out(items, scope);
        scope.may_window = written.from == nullptr || !written.from->with_row_numbers;
        expr_list values;
        for (listed_column const& item : listed) {
            values.push_back(bind_listed(item, scope));
        }
        node& project = *plan_.add_node(node_kind::project);
        bound_query result{&project, {}};
        column_list const available = outputs(*scope.input);
        for (std::size_t i = 0; i < listed.size(); ++i) {
            result.columns.push_back(select(project, listed[i], values[i], available, scope));
        }
        bool const distinct = written.kind == query_kind::select && written.distinct;
        result.root = distinct ? plan_.add_node(node_kind::distinct, &project) : &project;
        if (!written.order_by.empty()) {
            result.root = plan_.add_node(node_kind::sort, result.root);
            bind_sort_keys(written.order_by, listed, result, project, scope);
            pass_sort_columns(written.order_by, *result.root, project, distinct, scope);
        }
        scope.may_window = false;
        project.left = scope.input;
        result.root = limited(written, result.root);
        return result;
    }

    /// Adds a value to the projection. A column that is not renamed keeps its id, and its name as it was declared.
    constexpr visible_column select(node& project, listed_column const& item, expr const* value,
                                    column_list const& available, query_scope const& scope) {
        bool const is_column =
            item.value == nullptr || (item.value->kind == sql_expr_kind::column && item.place.empty());
        visible_column selected = item.column;
        if (item.value != nullptr && is_column) {
            std::size_t const found = scope.find(*item.value);
            selected = found < ambiguous ? scope.columns[found] : selected;
        }
        bool const passes = value->kind == expr_kind::column && available.contains(value->index)
                            && !project.columns.contains(value->index) && (is_column || item.place.empty());
        selected.id = passes ? plan_.pass(project, value->index) : plan_.define(project, value, selected.name);
        selected.hidden = false;
        return selected;
    }

    /// Gives the sort at the root of `sorted` its keys, over the projection.
    constexpr void bind_sort_keys(list<order_item> const& keys, list<listed_column> const& listed, bound_query& sorted,
                                  node& project, query_scope& scope) {
        search_index const by_name = index_by_name(sorted.columns);
        search_index by_text;
        by_text.cover(listed, [](listed_column const& item) { return item.value != nullptr ? item.value->place : ""; });
        expr_finder projected;
        for (order_item const& key : keys) {
            sql_expr const& written = *key.value;
            std::size_t item = ordinal_of(written, listed.size());
            if (written.kind == sql_expr_kind::column && written.qualifier.empty()) {
                item = find_column(sorted.columns, by_name, {}, written.text);
            }
            for (std::size_t i = by_text.first(written.place); item == not_found && i < listed.size();
                 i = by_text.next(i)) {
                item = listed[i].value != nullptr && is_written_alike(*listed[i].value, written) ? i : item;
            }
            sorted.root->exprs.push_back(item < ambiguous
                                             ? plan_.read(sorted.columns[item].id)
                                             : read_through(plan_, bind_value(written, scope), project, projected));
            sorted.root->orders.push_back(key.order);
        }
    }

    /// Has the projection let through whatever else the keys read.
    constexpr void pass_sort_columns(list<order_item> const& keys, node const& sort, node& project, bool distinct,
                                     query_scope const& scope) {
        column_list const available = outputs(*scope.input);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            for (column_id const column : common_columns(reads_past(*sort.exprs[i], project), available)) {
                if (distinct) {
                    fail(error_kind::name, keys[i].value->place,
                         {"with DISTINCT, ORDER BY can use only the select list"});
                }
                plan_.pass(project, column);
            }
        }
    }

    constexpr node* limited(query const& written, node* input) {
        if (written.limit == nullptr && written.offset == nullptr) {
            return input;
        }
        node* const limit = plan_.add_node(node_kind::limit, input);
        query_scope counts{nullptr, {}, add_empty_row(plan_)};
        limit->exprs = {written.limit != nullptr ? bind_count(*written.limit, counts)
                                                 : plan_.add_expr(expr_kind::null, data_type::integer),
                        written.offset != nullptr ? bind_count(*written.offset, counts) : plan_.integer(0)};
        if (counts.input->kind == node_kind::join) {
            limit->right = counts.input;
            if (!free_columns(*limit->right).empty()) {
                faults_.refuse(written.place, "a LIMIT or OFFSET that reads an enclosing query's columns");
            }
        }
        return limit;
    }

    constexpr expr const* bind_count(sql_expr const& written, query_scope& scope) {
        return types_at(written.place).widened(bind_value(written, scope), data_type::integer);
    }

    constexpr bound_query bind_values(query const& written, query_scope* outer) {
        std::size_t const width = written.rows[0].size();
        if (width > most_columns) {
            fail(error_kind::limit, written.rows[0][0]->place, {"a row of VALUES has more than 32767 columns"});
        }
        bound_query result{plan_.add_node(node_kind::values), {}};
        node& values = *result.root;
        query_scope scope{outer, {}, add_empty_row(plan_)};
        for (sql_expr_list const& row : written.rows) {
            if (row.size() != width) {
                fail(error_kind::type, row[0]->place, {"every row of VALUES must have the same number of values"});
                break;
            }
            for (sql_expr const* const value : row) {
                values.exprs.push_back(bind_value(*value, scope));
            }
            ++values.rows;
        }
        for (std::size_t column = 0; column < width; ++column) {
            typed_builder types = types_at(written.rows[0][column]->place);
            expr_list cells;
            for (std::size_t at = column; at < values.exprs.size(); at += width) {
                cells.push_back(values.exprs[at]);
            }
            data_type const type = types.common_type(cells, "mix");
            for (std::size_t at = column; at < values.exprs.size(); at += width) {
                values.exprs[at] = types.widened(values.exprs[at], type);
            }
            std::string_view const name = numbered(plan_, "column", column + 1);
            values.columns.push_back(plan_.add_column({{}, name, type}));
            result.columns.push_back({{}, name, values.columns.back()});
        }
        if (scope.input->kind == node_kind::join) {
            // The rows read the columns of their subqueries, as a correlated query reads an enclosing one's.
            result.root = plan_.add_join(join_kind::inner, scope.input, &values);
            result.root->dependent = true;
        }
        return result;
    }
};

}  // namespace relalg::detail::sql
