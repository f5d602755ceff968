#pragma once

#include <relalg/dialects/grammar.hpp>
#include <relalg/value/compare.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::dialects {

/// How tightly an expression's outermost operator binds, in all the dialects.
enum class rank : std::uint8_t { disjunction, conjunction, negation, comparison, sum, product, atom };

constexpr rank above(rank level) {
    return level == rank::atom ? level : static_cast<rank>(static_cast<int>(level) + 1);
}

/// An expression in SQL, with what decides where it may stand.
struct fragment {
    std::string text;
    data_type type = data_type::null;
    rank binds = rank::atom;
    bool is_stored = false;      ///< A column of an item of FROM, as it is.
    bool is_full_width = false;  ///< Sure to have relalg's type, rather than one such as a 32-bit integer.
    bool reads_rows = false;     ///< False for a constant, and for a column of an enclosing query.
    bool has_aggregate = false;
    bool has_subquery = false;
    bool may_fail = false;

    /// In parentheses if it binds less tightly than `least`.
    [[nodiscard]] std::string at(rank least) const { return binds < least ? joined("(", text, ")") : text; }

    void take_in(fragment const& part) {
        reads_rows = reads_rows || part.reads_rows;
        has_aggregate = has_aggregate || part.has_aggregate;
        has_subquery = has_subquery || part.has_subquery;
        may_fail = may_fail || part.may_fail;
    }
};

using fragments = std::vector<fragment>;

/// SQL with gaps for operands, which count from 1.
///
///     $1      the operand as it is, for a place between brackets, commas or keywords
///     #1      the operand, in parentheses where it needs them
///     @1      the same, cast to its full width
///     {text}  an error with that message
struct form {
    std::string_view text{};
    rank binds = rank::atom;
    bool is_exact = true;

    constexpr form() = default;
    constexpr form(char const* gapped) : text(gapped) {}
    constexpr form(std::string_view gapped, rank outermost = rank::atom) : text(gapped), binds(outermost) {}
};

/// Forms repeat their operands, so nesting them can double the text at each level.
inline constexpr std::size_t longest_term = std::size_t{1} << 22U;

inline fragment filled(form const& shape, fragments const& operands, data_type type, grammar const& rules);

inline fragment at_full_width(fragment const& value, grammar const& rules) {
    std::string_view const cast = rules.casts[static_cast<std::size_t>(kind_of(value.type))];
    if (value.is_full_width || cast.empty()) {
        return value;
    }
    fragment wide = filled(cast, {value}, value.type, rules);
    wide.is_full_width = true;
    return wide;
}

inline fragment filled(form const& shape, fragments const& operands, data_type type, grammar const& rules) {
    fragment made{{}, type, shape.binds};
    std::string_view const text = shape.text;
    for (std::size_t at = 0; at < text.size(); ++at) {
        char const mark = text[at];
        if (mark == '$' || mark == '#' || mark == '@') {
            bool const may_chain = at == 0 && shape.binds != rank::comparison;
            rank const least = mark == '$' ? rank::disjunction : may_chain ? shape.binds : above(shape.binds);
            fragment const& operand = operands[static_cast<std::size_t>(text[++at] - '1')];
            bool const is_cast = text.substr(at + 1).starts_with("::") && mark != '$';
            made.text += (mark == '@' ? at_full_width(operand, rules) : operand).at(is_cast ? rank::atom : least);
        } else if (mark == '{' && text[at + 1] != '}') {
            std::size_t const end = text.find('}', at);
            fragment const message{text_literal(text.substr(at + 1, end - at - 1), rules.language)};
            made.text += filled(rules.raise, {message}, type, rules).text;
            made.may_fail = true;
            at = end;
        } else {
            made.text += mark;
        }
    }
    if (made.text.size() > longest_term) {
        throw refusal(rules.language, "this expression in less than 4 MiB");
    }
    for (fragment const& operand : operands) {
        made.take_in(operand);
    }
    return made;
}

/// The parts with `separator` between them, each binding as tightly as `binds`.
inline fragment chained(fragments const& parts, std::string_view separator, rank binds) {
    if (parts.size() == 1) {
        return parts[0];
    }
    fragment made{{}, data_type::boolean, binds};
    for (fragment const& part : parts) {
        append_item(made.text, separator, part.at(binds));
        made.take_in(part);
    }
    return made;
}

inline fragment listed(fragments const& parts) {
    return chained(parts, ", ", rank::disjunction);
}

inline fragment all_of(fragments const& conditions) {
    return chained(conditions, " AND ", rank::conjunction);
}

/// Text as relalg orders it, and any other value as it is.
inline fragment in_byte_order(fragment const& value, grammar const& rules) {
    bool const is_so = rules.in_byte_order.empty() || value.type != data_type::text;
    return is_so ? value : filled({rules.in_byte_order, rank::product}, {value}, value.type, rules);
}

inline fragment same_values(fragment const& a, fragment const& b, grammar const& rules) {
    return filled({joined("#1 ", rules.same, " #2"), rank::comparison}, {a, b}, data_type::boolean, rules);
}

inline std::string direction_of(sort_order order, grammar const& rules) {
    bool const is_usual = (order.nulls_first != order.descending) == rules.nulls_sort_lowest;
    return joined(order.descending ? " DESC" : "", is_usual ? "" : order.nulls_first ? " NULLS FIRST" : " NULLS LAST");
}

/// Nothing where there are no keys.
inline std::string sort_keys(std::string_view opening, std::span<fragment const> keys,
                             std::span<sort_order const> orders, grammar const& rules) {
    std::string text;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        text += joined(i == 0 ? opening : ", ", in_byte_order(keys[i], rules).text, direction_of(orders[i], rules));
    }
    return text;
}

}  // namespace relalg::detail::dialects
