#pragma once

#include <relalg/compare/compare.hpp>
#include <relalg/compare/counterexample.hpp>
#include <relalg/compare/findings_text.hpp>
#include <relalg/compare/grade.hpp>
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
    query_outline outline{{}, is_sorted(*bound.plan().root)};
    for_each_node_of(bound.plan(), [&](node const& at) {
        if (at.kind == node_kind::scan) {
            outline.tables.emplace_back(at.name);
        }
    });
    return outline;
}

inline void check_is_utf8(std::string_view text) {
    for (std::size_t line = 1; !text.empty();) {
        std::size_t const size = valid_code_point_size(text);
        if (size == 0) {
            fail(error_kind::syntax, "line ", std::to_string(line), " is not UTF-8; save the file as UTF-8");
        }
        line += text.front() == '\n' ? 1U : 0U;
        text.remove_prefix(size);
    }
}

/// Throws where the query does not fit the schema. Its warnings are for `compare` to give.
inline bool sorts(database const& schema, statement const& query) {
    database_contents quiet = database_access::contents_of(schema);
    quiet.options.on_warning = nullptr;
    return outline_of(quiet, parsed_form(query)).sorts;
}

inline assessment assess(database const& schema, statement const& reference, statement const& answer,
                         compare_options const& options) {
    compare_result result = relalg::compare(schema, reference, answer, options);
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
    detail::database_contents const& contents = detail::database_access::contents_of(schema);
    detail::parsed_statement const& one = detail::parsed_form(first);
    detail::parsed_statement const& other = detail::parsed_form(second);
    std::vector<std::string> names = detail::compare::outline_of(contents, one).tables;
    std::ranges::copy(detail::compare::outline_of(contents, other).tables, std::back_inserter(names));
    detail::compare::schema_model const model(contents, names);
    return detail::compare::search(model, one, other, options).run();
}

RELALG_API assessment grade(database const& schema, statement const& reference, std::string answer, language written_in,
                            compare_options const& options) {
    bool const reference_sorts = detail::compare::sorts(schema, reference);
    try {
        detail::compare::check_is_utf8(answer);
        statement const parsed = parse(std::move(answer), written_in);
        assessment result = detail::compare::assess(schema, reference, parsed, options);
        if (result.verdict == verdict::pass && reference_sorts && !detail::compare::sorts(schema, parsed)) {
            result.reason += ", but the reference sorts its rows and the answer does not";
        }
        return result;
    } catch (error const& failure) {
        if (failure.kind() == error_kind::cancelled) {
            throw;
        }
        return {verdict::error, failure.what()};
    } catch (std::bad_alloc const&) {
        return {verdict::error, "out of memory"};
    }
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
    switch (found.kind) {
    case difference_kind::order: return first_name + " and " + second_name + " sort the same rows differently";
    case difference_kind::columns:
        return first_name + " has " + counted(first.columns().size(), "column") + ", and " + second_name + " has "
               + std::to_string(second.columns().size());
    case difference_kind::rows:
    case difference_kind::error: break;
    }
    return detail::compare::surplus_in_words(tuples_of(first), tuples_of(second), first_name, second_name);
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
