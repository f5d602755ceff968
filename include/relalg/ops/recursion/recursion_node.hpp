#pragma once

#include <relalg/ops/machinery/recursion_frame.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/ops/recursion/flipped_join.hpp>
#include <relalg/ops/recursion/kept_rows.hpp>
#include <relalg/ops/union.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

// Semi-naive recursion: each round gives the step only the rows that the last one added.
namespace relalg::detail {

class read_outside_recursion : public error {
public:
    read_outside_recursion()
        : error(error_kind::unsupported,
                "the rows that a fixpoint gives to its step can be read only in that step, on its thread") {}
};

template <class Heading>
struct owning_record;

template <class... Attrs>
struct owning_record<heading<Attrs...>> : std::type_identity<cells<typename Attrs::type...>> {};

/// The rows that the last round added, of the recursion whose step has the type Tag.
template <class Tag, class Heading, bool IsSet>
struct working_node : scope<Heading, typename owning_record<Heading>::type> {
    using record = typename owning_record<Heading>::type;
    static constexpr bool is_set = IsSet;
    static constexpr bool is_borrowed = true;
    static constexpr source_summary as_source{.working = 1};

    [[nodiscard]] static std::vector<record> const& latest() {
        for (recursion_frame* frame = innermost_recursion; frame != nullptr; frame = frame->outer) {
            ++frame->reads;
            if (frame->tag == &type_tag<working_node>) {
                return *static_cast<std::vector<record> const*>(frame->latest);
            }
        }
        throw read_outside_recursion();
    }

    [[nodiscard]] static std::vector<record> collect(read_hint /*wanted*/) { return latest(); }
    [[nodiscard]] buffer_cursor<working_node, record> open(read_hint wanted) const { return {this, wanted}; }

    template <class Sink>
    static bool push(Sink&& sink, read_hint /*wanted*/) {
        for (record const& each : latest()) {
            if (!sink(record(each))) {
                return false;
            }
        }
        return true;
    }

    static node* try_describe(logical_plan& into) {
        node* const described = describe_columns(into, node_kind::working_table, nullptr, Heading::names);
        described->recursion = reinterpret_cast<std::uintptr_t>(&type_tag<working_node>);
        described->name = "fixpoint";
        return described;
    }
};

/// How often a node reads the Working table.
template <class Working, class Node>
constexpr std::size_t reads_of() {
    if constexpr (sources_of<view<Node>>.working == 0) {
        return 0;
    } else if constexpr (requires { Node::template reads<Working>; }) {
        return Node::template reads<Working>;
    } else if constexpr (requires { Node::as_source; }) {
        return std::is_same_v<Node, Working> ? 1 : 0;
    } else if constexpr (requires { &Node::right; }) {
        return reads_of<Working, left_node<Node>>() + reads_of<Working, node_for<decltype(Node::right)>>();
    } else {
        return reads_of<Working, left_node<Node>>();
    }
}

template <class Node>
inline constexpr bool is_union = false;

template <class Left, class Right, class... Columns>
inline constexpr bool is_union<union_all_node<Left, Right, Columns...>> = true;

/// Whether only unions have the Working table on both sides. Any other operator would need to pair the rows of
/// different rounds, which never meet.
template <class Working, class Node>
constexpr bool is_linear() {
    if constexpr (reads_of<Working, Node>() < 2 || requires { Node::as_source; }) {
        return true;
    } else if constexpr (requires { &Node::right; }) {
        using right = node_for<decltype(Node::right)>;
        bool const has_both = reads_of<Working, left_node<Node>>() > 0 && reads_of<Working, right>() > 0;
        return (is_union<Node> || !has_both) && is_linear<Working, left_node<Node>>() && is_linear<Working, right>();
    } else {
        return is_linear<Working, left_node<Node>>();
    }
}

template <class Step, class Working>
using step_result = std::invoke_result_t<Step const&, view<Working> const&>;

/// The attribute `i` of the result comes from the step's attribute `Partners[i]`.
template <class Seed, class Step, class Working, class Partners, class Keep>
struct recursion_node : scope_of<Working> {
    using record = record_t<Working>;
    using next_node = node_for<step_result<Step, Working>>;
    static constexpr bool is_set = Keep::is_set;
    static constexpr bool is_recursion = true;

