#include "api/api.hpp"

#include "api/api_json.hpp"
#include "api/request_body.hpp"
#include "arguments/languages.hpp"
#include "course/marking.hpp"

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
        : text(body.text("query")), language(body.choice("language", languages, chosen.language)),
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

relalg::compare_options search_within(relalg::database const& schema, std::chrono::milliseconds usual_time) {
    // Shrinking what is found, and running both queries on it, can take three times as long as the search.
    return {.time_limit = std::min(usual_time, schema.options().time_limit / 4)};
}

question const& question_named(std::string const& name, assignment const* work) {
    if (work != nullptr) {
        if (auto const found = std::ranges::find(work->questions, name, &question::name);
            found != work->questions.end()) {
            return *found;
        }
    }
    throw refusal(http_status::not_found, "there is no question \"" + name + '"');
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

api::api(loaded_data served, serve_options const& chosen)
    : options_(chosen), most_stored_bytes_(stored_bytes(served.tables) + chosen.tables.memory_limit),
      published_(std::move(served)) {
    published_.tables.options().on_warning = nullptr;
    published_.tables.options().time_limit =
        std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(chosen.time_limit));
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
    return answer_or_failure(within, [&] { return json_reply({{"tables", json_of_tables(snapshot(within).tables)}}); });
}

reply api::load(std::string_view request, allowance const& within) const {
    request_body const body(request, {"data"});
    return answer_or_failure(within, [&] {
        if (auto const missing = body.has("data") ? client_data::of(body).missing() : std::vector<std::string>();
            !missing.empty()) {
            return json_reply({{"missing", missing}});
        }
        loaded_data const data = data_for(body, within);
        json_value described{
            {"tables", json_of_tables(data.tables)}, {"groups", data.groups}, {"warnings", data.warnings}};
        if (data.work) {
            described["assignment"] = json_of(*data.work);
        }
        return json_reply(described);
    });
}

reply api::query(std::string_view request, allowance const& within) {
    request_body const body(request, {"query", "language", "parameters", "data", "max_rows", "format"});
    asked_query const asked(body, options_);
    std::size_t const most_rows = rows_to_send(body, options_.max_rows, options_);
    reply_format const format = body.choice("format", api_formats, "json");
    return answer_or_failure(within, [&] {
        relalg::statement const statement = asked.parsed();
        if (!statement.gives_rows()) {
            return change(body, statement, asked.parameters, within);
        }
        workspace const own(data_for(body, within).tables);
        relalg::table const rows = own.tables.query(statement, asked.parameters);
        reply_budget budget(within.memory);
        return format == reply_format::csv ? csv_reply(rows, most_rows, budget)
                                           : own.with_warnings(json_of(rows, most_rows, rows.size(), budget));
    });
}

/// A change to a request's own data is not kept: its client adds it to the `changes` that it sends.
reply api::change(request_body const& body, relalg::statement const& statement, relalg::parameters const& given,
                  allowance const& within) {
    bool const is_shared = !body.has("data");
    if (is_shared && !options_.writable) {
        throw refusal(http_status::forbidden, "the server is read-only; start it with --writable to allow changes");
    }
    auto const alone = is_shared ? std::unique_lock(change_mutex_) : std::unique_lock<std::mutex>();
    workspace own(data_for(body, within).tables);
    std::size_t const changed = own.tables.run(statement, given).changed;
    if (stored_bytes(own.tables) > most_stored_bytes_) {
        relalg::detail::fail(relalg::error_kind::limit, "the tables would grow by more than --memory-limit allows");
    }
    if (is_shared) {
        publish(own.tables);
    }
    return own.with_warnings({{"changed", changed}});
}

reply api::steps(std::string_view request, allowance const& within) const {
    request_body const body(request, {"query", "language", "parameters", "data", "max_rows"});
    asked_query const asked(body, options_);
    std::size_t const most_rows = rows_to_send(body, usual_rows_of_step, options_);
    return answer_or_failure(within, [&] {
        workspace const own(data_for(body, within).tables);
        std::vector<relalg::step> const all = relalg::steps(asked.plan_on(own.tables), most_rows);
        reply_budget budget(within.memory);
        return own.with_warnings({{"steps", json_of(all, budget)}});
    });
}

