#pragma once

#include <relalg/database/script.hpp>
#include <relalg/lang/sql/statement_parser.hpp>

namespace relalg {

RELALG_API std::optional<statement> script::next() {
    while (!words_.at_end()) {
        detail::list<detail::token> const tokens = words_.next_statement();
        if (tokens.size() > 1) {
            auto parsed = std::make_shared<detail::parsed_statement>();
            parsed->source = source_;
            detail::diagnostics faults(*source_);
            parsed->syntax = detail::sql::statement_parser(tokens, parsed->store, faults).parse_statement();
            if (parsed->syntax.kind == detail::sql::statement_kind::passed_over) {
                parsed->syntax.is_first_passed_over = !std::exchange(has_passed_over_, true);
            }
            return statement(std::move(parsed));
        }
    }
    return std::nullopt;
}

}  // namespace relalg
