#pragma once

#include <relalg/compare/corpus.hpp>
#include <relalg/compare/counterexample.hpp>
#include <relalg/compare/generator.hpp>
#include <relalg/compare/referee.hpp>
#include <relalg/compare/shrinker.hpp>
#include <relalg/compare/simplifier.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <optional>
#include <utility>
#include <variant>

namespace relalg::detail::compare {

/// One search for an instance on which two queries differ.
class search {
public:
    search(schema_model const& schema, contest const& between, compare_options const& options)
        : schema_(schema), options_(options), rules_{schema, clock::duration(options.time_limit) / 20},
          referee_(rules_, between, options.assumptions), hints_(hints_of(schema, referee_.plans())),
          random_(options.seed), generator_(schema, hints_, random_),
          shrinker_(schema, referee_, deadline_ + options.time_limit / 2) {}

    compare_result run() {
        explore();
        if (!best_) {
            if (tried_ == 0) {
                throw failure_of_both();
            }
            return {tried_, std::nullopt};
        }
        shrinker_.remove_rows(*best_);
        if (best_->weight != evidence::exhaustion) {
            look_for_smaller();
            simplify();
        }
        return {tried_, report(best_->rows)};
    }

    /// As `run`, where the counterexample is not wanted.
    bool finds_nothing() {
        explore();
        return !best_ && tried_ > 0;
    }

private:
    using clock = std::chrono::steady_clock;

    /// Ends at a plain difference. A lesser one is kept in case nothing better turns up.
    void explore() {
        consider(instance(schema_.size()));
        if (schema_.size() == 0) {
            return;
        }
        if (std::optional<instance> given = given_rows(); given && !is_done()) {
            consider(*given);
        }
        while (!is_done()) {
            consider(next_instance());
        }
    }

    [[nodiscard]] bool is_done() const {
        return (best_ && best_->weight == evidence::plain) || attempts_ >= options_.most_databases
               || clock::now() > deadline_;
    }

    /// The database's own rows as an instance, unless it has none or too many to try.
    [[nodiscard]] std::optional<instance> given_rows() const {
        constexpr std::size_t most_rows = 2000;
        instance all;
        for (std::size_t table = 0; table < schema_.size(); ++table) {
            indexed_rows const& stored = *schema_[table].stored->data;
            if (row_count(all) + stored.live_count() > most_rows) {
                return std::nullopt;
            }
            all.push_back(tuples_of(stored.live_rows()));
        }
        return row_count(all) > 0 ? std::optional(std::move(all)) : std::nullopt;
    }

    void consider(instance const& all) {
        constexpr std::size_t most_rows_to_keep = 60;
        stores const tables = schema_.stores_of(all);
        evidence const weight = referee_.weigh(tables);
        ++attempts_;
        tried_ += weight != evidence::void_trial ? 1 : 0;
        if (weight != evidence::void_trial && weight != evidence::exhaustion && row_count(all) <= most_rows_to_keep) {
            corpus_.offer(all, referee_.counts(), random_);
        }
        if (weight > (best_ ? best_->weight : evidence::none) && schema_.admits(tables)) {
            best_ = {all, weight};
        }
    }

    instance next_instance() {
        bool const is_new = corpus_.empty() || random_.one_in(2);
        instance all = is_new ? generator_.fresh() : corpus_.pick(random_);
        return finished(std::move(all), is_new ? 0 : 1 + random_.below(3));
    }

    /// With some changes, perhaps some aimed at comparisons, and no faults.
    instance finished(instance all, std::size_t changes) {
        for (; changes > 0; --changes) {
            generator_.mutate(all);
        }
        generator_.mend(all);
        for (std::size_t odds = 4; !referee_.comparisons().empty() && random_.one_in(odds); odds = 2) {
            referee_.comparisons().aim(all, random_);
            generator_.mend(all);
        }
        return all;
    }

