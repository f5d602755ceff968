#pragma once

#include <relalg/engine/evaluation/functions.hpp>
#include <relalg/lang/sql/catalog.hpp>
#include <relalg/plan/tree.hpp>

#include <functional>
#include <string_view>
#include <vector>

namespace relalg::detail {

/// What a database lends to the binder of a query.
struct binding_context {
    logical_plan& plan;
    sql::catalog& names;
    std::vector<batch_function>& functions;  ///< The database's own, to which a notation may add.
    std::function<void(std::string_view)> const& on_warning;
};

/// A query in a notation other than SQL. Through this, a database runs one without depending on its parser.
class foreign_query {
public:
    virtual ~foreign_query() = default;

    /// Sets the plan's root and result.
    virtual void bind(binding_context const& context) const = 0;

    /// What its text uses, for an exercise that asks for one of the two.
    [[nodiscard]] virtual bool has_algebra() const { return false; }
    [[nodiscard]] virtual bool has_calculus() const { return false; }

    /// Empty unless it has an unsafe formula, which then runs as this says.
    [[nodiscard]] virtual std::string_view unsafe_reading() const { return {}; }
};

}  // namespace relalg::detail
