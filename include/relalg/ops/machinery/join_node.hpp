#pragma once

#include <relalg/ops/machinery/batches.hpp>
#include <relalg/ops/machinery/join_predicate.hpp>
#include <relalg/ops/machinery/join_table.hpp>
#include <relalg/ops/machinery/recursion_frame.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/value/operator_kinds.hpp>

#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

// Every join stores its right side and streams its left one. Rows come in the left side's order, and the right
// side's unmatched rows last.
namespace relalg::detail {

template <bool Padded, class Record>
using side_record = std::conditional_t<Padded, padded<Record>, Record>;

template <bool Padded, class Node>
using side_heading = std::conditional_t<Padded, transformed<heading_t<Node>, make_nullable>, heading_t<Node>>;

template <join_kind Kind, class Left, class Right>
using joined_scope =
    scope<concatenated<side_heading<pads_left(Kind), Left>, side_heading<pads_right(Kind), Right>>,
          paired<side_record<pads_left(Kind), record_t<Left>>, side_record<pads_right(Kind), stored_record_t<Right>>>>;

/// Whether a join's condition was written, or follows from the attributes' names.
enum class joined_on : std::uint8_t { condition, names };

inline node* describe_join(logical_plan& into, join_kind kind, joined_on on, node* left, node* right,
                           expr_list conjuncts) {
    node* const described = into.add_node(node_kind::join, left, right);
    described->join = kind;
    described->natural = on == joined_on::names;
    described->exprs = described->natural ? expr_list() : std::move(conjuncts);
    return described;
}

template <join_kind Kind, class Left, class Right, class Condition>
struct join_node : joined_scope<Kind, Left, Right> {
    using record = record_t<joined_scope<Kind, Left, Right>>;
    using predicate_type = join_predicate_for<Left, Right, Condition>;
    static constexpr bool is_set = Left::is_set && Right::is_set && Kind != join_kind::full;
    static constexpr bool keeps_every_left_row = pads_right(Kind) || Kind == join_kind::strict;
    view<Left> left;
    view<Right> right;
    predicate_type predicate;
    joined_on on;

    /// The stored side, and which of its rows have been matched.
    class pass : public join_table<record_t<Left>, stored_record_t<Right>, predicate_type> {
    public:
        explicit pass(join_node const& join)
            : pass::join_table(join.right, join.predicate), matched_(pads_left(Kind) ? this->size() : 0) {}

        [[nodiscard]] bool gives_nothing() const { return this->size() == 0 && !keeps_every_left_row; }

        /// The first row that joins `probe`, from its first candidate on.
        [[nodiscard]] entry_id first_match(entry_id candidate, record_t<Left> const& probe) const {
            entry_id const row = this->match_from(candidate, probe);
            if constexpr (Kind == join_kind::strict) {
                this->check_only_match(row, probe);
            }
            return row;
        }

        /// Probes with a batch, and gives `sink` the joined records. `sink` is called from one place, so that the rest
        /// of the pipeline is inlined once.
        template <class Sink>
        bool probe(batch_of<Left> probes, Sink& sink) {
            batch_guesses guesses;
            this->guess_candidates(probes, guesses);
            guesses.list_candidates(probes.size(), keeps_every_left_row);
            for (std::size_t n = 0; n < guesses.candidate_count; ++n) {
                if (n + prefetch_distance < guesses.candidate_count) {
                    this->prefetch(guesses.rows[guesses.candidates[n + prefetch_distance]]);
                }
                std::size_t const i = guesses.candidates[n];
                entry_id row = first_match(this->checked_guess(guesses, i), probes[i]);
                for (bool more = row != no_entry || pads_right(Kind); more; more = row != no_entry) {
                    if (!sink(pair(probes[i], row))) {
                        return false;
                    }
                    row = row == no_entry ? row : next_match(row, probes[i]);
                }
            }
            return true;
        }

        [[nodiscard]] entry_id next_match(entry_id row, record_t<Left> const& probe) const {
            return Kind == join_kind::strict ? no_entry : pass::join_table::next_match(row, probe);
        }

        /// `row` may be `no_entry` where the right side is padded.
        record pair(record_t<Left> const& probe, entry_id row) {
            if constexpr (pads_right(Kind)) {
                if (row == no_entry) {
                    return {{probe}, {}};
                }
            }
            if constexpr (pads_left(Kind)) {
                matched_[row] = true;
            }
            return {{probe}, {(*this)[row]}};
        }