    template <class Other>
    static constexpr std::size_t reads = reads_of<Other, Seed>() + reads_of<Other, next_node>();

    static constexpr source_summary as_source = [] {
        source_summary all = sources_of<view<Seed>> + sources_of<view<next_node>>;
        all.working -= reads_of<Working, next_node>();
        all.owns_rows = true;
        return all;
    }();

    view<Seed> seed;
    Step step;
    std::size_t most_rounds;  ///< `all_rows` for no bound.

    /// The step as a view. There is none where it reads its rows at once, and so must be called in each round.
    std::optional<view<next_node>> next = lazy_step();

    class cursor {
    public:
        explicit cursor(recursion_node const& of) : node_(&of) {}

        std::optional<record> next() {
            if (taken_ == latest_.size() && !advance()) {
                return std::nullopt;
            }
            return latest_[taken_++];
        }

        /// Runs until there are more rows of the result, and returns whether there are.
        bool advance() {
            taken_ = 0;
            if constexpr (requires { known_.result(); }) {
                while (!has_ended_ && run_round()) {
                }
                latest_ = known_.result();
                has_ended_ = true;
                return !latest_.empty();
            } else {
                return run_round();
            }
        }

        [[nodiscard]] std::vector<record> const& rows() const { return latest_; }

    private:
        bool run_round() {
            added_.clear();
            if (rounds_ == 0) {
                take(node_->seed, positions_of<heading_t<Seed>>{});
            } else if (rounds_ <= node_->most_rounds) {
                check_rounds(node_->most_rounds == all_rows ? rounds_ : 0);
                run_step();
            }
            known_.end_round(added_);
            if constexpr (is_set) {
                if (added_.empty() && has_hidden_reads_ && rounds_ <= node_->most_rounds) {
                    check_closed();
                }
            }
            ++rounds_;
            latest_.swap(added_);
            return !latest_.empty();
        }

        /// Stands in for `is_linear` where the step's type hides what it does. A linear step makes nothing of all the
        /// rows at once that it did not make of them round by round.
        void check_closed() {
            latest_ = known_.kept();
            run_step();
            known_.end_round(added_);
            if (!added_.empty()) {
                fail(error_kind::unsupported,
                     "the step of a fixpoint combines its rows with each other, but is given only those of the last "
                     "round; join them to another relation, or return a view to group them round by round");
            }
        }

        void run_step() {
            recursion_frame frame{&type_tag<Working>, &latest_, innermost_recursion, node_->next ? &kept_ : nullptr};
            struct leave_at_end {
                recursion_frame* outer;
                ~leave_at_end() { innermost_recursion = outer; }
            } const leave{std::exchange(innermost_recursion, &frame)};
            if (node_->next) {
                take(*node_->next, Partners{});
            } else {
                take(detail::as_view(node_->step(detail::make_view<Working>())), Partners{});
            }
            has_hidden_reads_ = has_hidden_reads_ || !node_->next || frame.reads > reads_of<Working, next_node>();
        }

        template <class Node, std::size_t... Source>
        void take(view<Node> const& from, std::index_sequence<Source...> /*sources*/) {
            auto const consume = [this](std::span<record const> batch) { return known_.take(batch, added_), true; };
            batcher<record, decltype(consume)> batches(batch_rows, consume);
            detail::for_each_record(from, [&]([[maybe_unused]] record_t<Node> const& given) {
                batches([&]<class... Attrs>(heading<Attrs...>) {
                    return detail::make_cells(detail::convert<typename Attrs::type>(given.template get<Source>())...);
                }(heading_t<Working>{}));
            });
            batches.flush();
        }

