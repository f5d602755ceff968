#include "sessions/show.hpp"

#include "api/api_json.hpp"
#include "io/json.hpp"
#include "io/printer.hpp"

#include <relalg/database/contents.hpp>
#include <relalg/teach.hpp>
#include <relalg/teach/tree_text.hpp>
#include <relalg/to_sql.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace shell {
namespace {

std::map<std::string_view, relalg::notation> const shown_notations{{"unicode", relalg::notation::unicode},
                                                                   {"ascii", relalg::notation::ascii},
                                                                   {"latex", relalg::notation::latex},
                                                                   {"tree", relalg::notation::tree},
                                                                   {"dot", relalg::notation::dot}};

std::map<std::string_view, relalg::dialect> const shown_dialects{{"sqlite", relalg::dialect::sqlite},
                                                                 {"postgresql", relalg::dialect::postgresql},
                                                                 {"spark", relalg::dialect::spark}};

/// In a notation of the algebra, or in another database's SQL.
std::string rewritten(std::string_view choice, relalg::query_plan const& query) {
    return shown_dialects.contains(choice) ? relalg::to_sql(query, shown_dialects.at(choice)) + ';'
                                           : relalg::to_text(query, shown_notations.at(choice));
}

std::string outcome_of_step(relalg::step const& done) {
    return done.error.empty() ? counted_rows(done.row_count) : "fails alone: " + done.error;
}

/// Steps are numbered from 1.
std::string listed_steps(std::vector<relalg::step> const& steps) {
    std::ostringstream out;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        relalg::step const& done = steps[i];
        out << (i > 0 ? "\n" : "") << i + 1 << ". " << relalg::detail::escaped_for_terminal(done.label) << "  (";
        for (std::size_t const& input : done.inputs) {
            out << (&input == done.inputs.data() ? "of " : " and ") << input + 1;
        }
        out << (done.inputs.empty() ? "" : "; ") << outcome_of_step(done);
        if (done.first_rows.size() < done.row_count) {
            out << ", " << done.first_rows.size() << " shown";
        }
        out << ")\n" << done.first_rows;
    }
    return std::move(out).str();
}

/// An assignment is spelt out where it is first used.
std::string counted_tree(std::vector<relalg::step> const& steps) {
    std::vector<bool> is_drawn(steps.size());
    auto const label = [&](std::size_t i) {
        is_drawn[i] = true;
        return steps[i].label + "  (" + outcome_of_step(steps[i]) + ")";
    };
    auto const inputs_of = [&](std::size_t i) {
        std::vector<std::size_t> inputs = steps[i].inputs;
        std::erase_if(inputs, [&](std::size_t input) { return is_drawn[input]; });
        return inputs;
    };
    std::string tree;
    relalg::detail::teach::append_tree(tree, steps.size() - 1, label, inputs_of);
    return tree;
}

std::string listed_rewrites(std::vector<relalg::step> const& written, std::vector<relalg::rewrite> const& rewrites) {
    std::ostringstream out;
    out << "As written\n" << counted_tree(written) << (rewrites.empty() ? "\nNo rule changes it.\n" : "");
    for (std::size_t i = 0; i < rewrites.size(); ++i) {
        relalg::rewrite const& made = rewrites[i];
        out << '\n' << i + 1 << ". " << made.law << ": " << made.formula << '\n';
        out << "Intermediate rows: " << made.rows_before << " → " << made.rows_after << '\n';
        out << counted_tree(made.steps);
    }
    return std::move(out).str();
}

std::string shown_as_text(std::string_view choice, relalg::query_plan const& query) {
    if (choice == "steps") {
        return listed_steps(relalg::steps(query));
    }
    if (choice == "rewrites") {
        return listed_rewrites(relalg::steps(query, 0), relalg::rewrites(query, 0));
    }
    return rewritten(choice, query) + '\n';
}

/// As the server's API gives it.
json_value shown_as_json(std::string_view choice, relalg::query_plan const& query) {
    reply_budget budget = reply_budget::unlimited();
    if (choice == "steps") {
        return {{"steps", json_of(relalg::steps(query), budget)}};
    }
    if (choice == "rewrites") {
        auto const describe = [&](relalg::rewrite const& made) { return json_of(made, budget); };
        return {{"rewrites", json_array(relalg::rewrites(query), describe)}};
    }
    return {{"text", rewritten(choice, query)}};
}

}  // namespace

std::string_view show_choice(std::string_view name) {
    auto const* const found = std::ranges::find(show_choices, name);
    if (found == show_choices.end()) {
        std::string all;
        for (std::string_view const choice : show_choices) {
            all.append(all.empty() ? "" : ", ").append(choice);
        }
        relalg::detail::fail(relalg::error_kind::name, ".show takes one of ", all);
    }
    return *found;
}

bool show_in_place_of_rows(std::string_view choice, relalg::database const& tables, relalg::statement const& query,
                           printer& out) {
    if (choice == "rows"
        || relalg::detail::parsed_form(query).syntax.kind != relalg::detail::sql::statement_kind::query) {
        return false;
    }
    relalg::query_plan const plan = relalg::plan_of(tables, query);
    out.is_json() ? out.json_object(line_of(shown_as_json(choice, plan))) : out.text(shown_as_text(choice, plan));
    return true;
}

}  // namespace shell
