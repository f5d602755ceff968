#pragma once

#include <relalg/lang/algebra/syntax.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// A formula of the calculus in negation normal form, with ∀ written as ¬∃¬. The laws that this takes also hold in the
// three-valued logic of conditions.
namespace relalg::detail::algebra {

/// Each with a place where it is written.
using variable_set = std::map<std::string_view, std::string_view>;

enum class formula_kind : std::uint8_t { condition, membership, exists, conjunction, disjunction };

struct formula {
    formula_kind kind = formula_kind::condition;
    scalar_expr const* written = nullptr;
    bool is_negated = false;  ///< Only a condition, a membership or an ∃ can be.
    std::vector<formula> parts{};
    variable_set free{};

    /// The free variables that it confines to the rows of relations: the range-restricted ones.
    variable_set restricted{};

    std::string_view warning{};
};

inline void append_conjuncts(formula const& whole, std::vector<formula const*>& out) {
    if (whole.kind != formula_kind::conjunction) {
        return out.push_back(&whole);
    }
    for (formula const& part : whole.parts) {
        append_conjuncts(part, out);
    }
}

inline std::vector<formula const*> conjuncts_of(formula const& whole) {
    std::vector<formula const*> all;
    append_conjuncts(whole, all);
    return all;
}

class formula_builder {
public:
    explicit formula_builder(source_text& source) : source_(source) {}

    formula normal_form(scalar_expr const& e, bool is_negated) {
        constexpr std::size_t most_parts = 2000;
        if (++parts_ > most_parts) {
            source_.fail(error_kind::limit, e.place, "the formula has more than 2000 parts, with ⇔ and ⊻ spelt out");
        }
        if (is_condition(e)) {
            formula made{formula_kind::condition, &e, is_negated};
            note_variables(e, made.free);
            return made;
        }
        switch (e.kind) {
        case scalar_expr_kind::membership: return membership(e, is_negated);
        case scalar_expr_kind::exists: return quantified(e, normal_form(*e.parts[0], false), is_negated);
        case scalar_expr_kind::for_all: return quantified(e, counterexample_to(e), !is_negated);
        case scalar_expr_kind::conjunction:
        case scalar_expr_kind::disjunction: return connected(e, e.parts, is_negated);
        default: break;
        }
        if (e.kind == scalar_expr_kind::call && e.text == "not") {
            return normal_form(*e.parts[0], !is_negated);
        }
        if (e.kind != scalar_expr_kind::call || e.text != "xor") {
            source_.fail(error_kind::syntax, e.place, "a quantifier or a relation cannot stand where a value does");
        }
        auto const both = [&](bool first_fails) {
            return combined(
                formula_kind::conjunction, e,
                {normal_form(*e.parts[0], first_fails), normal_form(*e.parts[1], first_fails == is_negated)});
        };
        return combined(formula_kind::disjunction, e, {both(false), both(true)});
    }

    void note_variables(scalar_expr const& e, variable_set& found) const {
        bool const is_column = e.kind == scalar_expr_kind::column || e.kind == scalar_expr_kind::position;
        if (is_column && e.qualifier.empty() && !e.is_quoted) {
            source_.fail(error_kind::name, e.place,
                         "in the calculus a column needs its variable, as in t." + std::string(e.text)
                             + ", and text needs single quotes");
        }
        if (!e.qualifier.empty()) {
            found.emplace(e.qualifier, e.place);
        }
        for (scalar_expr const* const part : e.parts) {
            note_variables(*part, found);
        }
    }

    static formula combined(formula_kind kind, scalar_expr const& written, std::vector<formula> parts) {
        formula made{kind, &written, false, std::move(parts)};
        for (formula const& part : made.parts) {
            made.free.insert(part.free.begin(), part.free.end());
            made.restricted.insert(part.restricted.begin(), part.restricted.end());
        }
        std::erase_if(made.restricted, [&](auto const& variable) {
            auto const lacks_it = [&](formula const& part) { return !part.restricted.contains(variable.first); };
            return kind == formula_kind::disjunction && std::ranges::any_of(made.parts, lacks_it);
        });
        return made;
    }

private:
    static bool is_condition(scalar_expr const& e) {
        return e.kind != scalar_expr_kind::membership && e.kind != scalar_expr_kind::exists
               && e.kind != scalar_expr_kind::for_all
               && std::ranges::all_of(e.parts, [](scalar_expr const* part) { return is_condition(*part); });
    }

    static formula membership(scalar_expr const& e, bool is_negated) {
        formula made{formula_kind::membership, &e, is_negated, {}, {{e.qualifier, e.place}}};
        made.restricted = is_negated ? variable_set() : made.free;
        return made;
    }

    formula connected(scalar_expr const& e, std::vector<scalar_expr const*> const& written, bool is_negated) {
        std::vector<formula> parts;
        parts.reserve(written.size());
        for (scalar_expr const* const part : written) {
            parts.push_back(normal_form(*part, is_negated));
        }
        bool const needs_all = (e.kind == scalar_expr_kind::conjunction) != is_negated;
        return combined(needs_all ? formula_kind::conjunction : formula_kind::disjunction, e, std::move(parts));
    }

    static formula quantified(scalar_expr const& e, formula scope, bool is_negated) {
        formula made{formula_kind::exists, &e, is_negated, {}, scope.free};
        made.restricted = is_negated ? variable_set() : scope.restricted;
        made.free.erase(e.qualifier);
        made.restricted.erase(e.qualifier);
        made.warning = scope.warning;
        made.parts.push_back(std::move(scope));
        return made;
    }

    /// `∀t(R(t) ∧ p)` would be unsafe, and RelaX reads it as `∀t(R(t) ⇒ p)`.
    formula counterexample_to(scalar_expr const& for_all) {
        scalar_expr const& scope = *for_all.parts[0];
        auto const range = std::ranges::find_if(scope.parts, [&](scalar_expr const* part) {
            return part->kind == scalar_expr_kind::membership && part->qualifier == for_all.qualifier;
        });
        if (scope.kind != scalar_expr_kind::conjunction || range == scope.parts.end()) {
            return normal_form(scope, true);
        }
        std::vector<scalar_expr const*> claims = scope.parts;
        std::erase(claims, *range);
        formula made =
            combined(formula_kind::conjunction, scope, {normal_form(**range, false), connected(scope, claims, true)});
        made.warning = "∀t(R(t) ∧ …) would claim that every possible row is in R, so it is read as ∀t(R(t) ⇒ …)";
        source_.unsafe_reading = made.warning;
        return made;
    }

    source_text& source_;
    std::size_t parts_ = 0;
};

}  // namespace relalg::detail::algebra
