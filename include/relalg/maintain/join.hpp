#pragma once

#include <relalg/kernel/sort_ids.hpp>
#include <relalg/keyed/index_join.hpp>
#include <relalg/maintain/circuit.hpp>
#include <relalg/maintain/indexed_side.hpp>
#include <relalg/ops/machinery/join_node.hpp>
#include <relalg/relation/record_set.hpp>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// A join gives pairs, whose weight is the product of their rows'. It may also give for each row an *answer* that
// depends on all its matches: the padded row of an outer join, or the row of a semi join, or a subquery's value.
namespace relalg::detail {

template <class Join, join_kind Kind, class Left, class Right>
class join_circuit : public unordered_circuit {
    using predicate_type = typename Join::predicate_type;
    using record = record_t<Join>;
    using left_record = record_t<Left>;
    using right_record = stored_record_t<Right>;
    using right_key = decltype(std::declval<predicate_type const&>().right_key(std::declval<right_record const&>()));

    static constexpr bool gives_pairs = !only_tests(Kind) && !counts_matches(Kind);
    static constexpr bool asks_only_whether = Kind != join_kind::mark && !counts_matches(Kind);
    static constexpr bool depends_on_key_alone = asks_only_whether && !predicate_type::has_filters;
    static constexpr bool answers_left = Kind != join_kind::inner && Kind != join_kind::right;

public:
    join_circuit(Join const& at, dependent& owner)
        : node_(at), flipped_{&at.predicate}, left_(node_of(detail::left_of(at)), flipped_, owner),
          right_(node_of(at.right), at.predicate, owner) {}

    void step(auto const& emit) {
        auto const give = [&](record const& given, weight change) { emit(given, change, unranked{}); };
        if (std::exchange(is_first_, false)) {
            return load(give);
        }
        left_.step();
        right_.step();
        if constexpr (gives_pairs) {
            step_pairs(give);
        }
        if constexpr (answers_left) {
            step_answers(left_, right_, give, [this](auto const&... asked) { return this->answer_left(asked...); });
        }
        if constexpr (pads_left(Kind)) {
            step_answers(right_, left_, give, [](auto const&... asked) { return answer_right(asked...); });
        }
    }

    void settle(bool keeps) noexcept {
        left_.settle(keeps);
        right_.settle(keeps);
    }

private:
    void load(auto const& give) {
        left_.load();
        right_.load();
        left_.for_each_unchanged([&](entry_id /*id*/, left_record const& row, weight held) {
            if constexpr (gives_pairs) {
                pair_with_unchanged(row, node_.predicate.left_key(row), held, give);
            }
            if constexpr (answers_left) {
                give_if_any(answer_left(row, matches_in(right_, row, &copies::after)), held, give);
            }
            return true;
        });
        if constexpr (pads_left(Kind)) {
            right_.for_each_unchanged([&](entry_id /*id*/, right_record const& row, weight held) {
                give_if_any(answer_right(row, matches_in(left_, row, &copies::after)), held, give);
                return true;
            });
        }
    }

    static void give_if_any(std::optional<record> const& answer, weight change, auto const& give) {
        if (answer) {
            give(*answer, change);
        }
    }

    void give_pair(left_record const& a, right_record const& b, weight change, auto const& give) const {
        if (change != 0 && node_.predicate.filters_hold(a, b)) {
            give(record{{a}, {b}}, change);
        }
    }

    void pair_with_unchanged(left_record const& row, auto const& values, weight change, auto const& give) {
        right_.for_each_unchanged(values, false, [&](entry_id /*id*/, right_record const& other, weight held) {
            return give_pair(row, other, change * held, give), true;
        });
    }

    /// A row that goes never meets one that comes: the weight of that pair is 0 both before and after.
    void step_pairs(auto const& give) {
        for (auto const& a : left_.changes()) {
            pair_with_unchanged(a.record, a.key, a.after - a.before, give);
            right_.for_each_change(a.key, false, [&](auto const& b) {
                return give_pair(a.record, b.record, a.after * b.after - a.before * b.before, give), true;
            });
        }
        for (auto const& b : right_.changes()) {
            left_.for_each_unchanged(b.key, false, [&](entry_id /*id*/, left_record const& other, weight held) {
                return give_pair(other, b.record, (b.after - b.before) * held, give), true;
            });
        }
    }

    /// A search of a row's matches in a side as it is `when`, for `subquery_join_node::answer`. A match that has
    /// several copies is offered twice, so that a second one is noticed.
    static auto matches_in(auto& side, auto const& row, weight copies::*when) {
        return [&side, &row, when](bool with_wildcards, auto const& accepts) {
            auto const is_accepted = [&](auto const& other, weight held) {
                return held > 0 && side.predicate().filters_hold(row, other)
                       && (accepts(other) || (held > 1 && accepts(other)));
            };
            return side.any_with(side.predicate().left_key(row), with_wildcards, when, is_accepted);
        };
    }

    static constexpr auto any_row = [](auto const& /*match*/) { return true; };

