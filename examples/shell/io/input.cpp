#include "io/input.hpp"

#include <relalg/lang/lexer.hpp>

#include <cctype>
#include <cstddef>

namespace shell {
namespace {

using relalg::detail::token;
using relalg::detail::token_kind;

}  // namespace

bool starts_command(std::string_view text) {
    return text.size() > 1 && text[0] == '.' && std::isalpha(static_cast<unsigned char>(text[1])) != 0;
}

std::optional<std::string_view> find_command(std::string_view input) {
    relalg::detail::lexer words(input);
    for (bool at_start = true; !words.at_end();) {
        token const word = words.next();
        std::string_view const rest = input.substr(static_cast<std::size_t>(word.text.data() - input.data()));
        if (at_start && starts_command(rest)) {
            return rest.substr(0, rest.find_first_of("\r\n"));
        }
        at_start = word.kind == token_kind::end;
    }
    return std::nullopt;
}

bool is_unfinished(std::string_view input) {
    while (std::optional<std::string_view> const command = find_command(input)) {
        input.remove_prefix(static_cast<std::size_t>(command->data() - input.data()) + command->size());
    }
    relalg::detail::lexer words(input);
    bool within_statement = false;
    for (token word = words.next(); !word.text.empty(); word = words.next()) {
        within_statement = word.kind != token_kind::end;
    }
    return within_statement;
}

}  // namespace shell
