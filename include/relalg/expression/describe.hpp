#pragma once

#include <relalg/plan/tree.hpp>
#include <relalg/value/encoding.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/null.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

// The pieces of plan data that typed expressions describe themselves with. Types are left for a reader to work out.
namespace relalg::detail {

inline expr* describe_named(plan& into, expr_kind kind, std::string_view name, expr_list args = {}) {
    expr* const described = into.add_expr(kind, data_type::null, std::move(args));
    described->text = into.keep({name});
    return described;
}

template <class T>
expr const* describe_value(plan& into, T const& value) {
    if constexpr (optional_like<T>) {
        return detail::is_null(value) ? into.add_expr(expr_kind::null, type_of<T>)
                                      : detail::describe_value(into, detail::present(value));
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

}  // namespace relalg::detail
