#pragma once

#include <relalg/remote/backend.hpp>
#include <relalg/remote/postgresql/link.hpp>
#include <relalg/remote/postgresql/values.hpp>

#include <libpq-fe.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

namespace relalg::detail::remote::postgresql {

/// Adds a row of a result in binary. The types are checked at its first.
inline void add_row(result const& rows, int row, bool is_first, batch_builder& into) {
    for (std::size_t i = 0; i < into.heading().size(); ++i) {
        result_column const& column = into.heading()[i];
        auto const position = static_cast<int>(column.position);
        if (is_first && column.type != data_type::null && !comes_as(column.type, PQftype(rows.get(), position))) {
            throw delegation_failure(error_kind::type, "the server gives \"" + column.name + "\" another type than "
                                                           + std::string(type_name(column.type)));
        }
        if (PQgetisnull(rows.get(), row, position) != 0) {
            into.set_null(i);
        } else {
            with_native(column.type,
                        [&]<class T>(T) { into.set(i, decoded<T>(text_at(rows, row, position), column.name)); });
        }
    }
    into.end_row();
}

/// Takes rows as the server sends them, and has its session to itself until the last.
class stream_reader final : public row_reader {
public:
    stream_reader(link& session, std::string const& query) : session_(&session) {
        session.send_for_values(query);
        session.take_rows_singly();
    }

    bool read(batch_builder& into) override {
        result const row = session_->next();
        if (PQresultStatus(row.get()) != PGRES_SINGLE_TUPLE) {
            session_->finish();
            return false;
        }
        add_row(row, 0, std::exchange(is_first_, false), into);
        return true;
    }

private:
    link* session_;
    bool is_first_ = true;
};

/// Leaves the session free between its fetches. The server does not run a cursor's query in parallel.
class cursor_reader final : public row_reader {
public:
    cursor_reader(link& session, std::string name, std::string const& query)
        : session_(&session), name_(std::move(name)) {
        session.send_for_values("DECLARE " + name_ + " NO SCROLL CURSOR FOR " + query);
        session.finish();
    }

    bool read(batch_builder& into) override {
        if (next_row_ == PQntuples(rows_.get()) && !fetch()) {
            session_->execute("CLOSE " + name_);
            return false;
        }
        add_row(rows_, next_row_, next_row_ == 0, into);
        ++next_row_;
        return true;
    }

private:
    /// Asks for about a megabyte, going by the size of the last rows. False at the end.
    bool fetch() {
        constexpr std::size_t wanted_bytes = std::size_t{1} << 20U;
        auto const last_rows = static_cast<std::size_t>(next_row_);
        std::size_t const fitting = rows_ ? last_rows * wanted_bytes / PQresultMemorySize(rows_.get()) : 16;
        session_->send_for_values("FETCH " + std::to_string(std::max<std::size_t>(fitting, 1)) + " FROM " + name_);
        rows_ = session_->finish();
        next_row_ = 0;
        return PQntuples(rows_.get()) > 0;
    }

    link* session_;
    std::string name_;
    result rows_;
    int next_row_ = 0;
};

}  // namespace relalg::detail::remote::postgresql
