#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/expression/operations.hpp>
#include <relalg/kernel/hash_index.hpp>
#include <relalg/value/hash.hpp>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace relalg::detail {

/// The distinct values of a range, which are hashed if they can be.
template <class T>
class value_set {
public:
    explicit value_set(auto& given) {
        for (auto&& element : given) {
            add(T(detail::to_owned(std::ranges::range_value_t<decltype(given)>(element))));
        }
    }

    [[nodiscard]] std::vector<T> const& values() const { return values_; }
    [[nodiscard]] bool has_null() const { return has_null_; }

    template <equatable<T> Value>
    [[nodiscard]] bool contains(Value const& wanted) const {
        if constexpr (hash_compatible<T, Value>) {
            auto const matches = [&](entry_id id) { return detail::same<T>(values_[id], wanted); };
            return index_.find(hash_of(wanted), matches) != no_entry;
        } else {
            return std::ranges::any_of(values_, [&](T const& value) { return detail::same(value, wanted); });
        }
    }

private:
    static std::uint64_t hash_of(auto const& value) { return mix(hash_seed, detail::hash_word(value)); }

    void add(T value) {
        has_null_ = has_null_ || detail::is_null(value);
        if constexpr (hashable<T>) {
            if (contains(value)) {
                return;
            }
            index_.add(hash_of(value), entry_at(values_.size()));
        }
        values_.push_back(std::move(value));
    }

    std::vector<T> values_;
    hash_index index_;
    bool has_null_ = false;
};

/// `x.in(range)`. As with an empty subquery in SQL, nothing is in an empty range, not even NULL.
template <class Tested, class T>
struct in_set : expression_members<in_set<Tested, T>> {
    static constexpr auto subject = Tested::subject;
    Tested tested;
    std::shared_ptr<value_set<T> const> candidates;

    in_set(Tested value, auto& range) : tested(std::move(value)), candidates(std::make_shared<value_set<T>>(range)) {}

    template <class Scope>
    static constexpr auto check() {
        auto outcome = operation<in_list_op, Tested, constant<T>>::template check<Scope>();
        if constexpr (!mistaken<decltype(outcome)>) {
            outcome.needs.is_costly = true;
        }
        return outcome;
    }

    template <class Scope>
    [[nodiscard]] auto evaluate(auto const& record) const {
        using result = result_t<in_set, Scope>;
        auto const& value = tested.template evaluate<Scope>(record);
        if (detail::is_null(value)) {
            return candidates->values().empty() ? result(false) : result();
        }
        bool const is_found = candidates->contains(detail::present(value));
        return is_found || !candidates->has_null() ? result(is_found) : result();
    }

    expr const* describe(describer auto& into, auto input) const {
        expr_list args{tested.describe(into, input)};
        for (T const& candidate : candidates->values()) {
            args.push_back(into.add_constant(candidate));
        }
        return args.size() == 1 ? into.add_constant(false)
                                : describe_named(into, in_list_op::kind, in_list_op::name.view(), std::move(args));
    }
};

}  // namespace relalg::detail