reply api::rewrites(std::string_view request, allowance const& within) const {
    request_body const body(request, {"query", "language", "parameters", "data", "max_rows"});
    asked_query const asked(body, options_);
    std::size_t const most_rows = rows_to_send(body, usual_rows_of_step, options_);
    return answer_or_failure(within, [&] {
        workspace const own(data_for(body, within).tables);
        std::vector<relalg::rewrite> const all = relalg::rewrites(asked.plan_on(own.tables), most_rows);
        reply_budget budget(within.memory);
        auto const describe = [&](relalg::rewrite const& each) { return json_of(each, budget); };
        return own.with_warnings({{"rewrites", json_array(all, describe)}});
    });
}

reply api::print(std::string_view request, allowance const& within) const {
    request_body const body(request, {"query", "language", "parameters", "data", "notation"});
    asked_query const asked(body, options_);
    relalg::notation const notation = body.choice("notation", api_notations, "unicode");
    return answer_or_failure(within, [&] {
        workspace const own(data_for(body, within).tables);
        std::string const text = relalg::to_text(asked.plan_on(own.tables), notation);
        return own.with_warnings({{"text", text}});
    });
}

reply api::compare(std::string_view request, allowance const& within) const {
    request_body const body(request, {"a", "b", "seed", "data"});
    return answer_or_failure(within, [&] {
        relalg::database schema = data_for(body, within).tables;
        relalg::compare_options search = search_within(schema, relalg::compare_options().time_limit);
        search.seed = body.count("seed").value_or(search.seed);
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
        std::vector<std::string> const assumed = relalg::infer_keys(schema);
        relalg::compare_result const result = relalg::compare(schema, pair[0], pair[1], search);
        json_value verdict = describe(result.counterexample, within);
        verdict.update({{"databases_tried", result.databases_tried}, {"assumed", assumed}});
        return json_reply(verdict);
    });
}

reply api::check(std::string_view request, allowance const& within) const {
    request_body const body(request, {"question", "query", "language", "data"});
    asked_query const answer(body, options_);
    std::string const language = body.has("language") ? body.text("language") : options_.language;
    return answer_or_failure(within, [&] {
        loaded_data data = data_for(body, within);
        question const& asked = question_named(body.text("question"), data.work.get());
        static_cast<void>(answer.plan_on(data.tables));  // So a slip has its place, as in any query.
        std::vector<std::string> const assumed = relalg::infer_keys(data.tables);
        relalg::assessment const mark =
            mark_answer(data.tables, asked, answer.text, language, search_within(data.tables, search_time_of_answer));
        json_value verdict = describe(mark.counterexample, within);
        verdict.update({{"verdict", name_of(mark.verdict)}, {"reason", mark.reason}, {"assumed", assumed}});
        return json_reply(verdict);
    });
}

json_value api::describe(std::optional<relalg::counterexample> const& found, allowance const& within) const {
    if (!found) {
        return {{"differ", false}};
    }
    for (relalg::query_outcome const* const outcome : {&found->first, &found->second}) {
        if (auto const* const failure = std::get_if<relalg::error>(outcome)) {
            check_whether_to_retry(*failure, within);
        }
    }
    reply_budget budget(within.memory);
    return json_of(*found, options_.max_rows, budget);
}

loaded_data api::snapshot(allowance const& within) const {
    std::unique_lock reading(published_mutex_);
    loaded_data own = published_;
    reading.unlock();
    own.tables.options().memory_limit = within.memory;
    own.tables.options().stop_token = within.client_left;
    return own;
}

loaded_data api::data_for(request_body const& body, allowance const& within) const {
    loaded_data served = snapshot(within);
    if (!body.has("data")) {
        return served;
    }
    loaded_data sent = cache_.load(client_data::of(body), served.tables.options());
    sent.tables.options() = served.tables.options();
    return sent;
}

void api::publish(relalg::database const& changed) {
    relalg::database kept = changed;
    kept.options().on_warning = nullptr;
    std::scoped_lock const writing(published_mutex_);
    published_.tables = std::move(kept);
}

}  // namespace shell
