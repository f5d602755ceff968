#pragma once

#include <relalg/expression/in_set.hpp>
#include <relalg/expression/precomputed.hpp>
#include <relalg/ops/machinery/join_predicate.hpp>
#include <relalg/plan/access_path.hpp>
#include <relalg/relation/record.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// Finds in a condition the conjuncts that an index could serve, and computes the values that they compare with.
namespace relalg::detail {

/// A test of the stored attribute at `Position`. `Value` is a cell or, for `among`, a list.
template <test_kind Kind, std::size_t Position, class Value, bool IsJoinKey = false>
struct key_test {
    Value value;
    bool is_inclusive = true;
};

template <class... Cells>
bool for_each_value(pack<Cells...> const& list, auto const& visit) {
    return detail::unpack(list, [&](Cells const&... each) { return (visit(each) && ...); });
}

template <class T>
bool for_each_value(value_set<T> const* list, auto const& visit) {
    return std::ranges::all_of(list->values(), [&](T const& each) { return visit(detail::borrow(each)); });
}

template <class Stored, class Given>
constexpr test_shape shape_for_value(test_kind kind, std::size_t position) {
    using value = std::remove_cvref_t<decltype(detail::value_of(std::declval<Given const&>()))>;
    if constexpr (typed_as<value, data_type::null>) {
        return {kind, position, false, false};
    } else {
        // Several decimals may equal one double, and so would not be a single prefix of a sorted key.
        bool const orders_alike = builtin_pair<Stored, value> ? is_range(kind) || hash_compatible<Stored, value>
                                                              : std::same_as<present_t<Stored>, present_t<value>>;
        return {kind, position, hash_compatible<Stored, value>, orders_alike};
    }
}

template <class Heading, class Test>
inline constexpr test_shape shape_of_test{};

template <class Heading, test_kind Kind, std::size_t Position, class Cell, bool IsJoinKey>
inline constexpr test_shape shape_of_test<Heading, key_test<Kind, Position, Cell, IsJoinKey>> = [] {
    test_shape shape = shape_for_value<type_in<Heading, Position>, Cell>(Kind, Position);
    shape.is_join_key = IsJoinKey;
    return shape;
}();

template <class Heading, std::size_t Position, class T>
inline constexpr test_shape shape_of_test<Heading, key_test<test_kind::among, Position, value_set<T> const*>> =
    shape_for_value<type_in<Heading, Position>, T>(test_kind::among, Position);

template <class Heading, std::size_t Position, class... Cells>
inline constexpr test_shape shape_of_test<Heading, key_test<test_kind::among, Position, pack<Cells...>>>{
    test_kind::among, Position,
    (shape_for_value<type_in<Heading, Position>, Cells>(test_kind::among, Position).suits_hashed && ...),
    (shape_for_value<type_in<Heading, Position>, Cells>(test_kind::among, Position).suits_sorted && ...)};

/// Reads conditions on the rows of a Scope, whose attribute `i` is the stored attribute `Origins[i]`.
template <class Scope, auto const& Origins>
class test_finder {
public:
    template <class Expression>
    static constexpr std::size_t origin_of() {
        constexpr std::size_t position = attribute_position<Expression, Scope>();
        return position == not_found ? not_found : Origins[position];
    }

private:
    template <class Tested, class... Others>
    static constexpr bool tests_attribute =
        origin_of<Tested>() != not_found && ((Others::template check<Scope>().needs.end == 0) && ...);

    /// A constant is borrowed from its expression.
    template <class Constant>
    static auto cell_of(Constant const& constant) {
        if constexpr (std::is_reference_v<decltype(constant.template evaluate<empty_scope>(cells<>{}))>) {
            return detail::borrow(constant.template evaluate<empty_scope>(cells<>{}));
        } else {
            return constant.template evaluate<empty_scope>(cells<>{});
        }
    }

    template <test_kind Kind, class Tested, class Value>
    static auto one_test(Value value, bool is_inclusive = true) {
        return detail::make_pack(key_test<Kind, origin_of<Tested>(), Value>{std::move(value), is_inclusive});
    }

    template <comparison Op, class Tested, class Other>
    static auto compared(Tested const& /*attribute*/, [[maybe_unused]] Other const& other) {
        if constexpr (tests_attribute<Tested, Other> && Op != comparison::not_equal) {
            return one_test<test_of(Op), Tested>(cell_of(other), includes_its_value(Op));
        } else {
            return pack<>{};
        }
    }

public:
    static pack<> tests_in(auto const& /*any other condition*/) { return {}; }

    template <class... Operands>
    static auto tests_in(operation<and_op, Operands...> const& all) {
        return detail::unpack(all.operands, [](Operands const&... each) { return (pack<>{} + ... + tests_in(each)); });
    }

    template <comparison Op, class A, class B>
    static auto tests_in(operation<compare_op<Op>, A, B> const& test) {
        return detail::unpack(test.operands,
                              [](A const& a, B const& b) { return compared<Op>(a, b) + compared<mirrored(Op)>(b, a); });
    }

    template <class Tested, class Low, class High>
    static auto tests_in(operation<between_op, Tested, Low, High> const& test) {
        return detail::unpack(test.operands, [](Tested const& tested, Low const& low, High const& high) {
            return compared<comparison::greater_equal>(tested, low) + compared<comparison::less_equal>(tested, high);
        });
    }

    template <class Tested, class... Values>
        requires tests_attribute<Tested, Values...>
    static auto tests_in(operation<in_list_op, Tested, Values...> const& test) {
        return detail::unpack(test.operands, [](Tested const& /*attribute*/, Values const&... values) {
            return one_test<test_kind::among, Tested>(detail::make_pack(cell_of(values)...));
        });
    }

    template <class Tested, class T>
        requires tests_attribute<Tested>
    static auto tests_in(in_set<Tested, T> const& test) {
        return one_test<test_kind::among, Tested>(test.candidates.get());
    }

    /// `like` and `starts_with` are a range of text.
    template <fixed_string Name, class Tested, class Pattern>
        requires(Name.view() == "like" || Name.view() == "starts_with") && tests_attribute<Tested, Pattern>
                && both<result_t<Tested, Scope>, result_t<Pattern, Scope>, data_type::text>
    static auto tests_in(operation<call_op<Name>, Tested, Pattern> const& test) {
        auto const pattern =
            detail::convert<std::optional<std::string>>(detail::value_of(cell_of(detail::at<1>(test.operands))))
                .value_or("");
        std::string prefix(Name.view() == "like" ? literal_prefix(pattern) : pattern);
        std::optional<std::string> end = first_text_after(prefix);
        return one_test<test_kind::lower, Tested>(std::move(prefix))
               + one_test<test_kind::upper_if_any, Tested>(std::move(end), false);
    }
};

}  // namespace relalg::detail
