#pragma once

#include <relalg/database/contents.hpp>
#include <relalg/database/database.hpp>
#include <relalg/database/sql_text.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail::compare {

/// A few rows obey many constraints by chance, and each one assumed hides mistakes. So a table gets one key, where
/// authors put it, and a reference needs a likely name or matching text.
class key_inference {
public:
    explicit key_inference(database& tables) : tables_(tables) {}

    std::vector<std::string> run() {
        constexpr std::size_t most_rows = 100'000;
        std::vector<findings> all;
        for (auto const& [name, stored] : database_access::contents_of(tables_).tables) {
            if (stored.is_loaded && stored.data->live_count() > 0 && stored.data->live_count() <= most_rows) {
                all.push_back({name, stored.columns, stored.keys.empty() && stored.declared().constraints.empty()});
            }
        }
        for (findings& table : all) {
            forbid_nulls(table);
            add_key(table);
        }
        std::vector<std::string> sentences;
        for (findings& table : all) {
            add_references(table);
            if (!table.said.empty() || !table.required.empty()) {
                sentences.push_back(table.name + ": " + table.said + nulls_in_words(table));
            }
        }
        return sentences;
    }

private:
    using names = std::vector<std::string>;

    struct findings {
        std::string name;
        std::vector<table_column> columns;
        bool lacks_keys = false;
        names required{};
        names nullable{};
        names key{};
        std::string said{};
    };

    static std::string listed(std::span<std::string const> columns) {
        std::string text;
        for (std::string const& column : columns) {
            text.append(text.empty() ? "" : ", ").append(quoted_name(column));
        }
        return text;
    }

    static std::string nulls_in_words(findings const& table) {
        return table.nullable.empty() ? "no NULL" : "NULL only in " + listed(table.nullable);
    }

    [[nodiscard]] bool has_rows(std::string const& query) const { return !tables_.query(query + " LIMIT 1").empty(); }

    [[nodiscard]] bool is_within(std::string const& part, std::string const& whole) const {
        return !has_rows(part + " EXCEPT " + whole);
    }

    void alter(findings const& table, std::string const& change) {
        tables_.execute("ALTER TABLE " + quoted_name(table.name) + " " + change);
    }

    void forbid_nulls(findings& table) {
        for (table_column const& column : table.columns) {
            std::string const name = quoted_name(column.name);
            if (has_rows("SELECT 1 FROM " + quoted_name(table.name) + " WHERE " + name + " IS NULL")) {
                table.nullable.push_back(column.name);
            } else {
                table.required.push_back(column.name);
                alter(table, "ALTER " + name + " SET NOT NULL");
            }
        }
    }

    static bool is_named_as_key(std::string const& column) {
        constexpr std::string_view endings[] = {"id", "key", "code", "_no", "nr", "number", "ssn", "isbn"};
        return std::ranges::any_of(endings, [name = case_folded(column)](auto each) { return name.ends_with(each); });
    }

    /// The first column, else one that is named as a key, else the fewest first columns.
    void add_key(findings& table) {
        std::vector<names> candidates;
        names first;
        for (table_column const& column : table.columns) {
            if (first.empty() || (is_named_as_key(column.name) && !is_named_as_key(first[0]))) {
                candidates.push_back({column.name});
            }
            first.push_back(column.name);
        }
        for (; first.size() > 1; first.pop_back()) {
            candidates.push_back(first);
        }
        std::ranges::stable_sort(candidates, {}, &names::size);
        for (names const& key : table.lacks_keys ? candidates : std::vector<names>()) {
            if (std::ranges::find_first_of(key, table.nullable) == key.end()
                && !has_rows("SELECT 1 FROM " + quoted_name(table.name) + " GROUP BY " + listed(key)
                             + " HAVING count(*) > 1")) {
                alter(table, "ADD PRIMARY KEY (" + listed(key) + ")");
                table.key = key;
                table.said += "the key is (" + listed(key) + "); ";
                return;
            }
        }
    }

    void add_references(findings& table) {
        for (table_column const& column : table.lacks_keys ? table.columns : std::vector<table_column>()) {
            if (std::optional<std::string> const parent = parent_of(table, column)) {
                alter(table, "ADD FOREIGN KEY (" + quoted_name(column.name) + ") REFERENCES " + quoted_name(*parent));
                table.said += quoted_name(column.name) + " refers to " + *parent + "; ";
            }
        }
    }

    /// As `author_id` does for `authors.id`, and `boss_eid` for `emp.eid`.
    static bool names_suggest(std::string const& column, std::string const& parent, std::string const& key) {
        std::string const own = case_folded(column);
        std::string singular = case_folded(parent);
        singular.resize(singular.size() - (singular.ends_with('s') ? 1 : 0));
        return (singular.size() > 2 && own.starts_with(singular))
               || (!equal_ignoring_case(key, "id")
                   && (own == case_folded(key) || (key.size() > 2 && own.ends_with(case_folded(key)))));
    }

    [[nodiscard]] std::optional<std::string> parent_of(findings const& table, table_column const& column) const {
        std::optional<std::string> found;
        bool const is_own_key = table.key == names{column.name};
        for (auto const& [name, parent] : database_access::contents_of(tables_).tables) {
            auto const key = std::ranges::find_if(parent.keys, &unique_key::is_primary);
            if (key == parent.keys.end() || key->positions.size() != 1 || (name == table.name && is_own_key)) {
                continue;
            }
            table_column const& target = parent.columns[key->positions[0]];
            bool const is_named = names_suggest(column.name, name, target.name);
            if (target.type != column.type || (!is_named && (column.type != data_type::text || found))) {
                continue;
            }
            std::string const own = values_of(table.name, column.name);
            std::string const others = values_of(name, target.name);
            // Of two keys with the same values, neither is known to be the parent.
            if (has_rows(own) && is_within(own, others) && (!is_own_key || !is_within(others, own))) {
                found = name;
            }
        }
        return found;
    }

    static std::string values_of(std::string const& table, std::string const& column) {
        std::string const name = quoted_name(column);
        return "SELECT " + name + " FROM " + quoted_name(table) + " WHERE " + name + " IS NOT NULL";
    }

    database& tables_;
};

}  // namespace relalg::detail::compare
