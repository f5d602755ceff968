#pragma once

#include <relalg/plan/tree.hpp>

#include <concepts>
#include <cstddef>

// Names for the parts of a node's `exprs`, as in `as_group(at).keys()`. A view refers to a node of the right kind.
namespace relalg::detail {

/// The columns that `reads` read. Each must be a plain column.
constexpr column_list columns_in(expr_span reads) {
    column_list columns;
    for (expr const* const read : reads) {
        columns.push_back(read->index);
    }
    return columns;
}

struct as_group {
    constexpr explicit as_group(node const& group) : at(group) {}
    node const& at;

    [[nodiscard]] constexpr expr_span keys() const { return expr_span(at.exprs).first(at.key_count); }
    [[nodiscard]] constexpr expr_span aggregates() const { return expr_span(at.exprs).subspan(at.key_count); }
    [[nodiscard]] constexpr std::span<column_id const> key_columns() const {
        return {at.columns.begin(), at.key_count};
    }
};

/// Also of a top.
struct as_window {
    constexpr explicit as_window(node const& window) : at(window) {}

    node const& at;

    [[nodiscard]] constexpr expr_span calls() const { return expr_span(at.exprs).first(at.columns.size()); }
    [[nodiscard]] constexpr expr_span keys() const { return expr_span(at.exprs).subspan(at.columns.size()); }
    [[nodiscard]] constexpr expr_span partition() const { return keys().first(keys().size() - at.orders.size()); }
    [[nodiscard]] constexpr expr_span order() const { return keys().last(at.orders.size()); }
};

struct as_values {
    constexpr explicit as_values(node const& values) : at(values) {}
    node const& at;

    [[nodiscard]] constexpr expr_span row(std::size_t number) const {
        return expr_span(at.exprs).subspan(number * at.columns.size(), at.columns.size());
    }
};

/// Also of a recursion. Side 0 is the left input, and side 1 the right one.
struct as_set_operation {
    constexpr explicit as_set_operation(node const& operation) : at(operation) {}
    node const& at;

    [[nodiscard]] constexpr node const& input(std::size_t side) const { return side == 0 ? *at.left : *at.right; }

    /// The columns of one input that become the operation's own.
    [[nodiscard]] constexpr expr_span reads(std::size_t side) const { return as_values(at).row(side); }
};

/// For R(a, b) ÷ S(b), the `dividend` is a and b of R, of which a is the `quotient` and b is `matched` with the
/// `divisor`.
struct as_divide {
    constexpr explicit as_divide(node const& divide) : at(divide) {}
    node const& at;

    [[nodiscard]] constexpr expr_span quotient() const { return dividend().first(at.columns.size()); }
    [[nodiscard]] constexpr expr_span matched() const { return dividend().subspan(at.columns.size()); }
    [[nodiscard]] constexpr expr_span dividend() const {
        return expr_span(at.exprs).first(at.exprs.size() - divisor().size());
    }
    [[nodiscard]] constexpr expr_span divisor() const {
        return expr_span(at.exprs).last((at.exprs.size() - at.columns.size()) / 2);
    }
};

struct as_limit {
    constexpr explicit as_limit(node const& limit) : at(limit) {}
    node const& at;

    /// NULL means all rows.
    [[nodiscard]] constexpr expr const& count() const { return *at.exprs[0]; }
    [[nodiscard]] constexpr expr const& offset() const { return *at.exprs[1]; }
    [[nodiscard]] constexpr bool has_offset() const {
        return offset().kind != expr_kind::literal || offset().integer != 0;
    }
};

/// A join's conjuncts, and then the inequality of an as-of join.
constexpr expr_list written_conditions(node const& join) {
    expr_list all = join.exprs;
    if (is_asof(join.join)) {
        all.push_back(join.test);
    }
    return all;
}

/// Calls `visit` with each expression that gives values to `at.columns[item]`.
template <std::invocable<expr const&> Visit>
constexpr void for_each_definition(node const& at, std::size_t item, Visit const& visit) {
    defined_by const source = traits_of(at.kind).columns;
    if (source == defined_by::expression) {
        visit(*at.exprs[item]);
    }
    for (; source == defined_by::expressions && item < at.exprs.size(); item += at.columns.size()) {
        visit(*at.exprs[item]);
    }
}

}  // namespace relalg::detail
