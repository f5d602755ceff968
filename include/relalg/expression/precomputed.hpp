#pragma once

#include <relalg/expression/core.hpp>

#include <exception>
#include <optional>

namespace relalg::detail {

/// What an expression that reads no attribute is evaluated on.
using empty_scope = scope<heading<>, cells<>>;

/// An expression that reads no attribute, worked out once. If that fails, the error waits for a row to reach it.
template <expression Constant>
class precomputed : public expression_tag {
    using type = result_t<Constant, empty_scope>;

public:
    static constexpr fixed_string subject = "";

    explicit precomputed(Constant const& definition) : definition_(definition) {
        try {
            value_.emplace(definition.template evaluate<empty_scope>(cells<>{}));
        } catch (...) {
            failure_ = std::current_exception();
        }
    }

    template <class Scope>
    static constexpr typed<type> check() {
        return {{.may_fail = Constant::template check<empty_scope>().needs.may_fail}};
    }

    template <class Scope>
    [[nodiscard]] type const& evaluate(auto const& /*record*/) const {
        if (!value_) {
            std::rethrow_exception(failure_);
        }
        return *value_;
    }

    [[nodiscard]] bool has_failed_part() const { return !value_; }

    expr const* describe(describer auto& into, auto input) const { return definition_.describe(into, input); }

private:
    Constant definition_;
    std::optional<type> value_;
    std::exception_ptr failure_;
};

/// An expression with a mistake stays as it is, for its operator to report.
template <expression Constant>
auto precompute(Constant const& definition) {
    if constexpr (mistaken<checked<Constant, empty_scope>>) {
        return definition;
    } else {
        return precomputed<Constant>(definition);
    }
}

}  // namespace relalg::detail
