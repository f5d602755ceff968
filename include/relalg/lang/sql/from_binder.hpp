#pragma once

#include <relalg/lang/sql/scope.hpp>
#include <relalg/lang/sql/syntax.hpp>
#include <relalg/lang/sql/token_reader.hpp>
#include <relalg/lang/sql/window_binder.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/builder.hpp>
#include <relalg/plan/estimates.hpp>
#include <relalg/plan/nearest_name.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace relalg::detail::sql {

/// An item of WITH that is in force.
struct with_item {
    named_query const* definition = nullptr;
    with_item* earlier = nullptr;
    query_scope* outer = nullptr;
    bool recursive = false;  ///< Whether its own name is in force inside it.
    bool being_bound = false;

    /// While the right side of its union is being bound: the recursion, and how often that side has read it.
    node const* recursion = nullptr;
    visible_columns working_columns{};
    std::size_t self_reads = 0;

    std::size_t reads = 0;
    std::size_t shared = not_found;
    visible_columns shared_columns{};
};

/// Binds FROM: tables, views, items of WITH, subqueries and joins.
class from_binder : public window_binder {
public:
    using window_binder::window_binder;

protected:
    constexpr ~from_binder() = default;

    /// As `bind_query`, for a query that may read itself as `self`.
    constexpr virtual bound_query bind_body(query const& written, query_scope* outer, with_item* self) = 0;

    constexpr bound_query bind_from(from_item const* from, query_scope* outer) {
        if (from == nullptr) {
            return {add_empty_row(plan_), {}};
        }
        from_item const& item = *from;
        if (item.left != nullptr) {
            joins_.take(faults_, item.table.place);
            depth_.take(faults_, item.table.place);
            bound_query joined = bind_join(item, outer);
            depth_.give_back();
            return joined;
        }
        sources_.take(faults_, item.table.place);
        bound_query table = bind_table(item, outer);
        rename(table.columns, item.columns, item.alias);
        for (visible_column& column : table.columns) {
            column.qualifier = item.alias.text.empty() ? item.table.text : item.alias.text;
        }
        return table;
    }

    constexpr void rename(visible_columns& columns, list<name> const& names, name const& owner) {
        if (names.size() > columns.size()) {
            fail(error_kind::type, owner.place, {"\"", owner.text, "\" has more column names than columns"});
            return;
        }
        for (std::size_t i = 0; i < names.size(); ++i) {
            columns[i].name = names[i].text;
        }
    }

    with_item* with_ = nullptr;

private:
    constexpr bound_query bind_table(from_item const& item, query_scope* outer) {
        if (item.subquery != nullptr) {
            return bind_query(*item.subquery, outer);
        }
        bool const is_bare = item.schema.place.empty();
        std::string_view const name = is_bare ? item.table.text : catalog_.name_in(item.schema.text, item.table.text);
        if (!is_bare && name.empty()) {
            fail_on_schema(item.schema, faults_);
        }
        for (with_item* with = with_; with != nullptr && is_bare; with = with->earlier) {
            if (equal_ignoring_case(with->definition->title.text, item.table.text)) {
                return read_with_item(*with, item.table);
            }
        }
        nearest_name nearest(item.table.text);
        for (with_item const* with = with_; with != nullptr; with = with->earlier) {
            nearest.consider(with->definition->title.text);
        }
        table_info const table = catalog_.find_table(name, nearest);
        if (table.view != nullptr) {
            return expand_view(*table.view, item.table);
        }
        if (table.index == not_found) {
            nearest.report(faults_, item.table.place, "table");
            return {add_empty_row(plan_), {}};
        }
        return scan(table, item);
    }

    constexpr bound_query scan(table_info const& table, from_item const& item) {
        std::string_view const qualifier = item.alias.text.empty() ? table.name : item.alias.text;
        bound_query result{add_scan(plan_, table, qualifier), {}};
        node& scan = *result.root;
        for (column_id const column : scan.columns) {
            result.columns.push_back({qualifier, plan_.columns[column].name, column});
        }
        if (!table.key.empty()) {
            keyed_scans_.push_back({scan.columns, {}});
            for (std::size_t const position : table.key) {
                keyed_scans_.back().key.push_back(scan.columns[position]);
            }
        }
        if (item.with_row_numbers) {
            scan.positions.push_back(not_found);
            scan.columns.push_back(plan_.add_column({qualifier, row_number_name, data_type::integer}));
            result.columns.push_back({qualifier, row_number_name, scan.columns.back(), true});
        }
        return result;
    }

