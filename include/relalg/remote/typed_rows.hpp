#pragma once

#include <relalg/ops/machinery/view.hpp>
#include <relalg/ops/to.hpp>
#include <relalg/query/typed_plan.hpp>
#include <relalg/remote/query_pass.hpp>
#include <relalg/table/table_view.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {
namespace detail::remote {

/// Operators on run-time tables as a typed source. The columns of `untyped` are those of the Element, in order.
template <class Element, bool IsSet = false>
struct typed_node : scope<heading_of<Element>, element_copy<Element>> {
    using declared = heading_of<Element>;
    static constexpr bool is_set = IsSet;
    static constexpr source_summary as_source{.live = 1};
    table_view untyped;

    class cursor {
    public:
        explicit cursor(table_view const& query) : query_(&query) {}

        std::optional<element_copy<Element>> next() {
            if (!pass_) {
                pass_ = std::make_unique<query_pass>(*query_);
            }
            if (row_ == size_) {
                size_ = pass_->next(views_);
                row_ = 0;
            }
            return size_ > 0 ? std::optional(record_at(views_, row_++)) : std::nullopt;
        }

    private:
        table_view const* query_;
        std::unique_ptr<query_pass> pass_;
        column_views views_;
        std::size_t size_ = 0;
        row_id row_ = 0;
    };

    [[nodiscard]] cursor open(read_hint /*wanted*/) const { return cursor(untyped); }

    template <class Sink>
    bool push(Sink&& sink, read_hint /*wanted*/) const {
        bool wants_more = true;
        query_pass(untyped).for_each_batch([&](std::span<column_view const> views, selection rows) {
            for (std::size_t i = 0; wants_more && i < rows.size(); ++i) {
                wants_more = sink(record_at(views, rows[i]));
            }
            return wants_more;
        });
        return wants_more;
    }

    static element_copy<Element> record_at(std::span<column_view const> views, row_id row) {
        auto const read = [&]<std::size_t Index, class T>(position<Index>, std::type_identity<T>) {
            static_assert(!text_reference<T>, "text from a database needs a std::string");
            if (!nullable<T> && views[Index].is_null(row)) {
                fail(error_kind::value, "the column \"", declared::names[Index],
                     "\" has a NULL; declare it as a std::optional");
            }
            return detail::read_as<T>(views[Index], row);
        };
        return {detail::assemble<Element>(read, positions_of<declared>{})};
    }
};

/// One struct or `row`, or else any number of `attr`s.
template <class... Declared>
struct declared_row {
    using type = row<Declared...>;
};

template <row_like Row>
struct declared_row<Row> {
    using type = Row;
};

}  // namespace detail::remote

/// A view with the heading and rows of a typed one, which is planned as operators on run-time tables are, so that each
/// database runs as much of it as it can. Sources that are not remote are copied now.
template <detail::typed_operand Rows>
[[nodiscard]] auto push_down(Rows&& query) {
    using written = detail::node_for<Rows>;
    using element = typename detail::heading_t<written>::template applied_to<row>;
    return detail::make_view<detail::remote::typed_node<element, written::is_set>>(
        detail::untyped_view(std::forward<Rows>(query), detail::source_rows::copied));
}

/// The plan of a typed view, with the statements that `push_down` would send.
template <detail::typed_operand Rows>
[[nodiscard]] std::string explain_split(Rows&& query) {
    return explain_split(detail::untyped_view(std::forward<Rows>(query), detail::source_rows::left_out));
}

}  // namespace relalg
