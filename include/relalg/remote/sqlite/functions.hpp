#pragma once

#include <relalg/engine/functions.hpp>
#include <relalg/remote/sql/target.hpp>
#include <relalg/remote/sqlite/values.hpp>
#include <relalg/value/function_table.hpp>

#include <sqlite3.h>

#include <array>
#include <cstddef>
#include <cstdint>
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
    sqlite3_value** arguments;
    function_result result;
    arena& scratch;
};

struct sql_function {
    std::string name;
    int arity;
    void (*run)(function_call const&);
    std::size_t row = not_found;  ///< Of the function table.
};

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
            args[i] = {type_of<T>, call.scratch.take_filled(1, detail::to_physical(*value))};
        });
    }
    column_buffer out(signature.result, 1, call.scratch);
    function_loops[call.row]({std::span(args).first(signature.arity), first_rows(1, call.scratch), out, call.scratch});
    with_native(signature.result, [&]<class T>(T) { store(call.result, out.view().at<T>(0)); });
}

inline std::vector<sql_function> sql_functions() {
    std::vector<sql_function> all;
    using enum data_type;
    for (data_type const type : {boolean, integer, real, text, date, time, timestamp}) {
        with_native(type, [&]<class T>(T) { all.push_back({reader_of(type), 2, read_argument<T>}); });
    }
    for (std::size_t row = 0; row < function_signatures.size(); ++row) {
        all.push_back(
            {emit::own_function_name(row), static_cast<int>(function_signatures[row].arity), call_table_row, row});
    }
    return all;
}

}  // namespace relalg::detail::remote::sqlite
