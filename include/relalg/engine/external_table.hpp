#pragma once

#include <relalg/engine/environment.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/table_column.hpp>

#include <string>
#include <vector>

namespace relalg::detail {

/// A table of another database. Through this, the engine reads one without depending on a client or on the SQL writer.
class external_table {
public:
    virtual ~external_table() = default;

    /// Says where it is, and never has a password.
    [[nodiscard]] virtual std::string const& label() const = 0;

    /// The first call may wait on the database, within the limits of `world`. The result lasts as long as the table.
    [[nodiscard]] virtual std::vector<table_column> const& columns(environment const& world) const = 0;

    /// Replaces each largest part of a normalized plan that one database can run with a scan that has a `statement`.
    /// One call serves all the external tables of `world`.
    virtual void delegate(plan& whole, environment const& world) const = 0;

    /// Starts the statement of a scan. The source gives a view for each of the scan's `columns`.
    [[nodiscard]] virtual batch_source run(node const& scan, plan const& whole, environment const& world) const = 0;
};

}  // namespace relalg::detail
