#pragma once

#include <relalg/lang/rbql/syntax.hpp>
#include <relalg/lang/rbql/text_literal.hpp>
#include <relalg/lang/token_cursor.hpp>
#include <relalg/value/parse.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::rbql {

/// Parses Python's expressions, from the loosest operator to the tightest. It runs only at run time, so a fault throws.
class expr_parser : public token_cursor {
public:
    expr_parser(list<token> const& tokens, diagnostics& faults) : token_cursor(tokens, faults), faults_(faults) {}

protected:
    python_expr parse_expr() {
        descend();
        token const& first = peek();
        python_expr result = parse_disjunction();
        if (accept("if")) {
            python_expr condition = parse_disjunction();
            expect("else");
            result =
                made(python_expr_kind::case_when, first, "", std::move(condition), std::move(result), parse_expr());
        }
        refuse_foreign_words();
        ascend();
        return result;
    }

    python_expr parse_sum() { return parse_operators({"+", "-"}, &expr_parser::parse_product); }

    /// An atom with its indexes, slices and method calls.
    python_expr parse_postfix() {
        token const& first = peek();
        python_expr result = parse_atom();
        while (at("[") || at(".")) {
            result = accept("[") ? parse_subscript(first, std::move(result)) : parse_method(first, std::move(result));
        }
        return result;
    }

    std::string take_text(bool is_raw = false) {
        std::optional<std::string> text = text_of_literal(peek().text, is_raw);
        if (!text) {
            fail(error_kind::syntax, {"this text has an escape that is not supported, or is not UTF-8"});
        }
        take();
        return std::move(*text);
    }

    /// Whether no space stands before the token `ahead`.
    [[nodiscard]] bool touches_previous(std::ptrdiff_t ahead) const {
        return peek(ahead - 1).text.data() + peek(ahead - 1).text.size() == peek(ahead).text.data();
    }

    [[nodiscard]] bool at_any(std::initializer_list<spelling> words) const {
        return std::ranges::any_of(words, [this](spelling word) { return at(word); });
    }

    /// Names what Python, SQL or other RBQLs would take here.
    void refuse_foreign_words() {
        if (at("=")) {
            fail(error_kind::syntax, {R"(syntax error at "=": write "==" to compare)"});
        }
        if (at_any({"**",  "&",      "|",      "^",    "~",       "<<",   ">>",     "&&",     "||",     "<>",  "@", "{",
                    "for", "lambda", "import", "like", "between", "from", "except", "having", "offset", "with"})) {
            refuse(quoted(peek().text));
        }
    }

    static std::string quoted(std::string_view word) { return std::string("\"").append(word).append("\""); }

    void fail_at(std::string_view place, error_kind kind, message_parts message) {
        faults_.fail(kind, place, place, message);
    }

private:
    using level = python_expr (expr_parser::*)();

    /// An expression that starts at `first` and ends here.
    template <std::same_as<python_expr>... Parts>
    python_expr made(python_expr_kind kind, token const& first, std::string_view text, Parts... parts) {
        python_expr result{kind, text_since(first), std::string(text)};
        (add_part(result, first, std::move(parts)), ...);
        return result;
    }

    void add_part(python_expr& whole, token const& first, python_expr part) {
        whole.height = std::max(whole.height, part.height + 1);
        check_chain(whole.height);
        whole.place = text_since(first);
        whole.parts.push_back(std::move(part));
    }

    python_expr literal(token const& first, data_type type, std::string_view text) {
        python_expr result = made(python_expr_kind::literal, first, text);
        result.type = type;
        return result;
    }

    python_expr parse_connected(python_expr_kind kind, spelling word, level tighter) {
        token const& first = peek();
        python_expr result = (this->*tighter)();
        if (at(word)) {
            result = made(kind, first, "", std::move(result));
            while (accept(word)) {
                add_part(result, first, (this->*tighter)());
            }
        }
        return result;
    }

    python_expr parse_disjunction() {
        return parse_connected(python_expr_kind::disjunction, "or", &expr_parser::parse_conjunction);
    }
    python_expr parse_conjunction() {
        return parse_connected(python_expr_kind::conjunction, "and", &expr_parser::parse_negation);
    }

    python_expr parse_nested(level inner) {
        descend();
        python_expr result = (this->*inner)();
        ascend();
        return result;
    }

