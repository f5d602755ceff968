#pragma once

#include <relalg/dialects/target.hpp>
#include <relalg/engine/evaluation/function_loops.hpp>
#include <relalg/engine/evaluation/functions.hpp>
#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/remote/sqlite/values.hpp>
#include <relalg/value/accumulators.hpp>
#include <relalg/value/scalar/function_table.hpp>

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The functions that relalg adds to its own SQLite connections.
namespace relalg::detail::remote::sqlite {

/// It is NULL until it is set.
struct function_result {
    sqlite3_context* call;

    void integer(std::int64_t value) const { sqlite3_result_int64(call, value); }
    void real(double value) const { sqlite3_result_double(call, value); }

    void text(std::string_view value) const {
        sqlite3_result_text64(call, value.data(), value.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    }
};

struct function_call {
    std::size_t row;
    std::span<sqlite3_value*> arguments;
    function_result result;
    arena& scratch;
};

struct sql_function {
    std::string name;
    int arity;
    void (*run)(function_call const&);
    std::size_t row = not_found;                     ///< Of the function table.
    void (*finish)(function_call const&) = nullptr;  ///< Of an aggregate.
};

/// SQLite may compute what a guard excludes, and cannot hold NaN, so a failure in `work` need not be the query's.
void computing(auto const& work) {
    try {
        work();
    } catch (error const& failure) {
        throw delegation_failure(failure.kind(), failure.what());
    }
}

/// The name of `f(value, column)`, which gives the value in the one form that generated SQL expects of the type, or
/// fails and names the column.
inline std::string reader_of(data_type type) {
    return "relalg_as_" + std::string(type_name(type));
}

template <class T>
void read_argument(function_call const& call) {
    sqlite3_value* const stored = call.arguments[0];
    if (std::optional<T> const value = fitted<T>(stored)) {
        store(call.result, *value);
    } else if (sqlite3_value_type(stored) != SQLITE_NULL) {
        fail_on_misfit(text_of(call.arguments[1]), type_of<T>, stored);
    }
}

/// Runs a row of the function table as the engine does, on a batch of one row.
inline void call_table_row(function_call const& call) {
    function_signature const& signature = function_signatures[call.row];
    arena::frame const frame(call.scratch);
    std::array<column_view, most_parameters> args;
    for (std::size_t i = 0; i < signature.arity; ++i) {
        sqlite3_value* const given = call.arguments[i];
        if (sqlite3_value_type(given) == SQLITE_NULL) {
            return;
        }
        with_native(signature.parameters[i], [&]<class T>(T) {
            std::optional<T> const value = fitted<T>(given);
            if (!value) {
                fail_on_misfit(signature.name, type_of<T>, given);
            }
            column_buffer const held(type_of<T>, 1, call.scratch);
            held.set(0, *value, call.scratch);
            args[i] = held.view();
        });
    }
    column_buffer out(signature.result, 1, call.scratch);
    computing([&] {
        function_loops[call.row](
            {std::span(args).first(signature.arity), first_rows(1, call.scratch), out, call.scratch});
        with_native(signature.result, [&]<class T>(T) { store(call.result, out.view().at<T>(0)); });
    });
}

inline void check_is_null_by_an_argument(function_call const& call) {
    if (std::ranges::none_of(call.arguments,
                             [](sqlite3_value* given) { return sqlite3_value_type(given) == SQLITE_NULL; })) {
        throw delegation_failure(error_kind::value, "SQLite cannot hold NaN");
    }
}

inline void read_double(function_call const& call) {
    call.result.real(parse_real(text_of(call.arguments[0])).value_or(0));
}

inline constexpr std::string_view blob_writer = "relalg_blob";

/// The blob that is read as the text `\x00ff`. Any other value stays as it is.
inline void write_blob(function_call const& call) {
    sqlite3_value* const given = call.arguments[0];
    std::string_view digits = sqlite3_value_type(given) == SQLITE_TEXT ? text_of(given) : "";
    if (!take_prefix(digits, "\\x") || digits.size() % 2 != 0
        || digits.find_first_not_of("0123456789abcdef") != std::string_view::npos) {
        return sqlite3_result_value(call.result.call, given);
    }
    std::vector<unsigned char> bytes(digits.size() / 2 + 1);  // To SQLite, a null pointer is NULL.
    for (std::size_t i = 0; i < digits.size() / 2; ++i) {
        std::from_chars(&digits[2 * i], &digits[2 * i] + 2, bytes[i], 16);
    }
    sqlite3_result_blob64(call.result.call, bytes.data(), digits.size() / 2, SQLITE_TRANSIENT);
}

/// SQLite hands out an aggregate's state filled with zeros, which is how these accumulators start.
template <class Accumulator>
    requires std::is_trivially_copyable_v<Accumulator>
Accumulator* state_of(sqlite3_context* call) {
    std::size_t room = sizeof(Accumulator) + alignof(Accumulator);
    void* state = sqlite3_aggregate_context(call, static_cast<int>(room));
    if (state == nullptr) {
        throw std::bad_alloc();
    }
    return static_cast<Accumulator*>(std::align(alignof(Accumulator), sizeof(Accumulator), state, room));
}

template <template <class> class Accumulator, class T>
sql_function aggregate_function(std::string_view name) {
    auto const add = [](function_call const& call) {
        if (std::optional<T> const value = fitted<T>(call.arguments[0])) {
            state_of<Accumulator<T>>(call.result.call)->add(*value);
        } else if (sqlite3_value_type(call.arguments[0]) != SQLITE_NULL) {
            fail_on_misfit("an aggregate's operand", type_of<T>, call.arguments[0]);
        }
    };
    auto const finish = [](function_call const& call) {
        computing([&] {
            if (auto const result = state_of<Accumulator<T>>(call.result.call)->result()) {
                store(call.result, *result);
            }
        });
    };
    return {dialects::own_aggregate_name(name, type_of<T>), 1, add, not_found, finish};
}

inline std::vector<sql_function> sql_functions() {
    constexpr int any_number = -1;
    std::vector<sql_function> all{{std::string(dialects::own_nan_check), any_number, check_is_null_by_an_argument},
                                  {std::string(dialects::own_double), 1, read_double},
                                  {std::string(blob_writer), 1, write_blob},
                                  aggregate_function<summer, std::int64_t>("sum"),
                                  aggregate_function<summer, double>("sum"),
                                  aggregate_function<averager, std::int64_t>("avg"),
                                  aggregate_function<averager, double>("avg")};
    using enum data_type;
    for (data_type const type : {boolean, integer, real, text, date, time, timestamp, decimal}) {
        with_native(type, [&]<class T>(T) { all.push_back({reader_of(type), 2, read_argument<T>}); });
    }
    for (std::size_t row = 0; row < function_signatures.size(); ++row) {
        all.push_back(
            {dialects::own_function_name(row), static_cast<int>(function_signatures[row].arity), call_table_row, row});
    }
    return all;
}

}  // namespace relalg::detail::remote::sqlite
