#pragma once

#include <relalg/compare/readings.hpp>
#include <relalg/compare/schema_model.hpp>
#include <relalg/database/planner.hpp>
#include <relalg/plan/builder.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <new>
#include <variant>
#include <vector>

namespace relalg::detail::compare {

using outcome = std::variant<row_store, error>;

/// What the two queries of a search share.
struct ground_rules {
    schema_model const& schema;
    std::chrono::steady_clock::duration time_for_a_run;
    timestamp now = scalar::read_clock();
};

/// A change to a query's result, under which a difference may vanish.
struct result_change {
    bool removes_duplicates = false;
    list<std::size_t> column_order{};  ///< Empty for the order as written.
};

/// One of the two queries under comparison, planned once and then run on many database instances.
class contender {
public:
    contender(ground_rules const& rules, parsed_statement const& query, reading way, result_change const& change = {})
        : rules_(rules), caller_{rules.schema.contents(), no_parameters_, diagnostics(*query.source), rules.now},
          query_(caller_, query), plan_(query_.plan()), context_(query_.context()), is_sorted_(is_sorted(*plan_.root)),
          names_(sql::distinct_names(plan_, query.foreign != nullptr)) {
        constexpr std::size_t usual_memory_limit = std::size_t{256} << 20U;
        context_.threads = 1;
        context_.memory_limit = context_.memory_limit != 0 ? context_.memory_limit : usual_memory_limit;
        if (change.removes_duplicates) {
            plan_.root = plan_.add_node(node_kind::distinct, add_projection(plan_, plan_.root, plan_.result));
        }
        if (!change.column_order.empty()) {
            plan_.result = columns_at(plan_.result, change.column_order);
        }
        read_as(way, plan_);
        optimize(plan_, context_);
        for_each_node_of(plan_, [&](node const& at) {
            nodes_.push_back(&at);
            if (at.kind == node_kind::scan) {
                inputs_.push_back({at.table, rules.schema.number_of(at.name)});
            }
        });
    }

    contender(contender const&) = delete;
    contender& operator=(contender const&) = delete;

    [[nodiscard]] logical_plan& plan() { return plan_; }
    [[nodiscard]] std::vector<node const*> const& nodes() const { return nodes_; }
    [[nodiscard]] name_list names() const { return names_; }
    [[nodiscard]] bool sorts() const { return is_sorted_; }

    /// Only cancelling throws.
    outcome run(stores const& tables) {
        return attempt(tables, [&] { return execute(plan_, context_); });
    }

    /// Also appends the number of rows that each of `nodes` gave.
    outcome run_counting(stores const& tables, std::vector<std::size_t>& counts) {
        for (auto& [at, measured] : profile_) {
            measured.rows = 0;
        }
        context_.profile = &profile_;
        outcome result = run(tables);
        context_.profile = nullptr;
        for (node const* const at : nodes_) {
            counts.push_back(profile_[at].rows);
        }
        return result;
    }

    /// The values of some expressions over the rows of a node of the plan.
    outcome evaluate(stores const& tables, node const& input, expr_list const& exprs) {
        return attempt(tables, [&] { return execute(plan_, context_, input, exprs); });
    }

    /// Whether no tie can change the rows that it gives. Any tie among what it picks from counts as one that can.
    bool has_one_result(stores const& tables) {
        return std::ranges::all_of(nodes_, [&](node const* at) {
            if (at->kind == node_kind::window || at->kind == node_kind::top) {
                return are_distinct(tables, *at->left, expr_span(at->exprs).subspan(at->columns.size()));
            }
            if (at->kind == node_kind::limit || numbers_shared_rows(*at)) {
                return has_total_order(tables, at->kind == node_kind::limit ? *at->left : *plan_.shared[at->subtree]);
            }
            return !picks_by_order(*at);
        });
    }

    /// Whether a node's rows come in the order of a sort, with no tie.
    bool has_total_order(stores const& tables, node const& at) {
        node const* const sort = sort_of(at);
        return sort != nullptr && are_distinct(tables, *sort->left, sort->exprs);
    }

private:
    bool are_distinct(stores const& tables, node const& input, expr_span keys) {
        if (keys.empty() || has_node_of(node_kind::working_table, input)) {
            return false;
        }
        expr_list wanted;
        for (expr const* const key : keys) {
            wanted.push_back(key);
        }
        outcome const result = evaluate(tables, input, wanted);
        if (!std::holds_alternative<row_store>(result)) {
            return false;
        }
        tuples rows = tuples_of(std::get<row_store>(result));
        std::stable_sort(rows.begin(), rows.end());
        return std::ranges::adjacent_find(rows, alike_rows) == rows.end();
    }

    struct scanned_table {
        std::size_t index;  ///< In the plan.
        std::size_t table;  ///< In the schema.
    };

    template <std::invocable Work>
    outcome attempt(stores const& tables, Work const& work) {
        for (auto const [index, table] : inputs_) {
            context_.tables[index] = tables[table];
        }
        context_.deadline = std::chrono::steady_clock::now() + rules_.time_for_a_run;
        try {
            context_.check_cancelled();
            return work();
        } catch (error const& failure) {
            if (failure.kind() == error_kind::cancelled) {
                throw;
            }
            return failure;
        } catch (std::bad_alloc const&) {
            return error(error_kind::limit, "out of memory");
        }
    }

    ground_rules const& rules_;
    parameters no_parameters_;
    statement_context caller_;
    planned_query query_;
    logical_plan& plan_;
    run_context& context_;
    bool is_sorted_;
    list<std::string_view> names_;
    std::vector<node const*> nodes_;
    std::vector<scanned_table> inputs_;
    query_profile profile_;
};

}  // namespace relalg::detail::compare