    python_expr parse_negation() {
        token const& first = peek();
        return accept("not") ? made(python_expr_kind::negation, first, "", parse_nested(&expr_parser::parse_negation))
                             : parse_chain();
    }

    /// Empty where there is none.
    std::string_view take_relation() {
        if (accept("is")) {
            return accept("not") ? "is not" : "is";
        }
        if (accept("not", "in")) {
            return "not in";
        }
        if (accept("in")) {
            return "in";
        }
        return at_any({"==", "!=", "<", "<=", ">", ">="}) ? take().text : "";
    }

    python_expr parse_chain() {
        token const& first = peek();
        python_expr result = parse_sum();
        std::string_view relation = take_relation();
        if (!relation.empty()) {
            result = made(python_expr_kind::chain, first, "", std::move(result));
        }
        for (; !relation.empty(); relation = take_relation()) {
            if (relation.starts_with("is") && !at("none")) {
                fail_expecting("None");
            }
            result.relations.push_back(relation);
            add_part(result, first, parse_sum());
        }
        return result;
    }

    python_expr parse_operators(std::initializer_list<spelling> signs, level tighter) {
        token const& first = peek();
        python_expr result = (this->*tighter)();
        while (at_any(signs)) {
            std::string_view const sign = take().text;
            result = made(python_expr_kind::call, first, sign, std::move(result), (this->*tighter)());
        }
        return result;
    }

    python_expr parse_product() { return parse_operators({"*", "/", "//", "%"}, &expr_parser::parse_signed); }

    python_expr parse_signed() {
        token const& first = peek();
        if (!accept("-") && !accept("+")) {
            return parse_postfix();
        }
        python_expr operand = parse_nested(&expr_parser::parse_signed);
        if (operand.kind == python_expr_kind::literal && is_numeric(operand.type) && !operand.text.starts_with('-')) {
            return literal(first, operand.type, operand.text.insert(0, first.text == "-" ? "-" : ""));
        }
        return made(python_expr_kind::call, first, first.text, std::move(operand));
    }

    python_expr parse_bound() { return at_any({":", "]"}) ? literal(peek(), data_type::null, "") : parse_expr(); }

    python_expr parse_subscript(token const& first, python_expr indexed) {
        python_expr result =
            made(python_expr_kind::call, first, "[]", std::move(indexed), at(":") ? parse_bound() : parse_expr());
        if (accept(":")) {
            result.text = "[:]";
            add_part(result, first, parse_bound());
            if (accept(":") && !at("]")) {
                add_part(result, first, parse_expr());
            }
        }
        expect("]");
        result.place = text_since(first);
        return result;
    }

    python_expr parse_method(token const& first, python_expr receiver) {
        expect(".");
        std::string const name = std::string(".").append(peek().text);
        if (peek().kind != token_kind::word) {
            fail_expecting("the name of a method");
        }
        if (peek(1).text != "(") {
            refuse("the attribute " + quoted(name));
        }
        take();
        expect("(");
        return with_list(made(python_expr_kind::call, first, name, std::move(receiver)), first, ")");
    }

    /// Adds the expressions up to `closer` as parts.
    python_expr with_list(python_expr whole, token const& first, spelling closer) {
        while (!at(closer)) {
            add_part(whole, first, parse_expr());
            if (!accept(",")) {
                break;
            }
        }
        expect(closer);
        whole.place = text_since(first);
        return whole;
    }

    python_expr parse_atom() {
        refuse_foreign_words();
        token const& first = peek();
        if (first.kind == token_kind::integer || first.kind == token_kind::real) {
            return literal(first, first.kind == token_kind::integer ? data_type::integer : data_type::real,
                           take().text);
        }
        if (at_text()) {
            return parse_text();
        }
        if (accept("[")) {
            return with_list(made(python_expr_kind::list, first, ""), first, "]");
        }
        if (accept("(")) {
            return parse_brackets(first);
        }
        if (accept("none")) {
            return literal(first, data_type::null, "");
        }
        if (at_any({"true", "false"})) {
            return literal(first, data_type::boolean, take().text);
        }
        if (first.kind != token_kind::word
            || at_any({"and", "or", "not", "if", "else", "in", "is", "as", "distinct", "where", "join", "on", "group",
                       "order", "limit"})) {
            fail_expecting("an expression");
        }
        return parse_name();
    }

