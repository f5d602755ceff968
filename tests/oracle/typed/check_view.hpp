// What the generated test is made of.
#pragma once

#include "oracle/query_writer.hpp"
#include "oracle/sqlite_peer.hpp"
#include "support/catch.hpp"

#include <relalg/maintain.hpp>
#include <relalg/sql.hpp>

#include <cstddef>
#include <set>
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

template <class Row>
inline constexpr std::size_t serials_in = detail::heading_of<Row>::names[0] == "serial" ? 1 : 0;

template <class... Attrs, class... Declared>
auto without_serial(keyed_relation<row<Attrs...>, Declared...> const& table) {
    if constexpr (serials_in<row<Attrs...>> == 0) {
        return detail::as_view(table);
    } else {
        return [&]<class Serial, class... Rest>(detail::heading<Serial, Rest...>) {
            return views::project_all(table, attribute<Rest::name>{}...);
        }(detail::heading<Attrs...>{});
    }
}

/// Their serial numbers, if they have them, count from `first`.
template <class Row>
std::vector<Row> rows_from(sql_outcome const& stored, int first = 0) {
    std::vector<Row> rows;
    for (text_row cells : stored.rows) {
        cells.insert(cells.begin(), serials_in<Row>, std::to_string(first++));
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            rows.push_back({from_text<std::tuple_element_t<Index, Row>>(cells[Index])...});
        }(std::make_index_sequence<std::tuple_size_v<Row>>{});
    }
    return rows;
}

/// Calls `visit(table, its rows in SQLite)` for the table of this number.
void with_table(auto& in, std::size_t number, sqlite_peer& sqlite, auto const& visit) {
    sql_outcome const stored = sqlite.run("SELECT * FROM t" + std::to_string(number));
    switch (number) {
    case 0: return visit(in.stored_t0, stored);
    case 1: return visit(in.stored_t1, stored);
    case 2: return visit(in.stored_t2, stored);
    default: return visit(in.stored_t3, stored);
    }
}

/// One random change, whose new values come from `source`.
template <class Keyed>
void change_at_random(Keyed& table, sql_outcome const& source, dice& rolled) {
    using stored = typename Keyed::value_type;
    std::vector<stored> some = rows_from<stored>(source, static_cast<int>(rolled.below(12)));
    std::erase_if(some, [&](stored const& /*any*/) { return rolled.one_in(2); });
    auto const by_chance = [&](stored const& /*any*/) { return rolled.one_in(4); };
    switch (some.empty() ? 0 : rolled.below(8)) {
    case 0:
    case 1: table.erase_if(by_chance); break;
    case 2: table = Keyed(some); break;
    case 3: table.upsert(some); break;
    case 4: table.insert(some); break;
    default: table.upsert(rolled.pick(some));
    }
}

template <class Row>
text_row cells_of(Row const& each) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return text_row{detail::cell_text(each.template get<Index>()).value_or("NULL")...};
    }(std::make_index_sequence<std::tuple_size_v<Row>>{});
}

template <class Rows>
std::vector<text_row> text_of(Rows const& rows) {
    std::vector<text_row> all;
    for (auto const& each : rows) {
        all.push_back(cells_of(each));
    }
    return all;
}

/// After each of many random changes, the maintained result equals a fresh one, and the notifications add up to it.
void check_maintained(auto& in, auto const& query, bool is_ordered, sqlite_peer& source, dice& rolled) {
    auto const result = maintain(query);
    std::vector<text_row> const first = comparable(text_of(result), false);
    std::multiset<text_row> told(first.begin(), first.end());
    subscription const listening = result.on_change([&](auto const& changed, std::ptrdiff_t times) {
        text_row const cells = comparable({cells_of(changed)}, false).front();
        for (; times > 0; --times) {
            told.insert(cells);
        }
        for (; times < 0; ++times) {
            REQUIRE(told.extract(cells));
        }
    });
    for (int change = 0; change < 25; ++change) {
        with_table(in, rolled.below(4), source,
                   [&](auto& table, sql_outcome const& rows) { change_at_random(table, rows, rolled); });
        std::vector<text_row> const fresh = text_of(query);
        REQUIRE(comparable(text_of(result), is_ordered) == comparable(fresh, is_ordered));
        REQUIRE(std::vector(told.begin(), told.end()) == comparable(fresh, false));
        REQUIRE(result.size() == fresh.size());
    }
}

/// On many random contents of the seed's tables, the view that `query` makes must have SQLite's rows, both when it is
/// iterated and when it pushes them. All but a recursion must also stay current.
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
        for (std::size_t number = 0; number < tables.size(); ++number) {
            with_table(in, number, sqlite, []<class Keyed>(Keyed& table, sql_outcome const& rows) {
                table = Keyed(rows_from<typename Keyed::value_type>(rows));
            });
        }
        auto const view = query(in);
        std::vector<text_row> const iterated = text_of(view);
        REQUIRE(comparable(iterated, is_ordered) == comparable(expected.rows, is_ordered));
        REQUIRE(text_of(materialize(view)) == iterated);
        if constexpr (!detail::mistaken<decltype(detail::check_held<detail::node_for<decltype(view)>>())>) {
            if (sample % 15 != 14) {
                check_maintained(in, view, is_ordered, sqlite, rolled);
            }
        } else {
            auto const has = [&](char const* word) { return for_sqlite.find(word) != std::string::npos; };
            REQUIRE((has("RECURSIVE") || has(" OVER ")));
        }
    }
}

}  // namespace relalg::test::oracle
