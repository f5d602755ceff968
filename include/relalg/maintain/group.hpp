#pragma once

#include <relalg/maintain/aggregates.hpp>
#include <relalg/maintain/circuit.hpp>
#include <relalg/ops/group_by.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// One aggregate of a maintained `group_by`. It passes over NULL and, if it is distinct, over repeats.
template <class Scope, class Call>
class maintained_aggregate {
    using value = typename Call::template value_type<Scope>;
    using method = retracting<decltype(std::declval<Call const&>().template start<Scope>()), value>;

public:
    using state = typename method::state;

    explicit maintained_aggregate(Call const& call) : call_(&call), method_(call.template start<Scope>()) {}

    [[nodiscard]] state start() const { return method_.start(); }

    void feed([[maybe_unused]] state& of, [[maybe_unused]] entry_id group, typename Scope::record_type const& record,
              [[maybe_unused]] weight change) {
        auto const& given = call_->operand.template evaluate<Scope>(record);
        if constexpr (!typed_as<decltype(given), data_type::null>) {
            if (!detail::is_null(given)) {
                add(of, group, detail::present(given), change);
            }
        }
    }

    template <class Result>
    Result result(state& of, entry_id group) {
        return detail::result_or_null<Result>(method_.result(of, group));
    }

    void settle(bool keeps) noexcept {
        method_.settle(keeps);
        if constexpr (Call::is_distinct) {
            seen_.settle(keeps);
        }
    }

private:
    void add(state& of, entry_id group, value const& given, weight change) {
        if constexpr (Call::is_distinct) {
            weight const now = seen_[seen_.add(detail::make_cells(group, detail::borrow(given)), change).id].after;
            change = (now > 0 ? 1 : 0) - (now - change > 0 ? 1 : 0);
        }
        if (change != 0) {
            method_.add(of, group, given, change);
        }
    }

    Call const* call_;
    method method_;
    std::conditional_t<Call::is_distinct, weighted_rows<group_value<value>>, bool> seen_{};
};

template <class Input, class Heading, class Keys, class... Calls>
class circuit<group_node<Input, Heading, Keys, Calls...>> : public unordered_circuit {
    using node_type = group_node<Input, Heading, Keys, Calls...>;
    using input_scope = scope_of<Input>;
    using key_record = kept_t<input_scope, Keys>;
    using results = cells<aggregate_t<Calls, input_scope, Keys>...>;
    using each_call = std::index_sequence_for<Calls...>;

public:
    using key = std::make_index_sequence<Keys::size>;

    circuit(node_type const& at, dependent& owner)
        : node_(at), input_(node_of(at.input), owner), aggregates_(detail::unpack(at.calls, [](Calls const&... calls) {
              return detail::make_pack(maintained_aggregate<input_scope, Calls>(calls)...);
          })) {}

    void step(auto const& emit) {
        if constexpr (Keys::size == 0) {
            if (keys_.entries().size() == 0) {
                enter(key_record{}, 1);  // With no keys there is one group, even of no rows.
            }
        }
        input_.step([&](record_t<Input> const& record, weight change, auto const& /*rank*/) {
            feed(enter(detail::keep_each<input_scope>(node_.keys, record), change), record, change, each_call{});
        });
        for (entry_id const id : keys_.touched()) {
            finish(id, emit);
        }
    }

    void settle(bool keeps) noexcept {
        input_.settle(keeps);
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (detail::at<Index>(aggregates_).settle(keeps), ...);
        }(each_call{});
        for (entry_id const id : keys_.touched()) {
            if (id < groups_.size()) {
                group& of = groups_[id];
                drop(keeps ? of.kept : of.draft);
                of.kept = keeps ? std::exchange(of.draft, no_entry) : of.kept;
            }
        }
        keys_.settle(keeps, [this](entry_id id) {
            if (id < groups_.size()) {
                drop(groups_[id].kept);
            }
        });
    }

private:
    struct summary {
        pack<typename maintained_aggregate<input_scope, Calls>::state...> states;
        std::optional<results> shown{};
    };

    /// A change works on a copy of a group's summary, which then takes the place of the one that is kept, or is
    /// dropped.
    struct group {
        entry_id kept = no_entry;
        entry_id draft = no_entry;
    };

    void drop(entry_id& version) noexcept {
        if (version != no_entry) {
            summaries_.erase(std::exchange(version, no_entry));
        }
    }

    /// Counts a row in its group, and gives that group's number.
    entry_id enter(key_record const& values, weight change) {
        entry_id const id = keys_.add(values, change).id;
        if (id >= groups_.size() || groups_[id].draft == no_entry) {
            start_draft(id);
        }
        return id;
    }

    void start_draft(entry_id id) {
        groups_.resize(std::max(groups_.size(), id + std::size_t{1}));
        auto const empty = [](auto const&... each) { return summary{detail::make_pack(each.start()...)}; };
        entry_id const kept = groups_[id].kept;
        groups_[id].draft =
            summaries_.insert(kept != no_entry ? summary{summaries_[kept].states} : detail::unpack(aggregates_, empty));
    }

    template <std::size_t... Index>
    void feed([[maybe_unused]] entry_id id, [[maybe_unused]] record_t<Input> const& record,
              [[maybe_unused]] weight change, std::index_sequence<Index...> /*calls*/) {
        [[maybe_unused]] summary& draft = summaries_[groups_[id].draft];
        (detail::at<Index>(aggregates_).feed(detail::at<Index>(draft.states), id, record, change), ...);
    }

    template <std::size_t... Index>
    results results_of([[maybe_unused]] entry_id id, [[maybe_unused]] summary& of,
                       std::index_sequence<Index...> /*calls*/) {
        return detail::make_cells(detail::at<Index>(aggregates_)
                                      .template result<cell_t<results, Index>>(detail::at<Index>(of.states), id)...);
    }

    /// Takes back the row that a group showed, and gives its new one.
    void finish(entry_id id, auto const& emit) {
        summary& draft = summaries_[groups_[id].draft];
        if (keys_[id].after > 0) {
            draft.shown.emplace(results_of(id, draft, each_call{}));
        }
        summary const* const kept = groups_[id].kept != no_entry ? &summaries_[groups_[id].kept] : nullptr;
        if constexpr (equatable_record<results>) {
            if (kept != nullptr && draft.shown && detail::same_records(*kept->shown, *draft.shown)) {
                return;
            }
        }
        for (summary const* const version : {kept, static_cast<summary const*>(&draft)}) {
            if (version != nullptr && version->shown) {
                emit(record_t<node_type>{keys_[id].row.get(), *version->shown}, version == kept ? -1 : 1, unranked{});
            }
        }
    }

    node_type const& node_;
    circuit_of<Input> input_;
    pack<maintained_aggregate<input_scope, Calls>...> aggregates_;
    weighted_rows<key_record> keys_;  ///< Each is weighted by its group's rows, and its id is the group's number.
    buffer<group> groups_;
    slab<summary> summaries_;
};

}  // namespace relalg::detail
