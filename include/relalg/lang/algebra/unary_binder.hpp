#pragma once

#include <relalg/lang/algebra/expr_binder.hpp>
#include <relalg/lang/algebra/heading.hpp>
#include <relalg/plan/expr_finder.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::algebra {

/// Binds σ, π, ρ, τ and γ over an operand that is bound already.
class unary_binder : public expr_binder {
public:
    using expr_binder::expr_binder;

protected:
    ~unary_binder() = default;

    bound_relation bind_unary(operation const& written, bound_relation input) {
        switch (written.kind) {
        case operator_kind::select: return bind_select(written, std::move(input));
        case operator_kind::project: return bind_project(written, std::move(input));
        case operator_kind::rename: return bind_rename(written, std::move(input));
        case operator_kind::sort: return bind_sort(written, std::move(input));
        case operator_kind::group: return bind_group(written, input);
        default: return distinct(std::move(input));
        }
    }

    bound_relation distinct(bound_relation rows) {
        rows.root = plan_.add_node(node_kind::distinct, rows.root);
        return rows;
    }

    /// The result of an operator that can make duplicates, without them unless it is one on bags.
    bound_relation result_of(operation const& written, bound_relation rows) {
        return written.keeps_duplicates ? rows : distinct(std::move(rows));
    }

    /// Puts a projection over `rows`. A column that is `changed` gets a new id, for that value under its present name.
    void project_over(bound_relation& rows, project_style style,
                      std::map<std::size_t, expr const*> const& changed = {}) {
        rows.root = plan_.add_node(node_kind::project, rows.root);
        rows.root->style = style;
        for (std::size_t i = 0; i < rows.columns.size(); ++i) {
            auto const value = changed.find(i);
            define(*rows.root, rows.columns[i], value != changed.end() ? value->second : nullptr);
        }
    }

    /// Sets the qualifier of every column.
    void qualify(bound_relation& rows, std::string_view qualifier) {
        std::map<std::size_t, expr const*> all;
        for (visible_column& column : rows.columns) {
            all.emplace(all.size(), plan_.read(column.id));
            column.qualifier = qualifier;
            column.aliases.clear();
        }
        project_over(rows, project_style::qualify, all);
        rows.root->name = qualifier;
    }

    /// Notes the fate of each of the columns `before` that `rows` does not have under the same name.
    void note_losses(bound_relation& rows, visible_columns const& before, std::string_view fate,
                     std::string_view sign) {
        name_finder const present(rows);
        for (visible_column const& old : before) {
            if (!present.has_namesake_of(old)) {
                rows.lost.push_back({old.qualifier, old.name, fate, sign, source_});
            }
        }
    }

    /// RelaX refuses two columns of one name, and radb warns of them.
    void check_names_differ(visible_columns const& columns, std::string_view place, std::string_view remedy) {
        std::map<std::pair<std::string_view, std::string_view>, int> counts;
        for (visible_column const& column : columns) {
            if (column.has_name && ++counts[{column.qualifier, column.name}] > 1) {
                std::string const message = "two columns would be named " + column.full_name() + std::string(remedy);
                return is_relax() ? source_->fail(error_kind::name, place, message) : warn(place, message);
            }
        }
    }

private:
    /// Adds a column to a project or a group. Without a `value` it passes on as it is.
    void define(node& definer, visible_column& column, expr const* value) {
        if (value == nullptr && !definer.columns.contains(column.id)) {
            plan_.pass(definer, column.id);
            return;
        }
        column.id = plan_.define(definer, value != nullptr ? value : plan_.read(column.id), column.name);
        plan_.columns[column.id].qualifier = column.qualifier;
    }

    /// The column that an item makes, with the id that it has in the input if it is only passed on.
    visible_column column_for(item const& written, name_finder const& input) {
        if (!written.title.place.empty()) {
            return {{}, written.title.text, not_found};
        }
        if (is_column(*written.value)) {
            return input.columns[position_of(*written.value, input)];
        }
        return {{}, written.value->place, not_found, false};
    }

    /// Returns a column of the rows' numbers. Reading the input as a shared subtree keeps rules from changing them.
    column_id number_rows(bound_relation& input) {
        plan_.shared.push_back(input.root);
        node* const reader = read_shared(plan_, plan_.shared.size() - 1, input.ids());
        input.take({reader, reader->columns});
        reader->positions.push_back(not_found);
        reader->columns.push_back(plan_.add_column({{}, "rownum() - 1", data_type::integer}));
        return reader->columns.back();
    }

    bound_relation bind_select(operation const& written, bound_relation input) {
        column_id const row_number = has_part(*written.condition, is_row_number) ? number_rows(input) : not_found;
        input.root =
            plan_.add_restrict(input.root, bind_conjuncts(*written.condition, {name_finder(input), false, row_number}));
        if (row_number != not_found) {
            project_over(input, project_style::select);
        }
        return input;
    }

    /// `*`, or `R.*`.
    void pass_all(scalar_expr const& star, visible_columns const& input, bound_relation& to) {
        auto const has_qualifier = [&](visible_column const& column) {
            return star.qualifier.empty() || column.qualifier == star.qualifier;
        };
        bool const by_alias = std::ranges::none_of(input, has_qualifier);
        std::size_t const before = to.columns.size();
        for (visible_column const& column : input) {
            if (by_alias ? std::ranges::count(column.aliases, star.qualifier) > 0 : has_qualifier(column)) {
                define(*to.root, to.columns.emplace_back(column), nullptr);
            }
        }
        if (to.columns.size() == before) {
            fail_among(input, star.place, "there is no column for " + std::string(star.place));
        }
    }

