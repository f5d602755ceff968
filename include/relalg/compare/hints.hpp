#pragma once

#include <relalg/compare/lineage.hpp>
#include <relalg/compare/operand_guesses.hpp>
#include <relalg/compare/value_pool.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace relalg::detail::compare {

/// What the queries and the constraints say about the databases that are worth trying.
/// Columns that are compared with one another, or that a foreign key links, form a family and share a pool.
class hints {
public:
    /// Numbers of rows at which some count or limit tips.
    std::vector<std::size_t> sizes;

    explicit hints(schema_model const& schema) : schema_(schema) {
        for (std::size_t table = 0; table < schema.size(); ++table) {
            families_.emplace_back();
            for (std::size_t position = 0; position < schema[table].width(); ++position) {
                families_.back().push_back(pools_.size());
                pools_.emplace_back();
            }
        }
    }

    /// Column families are numbered from 0.
    [[nodiscard]] std::size_t family_count() const { return pools_.size(); }
    [[nodiscard]] std::size_t family_of(column_place at) const { return families_[at.table][at.position]; }
    [[nodiscard]] value_pool const& pool_of(column_place at) const { return pools_[family_of(at)]; }

    void add_constant(column_place at, value const& constant) {
        if (compatible(schema_.type_at(at), type_of_value(constant))) {
            pools_[family_of(at)].add(constant);
        }
    }

    void add_size(double rows) {
        constexpr double most_rows = 1200;
        if (rows >= 2 && rows <= most_rows && std::ranges::count(sizes, static_cast<std::size_t>(rows)) == 0) {
            sizes.push_back(static_cast<std::size_t>(rows));
        }
    }

    void link(column_place a, column_place b) {
        std::size_t const kept = family_of(a);
        std::size_t const merged = family_of(b);
        if (kept == merged || !compatible(schema_.type_at(a), schema_.type_at(b))) {
            return;
        }
        for (value const& constant : pools_[merged].constants) {
            pools_[kept].add(constant);
        }
        for (std::vector<std::size_t>& of_table : families_) {
            std::ranges::replace(of_table, merged, kept);
        }
    }

private:
    schema_model const& schema_;
    std::vector<std::vector<std::size_t>> families_;
    std::vector<value_pool> pools_;
};

/// Adds the hints of one plan.
class hint_reader {
public:
    hint_reader(logical_plan const& plan, schema_model const& schema, hints& found)
        : plan_(plan), lineage_(plan, schema), hints_(found) {}

    void read() {
        for_each_node_of(plan_, [this](node const& at) { read_node(at); });
    }

private:
    void read_node(node const& at) {
        for_each_expr(at, [this](expr const* e) { read_expr(*e); });
        if (at.kind == node_kind::limit) {
            double const offset = magnitude_of(constant_value(as_limit(at).offset())).value_or(0);
            hints_.add_size(offset);
            hints_.add_size(offset + magnitude_of(constant_value(as_limit(at).count())).value_or(0));
        } else if (at.kind == node_kind::window) {
            for (expr const* const call : as_window(at).calls()) {
                window_frame const frame = frame_of(*call);
                hints_.add_size(1 + std::fabs(static_cast<double>(frame.start.units)));
                hints_.add_size(1 + std::fabs(static_cast<double>(frame.end.units)));
            }
        } else if (at.kind == node_kind::set_operation) {
            relate_each(as_set_operation(at).reads(0), as_set_operation(at).reads(1));
        } else if (at.kind == node_kind::divide) {
            relate_each(as_divide(at).matched(), as_divide(at).divisor());
        }
    }

    void relate_each(expr_span left, expr_span right) {
        for (std::size_t i = 0; i < left.size(); ++i) {
            relate(*left[i], *right[i]);
        }
    }

    void read_expr(expr const& e) {
        if (e.args.empty() || !take_step()) {
            return;
        }
        for (expr const* const arg : e.args) {
            read_expr(*arg);
        }
        switch (e.kind) {
        case expr_kind::compare:
        case expr_kind::same:
        case expr_kind::may_equal:
        case expr_kind::in_list:
        case expr_kind::coalesce:
            for (expr const* const other : std::span(e.args).subspan(1)) {
                relate(*e.args[0], *other);
            }
            break;
        case expr_kind::call:
        case expr_kind::user_call: read_call(e); break;
        case expr_kind::column:
        case expr_kind::null:
        case expr_kind::literal:
        case expr_kind::parameter:
        case expr_kind::is_null:
        case expr_kind::conjunction:
        case expr_kind::disjunction:
        case expr_kind::case_when:
        case expr_kind::aggregate:
        case expr_kind::window_call:
        case expr_kind::opaque: break;
        }
    }

