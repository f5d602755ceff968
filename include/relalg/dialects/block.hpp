#pragma once

#include <relalg/dialects/fragment.hpp>
#include <relalg/plan/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// One SELECT, which takes in operators for as long as the order of its clauses allows.
namespace relalg::detail::dialects {

/// Stands for a line break until the statement is done, so that indenting never touches a name. No text has a NUL.
inline constexpr std::string_view line_break{"\0", 1};

/// In parentheses, on lines of its own.
inline std::string enclosed(std::string_view query) {
    std::string text = joined("(", line_break, "  ");
    for (char const c : query) {
        text.append(1, c).append(c == line_break[0] ? "  " : "");
    }
    return text.append(line_break).append(")");
}

struct block_column {
    column_id id = not_found;
    fragment value;
    std::string name;
    std::string_view qualifier{};
};

using block_columns = std::vector<block_column>;

struct sort_fragment {
    fragment key;
    sort_order order;
};

struct conjunct {
    fragment test;
    bool is_in_from = false;  ///< Then it is kept only as a guard of later ones.
};

/// A database tests conjuncts in any order, so each that can fail goes into a CASE, behind all that came before it.
inline std::string in_guarded_order(std::vector<conjunct> const& conjuncts) {
    fragments plain;
    fragments guards;
    std::string cases;
    std::string ends;
    fragment const* last_risk = nullptr;
    for (auto const& [test, is_in_from] : conjuncts) {
        if (!is_in_from && test.may_fail && !guards.empty()) {
            cases += joined("CASE WHEN ", all_of(std::exchange(guards, {})).text, " THEN ");
            ends += " END";
            last_risk = &test;
        } else if (!is_in_from) {
            plain.push_back(test);
        }
        guards.push_back(test);
    }
    if (last_risk != nullptr) {
        plain.push_back({joined(cases, last_risk->text, ends)});
    }
    return all_of(plain).text;
}

struct block {
    block_columns columns;
    std::string from;
    std::vector<std::string> aliases;  ///< Those of the items of FROM.
    std::vector<conjunct> where;
    bool is_grouped = false;
    fragments keys;
    std::vector<conjunct> having;
    bool is_distinct = false;  ///< Over all the columns.
    std::vector<sort_fragment> order;
    std::string limit;        ///< The whole clause, with its offset.
    bool has_window = false;  ///< Whether a column calls a window function.
    bool reads_working_table = false;

    /// Where FROM is only a set operation: its operator, its text and its select list.
    std::string_view set_operator;
    std::string set_text;
    block_columns set_columns;

    [[nodiscard]] block_column const* find(column_id id) const {
        auto const found = std::ranges::find(columns, id, &block_column::id);
        return found == columns.end() ? nullptr : &*found;
    }

    /// Whether it is still open to WHERE or HAVING.
    [[nodiscard]] bool takes_conditions() const { return limit.empty() && !has_window; }

    /// Whether its rows are those of its FROM and WHERE.
    [[nodiscard]] bool is_plain() const { return takes_conditions() && !is_grouped && !is_distinct; }

    /// Whether `items`, as the select list, keep the block's row count. `SELECT 1` in place of `SELECT count(*)` does
    /// not.
    [[nodiscard]] bool keeps_rows_with(block_columns const& items) const {
        auto const is_listed = [&](block_column const& column) {
            return std::ranges::any_of(items, [&](auto const& item) { return item.value.text == column.value.text; });
        };
        auto const aggregates = [](block_column const& item) { return item.value.has_aggregate; };
        return (!is_distinct || std::ranges::all_of(columns, is_listed))
               && (!is_grouped || !keys.empty() || std::ranges::any_of(items, aggregates));
    }

    void add_condition(fragment test) { (is_grouped ? having : where).push_back({std::move(test)}); }
};

/// Whether an item of a select list needs no AS.
inline bool has_its_name(block_column const& item, grammar const& rules) {
    std::string const name = quoted_name(item.name, rules.language);
    return item.value.is_stored && item.value.text.ends_with(joined(name.substr(0, 1), ".", name));
}

/// A key that is in the select list goes by its name, or by its number where the name is not its alone. DISTINCT allows
/// no other key, so there the item itself takes the collation.
inline std::string order_by_list(block const& rows, block_columns& items, grammar const& rules) {
    block_columns const listed = items;
    std::string text;
    for (auto const& [key, order] : rows.order) {
        fragment sorted = in_byte_order(key, rules);
        auto const item =
            std::ranges::find_if(listed, [&key = key](auto const& c) { return c.value.text == key.text; });
        bool const is_collated = sorted.text != key.text;
        if (item != listed.end() && (is_collated ? rows.is_distinct : !has_its_name(*item, rules))) {
            auto const position = static_cast<std::size_t>(item - listed.begin());
            auto const is_namesake = [&](block_column const& c) { return equal_ignoring_case(c.name, item->name); };
            items[position].value = sorted;
            sorted.text = std::ranges::count_if(listed, is_namesake) == 1 ? quoted_name(item->name, rules.language)
                                                                          : std::to_string(position + 1);
        }
        append_item(text, ", ", sorted.text + direction_of(order, rules));
    }
    return text;
}

inline std::string select_list(block_columns const& items, grammar const& rules) {
    constexpr std::size_t longest_line = 100;
    fragments all;
    for (block_column const& item : items) {
        std::string const name = quoted_name(item.name, rules.language);
        all.push_back({has_its_name(item, rules) ? item.value.text : joined(item.value.text, " AS ", name)});
    }
    std::string const line = all.empty() ? "1" : listed(all).text;
    return line.size() <= longest_line ? line : chained(all, joined(",", line_break, "       "), rank::atom).text;
}

/// `items` must be a list that the block `keeps_rows_with`.
inline std::string select_text(block const& rows, block_columns items, grammar const& rules) {
    auto const is_alike = [](block_column const& a, block_column const& b) {
        return a.value.text == b.value.text && a.name == b.name;
    };
    bool const is_bare = rows.is_plain() && rows.where.empty() && rows.order.empty();
    if (is_bare && !rows.set_text.empty() && std::ranges::equal(items, rows.set_columns, is_alike)) {
        return rows.set_text;
    }
    std::string const order = order_by_list(rows, items, rules);
    std::string text = joined(rows.is_distinct ? "SELECT DISTINCT " : "SELECT ", select_list(items, rules));
    auto const add = [&](std::string_view keyword, std::string_view clause) {
        text += clause.empty() ? "" : joined(line_break, keyword, clause);
    };
    add("FROM ", rows.from);
    add("WHERE ", in_guarded_order(rows.where));
    add("GROUP BY ", listed(rows.keys).text);
    add("HAVING ", in_guarded_order(rows.having));
    add("ORDER BY ", order);
    add("", rows.limit);
    return text;
}

}  // namespace relalg::detail::dialects
