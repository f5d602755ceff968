#pragma once

#include <relalg/expression/row_condition.hpp>
#include <relalg/ops/to.hpp>

#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

namespace relalg {
namespace detail {

template <row_like Row>
class erased_condition : public expression_members<erased_condition<Row>> {
    using own_scope = stored_scope<Row>;

    template <class Scope>
    using sources = partners<for_storing, heading_of<Row>, typename Scope::heading_type>;

public:
    static constexpr fixed_string subject = "";

    erased_condition() = default;

    template <class Condition>
        requires(!std::is_same_v<Condition, erased_condition>
                 && (expression<Condition> || user_function<Condition> || std::is_member_pointer_v<Condition>
                     || std::is_same_v<Condition, bool>))
    erased_condition(Condition const& condition) : test_(erase(condition)) {}

    template <class Scope>
    static constexpr auto check() {
        if constexpr (mistaken<sources<Scope>>) {
            return sources<Scope>{};
        } else {
            return typed<std::optional<bool>>{of_user_function(Scope::heading_type::width)};
        }
    }

    /// Rows of another kind, such as those of a join, are copied into a Row by name.
    template <class Scope, class Record>
    [[nodiscard]] std::optional<bool> evaluate(Record const& record) const {
        if (!test_) {
            return true;
        }
        if constexpr (is_whole<Record, Row, sources<Scope>>) {
            return test_->evaluate(record.element());
        } else {
            return test_->evaluate(detail::element_from<Row>(record, sources<Scope>{}));
        }
    }

    template <describer Into, class Heading>
    expr const* describe(Into& into, Heading input) const {
        if constexpr (!Into::is_complete) {
            return test_ ? test_->describe(into) : into.add_constant(true);
        } else {
            auto const on_row = [self = *this](auto const& row) { return self.on_any_row(row); };
            return into.add_lambda(detail::as_expression(on_row), input);
        }
    }

private:
    struct test {
        virtual ~test() = default;
        [[nodiscard]] virtual std::optional<bool> evaluate(Row const& row) const = 0;
        virtual expr const* describe(description& into) const = 0;
    };

    template <class Expression>
    struct test_of final : test {
        explicit test_of(Expression given) : condition(std::move(given)) {}

        [[nodiscard]] std::optional<bool> evaluate(Row const& row) const override {
            return detail::convert<std::optional<bool>>(condition.template evaluate<own_scope>(detail::record_of(row)));
        }

        expr const* describe(description& into) const override { return condition.describe(into, heading_of<Row>{}); }

        Expression condition;
    };

    template <condition_for<Row> Condition>
    static std::shared_ptr<test const> erase(Condition const& condition) {
        return std::make_shared<test_of<expression_t<Condition const&>>>(detail::as_expression(condition));
    }

    template <class Condition>
    static auto erase(Condition const& condition) -> unfit_condition<Row, Condition>;

    /// A typed row, or one of a run-time table.
    template <class Given>
    [[nodiscard]] std::optional<bool> on_any_row(Given const& row) const {
        if constexpr (row_like<Given>) {
            return evaluate<scope<heading_of<Given>, record_of_t<Given>>>(detail::record_of(row));
        } else {
            auto const read = [&]<std::size_t Index, class T>(position<Index>, std::type_identity<T>) {
                return row.template get<T>(heading_of<Row>::names[Index]);
            };
            return evaluate<own_scope>(detail::record_of(detail::assemble<Row>(read, positions_of<heading_of<Row>>{})));
        }
    }

    std::shared_ptr<test const> test_;
};

}  // namespace detail

/// A condition on Rows whose type does not hold its expression, so that a program can put one together as it runs:
/// `wanted = wanted && "price"_c < 100`. It starts as true. Like a lambda, it is tried on every row and uses no index.
template <detail::row_like Row>
using any_condition = detail::erased_condition<Row>;

}  // namespace relalg
