#pragma once

#include <relalg/teach/rewrite_recorder.hpp>
#include <relalg/teach/step_runner.hpp>
#include <relalg/teach/text_writers.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace relalg {

RELALG_API std::string to_text(query_plan const& query, notation wanted) {
    namespace teach = detail::teach;
    teach::drawn_plan const shown(*detail::bound_form(query));
    teach::drawing const& drawn = shown.drawn;
    if (wanted == notation::tree) {
        return teach::tree_text(drawn, [&](teach::figure_id id) { return drawn.figures[id].label(); });
    }
    if (wanted == notation::dot) {
        return teach::dot_text(drawn);
    }
    teach::phrase const formula = teach::formula_writer(drawn).write();
    return wanted == notation::unicode ? formula.unicode : wanted == notation::ascii ? formula.ascii : formula.latex;
}

RELALG_API std::vector<step> steps(query_plan const& query, std::size_t first_rows) {
    detail::teach::drawn_plan const shown(*detail::bound_form(query));
    return detail::teach::step_runner(shown, detail::bound_form(query)->started()).run(first_rows);
}

RELALG_API std::vector<rewrite> rewrites(query_plan const& query, std::size_t first_rows) {
    return detail::teach::rewrite_recorder(detail::bound_form(query), first_rows).run();
}

}  // namespace relalg
