#pragma once

#include <relalg/expression/core.hpp>
#include <relalg/expression/describe.hpp>
#include <relalg/ops/machinery/view.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/names.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// Most operators filter, map or buffer their input. These bases give each shape its `push` and `open`, so that an
// operator states its meaning once.
namespace relalg::detail {

template <class Node>
using record_t = typename Node::record_type;

template <class Node>
using heading_t = typename Node::heading_type;

/// Nodes with rows of one shape share a scope, and so the code of their expressions.
template <class Node>
using scope_of = scope<heading_t<Node>, record_t<Node>>;

/// A record to be stored and read at random. A few small values are copied out of their source, to save a cache miss.
template <class Record>
auto compacted(Record record) {
    using copied = decltype(detail::keep_at(record, all_positions<Record>{}));
    if constexpr (requires { record.target; } && sizeof(copied) <= 4 * sizeof(void*)) {
        return detail::keep_at(record, all_positions<Record>{});
    } else {
        return record;
    }
}

/// The record itself, or else compacted.
template <class Stored, class Record>
Stored stored_as(Record record) {
    if constexpr (std::is_same_v<Stored, Record>) {
        return record;
    } else {
        return detail::compacted(std::move(record));
    }
}

/// How a join holds the rows of its right side.
template <class Node>
using stored_record_t = decltype(detail::compacted(std::declval<record_t<Node>>()));

/// What a join's condition is evaluated on.
template <class Left, class Right>
using join_scope = scope<concatenated<heading_t<Left>, heading_t<Right>>,
                         paired<record_t<Left> const&, stored_record_t<Right> const&>>;

/// Where a record stands for an element of an array, starts to load the one that is `rows` and 2 KiB further on. The
/// processor's own guess stops at the end of each page.
template <class Record>
void read_ahead([[maybe_unused]] Record const& record, [[maybe_unused]] std::size_t rows = 0) {
    if constexpr (requires { record.target; }) {
        constexpr std::size_t size = sizeof *record.target;
        auto const address = reinterpret_cast<std::uintptr_t>(record.target) + (rows + 2048 / size + 1) * size;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may be past the array's end
        __builtin_prefetch(reinterpret_cast<void const*>(address));
    }
}

/// `parallel.hpp` defines these two. It specialises the first for each node whose work threads can share.
template <class Node>
class shared_pass {};

template <class Node>
class threaded;

template <class Node>
concept runs_on_threads = requires(shared_pass<Node> const& pass) { pass.extent(); };

/// What pushes a view's records: its node, or threads that share the node's work.
template <class Node>
decltype(auto) producer_of(view<Node> const& from) {
    if constexpr (runs_on_threads<Node>) {
        return threaded<Node>(node_of(from));
    } else {
        return node_of(from);
    }
}

/// A sink that passes on the records that a test `passes`.
template <class Record, class Test, class Sink>
struct filtering_sink {
    Test passes;
    Sink& sink;

    bool operator()(Record&& record) {
        if constexpr (requires { sink.take_if(true, record); }) {
            return sink.take_if(passes(record), record);
        } else {
            return !as_one_branch(passes(record)) || sink(std::move(record));
        }
    }
};

/// Derived has an `input`, and `start()`, which gives a pass its test of each record.
template <class Derived, class Input>
struct filter_stage : scope<heading_t<Input>, record_t<Input>> {
    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        filtering_sink<record_t<Input>, decltype(self().start()), Sink> filter{self().start(), sink};
        return detail::producer_of(self().input).push(filter, wanted.passed_on());
    }

    template <class Test>
    struct cursor {
        cursor_t<Input> input;
        Test passes;

        std::optional<record_t<Input>> next() {
            while (auto record = input.next()) {
                if (passes(*record)) {
                    return record;
                }
            }
            return std::nullopt;
        }
    };

    [[nodiscard]] auto open(read_hint /*wanted*/) const {
        return cursor<decltype(self().start())>{node_of(self().input).open({}), self().start()};
    }

private:
    [[nodiscard]] Derived const& self() const { return static_cast<Derived const&>(*this); }
};

/// Derived has an `input`, and `map(record)`.
template <class Derived, class Input, class Heading, class Record>
struct map_stage : scope<Heading, Record> {
    using mapped_input = Input;

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        return node_of(self().input)
            .push([&](record_t<Input>&& record) { return sink(self().map(std::move(record))); }, wanted);
    }

    struct cursor {
        Derived const* stage;
        cursor_t<Input> input;

        std::optional<Record> next() {
            auto record = input.next();
            return record ? std::optional<Record>(stage->map(std::move(*record))) : std::nullopt;
        }
    };

    [[nodiscard]] cursor open(read_hint wanted) const { return {&self(), node_of(self().input).open(wanted)}; }

private:
    [[nodiscard]] Derived const& self() const { return static_cast<Derived const&>(*this); }
};

template <class Record, class Sink>
bool push_each(std::vector<Record> records, Sink& sink) {
    for (Record& record : records) {
        if (!sink(std::move(record))) {
            return false;
        }
    }
    return true;
}

/// The cursor of a node that has `collect(read_hint)`, which gives all its records.
template <class Node, class Record>
struct buffer_cursor {
    Node const* node;
    read_hint wanted;
    std::vector<Record> records{};
    std::size_t taken = 0;

    std::optional<Record> next() {
        if (taken == 0) {
            records = node->collect(wanted);
        }
        return taken < records.size() ? std::optional<Record>(std::move(records[taken++])) : std::nullopt;
    }
};

/// Derived has `collect(read_hint)`.
template <class Derived, class Heading, class Record>
struct buffer_stage : scope<Heading, Record> {
    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        return detail::push_each(self().collect(wanted), sink);
    }

    [[nodiscard]] buffer_cursor<Derived, Record> open(read_hint wanted) const { return {&self(), wanted}; }

private:
    [[nodiscard]] Derived const& self() const { return static_cast<Derived const&>(*this); }
};

/// Gives every record of a view to `consume`.
template <class Node, class Consume>
void for_each_record(view<Node> const& input, Consume&& consume) {
    auto const sink = [&](record_t<Node>&& record) {
        consume(std::move(record));
        return true;
    };
    if constexpr (std::is_empty_v<guarded_pass_over<Node>>) {
        detail::producer_of(input).push(sink, {all_rows, true});
    } else {
        guarded_pass_over<Node>(node_of(input)).step([&] { detail::producer_of(input).push(sink, {all_rows, true}); });
    }
}

/// A plan node that defines the columns `names`.
inline node* describe_columns(logical_plan& into, node_kind kind, node* input, name_list names,
                              expr_list definitions = {}) {
    node* const described = into.add_node(kind, input);
    for (std::string_view const name : names) {
        described->columns.push_back(into.add_column({"", name}));
    }
    described->exprs = std::move(definitions);
    return described;
}

/// The one route from a typed view to a plan: `explain` prints the description, and `plan_of` binds it.
template <class Node>
node* describe_view(describer auto& into, view<Node> const& rows) {
    if constexpr (requires { detail::node_of(rows).try_describe(into); }) {
        if (node* const hidden = detail::node_of(rows).try_describe(into)) {
            return hidden;
        }
    }
    if constexpr (requires { Node::as_source; }) {
        node* const scan = describe_columns(into, node_kind::scan, nullptr, Node::heading_type::names);
        into.attach_source(*scan, rows);
        return scan;
    } else {
        return detail::node_of(rows).describe(into);
    }
}

}  // namespace relalg::detail
