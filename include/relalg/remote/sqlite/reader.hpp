#pragma once

#include <relalg/remote/backend.hpp>
#include <relalg/remote/sqlite/link.hpp>
#include <relalg/remote/sqlite/values.hpp>

#include <sqlite3.h>

#include <cstddef>
#include <optional>
#include <string_view>

namespace relalg::detail::remote::sqlite {

/// Runs a script's checks, and then its query.
class reader final : public row_reader {
public:
    reader(link& file, std::string_view script) : file_(&file), query_(file.prepare_first(script)) {
        for (; !script.empty(); query_ = file.prepare_first(script)) {
            file.remembered_row(sqlite3_sql(query_.get()));
        }
    }

    bool read(batch_builder& into) override {
        if (!file_->step(query_)) {
            return false;
        }
        for (std::size_t i = 0; i < into.heading().size(); ++i) {
            result_column const& column = into.heading()[i];
            sqlite3_value* const stored = sqlite3_column_value(query_.get(), static_cast<int>(column.position));
            if (sqlite3_value_type(stored) == SQLITE_NULL) {
                into.set_null(i);
                continue;
            }
            with_native(column.type, [&]<class T>(T) {
                std::optional<T> const value = fitted<T>(stored);
                value ? into.set(i, *value) : fail_on_misfit(column.name, column.type, stored);
            });
        }
        into.end_row();
        return true;
    }

private:
    link* file_;
    prepared query_;
};

}  // namespace relalg::detail::remote::sqlite
