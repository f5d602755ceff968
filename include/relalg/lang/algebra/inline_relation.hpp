#pragma once

#include <relalg/lang/algebra/syntax.hpp>
#include <relalg/lang/algebra/tokens.hpp>
#include <relalg/value/parse.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail::algebra {

/// Parses `{ … }`: a line of names, and a line for each row. Commas, semicolons or blanks separate the cells.
class inline_relation_parser {
public:
    inline_relation_parser(source_text& source, operation& into)
        : source_(source), into_(into), words_(inside_braces(into.sign), lexicon_of(flavour::relax)),
          next_(words_.next()) {}

    void run() {
        check_size();
        if (has_no_columns()) {
            return;
        }
        for (cell const& title : read_line()) {
            add_column(title);
        }
        for (std::vector<cell> row = read_line(); !row.empty(); row = read_line()) {
            add_row(row);
        }
        for (inline_column const& column : into_.heading) {
            if (column.type == data_type::null) {
                source_.fail(error_kind::type, column.title.place,
                             "the column " + in_quotes(column.title.text) + " has no value to give it a type; write "
                                 + std::string(column.title.text) + ":number, :string, :date or :boolean");
            }
        }
    }

private:
    /// Tokens that adjoin one another.
    using cell = std::vector<token>;

    /// `{}` has no row. `{()}` has one, and stands here as one cell that is null.
    bool has_no_columns() {
        lexer ahead = words_;
        bool const has_row = is(next_, "(") && is(ahead.next(), ")") && ahead.next().text.empty();
        into_.cells.resize(has_row ? 1 : 0);
        return has_row || next_.text.empty();
    }

    /// The braces are one token of their statement, so what they hold is counted here.
    void check_size() const {
        std::size_t count = 1;
        for (lexer ahead = words_; into_.sign.size() > most_tokens && !ahead.next().text.empty();) {
            if (++count > most_tokens) {
                source_.fail(error_kind::limit, into_.sign.substr(0, 1), std::string(too_many_tokens));
            }
        }
    }

    static bool is_quoted(token const& part) {
        return part.kind == token_kind::text || part.kind == token_kind::quoted_name;
    }

    static std::string_view place_of(cell const& parts) { return spanning(parts.front(), parts.back()); }

    std::string_view text_of(token const& part) {
        return is_quoted(part) ? write_unquoted(part, source_.chars.make(part.text.size())) : part.text;
    }

    /// Empty at the end.
    std::vector<cell> read_line() {
        std::vector<cell> cells;
        bool is_separated = true;
        for (token last; !next_.text.empty(); last = std::exchange(next_, words_.next())) {
            if (!cells.empty() && has_line_break_between(last, next_)) {
                break;
            }
            bool const is_separator = next_.kind == token_kind::end || is(next_, ",");
            if (is_separator && is_separated) {
                source_.fail(error_kind::syntax, next_.text, "a cell is missing; write null where there is no value");
            }
            if (!is_separator) {
                bool const goes_on = !is_separated && (adjoins(last, next_) || is(last, ":") || is(next_, ":"));
                (goes_on ? cells.back() : cells.emplace_back()).push_back(next_);
            }
            is_separated = is_separator;
        }
        return cells;
    }

    /// `c` or `R.c`, and perhaps `:type`.
    void add_column(cell parts) {
        std::string_view const place = place_of(parts);
        inline_column column;
        if (parts.size() > 2 && is(parts[parts.size() - 2], ":")) {
            column.type = type_named(parts.back());
            column.is_declared = true;
            parts.resize(parts.size() - 2);
        }
        if (parts.size() == 3 && is(parts[1], ".")) {
            column.qualifier = {text_of(parts[0]), parts[0].text};
        } else if (parts.size() != 1 || (parts[0].kind != token_kind::word && !is_quoted(parts[0]))) {
            source_.fail(error_kind::syntax, place, "expected the name of a column, not " + in_quotes(place));
        }
        column.title = {text_of(parts.back()), place};
        into_.heading.push_back(column);
    }

    [[nodiscard]] data_type type_named(token const& word) const {
        using enum data_type;
        constexpr meaning_of<data_type> types[] = {{"number", real},     {"string", text}, {"date", date},
                                                   {"boolean", boolean}, {"time", time},   {"timestamp", timestamp}};
        for (auto const& [spelt, type] : types) {
            if (is(word, spelt)) {
                return type;
            }
        }
        source_.fail(error_kind::type, word.text,
                     "no such type " + in_quotes(word.text) + "; there are number, string, date and boolean");
    }

    void add_row(std::vector<cell> const& row) {
        if (row.size() != into_.heading.size()) {
            source_.fail(error_kind::syntax, place_of(row[0]),
                         "expected " + std::to_string(into_.heading.size()) + " cells in this row, not "
                             + std::to_string(row.size()) + "; text with a blank in it needs quotes");
        }
        for (std::size_t i = 0; i < row.size(); ++i) {
            into_.cells.push_back(value_of(row[i], into_.heading[i]));
        }
    }

    static data_type evident_type(std::string_view bare) {
        if (equal_ignoring_case(bare, "true") || equal_ignoring_case(bare, "false")) {
            return data_type::boolean;
        }
        if (parse_date(bare)) {
            return data_type::date;
        }
        bool const is_number = (is_digit(bare.back()) || bare.back() == '.') && parse_real(bare);
        return is_number ? data_type::real : data_type::text;
    }

    /// The first value fixes the type of a column that declares none.
    scalar_expr const* value_of(cell const& parts, inline_column& column) {
        scalar_expr* const value = source_.exprs.make();
        bool const is_bare = parts.size() > 1 || !is_quoted(parts[0]);
        value->place = place_of(parts);
        value->text = is_bare ? value->place : text_of(parts[0]);
        if (is_bare && equal_ignoring_case(value->text, "null")) {
            return value;
        }
        bool const has_type = column.is_declared && !value->text.empty();
        data_type const evident = is_bare || has_type ? evident_type(value->text) : data_type::text;
        column.type = column.type == data_type::null ? evident : column.type;
        if (column.type == data_type::text || is_temporal(column.type)) {
            value->type = data_type::text;
        } else if (evident == column.type) {
            value->type = evident == data_type::real ? data_type::integer : evident;
        } else {
            source_.fail(error_kind::type, value->place,
                         "the column " + in_quotes(column.title.text) + " holds "
                             + (column.type == data_type::real ? "numbers" : "booleans") + ", not "
                             + in_quotes(value->text));
        }
        return value;
    }

    source_text& source_;
    operation& into_;
    lexer words_;
    token next_;
};

}  // namespace relalg::detail::algebra
