#pragma once

#include <relalg/engine/runtime/run_context.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/table_column.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail {

/// Another database could not compute what it was sent. Its arithmetic has other limits than ours, and it may ignore a
/// guard, so the query may still have an answer here.
class delegation_failure : public error {
public:
    using error::error;
};

/// The transactions in which one query reads other databases, so that it sees each in one state.
struct open_transactions {
    std::map<void const*, std::shared_ptr<void>> by_database;
};

/// A table of another database, with the heading that it had at some moment. Through this, the engine reads one
/// without depending on a client or on the SQL writer.
class external_table {
public:
    virtual ~external_table() = default;

    /// Says where it is, and never has a password.
    [[nodiscard]] virtual std::string const& label() const = 0;

    /// The same table with the heading that it has now, unless one was declared. It may wait on the database.
    [[nodiscard]] virtual std::shared_ptr<external_table const> current(run_context const& context) const = 0;

    [[nodiscard]] virtual std::vector<table_column> const& columns() const = 0;

    /// As `column_info::why_unordered`.
    [[nodiscard]] virtual std::string_view why_unordered(std::size_t column) const = 0;

    /// Replaces each largest part of a normalized plan that one database can run with a scan that has a `statement`.
    /// One call serves all the external tables of `context`.
    virtual void push_down(logical_plan& plan, run_context const& context) const = 0;

    /// Starts the statement of a scan. The source gives a view for each of the scan's `columns`.
    [[nodiscard]] virtual batch_source run(node const& scan, logical_plan const& plan, run_context const& context,
                                           open_transactions& within) const = 0;
};

}  // namespace relalg::detail
