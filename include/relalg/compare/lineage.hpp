#pragma once

#include <relalg/compare/schema_model.hpp>
#include <relalg/engine/evaluation/fold_constants.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <vector>

namespace relalg::detail::compare {

/// The value of an expression that reads no column. NULL for any other, and where it fails.
inline value constant_value(expr const& e) {
    logical_plan scratch;
    expr const& result = is_constant(e) ? *folded(scratch, &e) : e;
    if (result.kind != expr_kind::literal) {
        return {};
    }
    return with_native(
        result.type, [&]<class T>(T) { return to_value(literal_value<T>(result.type, result.integer, result.text)); });
}

inline bool is_count(expr const& e) {
    return is_aggregate_of(aggregate_class::count, e)
           || (e.kind == expr_kind::window_call && !picks_a_row(static_cast<window_function>(e.index)));
}

/// Where each column of a plan gets its values: from a table, or from expressions over other columns.
class lineage {
public:
    lineage(logical_plan const& plan, schema_model const& schema)
        : stored_(plan.columns.size()), definitions_(plan.columns.size()), read_from_(plan.columns.size()) {
        for_each_node_of(plan, [&](node const& at) { note(at, schema); });
    }

    /// Calls `at_stored` with the table's column that `column` is, or `at_definition` with each expression that it is.
    template <std::invocable<column_place> AtStored, std::invocable<expr const&> AtDefinition>
    void follow(column_id column, AtStored const& at_stored, AtDefinition const& at_definition) const {
        while (read_from_[column]) {
            column = *read_from_[column];
        }
        if (stored_[column]) {
            at_stored(*stored_[column]);
        }
        for (expr const* const definition : definitions_[column]) {
            at_definition(*definition);
        }
    }

    struct sources {
        std::vector<column_place> columns;  ///< Those whose values go into it.
        std::vector<value> constants;       ///< Those that it may give as they are.
        bool is_computed = false;
    };

    [[nodiscard]] sources sources_of(expr const& e) const {
        sources found;
        std::set<expr const*> met;
        gather(e, true, met, found);
        return found;
    }

private:
    void note(node const& at, schema_model const& schema) {
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            column_id const column = at.columns[i];
            for_each_definition(at, i, [&](expr const& definition) { define(column, definition); });
            if (at.kind == node_kind::scan && at.positions[i] != not_found) {
                stored_[column] = {schema.number_of(at.name), at.positions[i]};
            } else if (at.kind == node_kind::shared && at.positions[i] != not_found && at.positions[i] != column) {
                read_from_[column] = at.positions[i];
            }
        }
    }

    void define(column_id column, expr const& definition) {
        if (definition.kind != expr_kind::column || definition.index != column) {
            definitions_[column].push_back(&definition);
        }
    }

    void gather(expr const& e, bool is_unchanged, std::set<expr const*>& met, sources& found) const {
        if (!met.insert(&e).second) {
            return;
        }
        if (e.kind == expr_kind::column) {
            follow(
                e.index, [&](column_place stored) { found.columns.push_back(stored); },
                [&](expr const& definition) { gather(definition, is_unchanged, met, found); });
        } else if (is_constant(e)) {
            if (value constant = constant_value(e); is_unchanged && !is_missing(constant)) {
                found.constants.push_back(std::move(constant));
            }
        } else if (!is_count(e)) {
            found.is_computed = true;
            bool const passes = e.kind == expr_kind::case_when || e.kind == expr_kind::coalesce
                                || e.kind == expr_kind::aggregate || e.kind == expr_kind::window_call;
            for (expr const* const arg : e.args) {
                gather(*arg, is_unchanged && passes, met, found);
            }
        }
    }

    std::vector<std::optional<column_place>> stored_;
    std::vector<std::vector<expr const*>> definitions_;
    std::vector<std::optional<column_id>> read_from_;
};

}  // namespace relalg::detail::compare