    constexpr bound_query expand_view(named_query const& view, name const& written) {
        if (open_views_.contains(&view)) {
            fail(error_kind::name, written.place, {"the view \"", view.title.text, "\" reads itself"});
            return {add_empty_row(plan_), {}};
        }
        with_item item{&view};
        open_views_.push_back(&view);
        bound_query result = expand(item);
        open_views_.truncate(open_views_.size() - 1);
        return result;
    }

    /// Binds a named query afresh, among the names that were in force where it was defined.
    constexpr bound_query expand(with_item& item) {
        if (++expansions_ > deepest_nesting) {
            fail(error_kind::limit, item.definition->title.place, {"views and WITH nest more than 200 levels deep"});
            return {add_empty_row(plan_), {}};
        }
        with_item* const in_force = std::exchange(with_, item.recursive ? &item : item.earlier);
        item.being_bound = true;
        bound_query result = bind_body(*item.definition->body, item.outer, item.recursive ? &item : nullptr);
        item.being_bound = false;
        with_ = in_force;
        --expansions_;
        rename(result.columns, item.definition->columns, item.definition->title);
        return result;
    }

    /// An item is expanded in place, where conditions and joins can thin its tables out. One that is read several
    /// times is computed once instead if it is costly, or once expansions have multiplied.
    constexpr bound_query read_with_item(with_item& item, name const& written) {
        constexpr std::size_t most_copies = 32;
        if (item.being_bound) {
            return read_self(item, written);
        }
        if (item.shared == not_found) {
            bound_query copy = expand(item);
            bool const is_again = item.reads++ > 0;
            if (item.outer != nullptr || std::is_constant_evaluated() || (!is_again && !item.definition->is_read_again)
                || (!is_costly(*copy.root) && (!is_again || ++copies_ <= most_copies))) {
                return copy;
            }
            item.shared = plan_.shared.size();
            item.shared_columns = std::move(copy.columns);
            plan_.shared.push_back(copy.root);
        }
        bound_query result = leaf(node_kind::shared, item.shared_columns);
        result.root->subtree = item.shared;
        result.root->name = item.definition->title.text;
        for (std::size_t i = 0; i < item.shared_columns.size(); ++i) {
            result.root->positions[i] = item.shared_columns[i].id;
            plan_.columns[result.columns[i].id].digits = plan_.columns[item.shared_columns[i].id].digits;
        }
        return result;
    }

    constexpr bound_query read_self(with_item& item, name const& written) {
        if (item.recursion == nullptr || ++item.self_reads > 1) {
            fail(error_kind::unsupported, written.place,
                 {"a recursive query must be a UNION whose last side alone reads \"", written.text,
                  "\", and only once"});
            return {add_empty_row(plan_), {}};
        }
        bound_query result = leaf(node_kind::working_table, item.working_columns);
        result.root->recursion = item.recursion->recursion;
        result.root->name = item.definition->title.text;
        rename(result.columns, item.definition->columns, item.definition->title);
        return result;
    }

    /// A node with no input, and new columns like `model`.
    constexpr bound_query leaf(node_kind kind, visible_columns const& model) {
        bound_query result{plan_.add_node(kind), model};
        for (visible_column& column : result.columns) {
            column.id = plan_.add_column({{}, column.name, plan_.columns[column.id].type});
            result.root->positions.push_back(result.root->columns.size());
            result.root->columns.push_back(column.id);
        }
        return result;
    }

    constexpr bound_query bind_join(from_item const& item, query_scope* outer) {
        if (item.join == join_kind::full && item.condition != nullptr && has_subquery(*item.condition)) {
            return bind_full_join_in_halves(item, outer);
        }
        bound_query left = bind_from(item.left, outer);
        bound_query right = bind_from(item.right, outer);
        node* const join = plan_.add_join(item.join, left.root, right.root);
        if (item.natural || !item.columns.empty()) {
            return merge_columns(item, *join, std::move(left.columns), std::move(right.columns));
        }
        left.columns.append(right.columns);
        if (item.condition == nullptr) {
            return {join, std::move(left.columns)};
        }
        // The condition is bound over a placeholder, to which its subqueries are joined.
        node* const placeholder = add_empty_row(plan_);
        query_scope scope{outer, std::move(left.columns), placeholder};
        bind_filter(*item.condition, scope);
        if (is_asof(item.join) && has_subquery(*item.condition)) {
            faults_.refuse(item.condition->place, "a subquery in the condition of an as-of join");
        }
        node* const root = apply_condition(*join, scope.input, *placeholder);
        if (is_asof(item.join) && !faults_.failed()) {
            choose_nearest(types_at(item.condition->place), *join);
        }
        return {root, std::move(scope.columns)};
    }

