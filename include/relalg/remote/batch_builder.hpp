#pragma once

#include <relalg/engine/storage/arena.hpp>
#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/row_store.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/table_column.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg::detail::remote {

/// A column of a statement's result that is to be read.
struct result_column : table_column {
    std::size_t position = 0;
};

/// Turns the rows that a client library gives, one by one, into a batch.
class batch_builder {
public:
    explicit batch_builder(std::vector<result_column> heading) : heading_(std::move(heading)) {
        for (result_column const& column : heading_) {
            buffers_.emplace_back(column.type, batch_size, values_).nulls = values_.take<std::uint8_t>(batch_size);
        }
    }

    [[nodiscard]] std::vector<result_column> const& heading() const { return heading_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t text_bytes() const { return text_bytes_; }

    /// Ends the life of the last batch's views.
    void start() {
        text_in_use_.emplace(text_);
        size_ = 0;
        text_bytes_ = 0;
    }

    /// To add a row: `set` or `set_null` for each column, then `end_row`. T is the column's own type.
    template <class T>
    void set(std::size_t column, T value) {
        if constexpr (std::is_same_v<T, std::string_view>) {
            value = text_.keep(value);
            text_bytes_ += value.size();
        }
        buffers_[column].set(static_cast<row_id>(size_), value, text_);
        buffers_[column].nulls[size_] = 0;
    }

    void set_null(std::size_t column) { buffers_[column].nulls[size_] = 1; }
    void end_row() { ++size_; }

    [[nodiscard]] column_views views() const {
        column_views all;
        all.reserve(buffers_.size());
        for (column_buffer const& column : buffers_) {
            all.push_back(column.view());
        }
        return all;
    }

private:
    std::vector<result_column> heading_;
    arena values_;
    std::vector<column_buffer> buffers_;
    arena text_;
    std::optional<arena::frame> text_in_use_;
    std::size_t size_ = 0;
    std::size_t text_bytes_ = 0;
};

/// `shown` is the value as the message gives it.
[[noreturn]] inline void fail_on_misfit(std::string_view column, data_type type, std::string_view shown) {
    constexpr std::size_t most_shown = 60;
    std::string_view const start = shown.substr(0, skip_code_points(shown, most_shown));
    fail(error_kind::value, "the column \"", column, "\" is ", type_name(type), ", but holds ", start,
         start.size() < shown.size() ? "…" : "");
}

}  // namespace relalg::detail::remote
