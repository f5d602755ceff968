#pragma once

#include <relalg/lang/algebra/syntax.hpp>
#include <relalg/lang/algebra/tokens.hpp>
#include <relalg/lang/token_cursor.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace relalg::detail::algebra {

/// A binary operator. Level 1 binds tightest.
struct infix {
    spelling sign;
    int relax_level;
    int radb_level;
    operator_kind kind;
    join_kind join = join_kind::inner;
    set_kind set = set_kind::union_;
};

inline constexpr int loosest_level = 5;

inline constexpr infix infixes[] = {{"\\join", 1, 1, operator_kind::join},
                                    {"*", 1, 1, operator_kind::join},
                                    {"\\leftjoin", 1, 1, operator_kind::join, join_kind::left},
                                    {"\\rightjoin", 1, 1, operator_kind::join, join_kind::right},
                                    {"\\fulljoin", 1, 1, operator_kind::join, join_kind::full},
                                    {"\\semijoin", 1, 1, operator_kind::join, join_kind::semi},
                                    {"\\antijoin", 1, 1, operator_kind::join, join_kind::anti},
                                    {"\\rightsemijoin", 1, 1, operator_kind::right_semi_join},
                                    {"\\divide", 1, 1, operator_kind::divide},
                                    {"/", 1, 1, operator_kind::divide},
                                    {"\\cross", 1, 2, operator_kind::product},
                                    {"x", 1, 2, operator_kind::product},
                                    {"\\intersect", 2, 5, operator_kind::set_operation, {}, set_kind::intersect},
                                    {"\\union", 3, 3, operator_kind::set_operation, {}, set_kind::union_},
                                    {"\\diff", 3, 4, operator_kind::set_operation, {}, set_kind::difference},
                                    {"-", 3, 4, operator_kind::set_operation, {}, set_kind::difference},
                                    {"\\", 3, 4, operator_kind::set_operation, {}, set_kind::difference}};

struct prefix {
    spelling sign;
    spelling word;
    operator_kind kind;
};

inline constexpr prefix prefixes[] = {
    {"\\select", "sigma", operator_kind::select}, {"\\project", "pi", operator_kind::project},
    {"\\rename", "rho", operator_kind::rename},   {"\\sort", "tau", operator_kind::sort},
    {"\\aggr", "gamma", operator_kind::group},    {"\\distinct", "delta", operator_kind::distinct}};

/// What the algebra's parsers share. RelaX puts nothing between an operator's arguments and its operand, or between
/// statements, and reserves no word, so they often look ahead. Each `ahead` counts tokens from the current one.
class reader : public token_cursor {
public:
    reader(list<token> const& tokens, source_text& source, diagnostics& faults)
        : token_cursor(tokens, faults), source_(source), first_(tokens.begin()) {}

    /// How many tokens it has taken. After an error, that is the position of the token at fault.
    [[nodiscard]] std::size_t progress() const { return static_cast<std::size_t>(&peek() - first_); }

protected:
    [[nodiscard]] bool is_relax() const { return source_.is_relax(); }

    [[nodiscard]] bool is_name(std::ptrdiff_t ahead) const {
        return peek(ahead).kind == token_kind::word || peek(ahead).kind == token_kind::quoted_name;
    }

    name take_name(std::string_view what) {
        if (!is_name(0)) {
            fail_expecting(what);
        }
        token const& word = take();
        return {word.kind == token_kind::word ? word.text : unquoted(word), word.text};
    }

    std::string_view unquoted(token const& quoted) {
        return write_unquoted(quoted, source_.chars.make(quoted.text.size()));
    }

    /// The number of tokens in a left arrow, or 0. Elsewhere `a<-1` is a comparison.
    [[nodiscard]] std::ptrdiff_t left_arrow_size(std::ptrdiff_t ahead) const {
        bool const is_in_two =
            is(peek(ahead), "<") && is(peek(ahead + 1), "-") && adjoins(peek(ahead), peek(ahead + 1));
        return is_in_two ? 2 : is(peek(ahead), "<-") ? 1 : 0;
    }

    [[nodiscard]] std::ptrdiff_t assignment_sign_size(std::ptrdiff_t ahead) const {
        if (is(peek(ahead), ":") && is(peek(ahead + 1), "-")) {
            return 2;
        }
        return is_one_of(peek(ahead), {"=", ":="}) ? 1 : left_arrow_size(ahead);
    }

    void skip(std::ptrdiff_t count) {
        for (; count > 0; --count) {
            take();
        }
    }

    /// The number of tokens in `(a, b)`, or 0.
    [[nodiscard]] std::ptrdiff_t name_list_size(std::ptrdiff_t ahead) const {
        std::ptrdiff_t size = 0;
        while (is(peek(ahead + size), size == 0 ? spelling("(") : spelling(",")) && is_name(ahead + size + 1)) {
            size += 2;
        }
        return size > 0 && is(peek(ahead + size), ")") ? size + 1 : 0;
    }

    [[nodiscard]] bool starts_assignment(std::ptrdiff_t ahead) const {
        return is_name(ahead) && assignment_sign_size(ahead + 1 + name_list_size(ahead + 1)) > 0;
    }

    /// The token after the bracket that closes the one `ahead`.
    [[nodiscard]] std::ptrdiff_t after_brackets(std::ptrdiff_t ahead) const {
        for (int depth = 0; peek(ahead).kind != token_kind::end;) {
            depth += is(peek(ahead), "(") ? 1 : is(peek(ahead), ")") ? -1 : 0;
            ++ahead;
            if (depth == 0) {
                break;
            }
        }
        return ahead;
    }

    /// Whether a token ends an operand, where it cannot be read as a name.
    [[nodiscard]] bool closes_operand(std::ptrdiff_t ahead) const {
        token const& next = peek(ahead);
        return next.kind == token_kind::end || is(next, ")")
               || (next.kind == token_kind::sign && infix_at(ahead) != nullptr);
    }

    [[nodiscard]] infix const* infix_at(std::ptrdiff_t ahead) const {
        token const& next = peek(ahead);
        if (next.kind == token_kind::word && (next.text != "x" || !is_relax() || !may_start_operand(ahead + 1))) {
            return nullptr;
        }
        for (infix const& candidate : infixes) {
            if (is(next, candidate.sign)) {
                return &candidate;
            }
        }
        return nullptr;
    }

    /// A relation may be called `Gamma`.
    [[nodiscard]] std::optional<operator_kind> prefix_at(std::ptrdiff_t ahead) const {
        for (prefix const& candidate : prefixes) {
            if (is(peek(ahead), candidate.sign)) {
                return candidate.kind;
            }
            if (is(peek(ahead), candidate.word) && is_relax()) {
                bool const has_arguments = !closes_operand(ahead + 1) || is_one_of(peek(ahead + 1), {"-", "*"});
                return has_arguments ? std::optional(candidate.kind) : std::nullopt;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool may_start_operand(std::ptrdiff_t ahead) const {
        token const& next = peek(ahead);
        return is_name(ahead) || is(next, "(") || next.kind == token_kind::braced || prefix_at(ahead).has_value();
    }

    /// Where an operator's arguments may have ended.
    [[nodiscard]] bool starts_operand(std::ptrdiff_t ahead) const {
        return may_start_operand(ahead) && infix_at(ahead) == nullptr
               && (prefix_at(ahead) || !starts_assignment(ahead));
    }

    source_text& source_;

private:
    token const* first_;
};

}  // namespace relalg::detail::algebra