        std::optional<record> next_unmatched() {
            if constexpr (pads_left(Kind)) {
                for (; visited_ < this->size(); ++visited_) {
                    if (!matched_[visited_]) {
                        return record{{}, {(*this)[visited_++]}};
                    }
                }
            }
            return std::nullopt;
        }

    private:
        std::vector<bool> matched_;
        entry_id visited_ = 0;
    };

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        // A pass that notes its matches cannot be used again.
        built_table<pass, Left, std::conditional_t<pads_left(Kind), Left, Right>> built;
        pass& table = built.get(this, *this);
        auto const probe = [&](batch_of<Left> probes) { return table.probe(probes, sink); };
        bool wants_more = table.gives_nothing() || detail::push_batches(detail::producer_of(left), wanted, probe);
        if constexpr (pads_left(Kind)) {
            for (std::optional<record> rest; wants_more && (rest = table.next_unmatched());) {
                wants_more = sink(std::move(*rest));
            }
        }
        return wants_more;
    }

    class cursor {
    public:
        explicit cursor(join_node const& join) : join_(&join), left_(node_of(join.left).open({})) {}

        std::optional<record> next() {
            pass& table = table_ ? *table_ : table_.emplace(*join_);
            if (probe_ && row_ != no_entry) {
                row_ = table.next_match(row_, *probe_);
                if (row_ != no_entry) {
                    return table.pair(*probe_, row_);
                }
            }
            while (!left_ended_ && !table.gives_nothing() && (probe_ = left_.next())) {
                row_ = table.first_match(table.first_candidate(*probe_), *probe_);
                if (row_ != no_entry || pads_right(Kind)) {
                    return table.pair(*probe_, row_);
                }
            }
            left_ended_ = true;
            return table.next_unmatched();
        }

    private:
        join_node const* join_;
        cursor_t<Left> left_;
        std::optional<pass> table_;
        std::optional<record_t<Left>> probe_;
        entry_id row_ = no_entry;
        bool left_ended_ = false;
    };

    [[nodiscard]] cursor open(read_hint /*wanted*/) const { return cursor(*this); }

    node* describe(describer auto& into) const {
        return describe_join(into, Kind, on, detail::describe_view(into, left), detail::describe_view(into, right),
                             predicate.describe(into));
    }
};

template <join_kind Kind, class Left, class Right, class Condition>
struct semi_join_node : filter_stage<semi_join_node<Kind, Left, Right, Condition>, Left> {
    using predicate_type = join_predicate_for<Left, Right, Condition>;
    using table_type = join_table<record_t<Left>, stored_record_t<Right>, predicate_type>;
    static constexpr bool is_set = Left::is_set && Right::is_set;
    view<Left> input;
    view<Right> right;
    predicate_type predicate;
    joined_on on;

    static bool keeps(table_type const& table, record_t<Left> const& record) {
        return table.has_match(record) == (Kind == join_kind::semi);
    }

    /// The right side is read only once a left row asks for it.
    [[nodiscard]] auto start() const {
        return [this, built = built_table<table_type, Left, Right>()](record_t<Left> const& record) mutable {
            return keeps(built.get(this, right, predicate), record);
        };
    }

    node* describe(describer auto& into) const {
        return describe_join(into, Kind, on, detail::describe_view(into, input), detail::describe_view(into, right),
                             predicate.describe(into));
    }
};

/// The join as a view, or a mistake in its condition. The two sides may share names.
template <join_kind Kind, class Left, class Right, expression Condition>
auto make_join(view<Left> left, view<Right> right, Condition const& condition, joined_on on = joined_on::condition) {
    using outcome = decltype(check_condition<Condition, join_scope<Left, Right>>());
    if constexpr (mistaken<outcome>) {
        return outcome{};
    } else if constexpr (mistaken<decltype(join_predicate_for<Left, Right, Condition>::check())>) {
        return join_predicate_for<Left, Right, Condition>::check();
    } else {
        using made = std::conditional_t<only_tests(Kind), semi_join_node<Kind, Left, Right, Condition>,
                                        join_node<Kind, Left, Right, Condition>>;
        return detail::make_view<made>(std::move(left), std::move(right),
                                       typename made::predicate_type{conjuncts_of(condition)}, on);
    }
}

}  // namespace relalg::detail
