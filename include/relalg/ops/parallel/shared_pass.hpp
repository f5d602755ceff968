#pragma once

#include <relalg/kernel/parallel.hpp>
#include <relalg/ops/machinery/batches.hpp>
#include <relalg/ops/machinery/join_node.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/ops/rename.hpp>
#include <relalg/ops/restrict.hpp>

#include <cstddef>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>

// Threads share a pass by taking parts of its source. A node can take part if what it gives for a row depends on no
// other row of that source. Its `shared_pass` holds what all the threads read, and has:
//
//   extent()            the number of parts, and the threads that were asked for;
//   push(sink, part)    gives `sink` the records that come from one of them, until an earlier one fails.
namespace relalg::detail {

struct pass_extent {
    std::size_t parts;
    std::size_t threads;
};

/// One part of a pass, which pushes as a node does.
template <class Node>
struct pass_part {
    using record_type = record_t<Node>;
    shared_pass<Node> const* pass;
    shared_task task;

    bool push(auto&& sink, read_hint /*wanted*/) const { return pass->push(sink, task); }
};

/// The base of a pass that streams an input.
template <class Input>
class pass_above {
public:
    explicit pass_above(view<Input> const& input) : input_(node_of(input)) {}

    [[nodiscard]] pass_extent extent() const { return input_.extent(); }

protected:
    shared_pass<Input> input_;
};

template <runs_on_threads Input, class Heading, class Label>
class shared_pass<relabel_node<Input, Heading, Label>> : public pass_above<Input> {
public:
    explicit shared_pass(relabel_node<Input, Heading, Label> const& node) : pass_above<Input>(node.input) {}

    bool push(auto& sink, shared_task part) const { return this->input_.push(sink, part); }
};

template <runs_on_threads Input, class Condition>
class shared_pass<restrict_node<Input, Condition>> : public pass_above<Input> {
public:
    explicit shared_pass(restrict_node<Input, Condition> const& node) : pass_above<Input>(node.input), node_(&node) {}

    template <class Sink>
    bool push(Sink& sink, shared_task part) const {
        filtering_sink<record_t<Input>, decltype(node_->start()), Sink> filter{node_->start(), sink};
        return this->input_.push(filter, part);
    }

private:
    restrict_node<Input, Condition> const* node_;
};

/// Any `map_stage`.
template <class Node>
    requires runs_on_threads<typename Node::mapped_input>
class shared_pass<Node> : public pass_above<typename Node::mapped_input> {
public:
    explicit shared_pass(Node const& node) : pass_above<typename Node::mapped_input>(node.input), node_(&node) {}

    bool push(auto& sink, shared_task part) const {
        auto const map = [&](record_t<typename Node::mapped_input>&& record) {
            return sink(node_->map(std::move(record)));
        };
        return this->input_.push(map, part);
    }

private:
    Node const* node_;
};

/// A join that gives its right side's unmatched rows must see every left row, and so cannot take part.
template <join_kind Kind, runs_on_threads Left, class Right, class Condition>
    requires(!pads_left(Kind))
class shared_pass<join_node<Kind, Left, Right, Condition>> {
public:
    explicit shared_pass(join_node<Kind, Left, Right, Condition> const& join) : table_(join) {
        if (!table_.gives_nothing()) {
            left_.emplace(node_of(join.left));
        }
    }

    [[nodiscard]] pass_extent extent() const { return left_ ? left_->extent() : pass_extent{0, 1}; }

    bool push(auto& sink, shared_task part) const {
        auto const probe = [&](batch_of<Left> probes) { return table_.probe(probes, sink); };
        return !left_ || detail::push_batches(pass_part<Left>{&*left_, part}, {all_rows, true}, probe);
    }

private:
    mutable typename join_node<Kind, Left, Right, Condition>::pass table_;  ///< Only the other joins write to theirs.
    std::optional<shared_pass<Left>> left_;
};

template <join_kind Kind, runs_on_threads Left, class Right, class Condition>
class shared_pass<semi_join_node<Kind, Left, Right, Condition>> : public pass_above<Left> {
    using join_type = semi_join_node<Kind, Left, Right, Condition>;
    using table_type = typename join_type::table_type;

public:
    explicit shared_pass(join_type const& join) : pass_above<Left>(join.input), join_(&join) {}

    template <class Sink>
    bool push(Sink& sink, shared_task part) const {
        table_type const* known = nullptr;
        auto const passes = [&](record_t<Left> const& record) {
            known = known != nullptr ? known : &table();
            return join_type::keeps(*known, record);
        };
        filtering_sink<record_t<Left>, decltype(passes), Sink> filter{passes, sink};
        return this->input_.push(filter, part);
    }

private:
    /// The right side is read once, when a left row first asks for it. If that fails, it fails for all who ask.
    table_type const& table() const {
        std::scoped_lock const lock(mutex_);
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        try {
            return table_ ? *table_ : table_.emplace(join_->right, join_->predicate);
        } catch (...) {
            failure_ = std::current_exception();
            throw;
        }
    }

    join_type const* join_;
    mutable std::mutex mutex_;
    mutable std::optional<table_type> table_;
    mutable std::exception_ptr failure_;
};

}  // namespace relalg::detail
