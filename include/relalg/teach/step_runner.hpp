#pragma once

#include <relalg/engine/run_plan.hpp>
#include <relalg/query/query_plan.hpp>
#include <relalg/teach/drafter.hpp>
#include <relalg/teach/steps.hpp>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::teach {

inline constexpr std::size_t most_countable = std::numeric_limits<std::size_t>::max();

/// Runs each figure of a drawing as a query of its own. It keeps only the first rows, so a step may be larger than
/// memory.
class step_runner {
public:
    step_runner(drawn_plan const& shown, run_context context) : shown_(shown), context_(std::move(context)) {}

    std::vector<step> run(std::size_t first_rows) {
        std::vector<step> done;
        done.reserve(shown_.drawn.figures.size());
        for (figure const& at : shown_.drawn.figures) {
            done.push_back(run_one(at, first_rows, count_from_inputs(at, done)));
            done.back().keeps_duplicates = at.keeps_duplicates;
        }
        return done;
    }

private:
    struct counted_rows {
        row_store first;
        std::size_t count = 0;
    };

    step run_one(figure const& at, std::size_t first_rows, std::optional<std::size_t> known_count) {
        column_list const columns = ids_of(at.heading);
        try {
            counted_rows rows = read(*at.source, columns, first_rows, !known_count);
            return {at.label(), at.inputs, known_count.value_or(rows.count), named(at.heading, std::move(rows.first))};
        } catch (error const& failure) {
            bool const is_root = &at == &shown_.drawn.figures.back();
            if (is_root || failure.kind() == error_kind::limit || failure.kind() == error_kind::cancelled) {
                throw;
            }
            row_store none(types_of(shown_.plan, columns));
            return {at.label(), at.inputs, 0, named(at.heading, std::move(none)), failure.what()};
        }
    }

    /// The product in a query as it was written can be too large to go through.
    static std::optional<std::size_t> count_from_inputs(figure const& at, std::vector<step> const& done) {
        if (!at.is(signs::product)) {
            return std::nullopt;
        }
        std::size_t const left = done[at.inputs[0]].row_count;
        std::size_t const right = done[at.inputs[1]].row_count;
        return left != 0 && right > most_countable / left ? most_countable : left * right;
    }

    static table named(shown_heading const& heading, row_store rows) {
        bool const qualifies = has_several_qualifiers(heading);
        std::vector<std::string> names;
        for (shown_column const& column : heading) {
            names.push_back(qualifies && !column.qualifier.empty() ? column.qualifier + "." + column.name
                                                                   : column.name);
        }
        return make_table(std::vector<std::string_view>(names.begin(), names.end()), std::move(rows));
    }

    counted_rows read(node const& source, column_list const& columns, std::size_t first_rows, bool counts_all) {
        logical_plan part;
        part.columns = shown_.plan.columns;
        part.result = columns;
        std::map<std::size_t, std::size_t> shared;
        part.root = copy_reachable(source, part, shared, {});
        context_.check_cancelled();
        memory_account account(context_);
        memory_reservation memory(account);
        counted_rows rows{row_store(types_of(part, columns))};
        auto const count = [&](std::span<column_view const> views, selection batch) {
            rows.first.append(views, batch.first(std::min(batch.size(), first_rows - rows.first.size())));
            memory.update(rows.first.bytes());
            rows.count += batch.size();
            return counts_all || rows.count < first_rows;
        };
        stream_plan(part, context_, count, [&] { rows = {row_store(rows.first.types())}; });
        return rows;
    }

    /// Copies a subtree with the shared ones that it reads, which get new numbers. `open` are the recursions around it.
    node* copy_reachable(node const& from, logical_plan& part, std::map<std::size_t, std::size_t>& shared,
                         list<std::size_t> open) {
        node& copy = *part.add_node(from.kind);
        copy = from;
        if (from.kind == node_kind::recursion) {
            open.push_back(from.recursion);
        } else if (from.kind == node_kind::working_table && !open.contains(from.recursion)) {
            copy.kind = node_kind::scan;
            copy.table = table_of_recursion(from.recursion);
        } else if (from.kind == node_kind::shared) {
            if (!shared.contains(from.subtree)) {
                node* const subtree = copy_reachable(*shown_.plan.shared[from.subtree], part, shared, open);
                shared[from.subtree] = part.shared.size();
                part.shared.push_back(subtree);
            }
            copy.subtree = shared[from.subtree];
        }
        for (node** const input : {&copy.left, &copy.right}) {
            *input = *input != nullptr ? copy_reachable(**input, part, shared, open) : nullptr;
        }
        return &copy;
    }

    /// A step inside a recursion shows all its rounds together, by reading the recursion's whole result.
    std::size_t table_of_recursion(std::size_t number) {
        if (!finished_.contains(number)) {
            node const* recursion = nullptr;
            for_each_node_of(shown_.plan, [&](node const& at) {
                recursion = at.kind == node_kind::recursion && at.recursion == number ? &at : recursion;
            });
            row_store rows = read(*recursion, recursion->columns, most_countable, true).first;
            finished_[number] = context_.tables.size();
            context_.tables.push_back(std::make_shared<row_store const>(std::move(rows)));
        }
        return finished_[number];
    }

    drawn_plan const& shown_;
    run_context context_;
    std::map<std::size_t, std::size_t> finished_;
};

}  // namespace relalg::detail::teach
