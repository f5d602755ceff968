#pragma once

#include <relalg/dialects/fragment.hpp>
#include <relalg/remote/backend.hpp>
#include <relalg/remote/batch_builder.hpp>
#include <relalg/table/table.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What saving is in any database. To replace a table's rows, a backend loads them into a temporary table with the same
// column types, reads that back, and only then touches the table itself.

namespace relalg::detail::remote {

/// `spell` gives the database's name for the type of a column.
inline std::string creation_of(table_name const& name, table const& rows, dialect language,
                               std::string (*spell)(stored_column const&)) {
    std::string definitions;
    for (std::size_t i = 0; i < rows.columns().size(); ++i) {
        dialects::append_item(definitions, ", ",
                              dialects::joined(dialects::quoted_name(rows.columns()[i].name, language), " ",
                                               spell((*data_of(rows).rows)[i])));
    }
    return "CREATE TABLE " + quoted(name, language) + " (" + definitions + ")";
}

/// The rows that are to replace those of a table, in its own columns and types.
class replacement {
public:
    /// Throws unless `rows` has just the table's columns, in types that fit. Generated ones are left to the database.
    replacement(table_name of, std::vector<column_facts> all, table const& rows, dialect language)
        : table_(std::move(of)), language_(language), size_(rows.size()) {
        table_data const& given = data_of(rows);
        std::vector<bool> is_used(given.names.size());
        for (column_facts& column : all) {
            std::size_t const position = position_in(given.names, column.name);
            if (is_position(position)) {
                is_used[position] = true;
            } else if (!column.is_generated) {
                refuse(error_kind::name, "the result has no column \"" + column.name + "\"");
            }
            if (!column.is_generated) {
                add(std::move(column), (*given.rows)[position].view());
            }
        }
        if (auto const spare = std::ranges::find(is_used, false); spare != is_used.end()) {
            std::string const name(given.names[static_cast<std::size_t>(spare - is_used.begin())]);
            refuse(error_kind::name, "it has no column \"" + name + "\"");
        }
    }

    [[nodiscard]] std::vector<column_facts> const& columns() const { return columns_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] column_views views() const {
        column_views all;
        for (stored_column const& column : values_) {
            all.push_back(column.view());
        }
        return all;
    }

    /// The table's own names for the columns, with commas between.
    [[nodiscard]] std::string names() const {
        return listed([&](column_facts const& column, std::string const& /*staged*/) { return name_of(column); });
    }

    /// The select list that defines the temporary table, whose columns are `c1`, `c2` and so on.
    [[nodiscard]] std::string staged_names() const {
        return listed(
            [&](column_facts const& column, std::string const& staged) { return name_of(column) + " AS " + staged; });
    }

    /// The temporary table's columns, each in the form that `form_of(column)` gives, such as `$1::text`.
    template <std::invocable<column_facts const&> FormOf>
    [[nodiscard]] std::string staged(FormOf const& form_of) const {
        return listed(
            [&](column_facts const& column, std::string const& name) { return applied(form_of(column), name); });
    }

    [[nodiscard]] std::string staged() const {
        return staged([](column_facts const& /*column*/) { return std::string(); });
    }

    [[nodiscard]] std::string name_of(column_facts const& column) const {
        return dialects::quoted_name(column.name, language_);
    }

    [[nodiscard]] std::string applied(std::string const& form, std::string const& value) const {
        return form.empty()
                   ? value
                   : dialects::filled({form}, {{value}}, data_type::null, dialects::grammar_of(language_)).text;
    }

    /// Throws unless `stored` gives the same values in the same order.
    void check_is_stored_exactly(row_reader&& stored) const {
        std::vector<result_column> heading;
        heading.reserve(columns_.size());
        for (column_facts const& column : columns_) {
            heading.push_back({{column.name, column.type}, heading.size()});
        }
        batch_builder batch(std::move(heading));
        bool has_more = true;
        for (row_id first = 0; has_more; first += static_cast<row_id>(batch.size())) {
            batch.start();
            while (has_more && batch.size() < batch_size) {
                has_more = stored.read(batch);
            }
            column_views const read = batch.views();
            for (std::size_t i = 0; i < columns_.size(); ++i) {
                compare(columns_[i], values_[i].view(first), read[i], batch.size());
            }
        }
    }

    [[noreturn]] void refuse_as_inexact(column_facts const& column, std::string_view shown) const {
        refuse(error_kind::value, dialects::joined("its column \"", column.name, "\" holds ", shown,
                                                   ", which relalg cannot write back exactly"));
    }

    [[noreturn]] void refuse(error_kind kind, std::string const& cause) const {
        fail(kind, "cannot replace the rows of \"", table_.shown, "\": ", cause, "; nothing was changed");
    }

private:
    template <std::invocable<column_facts const&, std::string const&> Item>
    [[nodiscard]] std::string listed(Item const& item) const {
        std::string text;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            dialects::append_item(text, ", ", item(columns_[i], "c" + std::to_string(i + 1)));
        }
        return text;
    }

    static std::size_t position_in(name_list names, std::string_view wanted) {
        std::size_t const exact = find_exact_name(names, wanted);
        return exact != not_found
                   ? exact
                   : find_only(names, [=](std::string_view name) { return equal_ignoring_case(name, wanted); });
    }

    /// An untyped column takes values of any type.
    void add(column_facts column, column_view given) {
        column.type = column.is_untyped && given.type != data_type::null ? given.type : column.type;
        stored_column& values = values_.emplace_back(column.type);
        with_native(column.type, [&]<class Stored>(Stored) {
            with_native(given.type, [&]<class Given>(Given) {
                for (row_id row = 0; row < size_; ++row) {
                    if (given.is_null(row)) {
                        values.append_value(std::optional<Stored>());
                    } else if constexpr (storable<Given, Stored>) {
                        values.append_value(detail::convert_exactly<Stored>(given.at<Given>(row)));
                    } else {
                        refuse(error_kind::type,
                               dialects::joined("its column \"", column.name, "\" is ", type_name(column.type),
                                                ", and the result's is ", type_name(given.type)));
                    }
                }
            });
        });
        columns_.push_back(std::move(column));
    }

    void compare(column_facts const& column, column_view given, column_view read, std::size_t rows) const {
        with_native(column.type, [&]<class T>(T) {
            auto const at = [](column_view const& values, row_id row) {
                return values.is_null(row) ? std::nullopt : std::optional(values.at<T>(row));
            };
            auto const shown = [](std::optional<T> const& cell) { return cell ? detail::to_text(*cell) : "NULL"; };
            for (row_id row = 0; row < rows; ++row) {
                if (!detail::same(at(given, row), at(read, row))) {
                    refuse(error_kind::value, dialects::joined("its column \"", column.name, "\" would turn ",
                                                               shown(at(given, row)), " into ", shown(at(read, row))));
                }
            }
        });
    }

    table_name table_;
    dialect language_;
    std::size_t size_;
    std::vector<column_facts> columns_;
    std::vector<stored_column> values_;
};

}  // namespace relalg::detail::remote
