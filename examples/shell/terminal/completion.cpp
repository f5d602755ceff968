#include "terminal/completion.hpp"

#include "sessions/interpreter.hpp"

#include <relalg/database/sql_text.hpp>
#include <relalg/lang/lexer.hpp>
#include <relalg/lang/rbql/syntax.hpp>
#include <relalg/lang/sql/vocabulary.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

namespace shell {
namespace {

using relalg::detail::equal_ignoring_case;
using relalg::detail::token;
using relalg::detail::token_kind;
using word_list = std::vector<std::string>;

/// The keywords that may also be names, and so are not among the parser's reserved words.
constexpr std::string_view other_keywords[] = {
    "asc",     "by",      "cast",      "check",      "create", "default", "delete",   "desc", "drop",
    "explain", "extract", "first",     "foreign",    "index",  "insert",  "interval", "key",  "last",
    "nulls",   "primary", "recursive", "references", "table",  "unique",  "update",   "view"};

constexpr std::string_view rbql_keywords[] = {
    "asc",    "avg", "by", "count", "desc",   "distinct", "group",  "inner", "join", "left",   "limit",    "max",
    "median", "min", "on", "order", "select", "set",      "strict", "sum",   "top",  "update", "variance", "where"};

bool precedes_table(token const& word) {
    constexpr std::string_view keywords[] = {"from", "into", "join", "references", "schema", "table", "update"};
    return std::ranges::any_of(keywords, [&](auto keyword) { return equal_ignoring_case(keyword, word.text); });
}

/// The tokens at the end of a line: the one being typed, and the two before it.
struct line_end {
    token second_last;
    token last;
    token typed;
};

line_end end_of(std::string_view line, relalg::detail::lexicon const& notation = {}) {
    line_end end;
    relalg::detail::lexer words(line, notation);
    for (token word = words.next(); !word.text.empty(); word = words.next()) {
        if (words.at_end() && (word.kind == token_kind::word || word.kind == token_kind::unclosed)) {
            end.typed = word;
        } else {
            end.second_last = std::exchange(end.last, word);
        }
    }
    return end;
}

/// In small letters for someone who is typing those.
std::string in_case_of(std::string_view typed, std::string_view keyword) {
    using relalg::detail::letter_case;
    bool const in_small = relalg::detail::text_in(letter_case::lower, typed) == typed;
    return relalg::detail::text_in(in_small ? letter_case::lower : letter_case::upper, keyword);
}

void add_keywords(word_list& words, std::string_view typed) {
    auto const add = [&](std::string_view keyword) { words.push_back(in_case_of(typed, keyword)); };
    for (auto const& reserved : relalg::detail::sql::reserved_words) {
        add(reserved.text);
    }
    for (auto const& type : relalg::detail::sql::type_spellings) {
        add(type.word.text);
    }
    std::ranges::for_each(other_keywords, add);
}

word_list columns_of(word_list const& tables, session const& names) {
    word_list columns;
    for (std::string const& table : tables) {
        try {
            std::ranges::copy(names.column_names(table), std::back_inserter(columns));
        } catch (relalg::error const&) {
            continue;  // A view that no longer fits its tables has no columns to offer.
        }
    }
    return columns;
}

word_list names_at(line_end const& end, session const& names) {
    word_list tables = names.names();
    if (precedes_table(end.last)) {
        return tables;
    }
    if (end.last.text == ".") {
        auto const named = std::ranges::find_if(tables, [&](std::string const& table) {
            return equal_ignoring_case(relalg::detail::quoted_name(table), end.second_last.text);
        });
        return columns_of(named == tables.end() ? tables : word_list{*named}, names);
    }
    word_list all = columns_of(tables, names);
    all.insert(all.end(), tables.begin(), tables.end());
    return all;
}

bool starts_with_ignoring_case(std::string_view text, std::string_view start) {
    return equal_ignoring_case(text.substr(0, start.size()), start);
}

/// Adds those of `candidates` that start with `typed`, as they must be written in SQL.
void add_names(word_list& words, word_list const& candidates, std::string_view typed) {
    for (std::string const& name : candidates) {
        std::string quoted;
        relalg::detail::append_quoted(quoted, name, '"');
        if (typed.starts_with('"') && starts_with_ignoring_case(quoted, typed)) {
            words.push_back(quoted);
        } else if (starts_with_ignoring_case(name, typed)) {
            words.push_back(relalg::detail::quoted_name(name));
        }
    }
}

completion with_names(completion found, line_end const& end, session const& names) {
    add_names(found.choices, names_at(end, names), found.typed);
    std::ranges::sort(found.choices);
    found.choices.erase(std::unique(found.choices.begin(), found.choices.end()), found.choices.end());
    return found;
}

}  // namespace

std::string_view completion::common_start() const {
    std::string_view start = choices.empty() ? std::string_view() : choices.front();
    for (std::string const& choice : choices) {
        while (!starts_with_ignoring_case(choice, start)) {
            start =
                start.substr(0, relalg::detail::skip_code_points(start, relalg::detail::count_code_points(start) - 1));
        }
    }
    return start;
}

completion complete(std::string_view line, session const& names) {
    line_end const end = end_of(line);
    completion found{end.typed.text, {}};
    if (line.starts_with('.') && line.find(' ') == std::string_view::npos) {
        found.typed = line;
        found.choices.assign(command_names.begin(), command_names.end());
    } else if (!found.typed.empty() && end.last.text != "." && !precedes_table(end.last)) {
        add_keywords(found.choices, found.typed);
    }
    std::erase_if(found.choices,
                  [&](std::string const& word) { return !starts_with_ignoring_case(word, found.typed); });
    return with_names(std::move(found), end, names);
}

completion complete_name(std::string_view line, session const& names) {
    line_end const end = end_of(line);
    return with_names({end.typed.text, {}}, end, names);
}

completion complete_rbql(std::string_view line) {
    completion found{end_of(line, relalg::detail::rbql::spellings).typed.text, {}};
    for (std::string_view const keyword : rbql_keywords) {
        if (starts_with_ignoring_case(keyword, found.typed)) {
            found.choices.push_back(in_case_of(found.typed, keyword));
        }
    }
    return found;
}

}  // namespace shell
