#pragma once

#include <relalg/engine/run_plan.hpp>
#include <relalg/plan/rules/optimizer.hpp>
#include <relalg/teach/laws.hpp>
#include <relalg/teach/rewrites.hpp>
#include <relalg/teach/step_runner.hpp>
#include <relalg/teach/steps.hpp>
#include <relalg/teach/text_writers.hpp>
#include <relalg/teach/to_text.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace relalg::detail::teach {

/// Watches the optimizer, and notes each rule that changes how the plan is drawn.
class rewrite_recorder final : public rule_watcher {
public:
    rewrite_recorder(std::shared_ptr<bound_plan const> const& original, std::size_t first_rows)
        : working_(std::make_shared<bound_plan>(*original, original->plan, original)), context_(original->started()),
          first_rows_(first_rows) {}

    std::vector<rewrite> run() && {
        drawn_plan const shown(*working_);
        formula_ = formula_writer(shown.drawn).write().unicode;
        rows_ = intermediate_rows(shown.drawn, step_runner(shown, context_).run(0));
        outline_ = outline_of(working_->plan);
        optimize(working_->plan, context_, this);
        return std::move(noted_);
    }

    bool apply(rule applied, logical_plan& plan, node*& at) override {
        law const named = law_of(applied, *at);
        node* const before = at;
        bool const again = applied(plan, at);
        // The driver stores the new root of a shared subtree only when it is done with it.
        std::ranges::replace(plan.shared, before, at);
        if (outline changed = outline_of(plan); changed != outline_) {
            outline_ = std::move(changed);
            note(named);
        }
        return again;
    }

private:
    /// Enough of each node to tell cheaply that a rule has left the plan alone.
    using outline = std::vector<std::tuple<node const*, join_kind, expr_list, column_list>>;

    static outline outline_of(logical_plan const& plan) {
        outline nodes;
        for_each_node_of(plan, [&](node const& at) { nodes.emplace_back(&at, at.join, at.exprs, at.columns); });
        return nodes;
    }

    static bool is_cheap(figure const& at) {
        return at.kind != figure_kind::operation || at.is(signs::restrict) || at.is(signs::project)
               || at.is(signs::project_all) || at.is(signs::rename);
    }

    static std::size_t intermediate_rows(drawing const& drawn, std::vector<step> const& done) {
        std::set<figure_id> counted;
        for (figure_id id = 0; id < done.size(); ++id) {
            if (!is_cheap(drawn.figures[id])) {
                counted.insert(id);
                counted.insert(done[id].inputs.begin(), done[id].inputs.end());
            }
        }
        std::size_t sum = 0;
        for (figure_id const id : counted) {
            sum += std::min(done[id].row_count, most_countable - sum);
        }
        return sum;
    }

    void note(law const& named) {
        context_.check_cancelled();
        auto now = std::make_shared<bound_plan const>(*working_, working_->plan, working_);
        drawn_plan const shown(*now);
        std::string formula = formula_writer(shown.drawn).write().unicode;
        if (formula == formula_) {
            return;
        }
        formula_ = std::move(formula);
        std::vector<step> done = step_runner(shown, context_).run(first_rows_);
        std::size_t const before = std::exchange(rows_, intermediate_rows(shown.drawn, done));
        noted_.push_back({std::string(named.name), std::string(named.formula), std::move(done), before, rows_,
                          query_plan(std::move(now))});
    }

    std::shared_ptr<bound_plan> working_;
    run_context context_;
    std::size_t first_rows_;
    outline outline_;
    std::string formula_;
    std::size_t rows_ = 0;
    std::vector<rewrite> noted_;
};

}  // namespace relalg::detail::teach