    bound_relation bind_project(operation const& written, bound_relation input) {
        bool const is_numbered = std::any_of(written.items.begin(), written.items.end(),
                                             [](item const& each) { return has_part(*each.value, is_row_number); });
        name_finder const names(input);
        expr_scope const scope{names, false, is_numbered ? number_rows(input) : not_found};
        bound_relation result{plan_.add_node(node_kind::project, input.root), {}, input.lost};
        for (item const& each : written.items) {
            if (each.value->kind == scalar_expr_kind::all_columns) {
                pass_all(*each.value, input.columns, result);
                continue;
            }
            visible_column& column = result.columns.emplace_back(column_for(each, names));
            define(*result.root, column, column.id == not_found ? bind(*each.value, scope) : nullptr);
        }
        if (is_relax()) {
            check_names_differ(result.columns, written.sign, "");
        }
        note_losses(result, input.columns, "was projected away", written.sign);
        return result_of(written, std::move(result));
    }

    bound_relation bind_rename(operation const& written, bound_relation rows) {
        if (!written.column_titles.empty() && written.column_titles.size() != rows.columns.size()) {
            fail_among(rows.columns, written.sign,
                       "expected " + std::to_string(rows.columns.size()) + " names, one for each column, not "
                           + std::to_string(written.column_titles.size()));
        }
        std::map<std::size_t, std::string_view> names;
        for (name const& title : written.column_titles) {
            names.emplace(names.size(), title.text);
        }
        name_finder const old_names(rows);
        for (item const& each : written.items) {
            if (!names.emplace(position_of(*each.value, old_names), each.title.text).second) {
                source_->fail(error_kind::name, each.value->place, in_quotes(each.value->place) + " is renamed twice");
            }
        }
        visible_columns const before = rows.columns;
        std::map<std::size_t, expr const*> changed;
        for (auto const& [position, title] : names) {
            visible_column& column = rows.columns[position];
            column.name = title;
            column.has_name = true;
            column.qualifier = written.column_titles.empty() || is_relax() ? column.qualifier : "";
            changed.emplace(position, plan_.read(column.id));
        }
        if (!changed.empty()) {
            project_over(rows, project_style::rename, changed);
        }
        if (!written.title.place.empty()) {
            qualify(rows, written.title.text);
        }
        check_names_differ(rows.columns, written.sign, "");
        name_finder const new_names(rows);
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (!new_names.has_namesake_of(before[i])) {
                std::string_view const fate = plan_.keep({"was renamed to ", rows.columns[i].full_name()});
                rows.lost.push_back({before[i].qualifier, before[i].name, fate, written.sign, source_});
            }
        }
        return rows;
    }

    bound_relation bind_sort(operation const& written, bound_relation input) {
        input.root = plan_.add_node(node_kind::sort, input.root);
        name_finder const names(input);
        for (item const& key : written.items) {
            if (key.value->kind == scalar_expr_kind::literal) {
                fail_among(input.columns, key.value->place, "a value sorts nothing; name a column, or write [1]");
            }
            input.root->exprs.push_back(bind(*key.value, {names}));
            input.root->orders.push_back(key.order);
        }
        return input;
    }

    /// Where RelaX's list has no semicolon, the items without aggregates are the keys, as in many books.
    bound_relation bind_group(operation const& written, bound_relation const& input) {
        bool const has_marked_keys = written.items.empty() || written.items[0].is_key || !is_relax();
        auto const is_key = [&](item const& each) {
            return has_marked_keys ? each.is_key : !has_part(*each.value, is_aggregate);
        };
        node& group = *plan_.add_node(node_kind::group, input.root);
        bound_relation result{&group, {}, input.lost};
        name_finder const names(input);
        for (item const& each : written.items) {
            visible_column& column = result.columns.emplace_back(column_for(each, names));
            if (is_key(each)) {
                define(group, column, column.id == not_found ? bind(*each.value, {names}) : nullptr);
            }
        }
        group.key_count = group.columns.size();

        std::map<std::size_t, expr const*> computed;
        expr_finder group_items;
        for (std::size_t i = 0; i < written.items.size(); ++i) {
            if (item const& each = written.items[i]; is_aggregate(*each.value) && !is_key(each)) {
                define(group, result.columns[i], bind(*each.value, {names, true}));
            } else if (!is_key(each)) {
                computed.emplace(i,
                                 over_groups(bind(*each.value, {names, true}), group, group_items, each.value->place));
            }
        }
        if (!computed.empty() || !(result.ids() == group.columns)) {
            project_over(result, project_style::select, computed);
        }
        if (result.columns.empty()) {
            source_->fail(error_kind::syntax, written.sign, "a grouping needs a key or an aggregate");
        }
        check_names_differ(result.columns, written.sign, "");
        note_losses(result, input.columns, "is neither a key nor an aggregate, so it was dropped", written.sign);
        return result;
    }

    /// `e`, reading the group's keys, and aggregates that it adds to the group.
    expr const* over_groups(expr const* e, node& group, expr_finder& items, std::string_view place) {
        e = read_through(plan_, e, group, items);
        if (column_list const ungrouped = reads_past(*e, group); !ungrouped.empty()) {
            source_->fail(error_kind::name, place,
                          in_quotes(plan_.columns[ungrouped[0]].name)
                              + " can have many values in one group; make it a key, or put it inside an aggregate");
        }
        return e;
    }
};

}  // namespace relalg::detail::algebra