        recursion_node const* node_;
        typename Keep::template pass<record> known_;
        std::vector<record> latest_;
        std::vector<record> added_;
        std::shared_ptr<kept_table> kept_;
        std::size_t rounds_ = 0;
        std::size_t taken_ = 0;
        bool has_ended_ = false;
        bool has_hidden_reads_ = false;  ///< The step reads the latest rows at once, or through an `any_view`.
    };

    [[nodiscard]] cursor open(read_hint /*wanted*/) const { return cursor(*this); }

    /// Rows are handed on round by round, so a limit can end a recursion that would not end itself.
    template <class Sink>
    bool push(Sink&& sink, read_hint /*wanted*/) const {
        for (cursor rounds(*this); rounds.advance();) {
            for (record const& each : rounds.rows()) {
                if (!sink(record(each))) {
                    return false;
                }
            }
        }
        return true;
    }

    void visit_guards(auto const& visit) const {
        detail::for_each_guard(node_of(seed), visit);
        if (next) {
            detail::for_each_guard(node_of(*next), visit);
        }
    }

    node* try_describe(describer auto& into) const {
        if (!next) {
            return nullptr;
        }
        node* const described =
            describe_set_operation(into, set_kind::union_, !is_set, detail::describe_view(into, seed),
                                   detail::describe_view(into, *next), Partners{});
        node const* const working = Working::try_describe(into);
        described->kind = node_kind::recursion;
        described->recursion = working->recursion;
        described->name = working->name;
        described->most_rounds = most_rounds;
        if constexpr (requires { Keep::position; }) {
            described->best_column = Keep::position;
            described->orders = {Keep::order};
        }
        return described;
    }

    [[nodiscard]] std::optional<view<next_node>> lazy_step() const {
        try {
            return detail::as_view(step(detail::make_view<Working>()));
        } catch (read_outside_recursion const&) {
            return std::nullopt;
        }
    }
};

/// The heading that holds both its own values and those of a step's attributes at `Partner`, and refers to nothing.
template <class Next, class... Attrs, std::size_t... Partner>
auto widened(heading<Attrs...> /*own*/, std::index_sequence<Partner...> /*partners*/)
    -> heading<attr<Attrs::name, owned_t<nullable_as_any_t<common_t<typename Attrs::type, type_in<Next, Partner>>,
                                                           typename Attrs::type, type_in<Next, Partner>>>>...>;

template <class Own, class Next, class Partners>
using widened_t = decltype(detail::widened<Next>(Own{}, Partners{}));

enum class matched_by : std::uint8_t { name, position };

/// The recursion as a view, or a mistake. Its types are those of a union of the seed and the step. Since the step's
/// depend on its input's, they are widened until they settle.
template <class Keep, matched_by Match, class Heading, class Seed, class Step>
auto make_recursion(view<Seed> seed, Step const& step, std::size_t most_rounds) {
    using working = working_node<Step, Heading, Keep::is_set>;
    using given = step_result<Step, working>;
    if constexpr (mistaken<given>) {
        return given{};
    } else if constexpr (!typed_operand<given>) {
        return not_an_operand<std::remove_cvref_t<given>>();
    } else if constexpr (Match == matched_by::name && !is_linear<working, node_for<given>>()) {
        // SQL has its own check, and its plans may read the rows again for a subquery.
        return mistake<step_joins_its_input_with_itself>{};
    } else {
        using next = heading_t<node_for<given>>;
        using partners =
            std::conditional_t<Match == matched_by::name, alignment<for_uniting, Heading, next>, positions_of<Heading>>;
        if constexpr (mistaken<partners>) {
            return partners{};
        } else if constexpr (!std::is_same_v<widened_t<Heading, next, partners>, Heading>) {
            return detail::make_recursion<Keep, Match, widened_t<Heading, next, partners>>(std::move(seed), step,
                                                                                           most_rounds);
        } else if constexpr (Keep::is_set && !hashable_heading<Heading>) {
            return detail::check_hashable(Heading{});
        } else {
            return detail::make_view<recursion_node<Seed, Step, working, partners, Keep>>(std::move(seed), step,
                                                                                          most_rounds);
        }
    }
}

}  // namespace relalg::detail
