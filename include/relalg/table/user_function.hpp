#pragma once

#include <relalg/engine/evaluation/functions.hpp>
#include <relalg/table/value.hpp>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Stores what a user's function returned, which may be NULL.
template <sql_typed Result>
void set_result(batch_call const& call, row_id row, Result&& returned) {
    if (std::is_same_v<std::decay_t<Result>, std::nullopt_t> || detail::is_null(returned)) {
        call.out.nulls[row] = 1;
    } else {
        call.set(row, detail::present(detail::to_owned(std::forward<Result>(returned))));
    }
}

/// A NULL argument makes the result NULL without a call, unless its parameter is a `std::optional`.
template <class Result, class... Parameters>
batch_function make_batch_function(std::string_view name, std::function<Result(Parameters...)> function) {
    static_assert(sql_typed<Result> && (!typed_as<Parameters, data_type::other> && ...),
                  "a function's parameters and result must have SQL's types");
    auto loop = [function = std::move(function)](batch_call const& call) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            for (row_id const row : call.rows) {
                if (((!nullable<Parameters> && call.args[Index].is_null(row)) || ...)) {
                    call.out.nulls[row] = 1;
                } else {
                    detail::set_result(call, row,
                                       function(read_as<std::remove_cvref_t<Parameters>>(call.args[Index], row)...));
                }
            }
        }(std::index_sequence_for<Parameters...>{});
    };
    return {std::string(name), {type_of<Parameters>...}, type_of<owned_t<std::decay_t<Result>>>, std::move(loop)};
}

}  // namespace relalg::detail
