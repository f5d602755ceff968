#include "oracle/schema.hpp"

#include <relalg/value/format.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iterator>

namespace relalg::test::oracle {
namespace {

/// How a column's values lie, which decides how the engine stores, indexes and joins them.
enum class spread : std::uint8_t { few, many, sparse, ascending, ascending_sparse, count };

char initial_of(data_type type) {
    switch (type) {
    case data_type::real: return 'r';
    case data_type::text: return 's';
    case data_type::boolean: return 'b';
    case data_type::date: return 'd';
    default: return 'i';
    }
}

/// Different numbers give different literals, except of booleans. Doubles are quarters, whose sums are exact in any
/// order.
std::string numbered_literal(data_type type, std::int64_t number) {
    constexpr date last_of_january = std::chrono::January / 31 / 2024;
    switch (type) {
    case data_type::real: return std::to_string(static_cast<double>(number) / 4);
    case data_type::text: return (number % 3 == 0 ? "'a beginning in common " : "'x") + std::to_string(number) + "'";
    case data_type::boolean: return number % 2 == 0 ? "FALSE" : "TRUE";
    case data_type::date: return "'" + detail::to_text(last_of_january + std::chrono::days(29 * number)) + "'";
    default: return std::to_string(number);
    }
}

std::string cell(dice& rolled, data_type type, spread lie, std::size_t row, std::size_t rows) {
    bool const ascends = lie == spread::ascending || lie == spread::ascending_sparse;
    bool const is_sparse = lie == spread::sparse || lie == spread::ascending_sparse;
    if (lie == spread::few) {
        return common_literal(rolled, type);
    }
    auto const number = static_cast<std::int64_t>(ascends ? row : rolled.below(2 * rows));
    if (is_sparse && type == data_type::integer) {
        return numbered_literal(type, (number - 1) * 100'003);
    }
    return numbered_literal(type, number);
}

void fill_column(random_table& table, std::size_t position, dice& rolled) {
    std::string const& constraint = table.constraints[position];
    bool const is_unique = constraint == " PRIMARY KEY" || constraint == " UNIQUE";
    bool const has_nulls = table.takes_null(position) && !rolled.one_in(4);
    std::size_t const null_odds = rolled.one_in(20) ? 1 : 5;
    auto lie = static_cast<spread>(rolled.below(static_cast<std::size_t>(spread::count)));
    if (is_unique) {
        lie = rolled.one_in(3) ? spread::ascending_sparse : spread::ascending;
    } else if (!rolled.one_in(table.rows.size() < 10 ? 4 : 2)) {
        lie = spread::few;
    }
    std::size_t const repeats = is_unique ? 1 : 1 + rolled.below(2);
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        bool const is_null = has_nulls && rolled.one_in(null_odds);
        table.rows[row].push_back(
            is_null ? "NULL" : cell(rolled, table.columns[position].type, lie, row / repeats, table.rows.size()));
    }
}

std::string comma_separated(std::vector<std::string> const& items) {
    std::string text;
    for (std::string const& item : items) {
        text += (text.empty() ? "" : ", ") + item;
    }
    return text;
}

}  // namespace

heading heading_of(signature const& types) {
    heading columns;
    for (data_type const type : types) {
        auto const earlier = std::ranges::count(columns, type, &column::type);
        columns.push_back({initial_of(type) + std::to_string(earlier), type});
    }
    return columns;
}

heading of_type(heading const& columns, data_type type) {
    heading found;
    std::ranges::copy_if(columns, std::back_inserter(found), [=](column const& each) { return each.type == type; });
    return found;
}

std::string names_of(heading const& columns) {
    std::vector<std::string> names;
    std::ranges::transform(columns, std::back_inserter(names), &column::name);
    return comma_separated(names);
}

data_type random_type(dice& rolled) {
    using enum data_type;
    return rolled.pick<data_type>({integer, real, text, boolean, date});
}

schema small_tables(dice& rolled) {
    schema tables;
    while (tables.size() < 4) {
        signature chosen(1 + rolled.below(5));
        for (data_type& type : chosen) {
            type = rolled.one_in(2) ? random_type(rolled) : data_type::integer;
        }
        random_table table{"t" + std::to_string(tables.size()), heading_of(chosen), {}};
        for (data_type const type : chosen) {
            bool const may_be_key = table.constraints.empty() && type != data_type::boolean;
            table.constraints.push_back(may_be_key && rolled.one_in(5) ? rolled.pick({" PRIMARY KEY", " UNIQUE"})
                                        : rolled.one_in(8)             ? " NOT NULL"
                                                                       : "");
        }
        tables.push_back(std::move(table));
    }
    fill(tables, rolled, 0);
    return tables;
}

void fill(schema& tables, dice& rolled, std::size_t most_rows) {
    for (std::size_t i = 0; i < tables.size(); ++i) {
        random_table& table = tables[i];
        bool const is_large = most_rows > 0 && (i == 0 || rolled.one_in(2));
        auto const few = rolled.pick<std::size_t>({0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9});
        table.rows.assign(is_large ? most_rows - rolled.below(most_rows / 2) : few, {});
        for (std::size_t position = 0; position < table.columns.size(); ++position) {
            fill_column(table, position, rolled);
        }
    }
}

std::string common_literal(dice& rolled, data_type type) {
    switch (type) {
    case data_type::real: return rolled.pick({"0.0", "1.0", "0.5", "2.0", "-0.0", "-1.25"});
    case data_type::text:
        return rolled.pick(
            {"'x'", "''", "'x'", "'yz'", "'Yz'", "'x€'", "'a beginning in common 3'", "'a beginning in common 12'"});
    case data_type::boolean: return rolled.pick({"TRUE", "FALSE"});
    case data_type::date: return rolled.pick({"'2024-01-31'", "'2024-02-29'", "'2025-01-31'", "'1969-12-31'"});
    default: return rolled.pick({"0", "1", "1", "2", "2", "3", "-1"});
    }
}

std::string script_of(schema const& tables) {
    std::string text;
    for (random_table const& table : tables) {
        std::vector<std::string> declarations;
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            column const& each = table.columns[i];
            declarations.push_back(each.name + " " + std::string(detail::type_name(each.type)) + table.constraints[i]);
        }
        text += "CREATE TABLE " + table.name + " (" + comma_separated(declarations) + ");\n";
        if (table.columns.size() % 2 == 0) {
            heading const last_two(table.columns.end() - 2, table.columns.end());
            text += "CREATE INDEX " + table.name + "_index ON " + table.name + " (" + names_of(last_two) + ");\n";
        }
        std::vector<std::string> rows;
        rows.reserve(table.rows.size());
        for (literal_row const& row : table.rows) {
            rows.push_back("(" + comma_separated(row) + ")");
        }
        if (!rows.empty()) {
            text += "INSERT INTO " + table.name + " VALUES " + comma_separated(rows) + ";\n";
        }
    }
    return text;
}

}  // namespace relalg::test::oracle