    /// A constant beside an operand is worth trying as that operand, as 7 is for `x % 7`.
    void read_call(expr const& call) {
        bool const is_pattern = is_pattern_match(operator_of(call));
        for (expr const* const arg : std::span(call.args).subspan(1, is_pattern ? 1 : std::dynamic_extent)) {
            value const constant = constant_value(*arg);
            auto const* const pattern = std::get_if<std::string>(&constant);
            if (is_pattern && pattern != nullptr) {
                value const escape = call.args.size() > 2 ? constant_value(*call.args[2]) : value();
                for (value const& example :
                     pattern_examples(*pattern, is_missing(escape) ? "" : std::get<std::string>(escape))) {
                    want(*call.args[0], example);
                }
            } else if (arg->type == call.args[0]->type && !is_ring_operator(operator_of(call))) {
                want(*call.args[0], constant);
            } else if (call.args[0]->type == data_type::text && arg->type == data_type::integer) {
                want(*call.args[0], filler_of_length(magnitude_of(constant).value_or(0)) + "yz");
            }
        }
    }

    void relate(expr const& a, expr const& b) {
        lineage::sources const left = lineage_.sources_of(a);
        lineage::sources const right = lineage_.sources_of(b);
        for (value const& constant : right.constants) {
            want(a, constant);
        }
        for (value const& constant : left.constants) {
            want(b, constant);
        }
        for (column_place const one : left.columns) {
            for (column_place const other : right.columns) {
                hints_.link(one, other);
            }
        }
    }

    /// Notes what the tables might hold for `e` to be `target`.
    void want(expr const& e, value const& target) {
        if (is_missing(target) || !compatible(e.type, type_of_value(target)) || is_constant(e) || !take_step()) {
            return;
        }
        if (e.kind == expr_kind::column) {
            lineage_.follow(
                e.index, [&](column_place stored) { hints_.add_constant(stored, target); },
                [&](expr const& definition) { want(definition, target); });
        } else if (e.kind == expr_kind::call || e.kind == expr_kind::user_call) {
            for (std::size_t operand = 0; operand < e.args.size(); ++operand) {
                for (value const& guess : guess_operand(e, operand, target)) {
                    want(*e.args[operand], guess);
                }
            }
        } else if (is_count(e)) {
            hints_.add_size(magnitude_of(target).value_or(0));
        } else {
            if (is_aggregate_of(aggregate_class::sum, e)) {
                want_sum(*e.args[0], magnitude_of(target).value_or(0));
            }
            for (expr const* const arg : e.args) {
                want(*arg, target);
            }
        }
    }

    /// Where a CHECK or a condition bounds the terms, it takes several to reach the total.
    void want_sum(expr const& term, double total) {
        lineage::sources const from = lineage_.sources_of(term);
        std::vector<value> bounds = from.constants;
        for (column_place const stored : from.columns) {
            std::vector<value> const& known = hints_.pool_of(stored).constants;
            bounds.insert(bounds.end(), known.begin(), known.end());
        }
        for (value const& bound : bounds) {
            if (double const each = magnitude_of(bound).value_or(0); each != 0 && total / each <= 50) {
                hints_.add_size(total / each);
            }
        }
    }

    /// Expressions share parts, so walking them could take time beyond all proportion to the query.
    bool take_step() { return ++steps_ <= 20'000; }

    logical_plan const& plan_;
    lineage lineage_;
    hints& hints_;
    std::size_t steps_ = 0;
};

inline hints hints_of(schema_model const& schema, std::vector<logical_plan const*> const& queries) {
    hints found(schema);
    for (std::size_t table = 0; table < schema.size(); ++table) {
        for (foreign_key const& reference : schema[table].references) {
            for (std::size_t i = 0; i < reference.positions.size(); ++i) {
                found.link({reference.parent, reference.parent_positions[i]}, {table, reference.positions[i]});
            }
        }
        for (check_rule const& check : schema[table].checks) {
            hint_reader(*check.violations, schema, found).read();
        }
    }
    for (logical_plan const* const query : queries) {
        hint_reader(*query, schema, found).read();
    }
    return found;
}

}  // namespace relalg::detail::compare
