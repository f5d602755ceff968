#pragma once

#include <relalg/plan/literal.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/encoding.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/names.hpp>
#include <relalg/value/null.hpp>

#include <concepts>
#include <cstddef>
#include <string_view>
#include <utility>

// Typed expressions and views describe themselves as a plan whose names are not resolved and whose types are not known.
namespace relalg::detail {

inline expr* describe_named(logical_plan& into, expr_kind kind, std::string_view name, expr_list args = {}) {
    expr* const described = into.add_expr(kind, data_type::null, std::move(args));
    described->text = into.keep({name});
    return described;
}

template <class T>
expr const* describe_value(logical_plan& into, T const& value) {
    if constexpr (optional_like<T>) {
        return detail::is_null(value) ? into.add_expr(expr_kind::null, type_of<T>)
                                      : detail::describe_value(into, detail::present(value));
    } else if constexpr (typed_as<T, data_type::decimal>) {
        return decimal_literal(into, value);
    } else {
        expr* const described = into.add_expr(expr_kind::literal, type_of<T>);
        if constexpr (fine_timestamp<T>) {
            described->type = data_type::other;
            described->text = into.keep({"TIMESTAMP '", detail::to_text(value), "'"});
        } else if constexpr (unsigned_64<T>) {
            described->type = std::in_range<std::int64_t>(value) ? data_type::integer : data_type::other;
            described->integer = static_cast<std::int64_t>(value);
            described->text = into.keep({detail::to_text(value)});
        } else if constexpr (integer_coded<T>) {
            described->integer = detail::to_code(value);
        } else {
            described->text = into.keep({detail::to_text(value)});
        }
        return described;
    }
}

/// The heading of an expression that stands alone, or that reads a run-time table.
struct unknown_heading {
    static constexpr name_list names{};
};

/// A description for printing. `runnable_description` derives from it, and hides these members with its own, which keep
/// the C++ objects that a plan cannot hold.
struct description : logical_plan {
    /// Whether it keeps the steps that only change names.
    static constexpr bool is_complete = false;

    expr const* add_attribute(std::string_view name, std::size_t /*position*/) {
        return describe_named(*this, expr_kind::column, name);
    }
    expr const* add_constant(auto const& value) { return detail::describe_value(*this, value); }
    expr const* add_lambda(auto const& /*lambda*/, auto /*input*/) {
        return describe_named(*this, expr_kind::opaque, "");
    }
    void attach_method(expr& /*aggregate*/, auto const& /*method*/) {}
    void attach_source(node& /*scan*/, auto const& /*rows*/) {}
};

template <class T>
concept describer = std::derived_from<T, description>;

}  // namespace relalg::detail