    /// A counterexample from which no row can be removed is only a local minimum: other values may need fewer rows.
    void look_for_smaller() {
        std::size_t const last_trial = shrinker_.trials() + options_.most_databases / 16;
        clock::time_point const end = std::min(clock::now(), deadline_) + options_.time_limit / 4;
        while (row_count(best_->rows) > 1 && shrinker_.trials() < last_trial && clock::now() < end) {
            finding other{{}, best_->weight};
            if (shrinker_.adopt(random_.one_in(4) ? next_instance() : variation_of(best_->rows), other)) {
                shrinker_.remove_rows(other);
                if (other.weight > best_->weight || row_count(other.rows) <= row_count(best_->rows)) {
                    best_ = std::move(other);
                }
            }
        }
    }

    instance variation_of(instance all) {
        std::size_t const way = random_.below(4);
        for (std::size_t count = way == 0 ? 0 : way == 1 ? random_.below(row_count(all)) : 1; count > 0; --count) {
            generator_.remove_any_row(all);
        }
        return finished(std::move(all), random_.below(3));
    }

    /// Other values may let another row go.
    void simplify() {
        constexpr std::size_t most_rows_to_read = 50;
        for (std::size_t before = most_rows_to_read + 1; row_count(best_->rows) < before;) {
            before = row_count(best_->rows);
            simplifier(schema_, hints_, shrinker_, *best_).run();
            shrinker_.remove_rows(*best_);
        }
    }

    /// A query gets far longer here than in a trial. If that is all that it lacked, there is nothing to report.
    std::optional<counterexample> report(instance const& all) {
        rules_.time_for_a_run = options_.time_limit;
        stores const tables = schema_.stores_of(all);
        referee_.weigh(tables);
        counterexample found{.tables = {},
                             .first = outcome_of(referee_.query(0), tables),
                             .second = outcome_of(referee_.query(1, referee_.telling_reading()), tables)};
        auto const* const first = std::get_if<table>(&found.first);
        auto const* const second = std::get_if<table>(&found.second);
        if (best_->weight == evidence::exhaustion && (first == nullptr) == (second == nullptr)) {
            return std::nullopt;
        }
        if (first == nullptr || second == nullptr) {
            found.kind = difference_kind::error;
        } else if (first->columns().size() != second->columns().size()) {
            found.kind = difference_kind::columns;
        } else if (same_bag(*data_of(*first).rows, *data_of(*second).rows)) {
            found.kind = difference_kind::order;
        }
        if (referee_.rests_on_ties()) {
            bool const lacks_sort = found.kind == difference_kind::order && !referee_.query(1).sorts();
            found.cause = lacks_sort ? difference_cause::missing_sort : difference_cause::ties;
        }
        for (std::size_t number = 0; number < schema_.size(); ++number) {
            stored_table const& stored = *schema_[number].stored;
            found.tables.push_back({stored.name, table_access::make(stored.columns, tables[number])});
        }
        return found;
    }

    static query_outcome outcome_of(contender& query, stores const& tables) {
        outcome result = query.run(tables);
        if (auto* const rows = std::get_if<row_store>(&result)) {
            return make_table(query.names(), std::move(*rows));
        }
        return std::get<error>(result);
    }

    error failure_of_both() {
        outcome const result = referee_.query(0).run(schema_.stores_of(instance(schema_.size())));
        auto const* const cause = std::get_if<error>(&result);
        if (cause == nullptr && !options_.assumptions.empty()) {
            return {error_kind::limit,
                    "no database that was tried meets the assumptions; give the tables rows that do"};
        }
        return {cause != nullptr ? cause->kind() : error_kind::limit,
                "both queries fail on every database that was tried"
                    + (cause != nullptr ? ": " + std::string(cause->what()) : "")};
    }

    schema_model const& schema_;
    compare_options options_;
    clock::time_point deadline_ = clock::now() + options_.time_limit;
    ground_rules rules_;
    referee referee_;
    hints hints_;
    random_source random_;
    generator generator_;
    shrinker shrinker_;
    corpus corpus_;
    std::optional<finding> best_;
    std::size_t attempts_ = 0;
    std::size_t tried_ = 0;  ///< The attempts in which at least one query gave rows.
};

}  // namespace relalg::detail::compare
