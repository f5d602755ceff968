#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/teach/phrase.hpp>
#include <relalg/value/names.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// A plan knows a column by its id, and printed algebra by its name. These are the names that a parser would give the
// columns on reading what is printed.
namespace relalg::detail::teach {

struct shown_column {
    column_id id = 0;
    std::string qualifier;
    std::string name;

    /// Whether one of the two could not be named in a heading that had both.
    [[nodiscard]] bool clashes_with(shown_column const& other) const {
        return name == other.name && (qualifier == other.qualifier || qualifier.empty() || other.qualifier.empty());
    }
};

/// No two of its columns clash.
using shown_heading = std::vector<shown_column>;

inline shown_heading concatenation(shown_heading first, shown_heading const& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline column_list ids_of(shown_heading const& heading) {
    column_list ids;
    for (shown_column const& column : heading) {
        ids.push_back(column.id);
    }
    return ids;
}

inline shown_column const& column_in(shown_heading const& heading, column_id id) {
    return heading.at(ids_of(heading).find(id));
}

inline std::size_t times_named(shown_heading const& heading, std::string_view name) {
    return static_cast<std::size_t>(std::ranges::count(heading, name, &shown_column::name));
}

inline bool has_distinct_names(shown_heading const& heading) {
    return std::ranges::all_of(heading, [&](shown_column const& each) { return times_named(heading, each.name) == 1; });
}

inline bool clashes(shown_column const& column, shown_heading const& others) {
    return std::ranges::any_of(others, [&](shown_column const& other) { return column.clashes_with(other); });
}

inline bool has_several_qualifiers(shown_heading const& heading) {
    auto const first = std::ranges::find_if(heading, [](shown_column const& each) { return !each.qualifier.empty(); });
    return std::any_of(first, heading.end(), [&](shown_column const& other) {
        return !other.qualifier.empty() && other.qualifier != first->qualifier;
    });
}

/// `wanted`, or else the first of `wanted2`, `wanted3`, … that is free.
template <std::predicate<std::string const&> IsTaken>
std::string free_name(std::string_view wanted, IsTaken const& is_taken) {
    std::string name(wanted);
    for (std::size_t number = 2; is_taken(name); ++number) {
        name = std::string(wanted) + std::to_string(number);
    }
    return name;
}

inline std::string free_name_in(shown_heading const& heading, std::string_view wanted) {
    return free_name(wanted, [&](std::string const& name) { return times_named(heading, name) > 0; });
}

inline std::string free_qualifier(shown_heading const& heading, std::string_view wanted) {
    return free_name(wanted, [&](std::string const& name) {
        return std::ranges::count(heading, name, &shown_column::qualifier) > 0;
    });
}

/// SQL names a column that has no alias after the text of its expression.
inline bool looks_like_formula(std::string_view name) {
    bool const has_call =
        name.find('(') != std::string_view::npos && (name[0] == '(' || name[name.find('(') - 1] != ' ');
    bool const has_sign = name.find_first_of("+-*/%|<=>'") != std::string_view::npos;
    return name.empty() || name == "_" || has_call || has_sign || name[0] == '(' || is_digit(name[0])
           || equal_ignoring_case(name.substr(0, 5), "case ");
}

/// Whether the query gave the column that `definition` computes no name, so that `name` only repeats the definition.
inline bool is_unnamed(logical_plan const& plan, std::string_view name, expr const& definition) {
    column_list read;
    append_reads(definition, read);
    std::string const text = text_in(letter_case::lower, name);
    auto const is_mentioned = [&](column_id column) {
        return text.find(text_in(letter_case::lower, bare_name(plan.columns[column].name))) != std::string::npos;
    };
    return looks_like_formula(name) && (name.size() < 2 || read.empty() || std::ranges::any_of(read, is_mentioned));
}

/// The operand of an aggregate, without the conversion that `avg` and its kin make of a decimal.
inline expr const& operand_as_written(expr const& call) {
    bool const converts = is_aggregate_of(aggregate_class::mean, call) || is_aggregate_of(aggregate_class::spread, call)
                          || is_aggregate_of(aggregate_class::quantile, call);
    expr const& operand = *call.args[0];
    return converts && is_cast(operand, data_type::decimal, data_type::real) ? *operand.args[0] : operand;
}

/// A name for a computed column that has none, such as `sum_pay`.
inline std::string made_up_name(expr const& definition, shown_heading const& input) {
    if (definition.kind != expr_kind::aggregate && definition.kind != expr_kind::window_call) {
        return "computed";
    }
    std::string const function(definition.text);
    if (definition.args.empty()) {
        return definition.kind == expr_kind::aggregate ? function + "_all" : function;
    }
    expr const& operand = operand_as_written(definition);
    return function + "_" + (operand.kind == expr_kind::column ? column_in(input, operand.index).name : "computed");
}

}  // namespace relalg::detail::teach
