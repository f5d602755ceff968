#pragma once

#include <relalg/compare/causes.hpp>
#include <relalg/compare/compare.hpp>
#include <relalg/compare/counterexample.hpp>
#include <relalg/compare/findings_text.hpp>
#include <relalg/compare/grade.hpp>
#include <relalg/compare/infer_keys.hpp>
#include <relalg/compare/key_inference.hpp>
#include <relalg/compare/search.hpp>
#include <relalg/compare/wording.hpp>
#include <relalg/database/database.hpp>
#include <relalg/lang/algebra/parse.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg {

namespace detail::compare {

inline std::string_view name_of_join(node const& join) {
    switch (join.join) {
    case join_kind::inner: return join.exprs.empty() && !join.natural ? "product" : "join";
    case join_kind::semi:
    case join_kind::mark: return "semijoin";
    case join_kind::anti: return "antijoin";
    case join_kind::left:
    case join_kind::right:
    case join_kind::full:
    case join_kind::asof_left: return "outer join";
    case join_kind::asof:
    case join_kind::single:
    case join_kind::strict: break;
    }
    return "join";
}

/// Empty for a source, and for what a front end may add unasked: π, ρ and δ.
inline std::string_view name_of_operator(node const& at) {
    switch (at.kind) {
    case node_kind::restrict: return "select";
    case node_kind::join: return name_of_join(at);
    case node_kind::group: return "group";
    case node_kind::set_operation:
        return at.set == set_kind::union_ ? "union" : at.set == set_kind::intersect ? "intersection" : "difference";
    case node_kind::divide: return "division";
    case node_kind::sort: return "sort";
    case node_kind::limit: return "limit";
    case node_kind::window:
    case node_kind::top: return "window";
    case node_kind::recursion: return "recursion";
    case node_kind::shared: return numbers_shared_rows(at) ? "limit" : "";
    case node_kind::scan:
    case node_kind::working_table:
    case node_kind::values:
    case node_kind::project:
    case node_kind::distinct: break;
    }
    return {};
}

RELALG_API query_outline outline_of(database_contents const& contents, parsed_statement const& query) {
    if (query.syntax.kind != sql::statement_kind::query) {
        fail(error_kind::unsupported, "only a query can be compared, and this is another kind of statement");
    }
    parameters const none;
    statement_context caller{contents, none, diagnostics(*query.source)};
    planned_query bound(caller, query);
    if (!bound.context().externals.empty()) {
        fail(error_kind::unsupported, "queries are compared over declared tables, not those of a live database");
    }
    query_outline outline;
    for_each_node_of(bound.plan(), [&](node const& at) {
        if (at.kind == node_kind::scan) {
            outline.tables.emplace_back(at.name);
        } else if (std::string_view const name = name_of_operator(at); !name.empty()) {
            outline.operators.insert(name);
        }
    });
    return outline;
}

/// Throws where the query does not fit the schema. Its warnings are for `compare` to give.
inline void check_fits(database const& schema, statement const& query) {
    database_contents quiet = database_access::contents_of(schema);
    quiet.options.on_warning = nullptr;
    outline_of(quiet, parsed_form(query));
}

inline compare_result run_contest(database const& schema, contest const& between, compare_options const& options) {
    database_contents const& contents = database_access::contents_of(schema);
    std::vector<std::string> names;
    for (parsed_statement const* const query : between.queries) {
        std::ranges::copy(outline_of(contents, *query).tables, std::back_inserter(names));
    }
    for (statement const& assumption : options.assumptions) {
        std::ranges::copy(outline_of(contents, parsed_form(assumption)).tables, std::back_inserter(names));
    }
    schema_model const model(contents, names);
    compare_result result = search(model, between, options).run();
    if (auto& found = result.counterexample;
        found && found->kind == difference_kind::rows && found->cause == difference_cause::other) {
        found->cause = cause_of(*found, model, between, options);
    }
    return result;
}

inline std::string_view unsafe_reading_of(statement const& query) {
    auto const& foreign = parsed_form(query).foreign;
    return foreign ? foreign->unsafe_reading() : "";
}

inline assessment assess(database const& schema, statement const& reference, statement const& answer,
                         compare_options const& options) {
    if (!unsafe_reading_of(answer).empty() && unsafe_reading_of(reference).empty()) {
        return {verdict::error, "the formula is unsafe as written: " + std::string(unsafe_reading_of(answer))};
    }
    compare_result result = run_contest(schema, {{&parsed_form(reference), &parsed_form(answer)}, true}, options);
    std::string reason = summary(result, "the reference", "the answer");
    if (result.counterexample) {
        bool const fails = result.counterexample->kind == difference_kind::error;
        return {fails ? verdict::error : verdict::wrong, std::move(reason), std::move(result.counterexample)};
    }
    return {verdict::pass, std::move(reason)};
}

}  // namespace detail::compare