    [[nodiscard]] std::optional<record> answer_left(left_record const& row, auto const& any_match) const {
        if constexpr (Kind == join_kind::strict) {
            std::optional<right_record> only;
            bool const has_several =
                any_match(false, [&](right_record const& match) { return std::exchange(only, match).has_value(); });
            return record{row, detail::only_match(std::move(only), has_several, node_.predicate.left_key(row))};
        } else if constexpr (!asks_only_whether) {
            return node_.answer(row, any_match);
        } else if (any_match(true, any_row) != (Kind == join_kind::semi)) {
            return std::nullopt;
        } else if constexpr (only_tests(Kind)) {
            return row;
        } else {
            return record{{row}, {}};
        }
    }

    static std::optional<record> answer_right(right_record const& row, auto const& any_match) {
        return any_match(true, any_row) ? std::nullopt : std::optional(record{{}, {row}});
    }

    /// Whether a key has rows in a side, before and after. Where a change has many rows of one key, searching them for
    /// each row that asks would be quadratic, so it remembers.
    template <class Side, class Key>
    class presence_memo {
    public:
        explicit presence_memo(Side& side) : side_(side) {}

        copies of(Key const& values) {
            constexpr std::size_t few_changes = 8;
            if (side_.changes().size() <= few_changes) {
                return search(values);
            }
            entry_id const id = keys_.insert(values).id;
            return id < known_.size() ? known_[id] : known_.emplace_back(search(values));
        }

    private:
        copies search(Key const& values) {
            auto const is_there = [](auto const& /*record*/, weight held) { return held > 0; };
            return {side_.any_with(values, true, &copies::before, is_there),
                    side_.any_with(values, true, &copies::after, is_there)};
        }

        Side& side_;
        record_set<Key> keys_;
        std::vector<copies> known_;
    };

    /// The answer of each row that changes, or whose matches do, is taken back and given anew.
    template <class Own, class Other>
    void step_answers(Own& own, Other& other, auto const& give, auto const& answer) {
        [[maybe_unused]] presence_memo<Other, typename Own::key_type> presence(other);
        auto const answer_at = [&](auto const& row, weight copies::*when) {
            if constexpr (depends_on_key_alone) {
                return answer(row, [&](auto const&... /*any search*/) {
                    return presence.of(own.predicate().right_key(row)).*when > 0;
                });
            } else {
                return answer(row, matches_in(other, row, when));
            }
        };
        auto const revise = [&](auto const& row, copies counted) {
            auto const before = counted.before > 0 ? answer_at(row, &copies::before) : std::nullopt;
            auto const after = counted.after > 0 ? answer_at(row, &copies::after) : std::nullopt;
            if (!asks_only_whether || counted.before != counted.after || before.has_value() != after.has_value()) {
                give_if_any(before, -counted.before, give);
                give_if_any(after, counted.after, give);
            }
        };
        for (auto const& changed : own.changes()) {
            revise(changed.record, changed);
        }
        find_affected(own, other, presence);
        for (entry_id const id : affected_) {
            own.visit_if_unchanged(id, [&](entry_id /*id*/, auto const& row, weight held) {
                return revise(row, {held, held}), true;
            });
        }
    }

    /// All the rows with one key have one answer, so the first speaks for them.
    static bool alters_answers(auto& own, auto const& values, auto& presence) {
        bool alters = false;
        own.for_each_unchanged(values, false, [&](entry_id /*id*/, auto const& row, weight /*held*/) {
            copies const found = presence.of(own.predicate().right_key(row));
            alters = found.before != found.after;
            return false;
        });
        return alters;
    }

    /// Finds the unchanged rows of one side that a change of the other side matches.
    void find_affected(auto& own, auto& other, [[maybe_unused]] auto& presence) {
        affected_.resize(0);
        auto const changes = other.changes();
        for (std::size_t i = 0; i < changes.size(); ++i) {
            auto const& changed = changes[i];
            if constexpr (depends_on_key_alone) {
                bool const is_repeat = i > 0 && detail::same_records(changes[i - 1].key, changed.key);
                if (is_repeat || (!predicate_type::has_wildcards && !alters_answers(own, changed.key, presence))) {
                    continue;
                }
            }
            own.for_each_unchanged(changed.key, true, [&](entry_id id, auto const& row, weight /*held*/) {
                if (own.predicate().filters_hold(changed.record, row)) {
                    affected_.push_back(id);
                }
                return true;
            });
        }
        sort_ids(affected_, own.id_limit());
    }

    Join const& node_;
    flipped_predicate<predicate_type> flipped_;
    indexed_side<Left, left_record, flipped_predicate<predicate_type>, right_key> left_;
    indexed_side<Right, right_record, predicate_type, left_key_t<Join, Left>> right_;
    buffer<entry_id> affected_;
    bool is_first_ = true;
};

template <template <join_kind, class, class, class...> class Join, join_kind Kind, class Left, class Right,
          class... Conditions>
class circuit<Join<Kind, Left, Right, Conditions...>>
    : public join_circuit<Join<Kind, Left, Right, Conditions...>, Kind, Left, Right> {
public:
    using circuit::join_circuit::join_circuit;
};

}  // namespace relalg::detail
