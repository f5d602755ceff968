#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/relation/record.hpp>
#include <relalg/value/hash.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

// Splits a join's condition, at compile time, into hash keys and filters.
namespace relalg::detail {

template <expression Condition>
constexpr auto conjuncts_of(Condition const& condition) {
    return detail::make_pack(condition);
}

template <class... Operands>
constexpr auto conjuncts_of(operation<and_op, Operands...> const& condition) {
    return detail::unpack(condition.operands,
                          [](Operands const&... each) { return (pack<>{} + ... + conjuncts_of(each)); });
}

/// Whether one operand reads only attributes before `split`, and the other only those from there on.
constexpr bool lie_on_either_side(footprint left, footprint right, std::size_t split) {
    return left.end > 0 && left.end <= split && right.end > 0 && right.first >= split;
}

/// What a conjunct does in a join.
struct conjunct_role {
    expr_kind equality = expr_kind::opaque;  ///< `compare`, `same` or `may_equal` for a key.
    std::size_t left_operand = 0;
    bool lacks_hash = false;  ///< It would be a key if its operands could be hashed.

    [[nodiscard]] constexpr bool is_key() const { return equality != expr_kind::opaque; }
};

template <class Scope, class Conjunct>
constexpr conjunct_role role_of(std::type_identity<Conjunct> /*conjunct*/, std::size_t /*split*/, bool /*is_first*/) {
    return {};
}

/// Keys are computed before any filter. So an equality that may fail is a key only if it is the first conjunct, which
/// nothing guards.
template <class Scope, class Op, class A, class B>
    requires one_of<Op, compare_op<comparison::equal>, match_op<expr_kind::same>, match_op<expr_kind::may_equal>>
constexpr conjunct_role role_of(std::type_identity<operation<Op, A, B>> /*conjunct*/, std::size_t split,
                                bool is_first) {
    footprint const a = A::template check<Scope>().needs;
    footprint const b = B::template check<Scope>().needs;
    auto const spans = [=](footprint left, footprint right) { return lie_on_either_side(left, right, split); };
    if ((!is_first && (a | b).may_fail) || !(spans(a, b) || spans(b, a))) {
        return {};
    }
    if (!hash_compatible<result_t<A, Scope>, result_t<B, Scope>>) {
        return {.lacks_hash = true};
    }
    return {Op::kind, spans(a, b) ? 0U : 1U};
}

template <class Scope, class Op, class A, class B>
mistake<join_key_needs_a_hash<operation<Op, A, B>::subject, result_t<A, Scope>, result_t<B, Scope>>>
missing_hash_in(operation<Op, A, B> const& equality);

template <class Scope, class Conjunct, std::size_t Operand>
concept compares_attribute = requires(Conjunct const& conjunct) {
    std::remove_cvref_t<decltype(detail::at<Operand>(conjunct.operands))>::template index_in<Scope>;
};

template <class Scope, class Conjunct, std::size_t Operand>
constexpr std::size_t compared_attribute() {
    if constexpr (compares_attribute<Scope, Conjunct, Operand>) {
        return std::remove_cvref_t<decltype(detail::at<Operand>(
            std::declval<Conjunct>().operands))>::template index_in<Scope>;
    } else {
        return not_found;
    }
}

/// `may_equal` finds more than its hash does, so it serves as a key only alone.
template <std::size_t Count>
constexpr std::array<conjunct_role, Count> with_wildcards_alone(std::array<conjunct_role, Count> roles) {
    std::size_t keys = 0;
    for (conjunct_role const role : roles) {
        keys += role.is_key() ? 1U : 0U;
    }
    for (conjunct_role& role : roles) {
        if (role.equality == expr_kind::may_equal && keys > 1) {
            role = {};
            --keys;
        }
    }
    return roles;
}

template <class Scope, class Conjuncts, class Indices = typename Conjuncts::indices>
class join_predicate;

template <class Scope, class... Conjuncts, std::size_t... Index>
class join_predicate<Scope, pack<Conjuncts...>, std::index_sequence<Index...>> {
    static constexpr std::size_t split = Scope::record_type::left_width;
    static constexpr auto roles = with_wildcards_alone<sizeof...(Conjuncts)>(
        {detail::role_of<Scope>(std::type_identity<Conjuncts>{}, split, Index == 0)...});

    /// Which conjunct is the `key`th key.
    static constexpr std::size_t conjunct_of(std::size_t key) {
        std::size_t conjunct = 0;
        for (; !roles[conjunct].is_key() || key > 0; ++conjunct) {
            key -= roles[conjunct].is_key() ? 1U : 0U;
        }
        return conjunct;
    }

public:
    static constexpr std::size_t key_count = (std::size_t{roles[Index].is_key()} + ... + 0);

    static constexpr bool has_filters = key_count < sizeof...(Conjuncts);

    /// Whether a NULL key matches every row.
    static constexpr bool has_wildcards = ((roles[Index].equality == expr_kind::may_equal) || ...);

    static constexpr bool nulls_match = ((roles[Index].equality == expr_kind::same) || ...);

