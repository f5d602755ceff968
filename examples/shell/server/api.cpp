#include "server/api.hpp"

#include "server/api_json.hpp"
#include "server/request_body.hpp"

#include <relalg/compare.hpp>
#include <relalg/database/database.hpp>
#include <relalg/notations.hpp>
#include <relalg/teach.hpp>

#include <algorithm>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <map>
#include <new>
#include <string>
#include <utility>
#include <vector>

namespace shell {
namespace {

enum class reply_format : std::uint8_t { json, csv };

std::map<std::string, reply_format> const api_formats{{"json", reply_format::json}, {"csv", reply_format::csv}};

std::map<std::string, relalg::language> const api_languages{
    {"sql", relalg::language::sql}, {"relax", relalg::language::relax}, {"radb", relalg::language::radb}};

std::map<std::string, relalg::notation> const api_notations{{"unicode", relalg::notation::unicode},
                                                            {"ascii", relalg::notation::ascii},
                                                            {"latex", relalg::notation::latex},
                                                            {"tree", relalg::notation::tree},
                                                            {"dot", relalg::notation::dot}};

constexpr std::size_t usual_rows_of_step = 5;

/// The members of a request that say what to run.
struct asked_query {
    std::string text;
    relalg::language language;
    relalg::parameters parameters;

    asked_query(request_body const& body, serve_options const& chosen)
        : text(body.text("query")), language(body.choice("language", api_languages, chosen.language)),
          parameters(body.parameters("parameters")) {}

    [[nodiscard]] relalg::statement parsed() const { return relalg::parse(text, language); }

    [[nodiscard]] relalg::query_plan plan_on(relalg::database const& tables) const {
        return relalg::plan_of(tables, parsed(), parameters);
    }
};

/// A request's copy of the database, and the warnings that it has given.
class workspace {
public:
    explicit workspace(relalg::database copy) : tables(std::move(copy)) {
        tables.options().on_warning = [this](std::string_view warning) { warnings_.emplace_back(warning); };
    }

    workspace(workspace const&) = delete;
    workspace& operator=(workspace const&) = delete;

    [[nodiscard]] reply with_warnings(json_value answer) const {
        answer["warnings"] = warnings_;
        return json_reply(answer);
    }

    relalg::database tables;

private:
    std::vector<std::string> warnings_;
};

reply failure_reply(json_value const& failure) {
    return json_reply(failure, http_status::unprocessable_content);
}

std::size_t stored_bytes(relalg::database const& tables) {
    std::size_t bytes = 0;
    for (auto const& [name, table] : relalg::detail::database_access::contents_of(tables).tables) {
        bytes += table.rows().bytes();
    }
    return bytes;
}

std::size_t rows_to_send(request_body const& body, std::size_t usual, serve_options const& chosen) {
    return std::min(body.count("max_rows").value_or(usual), chosen.max_rows);
}

/// A file cannot say that rows are missing, so it has them all or is not sent.
reply csv_reply(relalg::table const& rows, std::size_t most_rows, reply_budget& budget) {
    if (rows.size() > most_rows) {
        relalg::detail::fail(relalg::error_kind::limit, "the result has ", std::to_string(rows.size()),
                             " rows, and a CSV file may have ", std::to_string(most_rows), "; see --max-rows");
    }
    auto const write = [&](std::ostream& out) { relalg::write_csv(out, rows, {.spreadsheet = true}); };
    return {http_status::ok, "text/csv; charset=utf-8", budget.spend_on(write)};
}

}  // namespace

template <std::invocable Answer>
reply api::answer_or_failure(allowance const& within, Answer answer) const {
    try {
        return answer();
    } catch (relalg::error const& failure) {
        check_whether_to_retry(failure, within);
        return failure_reply(json_of(failure));
    } catch (std::bad_alloc const&) {
        return failure_reply(json_of(relalg::error(relalg::error_kind::limit, "out of memory")));
    }
}

void api::check_whether_to_retry(relalg::error const& failure, allowance const& within) const {
    if (failure.what() == relalg::detail::lack_of_memory && within.memory != options_.tables.memory_limit) {
        throw needs_more_memory();
    }
}

api::api(relalg::database const& served, serve_options const& chosen)
    : options_(chosen), most_stored_bytes_(stored_bytes(served) + chosen.tables.memory_limit) {
    relalg::database limited = served;
    limited.options().time_limit =
        std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(chosen.time_limit));
    publish(limited);
}

reply api::settings() const {
    return json_reply({{"language", options_.language},
                       {"writable", options_.writable},
                       {"time_limit", verbatim_json(relalg::detail::to_text(options_.time_limit))},
                       {"memory_limit", options_.tables.memory_limit},
                       {"max_rows", options_.max_rows},
                       {"max_request", options_.max_request}});
}

reply api::tables(allowance const& within) const {
    return answer_or_failure(within, [&] {
        relalg::database const now = snapshot(within);
        auto const describe = [&](std::string const& name) { return json_of_schema(now, name); };
        return json_reply({{"tables", json_array(now.names(), describe)}});
    });
}

