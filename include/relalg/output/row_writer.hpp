#pragma once

#include <relalg/value/error.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/null.hpp>
#include <relalg/value/types.hpp>

#include <cerrno>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace relalg::detail {

struct output_column {
    std::string_view name;
    data_type type = data_type::null;
    bool may_be_blank = false;  ///< Where all the columns say so, a row may have nothing but NULL and empty text.
};

/// What every format's writer is. Call `begin`, then add each record's cells and end it, then `finish` and `flush`.
/// It holds one record, so rows may come from a stream of any length. It throws as soon as the output has failed.
class row_writer {
public:
    /// `name` is what errors call the output.
    row_writer(std::ostream& out, std::string name) : out_(&out), name_(std::move(name)) {}
    row_writer(row_writer const&) = delete;
    row_writer& operator=(row_writer const&) = delete;
    virtual ~row_writer() = default;

    virtual void begin(std::span<output_column const> columns) = 0;

    /// A value of `type`, spelt `text`. The type of NULL is `null`.
    virtual void add_cell(data_type type, std::string_view text) = 0;

    virtual void end_record() = 0;
    virtual void finish() {}

    /// Text, or NULL.
    void add_field(std::optional<std::string_view> text) {
        add_cell(text ? data_type::text : data_type::null, text.value_or(""));
    }

    template <printable T>
    void add_value(T const& value) {
        if (detail::is_null(value)) {
            add_cell(data_type::null, {});
        } else if constexpr (typed_as<T, data_type::text>) {
            add_cell(data_type::text, text_view(detail::present(value)));
        } else {
            spelling_.clear();
            detail::append_text(spelling_, detail::present(value));
            add_cell(type_of<T>, spelling_);
        }
    }

    /// A full disk may show no sooner than this.
    void flush() {
        errno = 0;
        check(out_->flush());
    }

protected:
    /// Hands `pending` to the stream.
    void send() {
        errno = 0;
        check(out_->write(pending.data(), static_cast<std::streamsize>(pending.size())));
        pending.clear();
    }

    std::string pending;

private:
    void check(std::ostream const& written) const {
        if (written.fail()) {
            std::string const cause = errno == 0 ? "" : ": " + std::generic_category().message(errno);
            fail(error_kind::file, "cannot write ", name_, cause);
        }
    }

    std::ostream* out_;
    std::string name_;
    std::string spelling_;
};

}  // namespace relalg::detail
