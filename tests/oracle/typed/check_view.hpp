// What the generated test is made of.
#pragma once

#include "oracle/query_writer.hpp"
#include "oracle/sqlite_peer.hpp"
#include "support/catch.hpp"

#include <relalg/sql.hpp>

#include <cstddef>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace relalg::test::oracle {

template <class T>
T from_text(std::string const& cell) {
    if constexpr (detail::nullable<T>) {
        return cell == "NULL" ? T() : from_text<typename T::value_type>(cell);
    } else if constexpr (std::same_as<T, std::string>) {
        return cell;
    } else {
        return T(detail::parse<detail::type_of<T>>(cell).value());
    }
}

template <template <class...> class Rows, class... Attrs>
void load(Rows<Attrs...>& table, sql_outcome const& stored) {
    for (text_row const& cells : stored.rows) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            table.insert(row<Attrs...>{from_text<typename Attrs::type>(cells[Index])...});
        }(std::index_sequence_for<Attrs...>{});
    }
}

template <class Rows>
std::vector<text_row> text_of(Rows const& rows) {
    std::vector<text_row> all;
    for (auto const& each : rows) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            all.push_back({detail::cell_text(each.template get<Index>()).value_or("NULL")...});
        }(std::make_index_sequence<std::tuple_size_v<std::remove_cvref_t<decltype(each)>>>{});
    }
    return all;
}

/// On many random contents of the seed's tables, the view that `query` makes must have SQLite's rows, both when it is
/// iterated and when it pushes them.
template <class Tables, std::invocable<Tables const&> Query>
void check_view(unsigned seed, bool is_ordered, std::string const& for_sqlite, Query const& query) {
    dice rolled(seed);
    schema tables = small_tables(rolled);
    for (int sample = 0; sample < 30; ++sample) {
        fill(tables, rolled, sample % 15 == 14 ? 400 : 0);
        INFO(script_of(tables) << for_sqlite);
        sqlite_peer sqlite;
        REQUIRE(sqlite.run(script_of(tables)).error.empty());
        sql_outcome const expected = sqlite.run(for_sqlite);
        if (expected.error == sqlite_peer::too_slow) {
            continue;
        }
        REQUIRE(expected.error == "");  // NOLINT(readability-container-size-empty): this shows the error

        Tables in;
        load(in.t0, sqlite.run("SELECT * FROM t0"));
        load(in.t1, sqlite.run("SELECT * FROM t1"));
        load(in.t2, sqlite.run("SELECT * FROM t2"));
        load(in.t3, sqlite.run("SELECT * FROM t3"));
        auto const view = query(in);
        std::vector<text_row> const iterated = text_of(view);
        REQUIRE(comparable(iterated, is_ordered) == comparable(expected.rows, is_ordered));
        REQUIRE(text_of(materialize(view)) == iterated);
    }
}

}  // namespace relalg::test::oracle
