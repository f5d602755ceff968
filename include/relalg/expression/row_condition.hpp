#pragma once

#include <relalg/expression/core.hpp>
#include <relalg/expression/expression.hpp>
#include <relalg/relation/row_range.hpp>

#include <type_traits>

namespace relalg::detail {

/// The scope of the rows that a container stores.
template <class Row>
using stored_scope = scope<heading_of<Row>, element_ref<Row>>;

template <class Row, class Condition>
constexpr auto check_row_condition() {
    if constexpr (any_plain_text<Condition const>) {
        return mistake<name_needs_the_suffix_c>{};
    } else {
        return check_condition<expression_t<Condition const&>, stored_scope<Row>>();
    }
}

template <class Row, class Condition>
class row_condition {
public:
    using outcome = decltype(check_row_condition<Row, Condition>());

    explicit row_condition(Condition const& condition) : condition_(detail::as_expression(condition)) {}

    bool operator()(Row const& stored) const {
        return detail::holds<stored_scope<Row>>(condition_, detail::record_of(stored));
    }

private:
    expression_t<Condition const&> condition_;
};

}  // namespace relalg::detail