    /// Whether the right key is made of plain attributes, so that reading it again computes nothing.
    static constexpr bool right_key_is_stored =
        ((!roles[Index].is_key() || compares_attribute<Scope, Conjuncts, roles[Index].left_operand ^ 1U>)&&...);

    pack<Conjuncts...> conjuncts;

    /// The position, in the left side (0) or the right (1), of the attribute that is a key there; or `not_found`.
    template <std::size_t Side>
    static constexpr std::size_t key_attribute(std::size_t key) {
        std::size_t const positions[] = {compared_attribute<Scope, Conjuncts, roles[Index].left_operand ^ Side>()...};
        std::size_t const position = positions[conjunct_of(key)];
        return position == not_found ? not_found : position - Side * split;
    }

    static constexpr expr_kind key_equality(std::size_t key) { return roles[conjunct_of(key)].equality; }

    /// A mistake where the join would try every pair only because an equality cannot be hashed.
    static constexpr auto check() {
        constexpr std::size_t unhashed = std::min({(roles[Index].lacks_hash ? Index : not_found)..., not_found});
        if constexpr (key_count == 0 && unhashed != not_found) {
            return decltype(detail::missing_hash_in<Scope>(
                detail::at<unhashed>(std::declval<pack<Conjuncts...>&>()))){};
        } else {
            return true;
        }
    }

    [[nodiscard]] auto left_key(auto const& left) const { return key<0>(left, std::make_index_sequence<key_count>{}); }

    template <class Record>
    [[nodiscard]] auto right_key(Record const& right) const {
        return key<1>(paired<unread<split>, Record const&>{{}, right}, std::make_index_sequence<key_count>{});
    }

    /// False where a NULL keeps a key out of the hash table.
    [[nodiscard]] static bool is_hashed(auto const& key) {
        return is_hashed(key, std::make_index_sequence<key_count>{});
    }

    [[nodiscard]] bool filters_hold(auto const& left, auto const& right) const {
        [[maybe_unused]] typename Scope::record_type const pair{left, right};
        return (filter_holds<Index>(pair) && ...);
    }

    /// Whether a left row passes the first conjuncts, which read only it. If not, the right side need not be computed.
    template <class Record>
    [[nodiscard]] bool gates_hold(Record const& left) const {
        [[maybe_unused]] paired<Record const&, unread<0>> const alone{left, {}};
        return (gate_holds<Index>(alone) && ...);
    }

    expr_list describe(describer auto& into) const {
        return detail::describe_each(conjuncts, into, typename Scope::heading_type{});
    }

private:
    template <std::size_t Side, std::size_t... Key>
    [[nodiscard]] auto key([[maybe_unused]] auto const& record, std::index_sequence<Key...> /*keys*/) const {
        return detail::make_cells(detail::keep<Scope>(
            detail::at<roles[conjunct_of(Key)].left_operand ^ Side>(detail::at<conjunct_of(Key)>(conjuncts).operands),
            record)...);
    }

    template <std::size_t... Key>
    static bool is_hashed([[maybe_unused]] auto const& key, std::index_sequence<Key...> /*keys*/) {
        return ((std::bool_constant<roles[conjunct_of(Key)].equality == expr_kind::same>()
                 || !detail::is_null(key.template get<Key>()))
                && ...);
    }

    template <std::size_t Position>
    [[nodiscard]] bool gate_holds([[maybe_unused]] auto const& left) const {
        if constexpr (((Index > Position || Conjuncts::template check<Scope>().needs.end <= split) && ...)) {
            return detail::holds<Scope>(detail::at<Position>(conjuncts), left);
        } else {
            return true;
        }
    }

    template <std::size_t Position>
    [[nodiscard]] bool filter_holds(auto const& pair) const {
        if constexpr (roles[Position].is_key()) {
            return true;
        } else {
            return detail::holds<Scope>(detail::at<Position>(conjuncts), pair);
        }
    }
};

/// A Predicate as the right side sees it.
template <class Predicate>
struct flipped_predicate {
    static constexpr std::size_t key_count = Predicate::key_count;
    static constexpr bool has_filters = Predicate::has_filters;
    static constexpr bool has_wildcards = Predicate::has_wildcards;
    static constexpr bool nulls_match = Predicate::nulls_match;
    static constexpr bool right_key_is_stored = false;
    Predicate const* written;

    template <std::size_t Side>
    static constexpr std::size_t key_attribute(std::size_t key) {
        return Predicate::template key_attribute<1 - Side>(key);
    }

    static constexpr expr_kind key_equality(std::size_t key) { return Predicate::key_equality(key); }
    [[nodiscard]] static bool is_hashed(auto const& key) { return Predicate::is_hashed(key); }
    [[nodiscard]] auto left_key(auto const& left) const { return written->right_key(left); }
    [[nodiscard]] auto right_key(auto const& right) const { return written->left_key(right); }
    [[nodiscard]] bool filters_hold(auto const& streamed, auto const& stored) const {
        return written->filters_hold(stored, streamed);
    }
};

template <class Left, class Right, class Condition>
using join_predicate_for =
    join_predicate<join_scope<Left, Right>, decltype(conjuncts_of(std::declval<Condition const&>()))>;

}  // namespace relalg::detail