reply api::query(std::string_view request, allowance const& within) {
    request_body const body(request, {"query", "language", "parameters", "max_rows", "format"});
    asked_query const asked(body, options_);
    std::size_t const most_rows = rows_to_send(body, options_.max_rows, options_);
    reply_format const format = body.choice("format", api_formats, "json");
    return answer_or_failure(within, [&] {
        relalg::statement const statement = asked.parsed();
        if (statement.gives_rows()) {
            workspace const own(snapshot(within));
            relalg::table const rows = own.tables.query(statement, asked.parameters);
            reply_budget budget(within.memory);
            return format == reply_format::csv ? csv_reply(rows, most_rows, budget)
                                               : own.with_warnings(json_of(rows, most_rows, rows.size(), budget));
        }
        if (!options_.writable) {
            throw refusal(http_status::forbidden, "the server is read-only; start it with --writable to allow changes");
        }
        std::scoped_lock const alone(change_mutex_);
        workspace own(snapshot(within));
        std::size_t const changed = own.tables.run(statement, asked.parameters).changed;
        if (stored_bytes(own.tables) > most_stored_bytes_) {
            relalg::detail::fail(relalg::error_kind::limit, "the tables would grow by more than --memory-limit allows");
        }
        publish(own.tables);
        return own.with_warnings({{"changed", changed}});
    });
}

reply api::steps(std::string_view request, allowance const& within) const {
    request_body const body(request, {"query", "language", "parameters", "max_rows"});
    asked_query const asked(body, options_);
    std::size_t const most_rows = rows_to_send(body, usual_rows_of_step, options_);
    return answer_or_failure(within, [&] {
        workspace const own(snapshot(within));
        std::vector<relalg::step> const all = relalg::steps(asked.plan_on(own.tables), most_rows);
        reply_budget budget(within.memory);
        return own.with_warnings({{"steps", json_of(all, budget)}});
    });
}

reply api::rewrites(std::string_view request, allowance const& within) const {
    request_body const body(request, {"query", "language", "parameters", "max_rows"});
    asked_query const asked(body, options_);
    std::size_t const most_rows = rows_to_send(body, usual_rows_of_step, options_);
    return answer_or_failure(within, [&] {
        workspace const own(snapshot(within));
        std::vector<relalg::rewrite> const all = relalg::rewrites(asked.plan_on(own.tables), most_rows);
        reply_budget budget(within.memory);
        auto const describe = [&](relalg::rewrite const& each) { return json_of(each, budget); };
        return own.with_warnings({{"rewrites", json_array(all, describe)}});
    });
}

reply api::print(std::string_view request, allowance const& within) const {
    request_body const body(request, {"query", "language", "parameters", "notation"});
    asked_query const asked(body, options_);
    relalg::notation const notation = body.choice("notation", api_notations, "unicode");
    return answer_or_failure(within, [&] {
        workspace const own(snapshot(within));
        std::string const text = relalg::to_text(asked.plan_on(own.tables), notation);
        return own.with_warnings({{"text", text}});
    });
}

reply api::compare(std::string_view request, allowance const& within) const {
    request_body const body(request, {"a", "b", "seed"});
    relalg::database const schema = snapshot(within);
    relalg::compare_options search;
    search.seed = body.count("seed").value_or(search.seed);
    // Shrinking what is found, and running both queries on it, can take three times as long as the search.
    search.time_limit = std::min(search.time_limit, schema.options().time_limit / 4);

    std::vector<relalg::statement> pair;
    for (char const* const side : {"a", "b"}) {
        asked_query const asked(body.object(side, {"query", "language"}), options_);
        try {
            static_cast<void>(asked.plan_on(schema));  // Bound alone, so that a fault is known to be this side's.
            pair.push_back(asked.parsed());
        } catch (relalg::error const& failure) {
            json_value described = json_of(failure);
            described["side"] = side;
            return failure_reply(described);
        }
    }
    return answer_or_failure(within, [&] {
        relalg::compare_result const result = relalg::compare(schema, pair[0], pair[1], search);
        if (auto const& found = result.counterexample) {
            for (relalg::query_outcome const* const outcome : {&found->first, &found->second}) {
                if (auto const* const failure = std::get_if<relalg::error>(outcome)) {
                    check_whether_to_retry(*failure, within);
                }
            }
        }
        reply_budget budget(within.memory);
        return json_reply(json_of(result, options_.max_rows, budget));
    });
}

relalg::database api::snapshot(allowance const& within) const {
    std::unique_lock reading(published_mutex_);
    relalg::database own = *published_;
    reading.unlock();
    own.options().memory_limit = within.memory;
    own.options().stop_token = within.client_left;
    return own;
}

void api::publish(relalg::database const& changed) {
    auto kept = std::make_shared<relalg::database>(changed);
    kept->options().on_warning = {};
    std::scoped_lock const writing(published_mutex_);
    published_ = std::move(kept);
}

}  // namespace shell
