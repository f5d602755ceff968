#pragma once

#include <relalg/table/composed_rows.hpp>
#include <relalg/table/results.hpp>
#include <relalg/value/api.hpp>

#include <range/v3/range_fwd.hpp>

#include <concepts>
#include <functional>
#include <iterator>
#include <memory>
#include <ostream>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

namespace relalg {

class table_view;

namespace detail {

/// Adds an operator, and its inputs, to a plan.
using plan_step = std::function<composed_rows(composer&)>;

inline composed_rows add_to_plan(composer& into, table_view const& rows);

}  // namespace detail

/// Operators on run-time tables that have not run yet. Names and types are checked when it is made, and it is planned
/// and run as a whole for each pass. It shares its tables, which never change.
class table_view : public std::ranges::view_base, public ranges::view_base {
public:
    table_view() : table_view(table()) {}

    RELALG_API explicit table_view(table const& source);
    RELALG_API explicit table_view(detail::plan_step step);

    [[nodiscard]] std::vector<table_column> const& columns() const { return columns_; }
    [[nodiscard]] detail::table_iterator begin() const { return run().begin(); }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

    friend std::ostream& operator<<(std::ostream& out, table_view const& rows) { return out << rows.run(); }

private:
    template <class>
    friend struct detail::at_run_time;

    friend detail::composed_rows detail::add_to_plan(detail::composer& into, table_view const& rows);

    [[nodiscard]] RELALG_API table run() const;

    std::shared_ptr<detail::plan_step const> step_;
    std::vector<table_column> columns_;
};

namespace detail {

inline composed_rows add_to_plan(composer& into, table_view const& rows) {
    return (*rows.step_)(into);
}

/// A typed operand beside a run-time one is copied into a table.
template <operand Operand>
table_view as_table_view(Operand const& rows) {
    if constexpr (std::derived_from<Operand, table_view>) {
        return rows;
    } else {
        return table_view(table(rows));
    }
}

RELALG_API std::string explain_table_view(table_view const& rows);

template <>
struct at_run_time<explain_fn> {
    template <run_time_operand Operand>
    static std::string apply(Operand const& operand) {
        return explain_table_view(detail::as_table_view(operand));
    }
};

}  // namespace detail
}  // namespace relalg

#ifndef RELALG_COMPILED
#include <relalg/table/table_view_inl.hpp>
#endif
