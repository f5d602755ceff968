#pragma once

// Aggregates of several operands, and those with an order of their own.

#include <relalg/expression/expression.hpp>
#include <relalg/expression/sort_key.hpp>
#include <relalg/kernel/sort.hpp>
#include <relalg/relation/record.hpp>
#include <relalg/relation/record_set.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg::detail {

/// The operands of an aggregate as one value, so that it is fed, told apart and maintained as a single operand is.
template <class... Ts>
struct operand_values : cells<Ts...> {
    template <class... Cells>
    operand_values(cells<Cells...> const& from)
        : cells<Ts...>(detail::unpack(from.values, [](Cells const&... each) {
              return detail::make_cells(detail::as_declared<Ts>(detail::value_of(each))...);
          })) {}

    bool operator==(operand_values const& other) const
        requires(equatable<Ts, Ts> && ...)
    {
        return detail::same_records(*this, other);
    }

    template <std::same_as<operand_values> Self>
        requires(hashable<Ts> && ...)
    friend std::size_t hash_value(Self const& of) {
        return static_cast<std::size_t>(detail::hash_record(of));
    }
};

/// The expression that gives them. It is NULL where one of the first `Arity` is; the others are sort keys.
template <std::size_t Arity, class... Operands>
struct operand_list : expression_tag {
    static constexpr auto subject = first_subject<Operands...>();
    using required = std::make_index_sequence<Arity>;

    pack<Operands...> operands;

    template <class Scope>
    static constexpr auto check() {
        if constexpr (any_mistaken<checked<Operands, Scope>...>) {
            return first_mistake<checked<Operands, Scope>...>();
        } else {
            return typed<
                optional_if_t<may_be_null<Scope>(required{}), operand_values<owned_t<result_t<Operands, Scope>>...>>>{};
        }
    }

    /// The values are cells, so that none is copied before an accumulator wants it.
    template <class Scope>
    [[nodiscard]] auto evaluate(auto const& record) const {
        auto values = detail::keep_each<Scope>(operands, record);
        if constexpr (may_be_null<Scope>(required{})) {
            return has_null(values, required{}) ? std::nullopt : std::optional(std::move(values));
        } else {
            return values;
        }
    }

private:
    template <class Scope, std::size_t... Index>
    static constexpr bool may_be_null(std::index_sequence<Index...> /*required*/) {
        return (nullable<result_t<type_at<Index, type_list<Operands...>>, Scope>> || ...);
    }

    template <std::size_t... Index>
    static bool has_null(auto const& values, std::index_sequence<Index...> /*required*/) {
        return (detail::is_null(values.template get<Index>()) || ...);
    }
};

template <class T>
inline constexpr bool is_operand_list = false;

template <std::size_t Arity, class... Operands>
inline constexpr bool is_operand_list<operand_list<Arity, Operands...>> = true;

template <class Operand>
constexpr auto operands_in(Operand const& given) {
    if constexpr (is_operand_list<Operand>) {
        return given.operands;
    } else {
        return detail::make_pack(given);
    }
}

/// A single operand stands for itself.
template <std::size_t Arity, class First, class... Rest>
constexpr auto as_one_operand(pack<First, Rest...> const& all) {
    if constexpr (sizeof...(Rest) == 0) {
        return detail::at<0>(all);
    } else {
        return operand_list<Arity, First, Rest...>{{}, all};
    }
}

/// Gives an accumulator of two operands the first two of some values.
template <class Inner>
struct spreading_accumulator : Inner {
    void add(auto const& values) {
        Inner::add(detail::present(values.template get<0>()), detail::present(values.template get<1>()));
    }
};

/// Holds its values, and gives them to an Inner accumulator in the order of their last ones. Of operands that repeat, a
/// Distinct one gives the first in that order.
template <class Inner, class Values, class Orders, bool Distinct>
struct sorting_accumulator {
    static constexpr int fewest = Inner::fewest;
    static constexpr std::size_t arity = Values::width - Orders::size;

    Inner inner;
    Orders orders;
    std::vector<Values> held{};

    static auto operands_in(Values const& values) { return detail::keep_at(values, std::make_index_sequence<arity>{}); }

    void add(auto const& values) { held.emplace_back(values); }
    void merge(sorting_accumulator const& later) { held.insert(held.end(), later.held.begin(), later.held.end()); }

    [[nodiscard]] auto result() {
        detail::merge_sort(
            held, [this](Values const& a, Values const& b) { return detail::position_by<arity>(orders, a, b) < 0; });
        [[maybe_unused]] std::conditional_t<Distinct, record_set<decltype(operands_in(held[0]))>, bool> seen{};
        for (Values const& values : held) {
            if constexpr (Distinct) {
                if (!seen.insert(operands_in(values)).is_new) {
                    continue;
                }
            }
            if constexpr (arity == 1) {
                inner.add(detail::present(values.template get<0>()));
            } else {
                inner.add(values);
            }
        }
        return inner.result();
    }
};

/// A Method with an order. Its values end with the sort keys.
template <class Method, class Orders>
struct ordered_method {
    static constexpr auto name = Method::name;

    Method inner;
    Orders orders;

private:
    template <class... Ts>
    static auto operands_of(operand_values<Ts...> const& /*values*/) {
        using first = present_t<type_at<0, type_list<Ts...>>>;
        return std::conditional<sizeof...(Ts) == Orders::size + 1, first, operand_values<Ts...>>{};
    }

    template <class T>
    using taken = typename decltype(operands_of(std::declval<T>()))::type;

    template <class... Ts, std::size_t... Key>
    static constexpr bool can_sort(std::type_identity<operand_values<Ts...>> /*values*/,
                                   std::index_sequence<Key...> /*keys*/) {
        return (sortable<type_at<sizeof...(Ts) - Orders::size + Key, type_list<Ts...>>> && ...);
    }

public:
    template <class T>
    static constexpr bool takes =
        Method::template takes<taken<T>> && can_sort(std::type_identity<T>{}, typename Orders::indices{});

    template <class T, class Mismatch>
    using objection = typename Method::template objection<taken<T>, Mismatch>;

    template <class T, bool Distinct>
    [[nodiscard]] auto start() const {
        return sorting_accumulator<decltype(inner.template start<taken<T>>()), T, Orders, Distinct>{
            inner.template start<taken<T>>(), orders};
    }
};

}  // namespace relalg::detail
