#pragma once

#include <relalg/csv/reader.hpp>
#include <relalg/engine/storage/arena.hpp>
#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/row_store.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/lang/rbql/options.hpp>
#include <relalg/lang/rbql/python/objects.hpp>
#include <relalg/lang/rbql/syntax.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::rbql {

struct open_file {
    std::unique_ptr<std::istream> stream;
    std::string name;  ///< For messages. Its extension tells the delimiter.
};

inline std::optional<char> delimiter_promised_by(std::string const& file_name) {
    std::string const extension = std::filesystem::path(file_name).extension().string();
    if (equal_ignoring_case(extension, ".csv")) {
        return ',';
    }
    return equal_ignoring_case(extension, ".tsv") ? std::optional('\t') : std::nullopt;
}

inline char delimiter_of(open_file const& file, rbql_options const& options, char otherwise) {
    return options.delimiter.value_or(delimiter_promised_by(file.name).value_or(otherwise));
}

/// If not, a quote is a character like the rest.
inline bool has_quotes(char delimiter, rbql_options const& options) {
    return options.quotes.value_or(delimiter == ',' || delimiter == ';');
}

/// A file's records, as batches with a column for each variable that a query reads.
class record_source {
public:
    record_source(open_file file, char delimiter, std::span<variable const> variables, rbql_options const& options)
        : stream_(std::move(file.stream)),
          reader_(*stream_, std::move(file.name), delimiter,
                  has_quotes(delimiter, options) ? csv_quotes::enclose_fields : csv_quotes::are_text),
          options_(options), columns_(variables.begin(), variables.end()) {}

    [[nodiscard]] std::string const& name() const { return reader_.name(); }

    /// The most fields that any record so far has had.
    [[nodiscard]] std::size_t widest() const { return widest_; }

    /// Reads up to `most` records, and says how many. The views last until the next call.
    std::size_t read(std::size_t most, column_views& views) {
        batch_text_.reset();
        batch_text_.emplace(text_);
        batch_bytes_ = 0;
        std::size_t size = 0;
        for (; size < std::min(most, batch_size) && batch_bytes_ < most_bytes && reader_.next(); ++size) {
            note_record(reader_.fields().size());
            for (column& next : columns_) {
                fill(next, size, reader_.fields());
            }
        }
        views.clear();
        for (column const& filled : columns_) {
            views.push_back(filled.view());
        }
        return size;
    }

private:
    static constexpr std::size_t most_bytes = std::size_t{1} << 20U;

    struct column {
        rbql::variable variable;
        buffer<std::string_view> texts;
        buffer<std::int64_t> numbers;
        std::vector<std::uint8_t> missing;  ///< Empty until a field is.

        explicit column(rbql::variable of) : variable(of) {
            // The room is not set, so a batch of a few wide records touches little of it.
            texts.extend(of.is_text() ? batch_size : 0);
            numbers.extend(of.is_text() ? 0 : batch_size);
        }

        [[nodiscard]] column_view view() const {
            return variable.is_text()
                       ? column_view{data_type::text, texts.data(), missing.empty() ? nullptr : missing.data()}
                       : column_view{data_type::integer, numbers.data()};
        }
    };

    void note_record(std::size_t width) {
        if (++number_ == 1) {
            check_first_record();
        } else if (width != widest_ && !std::exchange(is_ragged_, true)) {
            warn("records differ in length: record " + to_text(number_) + " has NF = " + to_text(width)
                 + ", and those before it " + to_text(widest_));
        }
        widest_ = std::max(widest_, width);
    }

    void check_first_record() const {
        std::span<csv_field const> const fields = reader_.fields();
        if (options_.delimiter || !delimiter_promised_by(name()) || fields.size() != 1) {
            return;
        }
        for (auto const& [sign, called] : {std::pair(';', "a semicolon"), {'\t', "a tab"}, {',', "a comma"}}) {
            if (sign != delimiter_promised_by(name()) && fields[0].text.find(sign) != std::string_view::npos) {
                return warn("record 1 is one field, which holds " + std::string(called)
                            + "; if that separates the fields, give it as the delimiter");
            }
        }
    }

    void fill(column& into, std::size_t row, std::span<csv_field const> fields) {
        switch (into.variable.part) {
        case record_part::number: into.numbers[row] = number_; break;
        case record_part::field_count: into.numbers[row] = std::ssize(fields); break;
        case record_part::plan: into.texts[row] = keep(fields); break;
        case record_part::field: fill_field(into, row, fields); break;
        }
    }

    void fill_field(column& into, std::size_t row, std::span<csv_field const> fields) {
        auto const index = static_cast<std::size_t>(into.variable.field - 1);
        bool const is_missing = index >= fields.size();
        into.texts[row] = is_missing ? "" : keep(fields.subspan(index, 1));
        if (is_missing && into.missing.empty()) {
            into.missing.resize(batch_size);
            warn("record " + to_text(number_) + " has no field " + (into.variable.of == side::a ? "a" : "b")
                 + to_text(into.variable.field) + "; a missing field is None"
                 + (widest_ == 1 ? " (is the delimiter right?)" : ""));
        }
        if (!into.missing.empty()) {
            into.missing[row] = is_missing ? 1 : 0;
        }
    }

    /// A copy of the fields, packed.
    std::string_view keep(std::span<csv_field const> fields) {
        std::size_t size = fields.size();
        for (csv_field const& field : fields) {
            size += field.text.size();
        }
        batch_bytes_ += size;
        char* const copy = text_.take<char>(size);
        char* next = copy;
        for (csv_field const& field : fields) {
            next = std::ranges::copy(field.text, next).out;
            *next++ = python::field_separator;
        }
        return {copy, size - 1};
    }

    void warn(std::string const& message) const {
        if (options_.on_warning) {
            options_.on_warning(name() + ": " + message);
        }
    }

    std::unique_ptr<std::istream> stream_;
    csv_reader reader_;
    rbql_options const& options_;
    std::vector<column> columns_;
    arena text_;
    std::optional<arena::frame> batch_text_;
    std::size_t batch_bytes_ = 0;
    std::int64_t number_ = 0;
    std::size_t widest_ = 0;
    bool is_ragged_ = false;
};

}  // namespace relalg::detail::rbql
