#pragma once

#include <relalg/lang/algebra/calculus_parser.hpp>
#include <relalg/lang/algebra/formula.hpp>
#include <relalg/lang/algebra/slips.hpp>
#include <relalg/lang/algebra/syntax.hpp>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::algebra {

/// Codd's translation of the tuple calculus into the algebra. A variable is a relation under a ρ, several make a
/// product, a condition is σ, ∨ is ∪, ∃ is π, and ¬ is a difference. An ∃ that is tied to the variables outside it only
/// by conditions is ⋉, or ▷.
class calculus_translator {
public:
    explicit calculus_translator(source_text& source) : source_(source), formulas_(source) {}

    operation* translate(set_comprehension const& written, std::string_view place) {
        formula const whole = formulas_.normal_form(*written.formula, false);
        variable_set wanted = whole.free;
        for (item const& each : written.items) {
            formulas_.note_variables(*each.value, wanted);
        }
        bindings const found = satisfying({}, conjuncts_of(whole), wanted, place);
        operation* const result = source_.add_operation(operator_kind::project, place, found.rows);
        result->items = written.items;
        return result;
    }

private:
    using conjunct_list = std::vector<formula const*>;

    /// A relation with all the columns of each of the `variables`, in that order. Null while there are none.
    struct bindings {
        operation const* rows = nullptr;
        std::vector<std::string_view> variables{};

        [[nodiscard]] bool has(std::string_view variable) const { return std::ranges::count(variables, variable) > 0; }

        [[nodiscard]] bool has_all(variable_set const& wanted) const {
            return std::ranges::all_of(wanted, [&](auto const& each) { return has(each.first); });
        }
    };

    /// Extends `given` by the `wanted` variables, in every way that makes all the conjuncts true.
    bindings satisfying(bindings given, conjunct_list pending, variable_set const& wanted, std::string_view place) {
        // What follows works on copies of `given`, so it is first made as small as the plain conditions allow.
        while (bind_more(given, pending) || regroup_disjunction(given, pending)) {
        }
        for (auto const& [variable, where] : wanted) {
            if (!given.has(variable)) {
                source_.fail(error_kind::name, where,
                             "the formula is unsafe: " + in_quotes(variable)
                                 + " could be a row of no relation; write R(" + std::string(variable)
                                 + ") ∧ …, or under ∀, R(" + std::string(variable)
                                 + ") ⇒ …; to give only some columns, list them before the bar");
            }
        }
        if (given.rows == nullptr) {
            source_.fail(error_kind::name, place, "the formula needs a free variable, as in { t | R(t) }");
        }
        if (scalar_expr const* const tests = take_conditions(pending, place)) {
            operation* const selected = source_.add_operation(operator_kind::select, place, given.rows);
            selected->condition = tests;
            given.rows = selected;
        }
        bindings kept = given;
        for (formula const* const test : pending) {
            kept.rows = filtered(kept, given, *test);
        }
        return kept;
    }

    /// Takes a conjunct that binds a new variable and needs no unbound one, a membership if it can.
    bool bind_more(bindings& given, conjunct_list& pending) {
        auto const is_ready = [&](formula const* each) {
            auto const is_known = [&](auto const& free) {
                return given.has(free.first) || each->restricted.contains(free.first);
            };
            return !given.has_all(each->restricted) && std::ranges::all_of(each->free, is_known);
        };
        auto next = std::ranges::find_if(
            pending, [&](formula const* each) { return each->kind == formula_kind::membership && is_ready(each); });
        next = next != pending.end() ? next : std::ranges::find_if(pending, is_ready);
        if (next == pending.end()) {
            return false;
        }
        formula const& chosen = **next;
        pending.erase(next);
        given = extended(given, chosen);
        return true;
    }

    /// `R(t) ∧ p ∨ q` would be unsafe, and RelaX reads it as `R(t) ∧ (p ∨ q)`.
    bool regroup_disjunction(bindings& given, conjunct_list& pending) {
        for (formula const*& each : pending) {
            if (each->kind != formula_kind::disjunction || each->parts[0].kind != formula_kind::conjunction
                || each->parts[0].parts.size() < 2
                || each->parts[0].written->place.data() != each->written->place.data()) {
                continue;
            }
            std::vector<formula> branches = each->parts;
            std::vector<formula> first = branches[0].parts;
            if (first[0].kind == formula_kind::membership && !given.has_all(first[0].restricted)) {
                first[0].warning = "∧ binds tighter than ∨, which would be unsafe here, so R(t) ∧ p ∨ q is read as "
                                   "R(t) ∧ (p ∨ q)";
                source_.unsafe_reading = first[0].warning;
                given = extended(given, first[0]);
                first.erase(first.begin());
                branches[0] = formula_builder::combined(formula_kind::conjunction, *branches[0].written, first);
                each = &regrouped_.emplace_back(formula_builder::combined(each->kind, *each->written, branches));
                return true;
            }
        }
        return false;
    }

    /// The bindings that make a formula true, of the `given` variables and then of its other free ones. It takes no
    /// notice of a negation of the formula itself.
    bindings extended(bindings const& given, formula const& f) {
        std::string_view const place = f.written->place;
        bindings result = given;
        for (auto const& [variable, where] : f.free) {
            if (!given.has(variable)) {
                result.variables.push_back(variable);
            }
        }
        if (f.kind == formula_kind::membership) {
            result.rows = arranged(with_member(given, f), result.variables, place);
        } else if (f.kind == formula_kind::exists) {
            bindings const witnesses = satisfying(given, conjuncts_of(f.parts[0]), variables_in(f, given), place);
            result.rows = arranged(witnesses, result.variables, place);
        } else {
            result.rows = nullptr;
            for (formula const& branch : f.parts) {
                operation const* const rows =
                    arranged(satisfying(given, conjuncts_of(branch), f.free, place), result.variables, place);
                result.rows = result.rows == nullptr ? rows : combined(set_kind::union_, result.rows, rows, place);
            }
        }
        return result;
    }

