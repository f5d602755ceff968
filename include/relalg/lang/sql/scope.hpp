#pragma once

#include <relalg/lang/sql/syntax.hpp>
#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/aggregate_table.hpp>
#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <string_view>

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
constexpr std::size_t find_column(visible_columns const& columns, std::string_view qualifier, std::string_view name) {
    std::size_t found = not_found;
    for (std::size_t i = 0; i < columns.size(); ++i) {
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
    term const* written = nullptr;
    column_id column = 0;
};

/// One SELECT while it is being bound.
struct query_scope {
    query_scope* outer = nullptr;
    visible_columns columns;

    /// The tree so far. Each subquery in an expression is joined to it.
    node* input = nullptr;

    /// Set while expressions are about groups, not rows.
    node* group = nullptr;

    /// The select list, where its aliases may stand in for columns.
    list<select_item> const* aliases = nullptr;

    /// What must hold for the expression in hand to be evaluated.
    expr_list guards{};
    list<subquery_key> subquery_keys{};
    /// Set while a select list that shows no aggregate is bound. One in a subquery may yet belong to it.
    bool may_group = false;
    bool must_group = false;
};

constexpr bool is_aggregate(term const& written) {
    return written.kind == term_kind::call && find_aggregate(written.text) != not_found;
}

constexpr bool has_subquery(term const& written) {
    bool found = written.subquery != nullptr;
    for (term const* const part : written.parts) {
        found = found || has_subquery(*part);
    }
    return found;
}

/// Each `?` is a parameter of its own, so terms that have one may differ though they look alike.
constexpr bool is_written_alike(term const& a, term const& b) {
    return &a == &b || (a.place == b.place && a.place.find('?') == std::string_view::npos);
}

/// The value in the select list that `written` is the alias of, unless it names a column; otherwise `written`.
constexpr term const* unaliased(term const& written, query_scope const& scope) {
    if (scope.aliases == nullptr || written.kind != term_kind::column || !written.qualifier.empty()
        || find_column(scope.columns, {}, written.text) != not_found) {
        return &written;
    }
    for (select_item const& item : *scope.aliases) {
        if (item.value != nullptr && equal_ignoring_case(item.alias.text, written.text)) {
            return item.value;
        }
    }
    return &written;
}

constexpr bool reads_from(term const& written, query_scope const& scope) {
    bool found =
        written.kind == term_kind::column && find_column(scope.columns, written.qualifier, written.text) != not_found;
    for (term const* const part : written.parts) {
        found = found || reads_from(*part, scope);
    }
    return found;
}

/// An aggregate belongs to the innermost query whose columns it reads, or else to the one that it stands in.
constexpr query_scope& owner_of(term const& aggregate, query_scope& inner) {
    for (query_scope* owner = &inner; owner != nullptr; owner = owner->outer) {
        if (reads_from(aggregate, *owner)) {
            return *owner;
        }
    }
    return inner;
}

/// `stem` followed by `number`, kept in the plan.
constexpr std::string_view numbered(plan& whole, std::string_view stem, std::size_t number) {
    std::string_view const lead = number < 10 ? stem : numbered(whole, stem, number / 10);
    return whole.keep({lead, std::string_view("0123456789").substr(number % 10, 1)});
}

}  // namespace relalg::detail::sql
