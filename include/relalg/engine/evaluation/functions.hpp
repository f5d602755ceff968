#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/value/scalar/function_table.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

// Scalar functions as loops over a batch.
namespace relalg::detail {

/// One batch of calls. `out` has room for every row.
struct batch_call {
    std::span<column_view const> args;
    selection rows;
    column_buffer& out;
    arena& scratch;

    template <class T>
    void set(row_id row, T const& result) const {
        physical_t<T> value = detail::to_physical(result);
        if constexpr (typed_as<T, data_type::text> && !std::is_same_v<T, std::string_view>) {
            value = scratch.keep(value);
        }
        out.data<physical_t<T>>()[row] = value;
    }
};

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

template <class Row>
void function_loop(batch_call const& call) {
    constexpr bool is_sign = Row::name.size() == 1 && Row::fails == failure::never;
    if constexpr (is_sign && std::is_same_v<decltype(Row::definition), double (*const)(double, double)>) {
        if (call.rows.size() >= lanes && is_dense(call.rows)) {
            return combine_dense(call.args[0].dense<double>(), call.args[1].dense<double>(), call.rows.size(),
                                 call.out.data<double>(), [](double a, double b) { return Row::definition(a, b); });
        }
    }
    call_for_each_row<Row::definition>(call, Row::definition);
}

template <class... Rows>
constexpr auto loops_of(type_list<Rows...> /*rows*/) {
    return std::array{&function_loop<Rows>...};
}

/// In the order of the function table.
inline constexpr auto function_loops = loops_of(scalar::functions{});

/// A function that a user gives a database, or a lambda in an operator on a run-time table.
struct batch_function {
    std::string name;
    list<data_type> parameters;
    data_type result = data_type::null;

    /// It is given every row, NULLs too, and marks `out.nulls`, which starts clear, where its result is NULL.
    std::function<void(batch_call const&)> loop;
};

}  // namespace relalg::detail