    /// A left join, and then the right rows that match nothing.
    constexpr bound_query bind_full_join_in_halves(from_item item, query_scope* outer) {
        item.join = join_kind::left;
        bound_query result = bind_join(item, outer);
        item.join = join_kind::anti;
        bound_query const unmatched = bind_join(item, outer);
        result.root = add_union_all(plan_, padded(result), padded(unmatched));
        for (std::size_t i = 0; i < result.columns.size(); ++i) {
            result.columns[i].id = result.root->columns[i];
        }
        return result;
    }

    /// A projection of the columns, with NULL for those that the tree does not give.
    constexpr node* padded(bound_query const& half) {
        node* const project = plan_.add_node(node_kind::project, half.root);
        column_list const given = outputs(*half.root);
        for (visible_column const& column : half.columns) {
            expr const* const null = plan_.add_expr(expr_kind::null, plan_.columns[column.id].type);
            plan_.define(*project, given.contains(column.id) ? plan_.read(column.id) : null, column.name);
        }
        return project;
    }

    /// An anti join here keeps the right side's rows.
    constexpr node* apply_condition(node& join, node* filter, node& placeholder) {
        bool const is_anti = join.join == join_kind::anti;
        if (!is_anti && filter->kind == node_kind::restrict && filter->left == &placeholder) {
            join.exprs = std::move(filter->exprs);
            return &join;
        }
        if (join.join == join_kind::inner) {
            placeholder = std::move(join);
            return filter;
        }

        // For each row of the side that is kept, filter the other side.
        bool const keeps_left = join.join == join_kind::left;
        placeholder = std::move(*(keeps_left ? join.right : join.left));
        node* const dependent =
            plan_.add_join(is_anti ? join_kind::anti : join_kind::left, keeps_left ? join.left : join.right, filter);
        dependent->dependent = true;
        return dependent;
    }

    static constexpr list<name> common_names(from_item const& join, visible_columns const& left,
                                             visible_columns const& right, search_index const& right_names) {
        list<name> names = join.columns;
        for (visible_column const& column : left) {
            if (join.natural && !column.hidden && find_column(right, right_names, {}, column.name) != not_found) {
                names.push_back({column.name, join.table.place});
            }
        }
        return names;
    }

    /// USING and NATURAL. Each common column appears once, ahead of the rest.
    constexpr bound_query merge_columns(from_item const& item, node& join, visible_columns left,
                                        visible_columns right) {
        list<common_column> pairs;
        search_index const left_names = index_by_name(left);
        search_index const right_names = index_by_name(right);
        for (name const& common : common_names(item, left, right, right_names)) {
            std::size_t const in_left = find_column(left, left_names, {}, common.text);
            std::size_t const in_right = find_column(right, right_names, {}, common.text);
            if (in_left >= ambiguous || in_right >= ambiguous) {
                faults_.fail(error_kind::name, common.place, common.text,
                             {"the column \"", common.text, "\" is missing or ambiguous on one side of the join"});
                break;
            }
            pairs.push_back({left[in_left].id, right[in_right].id, left[in_left].name});
            left[in_left].hidden = true;
            right[in_right].hidden = true;
        }
        input_columns const merged = make_natural(
            plan_, types_at(item.columns.empty() ? item.table.place : item.columns[0].place), join, pairs, true);
        bound_query result{merged.root, {}};
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            result.columns.push_back({{}, pairs[i].name, merged.columns[i]});
        }
        result.columns.append(left);
        result.columns.append(right);
        return result;
    }

    std::size_t expansions_ = 0;
    std::size_t copies_ = 0;
    list<named_query const*> open_views_;
};

}  // namespace relalg::detail::sql