    /// Those that the scope of an ∃ must bind.
    [[nodiscard]] variable_set variables_in(formula const& exists, bindings const& outside) const {
        scalar_expr const& variable = *exists.written;
        if (outside.has(variable.qualifier)) {
            source_.fail(error_kind::name, variable.place,
                         "the variable " + in_quotes(variable.qualifier) + " is in use here; choose another name");
        }
        variable_set all = exists.free;
        all.emplace(variable.qualifier, variable.place);
        return all;
    }

    /// The product of a membership's relation and the other variables.
    bindings with_member(bindings const& given, formula const& membership) {
        scalar_expr const& written = *membership.written;
        operation* const relation = source_.add_operation(operator_kind::relation, written.place);
        relation->title = {written.text, written.place};
        relation->warning = membership.warning;
        operation* const renamed = source_.add_operation(operator_kind::rename, written.place, relation);
        renamed->title = {written.qualifier, written.place};

        bindings result{renamed, given.variables};
        std::erase(result.variables, written.qualifier);
        if (!result.variables.empty()) {
            operation const* const others = arranged(given, result.variables, written.place);
            result.rows = source_.add_operation(operator_kind::product, written.place, others, renamed);
        }
        result.variables.push_back(written.qualifier);
        return result;
    }

    /// The rows of `kept` for which a formula holds. They are among `candidates`, which is the simpler expression.
    operation const* filtered(bindings const& kept, bindings const& candidates, formula const& test) {
        if (operation const* const joined = test.kind == formula_kind::exists ? semijoin(kept, test) : nullptr) {
            return joined;
        }
        operation const* const matches = extended(candidates, test).rows;
        if (!test.is_negated && kept.rows == candidates.rows && test.kind != formula_kind::membership) {
            return matches;
        }
        operation* const result = combined(test.is_negated ? set_kind::difference : set_kind::intersect, kept.rows,
                                           matches, test.written->place);
        result->warning = test.warning;
        return result;
    }

    /// Null where more than conditions tie the scope to the variables outside it.
    operation const* semijoin(bindings const& outside, formula const& exists) {
        std::string_view const place = exists.written->place;
        conjunct_list own;
        conjunct_list ties;
        variable_set wanted = variables_in(exists, outside);
        std::erase_if(wanted, [&](auto const& variable) { return outside.has(variable.first); });
        for (formula const* const each : conjuncts_of(exists.parts[0])) {
            bool const is_tied =
                std::ranges::any_of(each->free, [&](auto const& free) { return outside.has(free.first); });
            if (is_tied && each->kind != formula_kind::condition) {
                return nullptr;
            }
            (is_tied ? ties : own).push_back(each);
        }
        operation* const join =
            source_.add_operation(operator_kind::join, place, outside.rows, satisfying({}, own, wanted, place).rows);
        join->join = exists.is_negated ? join_kind::anti : join_kind::semi;
        join->warning = exists.warning;
        scalar_expr const* const tests = take_conditions(ties, place);
        join->condition = tests != nullptr ? tests : add({.place = place, .text = "true", .type = data_type::boolean});
        return join;
    }

    /// Removes the plain conditions, and gives their conjunction. Null where there is none.
    scalar_expr const* take_conditions(conjunct_list& from, std::string_view place) {
        std::vector<scalar_expr const*> tests;
        std::erase_if(from, [&](formula const* each) {
            if (each->kind != formula_kind::condition) {
                return false;
            }
            scalar_expr const* const test = each->written;
            tests.push_back(each->is_negated ? add(
                                {.kind = scalar_expr_kind::call, .place = test->place, .text = "not", .parts = {test}})
                                             : test);
            return true;
        });
        if (tests.size() < 2) {
            return tests.empty() ? nullptr : tests[0];
        }
        return add({.kind = scalar_expr_kind::conjunction, .place = place, .parts = std::move(tests)});
    }

    /// With just these variables, in this order.
    operation const* arranged(bindings const& from, std::vector<std::string_view> const& variables,
                              std::string_view place) {
        if (from.variables == variables) {
            return from.rows;
        }
        operation* const project = source_.add_operation(operator_kind::project, place, from.rows);
        for (std::string_view const variable : variables) {
            project->items.push_back(
                {add({.kind = scalar_expr_kind::all_columns, .place = place, .qualifier = variable})});
        }
        return project;
    }

    operation* combined(set_kind kind, operation const* left, operation const* right, std::string_view place) {
        operation* const both = source_.add_operation(operator_kind::set_operation, place, left, right);
        both->set = kind;
        return both;
    }

    scalar_expr const* add(scalar_expr made) { return &(*source_.exprs.make() = std::move(made)); }

    source_text& source_;
    formula_builder formulas_;
    std::deque<formula> regrouped_;
};

/// The algebra for `{ items | formula }`.
inline operation* translate_calculus(source_text& source, std::string_view braced) {
    statement_lexer words(inside_braces(braced), source.notation);
    list<token> const tokens = words.next();
    if (!words.at_end() || tokens.empty()) {
        source.fail(error_kind::syntax, tokens.empty() ? braced : tokens.back().text,
                    "a formula cannot hold a semicolon");
    }
    source.has_calculus = true;
    return calculus_translator(source).translate(parse_marking_slips<calculus_parser>(tokens, &source),
                                                 braced.substr(0, 1));
}

}  // namespace relalg::detail::algebra
