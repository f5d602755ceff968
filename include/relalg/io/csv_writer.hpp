#pragma once

#include <relalg/io/csv_delimiter.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/utf8.hpp>

#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail {

/// Writes records, each ended by LF, with only the quotes that `csv_reader` needs to read them back.
class csv_writer {
public:
    /// `name` is what errors call the output.
    csv_writer(std::ostream& out, std::string name, char delimiter = ',')
        : out_(&out), name_(std::move(name)), delimiter_(checked_delimiter(delimiter)) {}

    /// NULL, given as `std::nullopt`, is an empty field; empty text is `""`.
    void add_field(std::optional<std::string_view> text) {
        if (std::exchange(has_field_, true)) {
            record_ += delimiter_;
        }
        if (text && needs_quotes(*text)) {
            append_quoted(record_, *text, '"');
        } else if (text) {
            record_ += *text;
        }
    }

    /// Hands the record to the stream. Throws if that has failed.
    void end_record() {
        record_ += '\n';
        out_->write(record_.data(), static_cast<std::streamsize>(record_.size()));
        record_.clear();
        has_field_ = false;
        check_stream();
    }

    /// Call after the last record: a full disk may show no sooner.
    void flush() {
        out_->flush();
        check_stream();
    }

private:
    [[nodiscard]] bool needs_quotes(std::string_view text) const {
        for (char const c : text) {
            if (c == delimiter_ || c == '"' || c == '\n' || c == '\r' || c == '\0') {
                return true;
            }
        }
        return text.empty() || text.starts_with(byte_order_mark);
    }

    void check_stream() const {
        if (out_->fail()) {
            fail(error_kind::file, "cannot write ", std::string_view(name_));
        }
    }

    std::ostream* out_;
    std::string name_;
    char delimiter_;
    std::string record_;
    bool has_field_ = false;
};

}  // namespace relalg::detail
