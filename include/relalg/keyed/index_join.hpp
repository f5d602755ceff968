#pragma once

#include <relalg/keyed/key_lookup.hpp>
#include <relalg/ops/machinery/join_node.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

// A join that probes an index of its right side, and so stores nothing. Its rows are the hash join's, in the same
// order.
namespace relalg::detail {

template <class Join, class Left>
using left_key_t =
    decltype(std::declval<typename Join::predicate_type const&>().left_key(std::declval<record_t<Left> const&>()));

template <class Join, join_kind Kind, class Left, chain_node Right>
struct index_join : Join {
    using logical_node = Join;
    using record = record_t<Join>;
    using key = left_key_t<Join, Left>;
    using lookup = key_lookup<Right, typename Join::predicate_type, 1, key>;

    class pass {
    public:
        explicit pass(index_join const& join) : join_(&join), lookup_(node_of(join.right)) {}

        /// Gives `sink` the records that come of one left row.
        bool probe(record_t<Left> const& from, auto& sink) {
            if constexpr (only_tests(Kind)) {
                bool const has_match =
                    !for_each_match<candidate_order::any>(from, [](auto const& /*match*/) { return false; });
                return has_match != (Kind == join_kind::semi) || sink(record(from));
            } else if constexpr (Kind == join_kind::strict) {
                return sink(only_match(from));
            } else {
                bool has_match = false;
                bool const wants_more = for_each_match<candidate_order::by_id>(from, [&](auto&& match) {
                    has_match = true;
                    return sink(record{{from}, {std::forward<decltype(match)>(match)}});
                });
                if constexpr (pads_right(Kind)) {
                    return has_match ? wants_more : sink(record{{from}, {}});
                } else {
                    return wants_more;
                }
            }
        }

    private:
        /// Calls `visit(match)` until that returns false. An index on part of the key, or under a restriction, may find
        /// many rows in vain. Once those are as many as a hash table would hold, the join builds one after all.
        template <candidate_order Order>
        bool for_each_match(record_t<Left> const& from, auto const& visit) {
            auto const& predicate = join_->predicate;
            Right const& chain = node_of(join_->right);
            if (!lookup::path.is_unique && found_in_vain_ > detail::store_below(chain).rows().stored.size()) {
                auto const stops = [&](stored_record_t<Right> const& match) {
                    return !visit(stored_record_t<Right>(match));
                };
                return !table_.get(join_, join_->right, predicate).any_match(from, false, stops);
            }
            key const wanted = predicate.left_key(from);
            auto const try_row = [&](entry_id id) {
                if (std::optional<record_t<Right>> found = detail::record_at(chain, id)) {
                    stored_record_t<Right> other = detail::compacted(*std::move(found));
                    if (detail::same_records(wanted, predicate.right_key(other))) {
                        return !predicate.filters_hold(from, other) || visit(std::move(other));
                    }
                }
                found_in_vain_ += lookup::path.is_unique ? 0 : 1;
                return true;
            };
            return !predicate.is_hashed(wanted)
                   || lookup_.template for_each<Order>(detail::store_below(chain), wanted, try_row);
        }

        record only_match(record_t<Left> const& from) {
            std::optional<stored_record_t<Right>> only;
            bool const has_several = !for_each_match<candidate_order::any>(
                from, [&](stored_record_t<Right>&& match) { return !std::exchange(only, std::move(match)); });
            return {{from}, {detail::only_match(std::move(only), has_several, join_->predicate.left_key(from))}};
        }

        index_join const* join_;
        lookup lookup_;
        std::size_t found_in_vain_ = 0;
        built_table<join_table<record_t<Left>, stored_record_t<Right>, typename Join::predicate_type>, Left, Right>
            table_;
    };

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        pass probing(*this);
        auto const probe = [&](record_t<Left>&& from) { return probing.probe(from, sink); };
        return detail::producer_of(detail::left_of(*this)).push(probe, wanted.passed_on());
    }

    class cursor {
    public:
        explicit cursor(index_join const& join) : left_(node_of(detail::left_of(join)).open({})), pass_(join) {}

        std::optional<record> next() {
            auto const keep = [this](record&& joined) {
                joined_.push_back(std::move(joined));
                return true;
            };
            while (taken_ == joined_.size()) {
                auto const from = left_.next();
                if (!from) {
                    return std::nullopt;
                }
                joined_.clear();
                taken_ = 0;
                pass_.probe(*from, keep);
            }
            return std::move(joined_[taken_++]);
        }

    private:
        cursor_t<Left> left_;
        pass pass_;
        std::vector<record> joined_;
        std::size_t taken_ = 0;
    };

    [[nodiscard]] cursor open(read_hint /*wanted*/) const { return cursor(*this); }

    node* describe(describer auto& into) const {
        node* const described = Join::describe(into);
        describe_index<Right>(into, described->right, lookup::path.index);
        return described;
    }
};

/// A join that gives its right side's unmatched rows reads them all anyway, and threads share a table that is built.
template <class Join, join_kind Kind, class Left, class Right>
concept probes_index = chain_node<Right> && !pads_left(Kind) && !runs_on_threads<Left>
                       && has_index_for_key<Right, typename Join::predicate_type, 1, left_key_t<Join, Left>>;

template <template <join_kind, class, class, class> class Join, join_kind Kind, class Left, class Right,
          class Condition>
    requires probes_index<Join<Kind, Left, Right, Condition>, Kind, Left, Right>
struct physical_node<Join<Kind, Left, Right, Condition>>
    : std::type_identity<index_join<Join<Kind, Left, Right, Condition>, Kind, Left, Right>> {};

}  // namespace relalg::detail