RELALG_API compare_result compare(database const& schema, statement const& first, statement const& second,
                                  compare_options const& options) {
    return detail::compare::run_contest(schema, {{&detail::parsed_form(first), &detail::parsed_form(second)}}, options);
}

RELALG_API assessment grade(database const& schema, statement const& reference, std::string answer, language written_in,
                            compare_options const& options) {
    detail::compare::check_fits(schema, reference);
    try {
        detail::compare::check_is_utf8(answer);
        return detail::compare::assess(schema, reference, parse(std::move(answer), written_in), options);
    } catch (error const& failure) {
        if (failure.kind() == error_kind::cancelled) {
            throw;
        }
        return {verdict::error, failure.what()};
    } catch (std::bad_alloc const&) {
        return {verdict::error, "out of memory"};
    }
}

RELALG_API std::vector<std::string> infer_keys(database& tables) {
    database changed = tables;
    std::vector<std::string> sentences = detail::compare::key_inference(changed).run();
    tables = std::move(changed);
    return sentences;
}

RELALG_API std::string summary(compare_result const& result, std::string const& first_name,
                               std::string const& second_name) {
    using detail::compare::counted;
    using detail::compare::tuples_of;
    if (!result.counterexample) {
        return "no difference found in " + counted(result.databases_tried, "database");
    }
    counterexample const& found = *result.counterexample;
    if (found.kind == difference_kind::error) {
        bool const is_first = std::holds_alternative<error>(found.first);
        return (is_first ? first_name : second_name)
               + " fails: " + std::get<error>(is_first ? found.first : found.second).what();
    }
    auto const& first = std::get<table>(found.first);
    auto const& second = std::get<table>(found.second);
    if (found.kind == difference_kind::columns) {
        return first_name + " has " + counted(first.columns().size(), "column") + ", and " + second_name + " has "
               + std::to_string(second.columns().size());
    }
    std::string seen =
        found.kind == difference_kind::order
            ? first_name + " and " + second_name + " sort the same rows differently"
            : detail::compare::surplus_in_words(tuples_of(first), tuples_of(second), first_name, second_name);
    switch (found.cause) {
    case difference_cause::duplicates: return seen + "; they differ only in duplicates";
    case difference_cause::column_order: return seen + "; they differ only in the order of their columns";
    case difference_cause::ties: return seen + ", if unsorted or tied rows come in this order";
    case difference_cause::missing_sort: return first_name + " sorts its rows, and " + second_name + " does not";
    case difference_cause::other: break;
    }
    return seen;
}

RELALG_API std::string insert_statements(counterexample const& found) {
    std::string text;
    for (auto const& [name, rows] : found.tables) {
        std::string start = "INSERT INTO " + detail::quoted_name(name) + " VALUES ";
        for (detail::compare::tuple const& row : detail::compare::tuples_of(rows)) {
            text += std::exchange(start, ", ") + detail::compare::sql_of(row);
        }
        text += rows.empty() ? "" : ";\n";
    }
    return text;
}

}  // namespace relalg

#ifndef RELALG_COMPILED
#include <relalg/lang/algebra/notations_inl.hpp>
#endif
