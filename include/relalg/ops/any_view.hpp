#pragma once

#include <relalg/ops/machinery/batches.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/ops/to.hpp>
#include <relalg/value/function_ref.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {

template <detail::row_like Row>
class any_view;

namespace detail {

template <std::size_t Count>
    requires(Count == any_number)
class listings<Count> {
public:
    change_guard::listing& add() {
        first_ = std::make_unique<link>(std::move(first_));
        return first_->listing;
    }

private:
    struct link {
        explicit link(std::unique_ptr<link> rest) : next(std::move(rest)) {}

        std::unique_ptr<link> next;
        change_guard::listing listing;
    };

    std::unique_ptr<link> first_;
};

/// The record of a row that is in a source, or else was computed and is owned.
template <class Row>
struct erased_record {
    using element_type = Row;
    static constexpr std::size_t width = heading_of<Row>::width;
    Row const* stored = nullptr;
    std::optional<Row> computed{};

    [[nodiscard]] Row const& element() const { return computed ? *computed : *stored; }

    template <std::size_t Index>
    [[nodiscard]] decltype(auto) get() const {
        return row_traits<Row>::template member<Index>(element());
    }

    template <std::size_t Index>
    [[nodiscard]] auto keep() const {
        return get<Index>();
    }
};

template <class Row>
inline constexpr bool owns_element<erased_record<Row>> = true;

/// A view behind virtual functions. Rows cross them in batches, which is why a pass costs little more than a direct
/// one.
template <class Row>
class erased_query {
public:
    class cursor {
    public:
        virtual ~cursor() = default;
        virtual std::optional<erased_record<Row>> next() = 0;
    };

    using stored_sink = function_ref<bool(std::span<element_ref<Row> const>)>;
    using computed_sink = function_ref<bool(std::span<Row>)>;

    virtual ~erased_query() = default;

    /// Calls one of the two sinks, with each batch.
    virtual bool push(stored_sink stored, computed_sink computed, read_hint wanted) const = 0;
    [[nodiscard]] virtual std::unique_ptr<cursor> open(read_hint wanted) const = 0;
    virtual node* describe(description& into) const = 0;
    virtual void visit_guards(function_ref<void(change_guard const&)> visit) const = 0;
};

/// A Row's attribute `i` is the Node's attribute `Sources[i]`.
template <class Row, class Node, class Sources>
class erased_query_of final : public erased_query<Row> {
    using base = erased_query<Row>;
    static constexpr bool rows_are_stored =
        std::is_same_v<record_t<Node>, element_ref<Row>> && is_whole<record_t<Node>, Row, Sources>;

public:
    explicit erased_query_of(view<Node> query) : query_(std::move(query)) {}

    bool push([[maybe_unused]] typename base::stored_sink stored,
              [[maybe_unused]] typename base::computed_sink computed, read_hint wanted) const override {
        if constexpr (rows_are_stored) {
            return push_in_batches(wanted, stored);
        } else {
            std::vector<Row> rows;
            return push_in_batches(wanted, [&](batch_of<Node> records) {
                rows.clear();
                for (record_t<Node> const& record : records) {
                    rows.push_back(detail::element_from<Row>(record, Sources{}));
                }
                return computed(rows);
            });
        }
    }

    [[nodiscard]] std::unique_ptr<typename base::cursor> open(read_hint wanted) const override {
        return std::make_unique<cursor_of>(node_of(query_), wanted);
    }

    node* describe(description& into) const override { return detail::describe_view(into, query_); }

    void visit_guards(function_ref<void(change_guard const&)> visit) const override {
        detail::for_each_guard(node_of(query_), visit);
    }

private:
    class cursor_of final : public base::cursor {
    public:
        cursor_of(Node const& root, read_hint wanted) : records_(root.open(wanted)) {}

        std::optional<erased_record<Row>> next() override {
            auto const record = records_.next();
            if (!record) {
                return std::nullopt;
            }
            if constexpr (rows_are_stored) {
                return erased_record<Row>{record->target};
            } else {
                return erased_record<Row>{nullptr, detail::element_from<Row>(*record, Sources{})};
            }
        }

    private:
        cursor_t<Node> records_;
    };

    /// Unlike `push_batches`, it passes a limit on, since no row is dropped.
    template <class Consume>
    bool push_in_batches(read_hint wanted, Consume const& consume) const {
        batcher<record_t<Node>, Consume> batches(wanted.to_the_end ? batch_rows : 1, consume);
        return detail::producer_of(query_).push(batches, wanted) && batches.flush();
    }

    view<Node> query_;
};

/// A null `query` has no rows.
template <class Row>
struct erased_node : scope<heading_of<Row>, erased_record<Row>> {
    static constexpr bool is_set = false;
    static constexpr source_summary as_source{.guarded = 1, .owns_rows = true, .is_open = true};
    std::shared_ptr<erased_query<Row> const> query;

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        auto const take_stored = [&](std::span<element_ref<Row> const> rows) {
            return std::ranges::all_of(rows,
                                       [&](element_ref<Row> row) { return sink(erased_record<Row>{row.target}); });
        };
        auto const take_computed = [&](std::span<Row> rows) {
            return std::ranges::all_of(rows, [&](Row& row) {
                return sink(erased_record<Row>{nullptr, std::move(row)});
            });
        };
        return !query || query->push(take_stored, take_computed, wanted);
    }

    struct cursor {
        std::unique_ptr<typename erased_query<Row>::cursor> rows;

        std::optional<erased_record<Row>> next() { return rows ? rows->next() : std::nullopt; }
    };

    [[nodiscard]] cursor open(read_hint wanted) const { return {query ? query->open(wanted) : nullptr}; }

    void visit_guards(auto const& visit) const {
        if (query) {
            query->visit_guards(visit);
        }
    }

    /// Null for a plan that is to run, which takes the rows as a source.
    template <describer Into>
    node* try_describe(Into& into) const {
        return query && !Into::is_complete ? query->describe(into) : nullptr;
    }
};

template <class Row>
inline constexpr bool is_view<any_view<Row>> = true;

template <class Row>
inline constexpr bool owns_rows<any_view<Row>> = true;

template <class Operand, class Row>
concept erasable_as = typed_operand<Operand> && !mistaken<decltype(sources_in<Row, Operand, true>())>;

}  // namespace detail

/// A view of Rows whose type does not hold its query. It is made from any operand that `to` could copy into Rows, and
/// borrows or owns what that view would.
template <detail::row_like Row>
class any_view : public view<detail::erased_node<Row>> {
    using node = detail::erased_node<Row>;

public:
    any_view() : view<node>(detail::make_view<node>(nullptr)) {}

    template <class Operand>
        requires(!std::is_base_of_v<view<node>, std::remove_cvref_t<Operand>> && detail::erasable_as<Operand, Row>)
    any_view(Operand&& rows)  // NOLINT(bugprone-forwarding-reference-overload)
        : view<node>(detail::make_view<node>(
            std::make_shared<detail::erased_query_of<Row, detail::node_for<Operand>,
                                                     decltype(detail::sources_in<Row, Operand, true>())>>(
                detail::as_view(std::forward<Operand>(rows))))) {}

    any_view(view<node> rows) : view<node>(std::move(rows)) {}

    // Moving copies, so that one that is moved from stays whole.
    any_view(any_view const&) = default;
    any_view& operator=(any_view const&) = default;
    ~any_view() = default;
};

}  // namespace relalg
