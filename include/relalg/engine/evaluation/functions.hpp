#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/plan/list.hpp>

#include <functional>
#include <span>
#include <string>

// How the engine calls a scalar function.
namespace relalg::detail {

/// One batch of calls. `out` has room for every row.
struct batch_call {
    std::span<column_view const> args;
    selection rows;
    column_buffer& out;
    arena& scratch;

    template <class T>
    void set(row_id row, T const& result) const {
        out.set(row, result, scratch);
    }
};

/// A function that a user gives a database, or a lambda in an operator on a run-time table.
struct batch_function {
    std::string name;
    list<data_type> parameters;
    data_type result = data_type::null;

    /// It is given every row, NULLs too, and marks `out.nulls`, which starts clear, where its result is NULL.
    std::function<void(batch_call const&)> loop;
};

}  // namespace relalg::detail
