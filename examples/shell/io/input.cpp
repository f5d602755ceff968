#include "io/input.hpp"

#include <relalg/lang/sql/script_lexer.hpp>

#include <cctype>
#include <cstddef>

namespace shell {
namespace {

using relalg::detail::sql::script_lexer;

}  // namespace

bool starts_command(std::string_view text) {
    return text.size() > 1 && text[0] == '.' && std::isalpha(static_cast<unsigned char>(text[1])) != 0;
}

std::optional<std::string_view> find_command(std::string_view input) {
    for (script_lexer statements(input); !statements.at_end(); statements.next_statement()) {
        if (std::string_view const rest = statements.rest(); starts_command(rest)) {
            return rest.substr(0, rest.find_first_of("\r\n"));
        }
    }
    return std::nullopt;
}

bool is_unfinished(std::string_view input) {
    while (std::optional<std::string_view> const command = find_command(input)) {
        input.remove_prefix(static_cast<std::size_t>(command->data() - input.data()) + command->size());
    }
    bool within_statement = false;
    for (script_lexer statements(input); !statements.at_end() && !within_statement;) {
        auto const tokens = statements.next_statement();
        within_statement = tokens.size() > 1 && tokens.back().text.empty();
    }
    return within_statement;
}

}  // namespace shell
