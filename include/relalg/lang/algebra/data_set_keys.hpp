#pragma once

#include <relalg/database/database.hpp>
#include <relalg/database/sql_text.hpp>
#include <relalg/lang/algebra/data_set_reader.hpp>

#include <set>
#include <string>
#include <string_view>

// A data set's `key: R(a, b)` and `reference: S(a, b) -> R(a, b)`, which are spellings of SQL's constraints.
namespace relalg::detail::algebra {

/// `R(a, b)`, in two parts.
struct named_columns {
    std::string table;
    std::string columns;
};

inline named_columns named_columns_in(source_text const& file, std::string_view text) {
    text = without_spaces_around(text);
    lexer words(text, lexicon_of(flavour::relax));
    auto const take_name = [&] {
        token const word = words.next();
        if (word.kind != token_kind::word && word.kind != token_kind::quoted_name) {
            file.fail(error_kind::syntax, word.text, "expected a relation and its columns, as in Feeds(kid, aid)");
        }
        return word.kind == token_kind::word ? in_quotes(word.text) : std::string(word.text);
    };
    named_columns found{take_name(), {}};
    token sign = words.next();
    for (; is(sign, found.columns.empty() ? spelling("(") : spelling(",")); sign = words.next()) {
        found.columns.append(sign.text).append(take_name());
    }
    if (found.columns.empty() || !is(sign, ")") || !words.next().text.empty()) {
        file.fail(error_kind::syntax, text, "expected a relation and its columns, as in Feeds(kid, aid)");
    }
    found.columns += ')';
    return found;
}

/// A relation's first key is its primary one. Throws where the rows do not obey.
inline void declare_keys(database& tables, source_text const& file, data_group const& group) {
    auto const add = [&](std::string const& table, std::string const& constraint, std::string_view place) {
        try {
            tables.execute("ALTER TABLE " + table + " ADD " + constraint);
        } catch (error const& failure) {
            file.fail(failure.kind(), without_spaces_around(place), cause_in(failure));
        }
    };
    std::set<std::string> keyed;
    for (std::string_view const text : group.keys) {
        auto const [table, columns] = named_columns_in(file, text);
        add(table, (keyed.insert(table).second ? "PRIMARY KEY " : "UNIQUE ") + columns, text);
    }
    for (std::string_view const text : group.references) {
        std::string_view const arrow = text.find("→") != std::string_view::npos ? "→" : "->";
        std::size_t const middle = text.find(arrow);
        if (middle == std::string_view::npos) {
            file.fail(error_kind::syntax, text, "a reference is written as in Feeds(kid) -> Keeper(kid)");
        }
        named_columns const child = named_columns_in(file, text.substr(0, middle));
        named_columns const parent = named_columns_in(file, text.substr(middle + arrow.size()));
        add(child.table, "FOREIGN KEY " + child.columns + " REFERENCES " + parent.table + parent.columns, text);
    }
}

}  // namespace relalg::detail::algebra
