#pragma once

#include <relalg/engine/runtime/execution.hpp>
#include <relalg/engine/runtime/pipeline.hpp>

#include <memory>

namespace relalg::detail {

class project_stage final : public stage {
public:
    project_stage(column_list const& columns, expr_span definitions) : columns_(columns), definitions_(definitions) {}

    bool push(worker& on, selection rows, sink next) override {
        on.set_slots(columns_, on.evaluator.evaluate_each(definitions_, rows));
        return next(rows);
    }

private:
    column_list const& columns_;
    expr_span definitions_;
};

inline pipeline open_project(execution& run, node const& project, consumption wanted) {
    pipeline rows = run.open(*project.left, with_reads(project.exprs), wanted);
    rows.add(project, std::make_unique<project_stage>(project.columns, project.exprs));
    return rows;
}

}  // namespace relalg::detail
