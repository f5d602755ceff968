#pragma once

#include <relalg/expression/aggregate.hpp>
#include <relalg/expression/expression.hpp>
#include <relalg/expression/precomputed.hpp>
#include <relalg/expression/window_call.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/static_sql/program.hpp>
#include <relalg/value/encoding.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

// A program's expressions become the typed expressions that one would have written by hand.
// `Query::code` is the program, and `arguments` is a pack of the query's tables and parameters.
namespace relalg::detail {

template <class Query, std::size_t At>
inline constexpr instruction instruction_at = Query::code.code[At];

template <class Query, std::size_t Start, std::size_t Size>
inline constexpr fixed_string<Size + 1> text_at{Query::code.chars + Start, Size};

template <class Query, std::size_t At>
inline constexpr auto text_of =
    text_at<Query, instruction_at<Query, At>.text.start, instruction_at<Query, At>.text.size>;

template <class Query, std::size_t At>
inline constexpr auto label_of =
    text_at<Query, instruction_at<Query, At>.label.start, instruction_at<Query, At>.label.size>;

/// A CASE with several branches, as one within another.
template <class First, class... Rest>
auto nested_case(First const& first, Rest const&... rest) {
    if constexpr (sizeof...(Rest) == 0) {
        return first;
    } else {
        return [&](auto const& result, auto const&... otherwise) {
            return detail::make_operation<case_op>(first, result, detail::nested_case(otherwise...));
        }(rest...);
    }
}

template <class Query, std::size_t At>
constexpr auto operation_at() {
    constexpr expr_kind kind = instruction_at<Query, At>.kind;
    if constexpr (kind == expr_kind::call) {
        return call_op<text_of<Query, At>>{};
    } else if constexpr (kind == expr_kind::compare) {
        return compare_op<static_cast<comparison>(instruction_at<Query, At>.index)>{};
    } else if constexpr (kind == expr_kind::same || kind == expr_kind::may_equal) {
        return match_op<kind>{};
    } else if constexpr (kind == expr_kind::conjunction || kind == expr_kind::disjunction) {
        return connective_op<kind == expr_kind::disjunction>{};
    } else if constexpr (kind == expr_kind::is_null) {
        return is_null_op{};
    } else if constexpr (kind == expr_kind::in_list) {
        return in_list_op{};
    } else {
        static_assert(kind == expr_kind::coalesce);
        return coalesce_op{};
    }
}

template <class Query, std::size_t At>
using children_of = std::make_index_sequence<instruction_at<Query, At>.count>;

/// Whether an expression has the same value for every row.
constexpr bool is_invariant(instruction const* code, std::size_t at) {
    instruction const& self = code[at];
    bool invariant = self.count > 0 ? self.kind != expr_kind::aggregate && self.kind != expr_kind::window_call
                                    : self.kind == expr_kind::literal || self.kind == expr_kind::null
                                          || self.kind == expr_kind::parameter;
    for (std::size_t child = 0; invariant && child < self.count; ++child) {
        invariant = is_invariant(code, self.first + child);
    }
    return invariant;
}

template <class Query, std::size_t At, class Arguments>
auto lower_expr(Arguments const& arguments);

template <class Query, std::size_t First, class Arguments, std::size_t... Index>
auto lower_exprs([[maybe_unused]] Arguments const& arguments, std::index_sequence<Index...> /*each*/) {
    return detail::make_pack(lower_expr<Query, First + Index>(arguments)...);
}

/// The sort keys that an aggregate's or a node's children end with.
template <class Query, std::size_t At, class Arguments>
auto lower_sort_keys([[maybe_unused]] Arguments const& arguments) {
    constexpr instruction self = instruction_at<Query, At>;
    constexpr std::size_t first = self.first + self.count - static_cast<std::size_t>(self.integer);
    return [&]<std::size_t... Key>(std::index_sequence<Key...>) {
        return detail::make_pack(sort_key<decltype(lower_expr<Query, first + Key>(arguments)),
                                          fixed_order<instruction_at<Query, first + Key>.order>>{
            lower_expr<Query, first + Key>(arguments)}...);
    }(std::make_index_sequence<static_cast<std::size_t>(self.integer)>{});
}

/// An aggregate or a window function, without its frame.
template <class Query, std::size_t At, class Arguments>
auto lower_call(Arguments const& arguments) {
    constexpr instruction self = instruction_at<Query, At>;
    auto const operands = detail::lower_exprs<Query, self.first>(
        arguments, std::make_index_sequence<self.count - static_cast<std::size_t>(self.integer)>{});
    if constexpr (self.kind == expr_kind::window_call) {
        return detail::unpack(operands, window_call_builder<static_cast<window_function>(self.index)>{});
    } else {
        auto const call = [plain = detail::unpack(operands, aggregate_builder<text_of<Query, At>>{})] {
            if constexpr (instruction_at<Query, At>.flag) {
                return plain.distinct();
            } else {
                return plain;
            }
        }();
        if constexpr (self.integer > 0) {
            return detail::unpack(detail::lower_sort_keys<Query, At>(arguments),
                                  [&](auto const&... keys) { return call.order_by(keys...); });
        } else {
            return call;
        }
    }
}

template <class Query, std::size_t At, class Arguments, std::size_t... Child>
auto lower_inner_expr([[maybe_unused]] Arguments const& arguments, std::index_sequence<Child...> /*children*/) {
    constexpr instruction self = instruction_at<Query, At>;
    if constexpr (self.kind == expr_kind::case_when) {
        return detail::nested_case(lower_expr<Query, self.first + Child>(arguments)...);
    } else if constexpr (self.kind != expr_kind::aggregate && self.kind != expr_kind::window_call) {
        using op = decltype(operation_at<Query, At>());
        return detail::make_operation<op>(lower_expr<Query, self.first + Child>(arguments)...);
    } else if constexpr (self.frame != window_frame()) {
        return detail::lower_call<Query, At>(arguments).over(typed_frame<self.frame.key()>{self.frame});
    } else {
        return detail::lower_call<Query, At>(arguments);
    }
}

template <class Query, std::size_t At, class Arguments>
auto lower_expr([[maybe_unused]] Arguments const& arguments) {
    constexpr instruction self = instruction_at<Query, At>;
    if constexpr (self.kind == expr_kind::column) {
        return attribute_at<self.index>{};
    } else if constexpr (self.kind == expr_kind::null) {
        return detail::as_operand(std::optional<native_t<self.type>>());
    } else if constexpr (self.kind == expr_kind::literal) {
        return detail::as_operand(
            literal_value<native_t<self.type>>(self.type, self.integer, Query::code.view(self.text)));
    } else if constexpr (self.kind == expr_kind::parameter) {
        return detail::as_operand(detail::at<self.index>(arguments));
    } else if constexpr (is_invariant(Query::code.code, At)) {
        return detail::precompute(detail::lower_inner_expr<Query, At>(arguments, children_of<Query, At>{}));
    } else {
        return detail::lower_inner_expr<Query, At>(arguments, children_of<Query, At>{});
    }
}

}  // namespace relalg::detail
