#pragma once

#include <relalg/database/script.hpp>
#include <relalg/lang/algebra/data_set.hpp>
#include <relalg/lang/algebra/data_set_keys.hpp>
#include <relalg/lang/algebra/data_set_reader.hpp>
#include <relalg/lang/algebra/parse.hpp>
#include <relalg/lang/algebra/session.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace relalg {

RELALG_API statement parse(std::string text, language written_in) {
    namespace algebra = detail::algebra;
    if (written_in == language::sql) {
        return detail::parse_one(std::move(text));
    }
    algebra::script script(std::move(text), algebra::flavour_of(written_in));
    algebra::session names;
    std::vector<algebra::definition> defined;
    std::optional<statement> query;
    while (std::optional<algebra::statement> const next = script.next_for_result()) {
        if (query || next->order != algebra::command::none) {
            script.source().fail(error_kind::syntax, next->text, "expected definitions and then one query");
        }
        names.define(next->defined);
        defined.insert(defined.end(), next->defined.begin(), next->defined.end());
        if (next->query.body != nullptr) {
            query = names.statement_for(next->query, next->text, defined);
        }
    }
    if (!query) {
        algebra::fail_for_lack_of_query(script.source());
    }
    return *query;
}

RELALG_API bool detail::algebra::starts_data_set(std::string_view text) {
    lexer words(text, lexicon_of(flavour::relax));
    return is_one_of(words.next(), {"group", "description", "category"}) && is_one_of(words.next(), {":", "@", "["});
}

RELALG_API std::vector<std::string> detail::algebra::groups_of_data_set(std::string text) {
    source_text const file({std::move(text)}, flavour::relax);
    std::vector<std::string> titles;
    for (data_group const& group : data_set_reader(file).groups()) {
        titles.emplace_back(group.title);
    }
    return titles;
}

RELALG_API void add_data_set(database& to, std::string text, std::string_view group) {
    namespace algebra = detail::algebra;
    algebra::source_text const file({std::move(text)}, algebra::flavour::relax);
    algebra::session names;
    algebra::data_group const chosen = algebra::chosen_group(file, group);
    names.define(algebra::relations_of(file, chosen));
    database const empty(to.options());
    database with_group = to;
    for (auto const& [title, each] : names.defined()) {
        with_group.add(title, empty.query(names.statement_for(each.value, each.text)));
    }
    algebra::declare_keys(with_group, file, chosen);
    to = std::move(with_group);
}

}  // namespace relalg
