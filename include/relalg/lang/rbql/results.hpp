#pragma once

#include <relalg/lang/rbql/query_run.hpp>
#include <relalg/output/csv_writer.hpp>
#include <relalg/output/row_writer.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/table/table.hpp>

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// What a run's records become.
namespace relalg::detail::rbql {

/// With no heading, and each value as the writer's format spells it.
inline void write_values(query_run& run, row_writer& writer) {
    run.for_each([&](result_record const& record) {
        for (object const& field : record.fields) {
            auto const add = [&]<class T>(T value) {
                if constexpr (std::is_same_v<T, python::none>) {
                    writer.add_cell(data_type::null, {});
                } else {
                    writer.add_value(value);
                }
            };
            std::visit(add, field);
        }
        writer.end_record();
    });
}

/// With no heading, and each value as Python spells it. None is an empty field.
inline void write_delimited(query_run& run, std::ostream& out, std::string const& name, char delimiter, bool quotes) {
    rbql_options const& options = run.options();
    // A spreadsheet takes quotes off, and would so uncover a formula.
    csv_writer writer(out, name, delimiter,
                      {.spreadsheet = options.spreadsheet, .typed = false, .quotes = quotes || options.spreadsheet});
    run.for_each([&](result_record const& record) {
        for (object const& field : record.fields) {
            if (auto const* const text = std::get_if<std::string_view>(&field)) {
                writer.add_cell(data_type::text, *text);
            } else {
                writer.add_cell(python::kind_of(field), python::str(field));
            }
        }
        writer.end_record();
    });
    writer.flush();
    if (writer.has_split_a_field() && options.on_warning) {
        options.on_warning("a field of the result holds the delimiter or a line end, and will read back as several");
    }
}

/// In the form that the input has.
inline void write_as_read(query_run& run, std::ostream& out, std::string const& name) {
    write_delimited(run, out, name, run.delimiter(), has_quotes(run.delimiter(), run.options()));
}

/// Collects records that may differ in length and in their types, and makes a table of them.
class table_maker {
public:
    explicit table_maker(std::size_t memory_limit) { limits_.memory_limit = memory_limit; }

    void add(result_record const& record) {
        columns_.resize(record.widths.size());
        auto field = record.fields.begin();
        for (std::size_t item = 0; item < columns_.size(); ++item) {
            columns_[item].resize(std::max(columns_[item].size(), record.widths[item]));
            for (std::size_t i = 0; i < record.widths[item]; ++i, ++field) {
                column& into = columns_[item][i];
                into.types = into.types | type_set{python::kind_of(*field)};
                std::size_t const added = size_ + 1 - into.cells.size();
                into.cells.resize(size_, python::pack({}));
                bytes_ += added * sizeof(std::string) + into.cells.emplace_back(python::pack(*field)).size();
            }
        }
        check_room_for(2 * bytes_);  // The finished table holds each value again.
        ++size_;
    }

    /// Short records are padded with NULL.
    [[nodiscard]] table finish(std::vector<std::string> const& names) const {
        std::vector<column const*> all;
        list<data_type> types;
        for (std::vector<column> const& of_item : columns_) {
            for (column const& next : of_item) {
                all.push_back(&next);
                types.push_back(next.type());
            }
        }
        while (types.size() < names.size()) {
            types.push_back(data_type::text);
        }
        row_store rows(types);
        for (std::size_t row = 0; row < size_; ++row) {
            for (std::size_t i = 0; i < all.size(); ++i) {
                append(rows, i, row < all[i]->cells.size() ? python::unpack(all[i]->cells[row]) : object());
            }
            rows.end_row();
            check_room_for(row * all.size() * sizeof(std::int64_t));  // With the padding.
        }
        return make_table(std::vector<std::string_view>(names.begin(), names.end()), std::move(rows));
    }

private:
    struct column {
        type_set types;
        std::vector<std::string> cells;  ///< Packed.

        /// A double for integers among floats, and text for any other mixture.
        [[nodiscard]] data_type type() const {
            if (types.without_none() == type_set{data_type::integer, data_type::real}) {
                return data_type::real;
            }
            return types.stored() == data_type::null ? data_type::text : types.stored();
        }
    };

    void check_room_for(std::size_t bytes) const { memory_account(limits_).check_room_for(bytes); }

    static void append(row_store& rows, std::size_t position, object const& value) {
        switch (python::is_none(value) ? data_type::null : rows[position].type()) {
        case data_type::null: rows.append_value(position, std::optional<untyped>()); break;
        case data_type::boolean: rows.append_value(position, python::as<bool>(value)); break;
        case data_type::integer: rows.append_value(position, python::as<std::int64_t>(value)); break;
        case data_type::real: rows.append_value(position, python::as<double>(value)); break;
        case data_type::text:
        case data_type::date:
        case data_type::time:
        case data_type::timestamp:
        case data_type::decimal:
        case data_type::interval:
        case data_type::other: rows.append_value(position, python::str(value)); break;
        }
    }

    std::vector<std::vector<column>> columns_;  ///< For each item of the query.
    std::size_t size_ = 0;
    std::size_t bytes_ = 0;
    query_limits limits_;
};

inline table to_table(query_run& run) {
    table_maker maker(run.options().memory_limit);
    run.for_each([&](result_record const& record) { maker.add(record); });
    return maker.finish(run.column_names());
}

}  // namespace relalg::detail::rbql
