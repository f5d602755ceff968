#pragma once

#include <relalg/engine/evaluation/fold_constants.hpp>
#include <relalg/plan/rules/optimizer.hpp>

#include <algorithm>
#include <string_view>

// What a textbook calls each of the optimizer's rules.
namespace relalg::detail::teach {

struct law {
    std::string_view name;
    std::string_view formula;
};

/// Which law a rule applies can depend on the operator below the σ that it moves.
inline law law_of_pushing(node_kind below) {
    switch (below) {
    case node_kind::project: return {"Selection commutes with projection", "σ c (π A (R)) = π A (σ c (R))"};
    case node_kind::group:
        return {"Selection on the keys commutes with grouping",
                "σ c (γ A; F (R)) = γ A; F (σ c (R)), if c reads only A"};
    case node_kind::set_operation:
        return {"Selection distributes over a set operator", "σ c (R ∪ S) = σ c (R) ∪ σ c (S), and so for ∩ and -"};
    case node_kind::sort: return {"Selection commutes with sorting", "σ c (τ A (R)) = τ A (σ c (R))"};
    case node_kind::distinct: return {"Selection commutes with removing duplicates", "σ c (δ (R)) = δ (σ c (R))"};
    case node_kind::window:
    case node_kind::top:
        return {"Selection on the partition commutes with a window",
                "σ c (ω by A; F (R)) = ω by A; F (σ c (R)), if c reads only A"};
    case node_kind::scan:
    case node_kind::shared:
    case node_kind::working_table:
    case node_kind::values:
    case node_kind::restrict:
    case node_kind::join:
    case node_kind::divide:
    case node_kind::limit:
    case node_kind::recursion: break;
    }
    return {};  // The rule moves nothing below these.
}

/// The law by which `applied` would change the node `at`.
inline law law_of(rule applied, node const& at) {
    if (applied == push_below_unary && at.left != nullptr) {
        bool const renames = at.left->style == project_style::rename || at.left->style == project_style::qualify;
        return renames ? law{"Selection commutes with renaming",
                             "σ c (ρ N (R)) = ρ N (σ c′ (R)), where c′ has the old names"}
                       : law_of_pushing(at.left->kind);
    }
    constexpr law into_side{"Selection moves below a join", "σ c (R ⋈ S) = σ c (R) ⋈ S, if c reads only R"};
    // What a natural join tests beside its own equalities is drawn as a σ above it.
    if (applied == push_join_conditions && at.natural) {
        return into_side;
    }
    constexpr law unnested{"A subquery is a join", "σ exists (σ c (S)) (R) = R ⋉ c S"};
    struct entry {
        rule applied;
        law named;
    };
    constexpr entry laws[] = {
        {fold_constants, {"Constants are computed once", "σ a > 1 + 1 (R) = σ a > 2 (R)"}},
        {factor_disjunctions, {"∧ distributes over ∨", "a ∧ b ∨ a ∧ c = a ∧ (b ∨ c)"}},
        {imply_from_disjunctions, {"A disjunction implies its parts", "a ∧ b ∨ c ∧ d = (a ∨ c) ∧ (a ∧ b ∨ c ∧ d)"}},
        {split_conditions, {"Selections cascade", "σ c (σ d (R)) = σ d ∧ c (R)"}},
        {simplify_outer_join,
         {"An outer join loses its padding", "σ c (R ⟕ S) = σ c (R ⋈ S), if c rejects NULL in the columns of S"}},
        {turn_product_into_join, {"Selection over a product is a join", "σ c (R ⨯ S) = R ⋈ c S"}},
        {push_below_join, into_side},
        {push_below_subquery, into_side},
        {strip_tested_input, unnested},
        {lift_correlation, unnested},
        {unnest, unnested},
        {push_join_conditions,
         {"A condition on one side moves below its join", "R ⋈ c ∧ d S = σ c (R) ⋈ d S, if c reads only R"}},
        {turn_row_number_into_top,
         {"A bound on row numbers is a top",
          "σ n ≤ k (ω by A; row_number() → n (R)) = top k by A; row_number() → n (R)"}},
        {restrict_shared_subtree,
         {"An assignment keeps what its uses select", "σ c (R) and σ d (R) need only σ c ∨ d (R)"}},
        {drop_unread_window, {"A window that nothing reads is dropped", "π A (ω F (R)) = π A (R), if A has none of F"}},
        {split_large_set_operation, {"A set operation is a join", "R ∩ S = R ⋉ S and R − S = R ▷ S, on all columns"}},
        {order_joins_by_size, {"Joins commute and associate", "R ⋈ S = S ⋈ R, and (R ⋈ S) ⋈ T = R ⋈ (S ⋈ T)"}},
        {prune_columns,
         {"Projection moves down", "π A (R ⋈ c S) = π A (π B (R) ⋈ c S), if B has what A and c read of R"}},
        {drop_redundant_projection, {"Projections cascade", "π A (π B (R)) = π A (R)"}}};
    auto const* const found = std::ranges::find(laws, applied, &entry::applied);
    return found != std::end(laws) ? found->named : law{"The optimizer rewrites the query", "the rows stay the same"};
}

}  // namespace relalg::detail::teach
