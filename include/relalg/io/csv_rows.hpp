#pragma once

#include <relalg/io/csv_cell.hpp>
#include <relalg/io/csv_header.hpp>
#include <relalg/io/csv_options.hpp>
#include <relalg/io/csv_reader.hpp>
#include <relalg/value/names.hpp>

#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>
#include <utility>
#include <vector>

namespace relalg::detail {

/// What a declared heading can make of a row whose cells are all empty.
enum class empty_cells : std::uint8_t { do_not_fit, fit, are_null };

/// The data rows of a CSV text, seen through the columns that have the wanted names.
class csv_rows {
public:
    /// Reads the header. `name` is what errors call the input.
    csv_rows(std::istream& in, std::string name, csv_options const& options, name_list wanted, empty_cells empty)
        : reader_(in, std::move(name), delimiter_in(options)), wanted_(wanted), columns_(read_header(reader_, wanted)),
          width_(reader_.fields().size()), spaced_(has_space_after_each_delimiter(reader_)), empty_(empty) {}

    /// Moves to the next row, if there is one.
    [[nodiscard]] bool next() {
        while (reader_.next()) {
            if (!is_filler()) {
                check_width();
                return true;
            }
        }
        return false;
    }

    /// The current row's value for `wanted[index]`.
    template <class T>
    [[nodiscard]] T get(std::size_t index) const {
        csv_field field = reader_.fields()[columns_[index]];
        if (spaced_ && !field.quoted) {
            field.text = without_spaces_around(field.text);
        }
        return read_cell<T>(reader_, field, wanted_[index]);
    }

private:
    /// An empty row is data only where it has a cell for each column and the heading can hold it. In a file of one
    /// column, a blank line is how NULL is written, and is nothing else.
    [[nodiscard]] bool is_filler() const {
        if (reader_.fields().size() != width_ || empty_ == empty_cells::do_not_fit) {
            return is_empty_row(reader_);
        }
        return reader_.is_blank() && empty_ != empty_cells::are_null;
    }

    void check_width() const {
        if (reader_.fields().size() != width_) {
            fail_on_width(reader_, width_);
        }
    }

    csv_reader reader_;
    name_list wanted_;
    std::vector<std::size_t> columns_;
    std::size_t width_;
    bool spaced_;  ///< The header is written `a, b`, so spaces around unquoted text are layout.
    empty_cells empty_;
};

}  // namespace relalg::detail
