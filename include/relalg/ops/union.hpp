#pragma once

#include <relalg/ops/distinct.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/relation/alignment.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

namespace relalg {
namespace detail {

/// The left side's attribute `i` goes with the right side's attribute `Partner[i]`.
template <std::size_t... Partner>
node* describe_set_operation(logical_plan& into, set_kind kind, bool keeps_duplicates, node* left, node* right,
                             std::index_sequence<Partner...> /*partners*/) {
    node* const described = into.add_node(node_kind::set_operation, left, right);
    described->positions = {Partner...};
    described->set = kind;
    described->keeps_duplicates = keeps_duplicates;
    return described;
}

/// How one attribute of a union is held: in the cell that both sides use, or else as a value of a type that fits both.
template <class Left, std::size_t LeftIndex, class Right, std::size_t RightIndex>
struct union_column {
    using a = type_in<heading_t<Left>, LeftIndex>;
    using b = type_in<heading_t<Right>, RightIndex>;
    using type = nullable_as_any_t<common_t<a, b>, a, b>;
    using declaration = attr<attr_at<heading_t<Left>, LeftIndex>::name, type>;
    static constexpr std::size_t partner = RightIndex;
    using left_cell = cell_t<record_t<Left>, LeftIndex>;
    static constexpr bool cells_agree = std::is_same_v<left_cell, cell_t<record_t<Right>, RightIndex>>;
    using cell = std::conditional_t<cells_agree, left_cell, type>;

    static cell from_left(record_t<Left> const& record) { return from<LeftIndex>(record); }
    static cell from_right(record_t<Right> const& record) { return from<RightIndex>(record); }

private:
    template <std::size_t Index>
    static cell from(auto const& record) {
        if constexpr (cells_agree) {
            return record.template keep<Index>();
        } else {
            return detail::convert<type>(record.template get<Index>());
        }
    }
};

template <class Left, class Right, class... Columns>
struct union_all_node : scope<heading<typename Columns::declaration...>, cells<typename Columns::cell...>> {
    using record = cells<typename Columns::cell...>;
    static constexpr bool is_set = false;
    view<Left> left;
    view<Right> right;

    static record from_left([[maybe_unused]] record_t<Left> const& from) {
        return detail::make_cells(Columns::from_left(from)...);
    }

    static record from_right([[maybe_unused]] record_t<Right> const& from) {
        return detail::make_cells(Columns::from_right(from)...);
    }

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        return detail::producer_of(left).push([&](record_t<Left>&& from) { return sink(from_left(from)); }, wanted)
               && detail::producer_of(right).push([&](record_t<Right>&& from) { return sink(from_right(from)); },
                                                  wanted);
    }

    struct cursor {
        cursor_t<Left> left;
        cursor_t<Right> right;
        bool left_ended = false;

        std::optional<record> next() {
            if (auto const from = left_ended ? std::nullopt : left.next()) {
                return from_left(*from);
            }
            left_ended = true;
            auto const from = right.next();
            return from ? std::optional<record>(from_right(*from)) : std::nullopt;
        }
    };

    [[nodiscard]] cursor open(read_hint wanted) const {
        return {node_of(left).open(wanted), node_of(right).open(wanted)};
    }

    node* describe(describer auto& into) const {
        return describe_set_operation(into, set_kind::union_, true, detail::describe_view(into, left),
                                      detail::describe_view(into, right), std::index_sequence<Columns::partner...>{});
    }
};

/// Left's attribute `i` goes with Right's attribute `RightIndex[i]`.
template <class Left, class Right, std::size_t... RightIndex>
auto make_union_all(view<Left> left, view<Right> right, std::index_sequence<RightIndex...> /*partners*/) {
    return [&]<std::size_t... LeftIndex>(std::index_sequence<LeftIndex...>) {
        using made = union_all_node<Left, Right, union_column<Left, LeftIndex, Right, RightIndex>...>;
        return detail::make_view<made>(std::move(left), std::move(right));
    }(positions_of<heading_t<Left>>{});
}

struct for_uniting {
    static constexpr fixed_string operation = "union";

    template <class Own, class Other>
    static constexpr bool allows = have_common_type<Own, Other>;
};

struct union_all_op {
    static constexpr std::size_t inputs = 2;

    template <class Left, class Right>
    static auto make(view<Left> left, view<Right> right) {
        using partners = alignment<for_uniting, heading_t<Left>, heading_t<Right>>;
        if constexpr (mistaken<partners>) {
            return partners{};
        } else {
            return detail::make_union_all(std::move(left), std::move(right), partners{});
        }
    }
};

struct union_op {
    static constexpr std::size_t inputs = 2;

    template <class Left, class Right>
    static auto make(view<Left> left, view<Right> right) {
        return distinct_op::make(union_all_op::make(std::move(left), std::move(right)));
    }
};

}  // namespace detail

/// ∪: the rows of either side, each once. Attributes are matched by name, and keep the left side's order.
inline constexpr detail::eager_operator<detail::union_op> union_{};

/// The left side's rows, then the right side's.
inline constexpr detail::eager_operator<detail::union_all_op> union_all{};

namespace views {
inline constexpr detail::lazy_operator<detail::union_op> union_{};
inline constexpr detail::lazy_operator<detail::union_all_op> union_all{};
}  // namespace views

}  // namespace relalg