    python_expr parse_brackets(token const& first) {
        if (accept(")")) {
            return made(python_expr_kind::list, first, "");
        }
        python_expr inner = parse_expr();
        if (accept(",")) {
            return with_list(made(python_expr_kind::list, first, "", std::move(inner)), first, ")");
        }
        expect(")");
        return inner;
    }

    /// A word of one or two letters that touches a quote is a prefix, as in `r"\d"`.
    [[nodiscard]] bool at_text() const {
        bool const is_prefix =
            peek().kind == token_kind::word && peek().text.size() <= 2 && !at_any({"in", "if", "or"});
        return peek().kind == token_kind::text
               || (is_prefix && peek(1).kind == token_kind::text && touches_previous(1));
    }

    /// Adjacent literals are concatenated, as in Python: `"a" "b"` is `"ab"`.
    python_expr parse_text() {
        token const& first = peek();
        std::string text;
        while (at_text()) {
            bool const is_raw = accept("r");
            if (peek().kind == token_kind::word) {
                refuse("text with the prefix " + quoted(peek().text));
            }
            text += take_text(is_raw);
        }
        return literal(first, data_type::text, text);
    }

    python_expr parse_name() {
        token const& first = peek();
        if (std::optional<variable> const found = take_variable()) {
            python_expr result = made(python_expr_kind::variable, first, "");
            result.variable = *found;
            return result;
        }
        std::string name(take().text);
        while (at(".") && peek(1).kind == token_kind::word) {
            name += take().text;
            name += take().text;
        }
        if (name == "re.I" || name == "re.IGNORECASE") {
            return literal(first, data_type::integer, ignore_case_flag);
        }
        if (!accept("(")) {
            refuse_comprehension();
            if (name.find('.') != std::string::npos && first.text != "a" && first.text != "b") {
                faults_.refuse(first.text, quoted(name));
            }
            fail_at(first.text, error_kind::name,
                    {"no such name \"", name, "\"; the fields are a1, a2 and so on, and text needs quotes"});
        }
        for (std::string_view const aggregate : {"count", "min", "max", "sum", "avg", "median", "variance"}) {
            if (equal_ignoring_case(name, aggregate)) {
                return parse_aggregate(first, aggregate);
            }
        }
        return with_list(made(python_expr_kind::call, first, name), first, ")");
    }

    /// An unknown name may be the variable of a `for` that comes later.
    void refuse_comprehension() {
        for (std::ptrdiff_t ahead = 0; peek(ahead).kind != token_kind::end; ++ahead) {
            if (peek(ahead).text == "for") {
                faults_.refuse(peek(ahead).text, quoted("for"));
            }
        }
    }

    python_expr parse_aggregate(token const& first, std::string_view name) {
        if (name == "count" && accept("*", ")")) {
            return made(python_expr_kind::aggregate, first, name);
        }
        python_expr result = with_list(made(python_expr_kind::aggregate, first, name), first, ")");
        if (result.parts.size() != 1) {
            fail_at(first.text, error_kind::unsupported,
                    {quoted(first.text), " is an aggregate, and takes one argument"});
        }
        return result;
    }

    /// `a1` may also be written `a[1]`, and `NR` as `aNR` or `a.NR`.
    std::optional<variable> take_variable() {
        std::string name(peek().text);
        std::ptrdiff_t tokens = 1;
        bool const has_index = peek(1).text == "[" && peek(2).kind == token_kind::integer && peek(3).text == "]";
        if ((name == "a" || name == "b") && (has_index || peek(1).text == ".")) {
            name += peek(2).text;
            tokens = has_index ? 4 : 3;
        }
        std::optional<variable> const found = variable_named(name == "NR" || name == "NF" ? "a" + name : name);
        for (; found && tokens > 0; --tokens) {
            take();
        }
        return found;
    }

    static std::optional<variable> variable_named(std::string_view name) {
        if (!name.starts_with('a') && !name.starts_with('b')) {
            return std::nullopt;
        }
        side const file = name.front() == 'a' ? side::a : side::b;
        name.remove_prefix(1);
        if (name == "NR" || name == "NF") {
            return variable{file, name == "NR" ? record_part::number : record_part::field_count};
        }
        std::int64_t const field = parse_integer(name).value_or(0);
        return field > 0 ? std::optional(variable{file, record_part::field, field}) : std::nullopt;
    }

    diagnostics& faults_;
};

}  // namespace relalg::detail::rbql
