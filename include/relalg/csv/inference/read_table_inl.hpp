#pragma once

#include <relalg/csv/cell_reader.hpp>
#include <relalg/csv/grid.hpp>
#include <relalg/csv/header.hpp>
#include <relalg/csv/inference/distinct_names.hpp>
#include <relalg/csv/inference/infer_column.hpp>
#include <relalg/csv/inference/load_cells.hpp>
#include <relalg/csv/inference/read_table.hpp>
#include <relalg/csv/inference/spelt_column.hpp>
#include <relalg/csv/options.hpp>
#include <relalg/engine/storage/row_store.hpp>
#include <relalg/kernel/parallel.hpp>
#include <relalg/table/table.hpp>

#include <cstddef>
#include <filesystem>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Makes a table of a CSV text: names the columns, loads their cells, finds their types, and converts the cells.
class table_reader {
public:
    /// `name` is what errors call the input.
    table_reader(std::istream& in, std::string name, csv_options const& options)
        : options_(&options), typed_names_(names_in(options.types)), grid_(in, std::move(name), options, typed_names_) {
        checked_decimal_mark(options.decimal_mark);
        name_columns();
        declare_types();
    }

    [[nodiscard]] table read(std::size_t chunk_size) && {
        load_cells(chunk_size);
        drop_unused_columns();
        readings_.resize(cells_.size());
        for_each_column([&](std::size_t i) {
            readings_[i] = declared_[i] ? column_reading{*declared_[i], options_->decimal_mark, options_->date_order}
                                        : infer_column(cells_[i], *options_);
        });
        if (!options_->decimal_mark) {
            settle_points(readings_, grid_.layout().delimiter);
        }
        std::vector<stored_column> values(cells_.size(), stored_column(data_type::null));
        for_each_column([&](std::size_t i) {
            values[i] = convert(i);
            values[i].prepare_for_scans();
        });

        std::vector<table_column> columns;
        file_notes notes{origin()};
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            warn_about(i);
            columns.push_back({names_[i], readings_[i].type});
            bool const is_unsettled = readings_[i].type == data_type::text && !readings_[i].remark.empty();
            notes.why_unordered.push_back(is_unsettled ? "it " + readings_[i].remark : "");
        }
        return table_access::make(std::move(columns), std::make_shared<row_store>(std::move(values)), std::move(notes));
    }

