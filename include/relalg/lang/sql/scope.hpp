#pragma once

#include <relalg/lang/sql/syntax.hpp>
#include <relalg/lang/sql/vocabulary.hpp>
#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/expr_finder.hpp>
#include <relalg/plan/key_sets.hpp>
#include <relalg/plan/search_index.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/aggregate_table.hpp>
#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace relalg::detail::sql {

/// A column under the name that a query knows it by.
struct visible_column {
    std::string_view qualifier;
    std::string_view name;
    column_id id = 0;
    bool hidden = false;  ///< From `*` and from bare names, as the two halves of a USING column are.
};

using visible_columns = list<visible_column>;

/// A subtree, and which of its columns are the result.
struct bound_query {
    node* root = nullptr;
    visible_columns columns;
};

inline constexpr std::size_t ambiguous = not_found - 1;

/// The position of `qualifier.name`, or `not_found`, or `ambiguous`. Case counts only between names of one table.
constexpr std::size_t find_column(visible_columns const& columns, search_index const& by_name,
                                  std::string_view qualifier, std::string_view name) {
    std::size_t found = not_found;
    for (std::size_t i = by_name.first(name); i < columns.size(); i = by_name.next(i)) {
        visible_column const& column = columns[i];
        if (!equal_ignoring_case(column.name, name)
            || (qualifier.empty() ? column.hidden : !equal_ignoring_case(column.qualifier, qualifier))) {
            continue;
        }
        if (found == not_found) {
            found = i;
        } else if (columns[found].qualifier == column.qualifier
                   && (columns[found].name == name) != (column.name == name)) {
            found = column.name == name ? i : found;
        } else if (columns[found].id != column.id) {
            return ambiguous;
        }
    }
    return found;
}

/// A key of GROUP BY that has a subquery. Binding it again would make another join, so it is known by its text.
struct subquery_key {
    sql_expr const* written = nullptr;
    column_id column = 0;
};

/// The aliases of a select list.
class alias_list {
public:
    constexpr explicit alias_list(list<select_item> const& items) : items_(items) {
        by_name_.cover(items, [](select_item const& item) { return item.alias.text; });
    }

    /// Null where there is no such alias.
    [[nodiscard]] constexpr sql_expr const* find(std::string_view alias) const {
        for (std::size_t i = by_name_.first(alias); i < items_.size(); i = by_name_.next(i)) {
            if (items_[i].value != nullptr && equal_ignoring_case(items_[i].alias.text, alias)) {
                return items_[i].value;
            }
        }
        return nullptr;
    }

private:
    list<select_item> const& items_;
    search_index by_name_;
};

/// One SELECT while it is being bound.
struct query_scope {
    query_scope* outer = nullptr;
    visible_columns columns;

    /// The tree so far. Each subquery in an expression is joined to it.
    node* input = nullptr;

    /// Set while expressions are about groups, not rows.
    node* group = nullptr;

    /// Set where aliases may stand in for columns.
    alias_list const* aliases = nullptr;

    /// What must hold for the expression in hand to be evaluated.
    expr_list guards{};
    list<subquery_key> subquery_keys{};
    /// Set while a select list that shows no aggregate is bound. An aggregate in a subquery may yet belong to this
    /// SELECT.
    bool may_group = false;
    bool must_group = false;

    /// Set while the select list and ORDER BY are bound, which alone may call window functions.
    bool may_window = false;
    bool has_grouping_sets = false;
    list<window_spec const*> const* named_windows = nullptr;
    list<node*> windows{};

    search_index by_name = index_by_name(columns);
    expr_finder group_items{};

    /// As `find_column`.
    [[nodiscard]] constexpr std::size_t find(sql_expr const& column) const {
        return find_column(columns, by_name, column.qualifier, column.text);
    }

    /// Whether this query or an enclosing one has a column.
    [[nodiscard]] constexpr bool has_table() const {
        return !columns.empty() || (outer != nullptr && outer->has_table());
    }

    constexpr void take_columns_from(query_scope& other) {
        columns = std::move(other.columns);
        by_name = std::move(other.by_name);
    }
};

constexpr bool is_aggregate(sql_expr const& written) {
    return written.kind == sql_expr_kind::call && written.over == nullptr
           && (find_written_aggregate(written.text) != not_found || equal_ignoring_case(written.text, grouping_name));
}

constexpr bool has_subquery(sql_expr const& written) {
    bool found = written.subquery != nullptr;
    for (sql_expr const* const part : written.parts) {
        found = found || has_subquery(*part);
    }
    return found;
}

/// Each `?` is a parameter of its own, so expressions that have one may differ though they look alike.
constexpr bool is_written_alike(sql_expr const& a, sql_expr const& b) {
    return &a == &b || (a.place == b.place && a.place.find('?') == std::string_view::npos);
}

/// The value in the select list that `written` is the alias of, unless it names a column; otherwise `written`.
constexpr sql_expr const* unaliased(sql_expr const& written, query_scope const& scope) {
    if (scope.aliases == nullptr || written.kind != sql_expr_kind::column || !written.qualifier.empty()
        || scope.find(written) != not_found) {
        return &written;
    }
    sql_expr const* const meant = scope.aliases->find(written.text);
    return meant != nullptr ? meant : &written;
}

constexpr bool reads_from(sql_expr const& written, query_scope const& scope) {
    bool found = written.kind == sql_expr_kind::column && scope.find(written) != not_found;
    for (sql_expr const* const part : written.parts) {
        found = found || reads_from(*part, scope);
    }
    return found;
}

/// An aggregate belongs to the innermost query whose columns it reads, or else to the one that it stands in.
constexpr query_scope& owner_of(sql_expr const& aggregate, query_scope& inner) {
    for (query_scope* owner = &inner; owner != nullptr; owner = owner->outer) {
        if (reads_from(aggregate, *owner)) {
            return *owner;
        }
    }
    return inner;
}

/// `stem` followed by `number`, kept in the plan.
constexpr std::string_view numbered(logical_plan& plan, std::string_view stem, std::size_t number) {
    std::string_view const lead = number < 10 ? stem : numbered(plan, stem, number / 10);
    return plan.keep({lead, std::string_view("0123456789").substr(number % 10, 1)});
}

}  // namespace relalg::detail::sql
