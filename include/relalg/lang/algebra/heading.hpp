#pragma once

#include <relalg/lang/algebra/syntax.hpp>
#include <relalg/plan/builder.hpp>
#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/nearest_name.hpp>
#include <relalg/plan/search_index.hpp>
#include <relalg/plan/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// The columns that exist at a point of an expression, and what became of those that do not.
namespace relalg::detail::algebra {

struct visible_column {
    std::string_view qualifier;
    std::string_view name;
    column_id id = 0;
    bool has_name = true;                     ///< Otherwise `name` is its definition, and only heads it.
    std::vector<std::string_view> aliases{};  ///< Further qualifiers: the assignments that it has come through.

    [[nodiscard]] std::string full_name() const {
        return qualifier.empty() ? std::string(name) : std::string(qualifier).append(".").append(name);
    }

    [[nodiscard]] bool clashes_with(visible_column const& other) const {
        return has_name && other.has_name && name == other.name && qualifier == other.qualifier;
    }
};

using visible_columns = std::vector<visible_column>;

/// A column that an operator has taken away or renamed.
struct lost_column {
    std::string_view qualifier;
    std::string_view name;
    std::string_view fate;  ///< As in "was projected away".
    std::string_view sign;  ///< Of the operator, in `source`.
    source_text const* source;
};

/// A subtree, whose outputs are the `columns`.
struct bound_relation {
    node* root = nullptr;
    visible_columns columns{};
    std::vector<lost_column> lost{};

    [[nodiscard]] column_list ids() const {
        column_list all;
        for (visible_column const& column : columns) {
            all.push_back(column.id);
        }
        return all;
    }

    [[nodiscard]] input_columns input() const { return {root, ids()}; }

    /// Keeps the names, for the same number of new columns.
    void take(input_columns const& rows) {
        root = rows.root;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            columns[i].id = rows.columns[i];
        }
    }
};

/// Looks up names in a relation, whose columns must keep theirs for as long as it is used.
class name_finder {
public:
    explicit name_finder(bound_relation const& of) : columns(of.columns), lost(of.lost) {}

    /// The positions of the columns that a name can mean. An alias counts only where no qualifier fits.
    [[nodiscard]] std::vector<std::size_t> positions_of(std::string_view qualifier, std::string_view name) const {
        std::vector<std::size_t> found;
        std::vector<std::size_t> by_alias;
        for (std::size_t i = by_name_.first(name); i < columns.size(); i = by_name_.next(i)) {
            visible_column const& column = columns[i];
            if (!column.has_name || column.name != name) {
                continue;
            }
            if (qualifier.empty() || column.qualifier == qualifier) {
                found.push_back(i);
            } else if (std::find(column.aliases.begin(), column.aliases.end(), qualifier) != column.aliases.end()) {
                by_alias.push_back(i);
            }
        }
        return found.empty() ? by_alias : found;
    }

    [[nodiscard]] bool has(std::string_view name) const { return !positions_of({}, name).empty(); }

    /// Whether a column has the same name and qualifier as `other`.
    [[nodiscard]] bool has_namesake_of(visible_column const& other) const {
        for (std::size_t i = by_name_.first(other.name); i < columns.size(); i = by_name_.next(i)) {
            if (columns[i].clashes_with(other)) {
                return true;
            }
        }
        return false;
    }

    /// Whether a column has this name in any case, or had it.
    [[nodiscard]] bool knows(std::string_view name) const {
        for (std::size_t i = by_name_.first(name); i < columns.size(); i = by_name_.next(i)) {
            if (equal_ignoring_case(columns[i].name, name)) {
                return true;
            }
        }
        return std::any_of(lost.begin(), lost.end(),
                           [&](lost_column const& column) { return equal_ignoring_case(column.name, name); });
    }

    visible_columns const& columns;
    std::vector<lost_column> const& lost;

private:
    search_index by_name_ = index_by_name(columns);
};

/// As in `R.a, R.b`. A long heading is cut short.
inline std::string listed(visible_columns const& columns) {
    constexpr std::size_t most = 30;
    std::string text;
    for (std::size_t i = 0; i < std::min(columns.size(), most); ++i) {
        text.append(i == 0 ? "" : ", ").append(columns[i].full_name());
    }
    return columns.size() > most ? text + " and " + std::to_string(columns.size() - most) + " more" : text;
}

/// As in "the π at column 13", for a message about `reported_in`.
inline std::string operator_at(std::string_view sign, source_text const& source, source_text const& reported_in) {
    std::string const named = "the " + std::string(sign);
    if (&source != &reported_in) {
        return named + " in an earlier definition";
    }
    error const place = error_at(error_kind::name, {}, source, sign);
    bool const has_one_line = without_spaces_around(source.text).find('\n') == std::string_view::npos;
    return named + " at " + (has_one_line ? "" : "line " + std::to_string(place.line()) + ", ") + "column "
           + std::to_string(place.column());
}

/// The likely reason that `wanted` is not among the columns of `input`, or nothing.
inline std::string why_missing(scalar_expr const& wanted, name_finder const& input, source_text const& source) {
    auto const lost = std::find_if(input.lost.rbegin(), input.lost.rend(), [&](lost_column const& column) {
        return column.name == wanted.text && (wanted.qualifier.empty() || column.qualifier == wanted.qualifier);
    });
    if (lost != input.lost.rend()) {
        return "it " + std::string(lost->fate) + " by " + operator_at(lost->sign, *lost->source, source);
    }
    nearest_name nearest(wanted.text);
    for (visible_column const& column : input.columns) {
        if (equal_ignoring_case(column.name, wanted.text)) {
            return (column.name == wanted.text ? "here it is " : "case counts, and here it is ") + column.full_name();
        }
        nearest.consider(column.name);
    }
    return nearest.best().empty() ? "" : "did you mean " + in_quotes(nearest.best()) + "?";
}

}  // namespace relalg::detail::algebra