private:
    static std::vector<std::string_view> names_in(std::vector<table_column> const& columns) {
        std::vector<std::string_view> names;
        names.reserve(columns.size());
        for (table_column const& column : columns) {
            names.emplace_back(column.name);
        }
        return names;
    }

    void name_columns() {
        if (grid_.header().size() > most_columns) {
            fail(error_kind::limit, grid_.reader().name(), " has more than 32767 columns");
        }
        std::vector<std::string_view> const trimmed = trimmed_names(grid_.header());
        names_ = grid_.layout().is_verbatim ? grid_.header() : distinct_names({trimmed.begin(), trimmed.end()});
    }

    void declare_types() {
        declared_.assign(names_.size(), options_->all_text ? std::optional(data_type::text) : std::nullopt);
        std::vector<std::string_view> const names(names_.begin(), names_.end());
        for (std::size_t i = 0; i < typed_names_.size(); ++i) {
            std::size_t const position = grid_.layout().is_verbatim ? i : find_column(names, typed_names_, i);
            if (options_->types[i].type == data_type::other) {
                fail(error_kind::type, "a table's columns must have SQL's types");
            }
            if (is_position(position)) {
                declared_[position] = options_->types[i].type;
            } else {
                grid_.warn(": a type is given for " + quoted_for_message(typed_names_[i])
                           + ", but no column is named so");
            }
        }
    }

    void load_cells(std::size_t chunk_size) {
        for (std::optional<data_type> const type : declared_) {
            cells_.push_back(type == data_type::text ? spelt_column(data_type::text) : spelt_column());
        }
        cells_ = cell_loader(grid_, std::move(cells_), thread_count(options_->threads), chunk_size).load();
        threads_ = grid_.reader().offset() > chunk_size ? thread_count(options_->threads) : 1;
    }

    /// Spreadsheets leave delimiters at the ends of lines for columns that were once in use.
    void drop_unused_columns() {
        while (cells_.size() > 1 && !grid_.layout().is_verbatim && written_name(cells_.size() - 1).empty()
               && cells_.back().is_blank()) {
            cells_.pop_back();
        }
    }

    template <class Work>
    void for_each_column(Work const& work) const {
        run_tasks(cells_.size(), threads_, [&](std::size_t column, std::size_t /*thread*/) { work(column); });
    }

    [[nodiscard]] std::string_view written_name(std::size_t column) const {
        return without_blanks_around(grid_.header()[column]);
    }

    /// Gives the column's values, and frees its cells.
    stored_column convert(std::size_t column) {
        spelt_column cells = std::move(cells_[column]);
        column_reading const& reading = readings_[column];
        if (reading.type == data_type::text) {
            cells.store_as(data_type::text);
        }
        bool const has_points =
            reading.decimal_mark == '.' || (!reading.decimal_mark && grid_.layout().delimiter != ';');
        if (reading.type == cells.storage() && (reading.type != data_type::real || has_points)) {
            return std::move(cells).values();
        }
        if (is_decimal(reading.type) && has_points && cells.plain_decimal_type(most_decimal_places) == reading.type) {
            return cells.decimals(reading.type);
        }
        return with_native(reading.type, [&]<class T>(T) {
            if constexpr (readable_cell<T>) {
                return read_values<T>(column, cells);
            } else {
                return std::move(cells).values();  // Text, which has been returned.
            }
        });
    }

    template <class T>
    stored_column read_values(std::size_t column, spelt_column const& cells) {
        column_reading& reading = readings_[column];
        cell_reader reader(reading.decimal_mark, reading.order);
        stored_column values(reading.type);
        std::string placeholder;
        cells.any_cell([&](spelt_cell const& cell) {
            std::optional<T> value;
            if (is_missing<T>(cell)) {
                placeholder = placeholder.empty() ? without_spaces_around(cell.value_or("")) : placeholder;
            } else {
                value = reader.read<T>(*cell, [&](cell_test const& test) { cells.any_filled(test); });
                if constexpr (std::is_same_v<T, decimal>) {
                    value = value ? rounded_to(reading.type, *value) : value;
                }
                if (!value || reading.type == data_type::null) {
                    fail(error_kind::value, grid_.reader().name(), ", data row ", std::to_string(values.size() + 1),
                         ": ", quoted_for_message(names_[column]), " ",
                         value ? "must be empty" : reader.complaint<T>(*cell));
                }
            }
            values.append_value(value);
            return false;
        });
        reading.decimal_mark = reader.decimal_mark();
        reading.order = reader.order();
        if (reader.assumes_point() && grid_.layout().delimiter == ';') {
            reading.remark = remark_on_assumed_point();
        }
        remark_on_placeholder(reading, placeholder);
        return values;
    }

    static void remark_on_placeholder(column_reading& reading, std::string const& placeholder) {
        if (!placeholder.empty()) {
            reading.remark += reading.remark.empty() ? "has " : "; it has ";
            reading.remark += quoted_for_message(placeholder) + ", which is read as NULL";
        }
    }

    void warn_about(std::size_t column) const {
        auto const warn = [&](std::string const& remark) {
            grid_.warn(": the column " + quoted_for_message(names_[column]) + " " + remark);
        };
        std::string_view const written = written_name(column);
        if (grid_.layout().has_header && !grid_.layout().is_verbatim && names_[column] != written) {
            warn(written.empty() ? "has no name in the header"
                                 : "is so named because the header repeats " + quoted_for_message(written));
        }
        if (!readings_[column].remark.empty()) {
            warn(readings_[column].remark);
        }
    }

    /// How the text was read, in lines for `database::schema`.
    [[nodiscard]] std::vector<std::string> origin() const {
        std::vector<std::string> lines{
            escaped_for_terminal(grid_.reader().name()) + ": delimiter " + delimiter_name(grid_.layout().delimiter)
            + (grid_.layout().has_header ? ", header on line " : ", no header, rows from line ")
            + std::to_string(grid_.first_line())};
        for (std::size_t i = 0; i < readings_.size(); ++i) {
            column_reading const& reading = readings_[i];
            if (is_numeric(reading.type) && reading.decimal_mark == ',') {
                lines.push_back(quoted_for_message(names_[i]) + ": decimal comma");
            } else if (is_temporal(reading.type) && reading.order) {
                lines.push_back(quoted_for_message(names_[i]) + ": " + std::string(order_name(*reading.order)));
            }
        }
        return lines;
    }

    csv_options const* options_;
    std::vector<std::string_view> typed_names_;
    csv_grid grid_;
    std::size_t threads_ = 1;

    // These vectors have an element for each column.
    std::vector<std::string> names_;
    std::vector<std::optional<data_type>> declared_;
    std::vector<spelt_column> cells_;
    std::vector<column_reading> readings_;
};

RELALG_API table read_table(std::istream& in, std::string name, csv_options const& options, std::size_t chunk_size) {
    return table_reader(in, std::move(name), options).read(chunk_size);
}

}  // namespace relalg::detail
