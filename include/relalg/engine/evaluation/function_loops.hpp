#pragma once

#include <relalg/engine/evaluation/functions.hpp>
#include <relalg/value/scalar/function_table.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

// The rows of the function table, as loops over a batch.
namespace relalg::detail {

/// No argument is NULL at any of the call's rows.
template <auto Definition, class Result, class... Parameters>
void call_for_each_row(batch_call const& call, Result (* /*signature*/)(Parameters...)) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        [[maybe_unused]] std::array<column_view, sizeof...(Index)> const args{call.args[Index]...};
        for (row_id const row : call.rows) {
            if constexpr (scalar::grows_text<Definition>) {
                scalar::announce_long_result<Definition>([&](std::size_t size) { call.scratch.expect_long_text(size); },
                                                         args[Index].template at<Parameters>(row)...);
            }
            call.set(row, Definition(args[Index].template at<Parameters>(row)...));
        }
    }(std::index_sequence_for<Parameters...>{});
}

/// Sets each result to `combine` of the two arguments, as they are held.
template <class T, class Combine>
void combine_each_row(batch_call const& call, Combine combine) {
    column_view const a = call.args[0];
    column_view const b = call.args[1];
    T* const out = call.out.data<T>();
    if (call.rows.size() >= lanes && is_dense(call.rows)) {
        return combine_dense(a.dense<T>(), b.dense<T>(), call.rows.size(), out, combine);
    }
    for (row_id const row : call.rows) {
        out[row] = combine(a.at<T>(row), b.at<T>(row));
    }
}

/// Arithmetic on the units of narrow decimals. The result's type was chosen so that it cannot overflow.
inline void combine_units(batch_call const& call, scale_rule scaling) {
    if (scaling == scale_rule::product) {
        return combine_each_row<std::int64_t>(call, [](std::int64_t a, std::int64_t b) { return a * b; });
    }
    auto const factor = [&](column_view const& arg) {
        return static_cast<std::int64_t>(power_of_ten(scale_of(call.out.type) - scale_of(arg.type)));
    };
    std::int64_t const x = factor(call.args[0]);
    std::int64_t const y = scaling == scale_rule::sum ? factor(call.args[1]) : -factor(call.args[1]);
    combine_each_row<std::int64_t>(call, [x, y](std::int64_t a, std::int64_t b) { return a * x + b * y; });
}

/// Converts integers or narrow decimals to doubles or to narrow decimals. False for any other conversion.
inline bool convert_units(batch_call const& call) {
    column_view const from = call.args[0];
    if (!is_held_as_integer(from.type) || is_held_as_text(call.out.type) || scale_of(from.type) > exact_digits) {
        return false;
    }
    if (call.out.type != data_type::real) {
        auto const factor = static_cast<std::int64_t>(power_of_ten(scale_of(call.out.type) - scale_of(from.type)));
        for (row_id const row : call.rows) {
            call.out.data<std::int64_t>()[row] = from.at<std::int64_t>(row) * factor;
        }
        return true;
    }
    constexpr std::int64_t exact = std::int64_t{1} << 53;
    double const unit = real_powers_of_ten[scale_of(from.type)];
    bool are_exact = true;
    for (row_id const row : call.rows) {
        auto const units = from.at<std::int64_t>(row);
        are_exact &= units < exact && units > -exact;
        call.out.data<double>()[row] = static_cast<double>(units) / unit;
    }
    return are_exact;
}

template <class Row, class Signature>
concept has_signature = std::is_same_v<decltype(Row::definition), Signature* const>;

template <class Row>
void function_loop(batch_call const& call) {
    constexpr bool is_sign = Row::name.size() == 1 && Row::fails == failure::never;
    if constexpr (is_sign && has_signature<Row, double(double, double)>) {
        return combine_each_row<double>(call, [](double a, double b) { return Row::definition(a, b); });
    } else {
        if constexpr (has_signature<Row, decimal(decimal, decimal)> && Row::fails == failure::past_38_digits) {
            if (is_narrow_decimal(call.out.type) && is_held_as_integer(call.args[0].type)
                && is_held_as_integer(call.args[1].type)) {
                return combine_units(call, Row::scaling);
            }
        } else if constexpr ((has_signature<Row, decimal(decimal)> || has_signature<Row, double(decimal)>)&&Row::scaling
                             == scale_rule::none) {
            if (convert_units(call)) {
                return;
            }
        }
        call_for_each_row<Row::definition>(call, Row::definition);
    }
}

template <class... Rows>
constexpr auto loops_of(type_list<Rows...> /*rows*/) {
    return std::array{&function_loop<Rows>...};
}

/// In the order of the function table.
inline constexpr auto function_loops = loops_of(scalar::functions{});

}  // namespace relalg::detail
