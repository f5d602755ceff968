#pragma once

#include <relalg/database/script.hpp>
#include <relalg/lang/algebra/session.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace relalg {

enum class language : std::uint8_t { sql, relax, radb };

/// One statement. In the algebra it is a query, which may follow assignments or views of its own.
inline statement parse(std::string text, language written_in) {
    namespace algebra = detail::algebra;
    if (written_in == language::sql) {
        return detail::parse_one(std::move(text));
    }
    algebra::script script(std::move(text),
                           written_in == language::relax ? algebra::flavour::relax : algebra::flavour::radb);
    algebra::session names;
    std::vector<algebra::definition> defined;
    std::optional<statement> query;
    while (std::optional<algebra::statement> const next = script.next()) {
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

}  // namespace relalg
