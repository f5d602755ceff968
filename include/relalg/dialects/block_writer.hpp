#pragma once

#include <relalg/dialects/block.hpp>
#include <relalg/dialects/expr_writer.hpp>
#include <relalg/plan/analysis.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::dialects {

/// Names that differ in more than case.
class name_pool {
public:
    /// `wanted` or, where that is taken, the like with a number. `fallback` replaces a name that a dialect may not
    /// keep.
    std::string take(std::string_view wanted, std::string_view fallback) {
        constexpr std::size_t longest = 56;  // PostgreSQL keeps 63 bytes.
        bool const is_usable = !wanted.empty() && wanted.size() <= longest
                               && wanted.find("${") == std::string_view::npos
                               && std::ranges::none_of(wanted, is_control);
        std::string const stem(is_usable ? wanted : fallback);
        std::string name = stem;
        for (int number = 2; !reserve(name); ++number) {
            name = joined(stem, "_", std::to_string(number));
        }
        return name;
    }

    bool reserve(std::string_view name) { return taken_.insert(scalar::lower(name)).second; }
    void release(std::string_view name) { taken_.erase(scalar::lower(name)); }

private:
    std::set<std::string> taken_;
};

/// What the operators above a subtree ask of it.
struct required_properties {
    enum class filter : std::uint8_t { none, safe, may_fail };

    column_list columns;
    bool counts_duplicates = true;
    filter conditions = filter::none;  ///< The worst of those that a database might move down into the subtree.
};

/// A SELECT that is done, for use as a table.
struct finished_block {
    std::string text;
    block_columns columns;
    std::vector<std::pair<std::size_t, sort_order>> order;  ///< By positions among the columns.
};

/// Opens and closes blocks, and keeps their names apart.
class block_writer {
protected:
    block_writer(logical_plan const& plan, target const& to)
        : plan_(plan), target_(to), rules_(grammar_of(to.language)) {}

    ~block_writer() = default;

    [[noreturn]] void refuse(std::string_view feature) const { throw refusal(rules_.language, feature); }

    [[nodiscard]] std::string quoted(std::string_view name) const { return quoted_name(name, rules_.language); }

    /// For expressions over `rows`, which must outlast it.
    [[nodiscard]] expr_writer over(block const& rows) const {
        return {target_, [this, &rows](column_id id) { return column_of(rows, id); }};
    }

    [[nodiscard]] fragment column_of(block const& rows, column_id id) const {
        if (block_column const* const own = rows.find(id)) {
            return own->value;
        }
        for (block const* const outer : enclosing_) {
            if (block_column const* const found = outer->find(id)) {
                fragment value = found->value;
                value.is_stored = value.reads_rows = false;
                return value;
            }
        }
        refuse("a subquery that reads an enclosing query from this place");
    }

    [[nodiscard]] block_column column_like(column_id id, fragment value) const {
        return {id, std::move(value), std::string(plan_.columns[id].name), plan_.columns[id].qualifier};
    }

    /// Adds a column that the plan does not have.
    column_id add_column(block& rows, fragment value, std::string_view name) {
        rows.columns.push_back({next_id_, std::move(value), std::string(name)});
        return next_id_++;
    }

    /// A block whose FROM is `source`. The values of `columns` give only their types.
    block reading(std::string_view source, block_columns columns, std::string_view wanted_alias) {
        block rows;
        rows.aliases = {aliases_.take(wanted_alias, "q")};
        std::string const alias = quoted(rows.aliases[0]);
        rows.from = source == alias ? alias : joined(source, " AS ", alias);
        rows.columns = std::move(columns);
        for (block_column& column : rows.columns) {
            column.value = {.text = joined(alias, ".", quoted(column.name)),
                            .type = column.value.type,
                            .is_stored = true,
                            .is_full_width = column.value.is_full_width,
                            .reads_rows = true};
        }
        return rows;
    }

    block reading(std::string_view source, finished_block const& table, std::string_view wanted_alias) {
        block rows = reading(source, table.columns, wanted_alias);
        for (auto const& [position, order] : table.order) {
            rows.order.push_back({rows.columns[position].value, order});
        }
        return rows;
    }

    /// The text of a block, whose aliases are then free again. Only a limit needs the order of a query that is `inner`.
    std::string close(block rows, block_columns items, bool is_inner = true) {
        if (rows.reads_working_table) {
            refuse("a recursion whose step is more than joins, conditions and projections of its table");
        }
        if (is_inner) {
            drop_order(rows);
        }
        auto const is_in_from = [](conjunct const& each) { return each.is_in_from; };
        if (!rules_.anchor.empty() && enclosing_.empty() && std::ranges::any_of(rows.where, is_in_from)) {
            rows.where.insert(rows.where.begin(), {{std::string(rules_.anchor)}, true});
        }
        for (std::string const& alias : rows.aliases) {
            aliases_.release(alias);
        }
        return select_text(rows, std::move(items), rules_);
    }

    /// Closes a block with the columns that are asked for and the keys of its order.
    finished_block finish(block rows, required_properties const& asked) {
        finished_block done;
        std::ranges::copy_if(rows.columns, std::back_inserter(done.columns),
                             [&](block_column const& c) { return asked.columns.contains(c.id) || is_added(c.id); });
        if (!rows.keeps_rows_with(done.columns)) {
            done.columns = rows.columns;
        }
        for (auto const& [key, order] : rows.order) {
            auto const is_key = [&key = key](block_column const& column) { return column.value.text == key.text; };
            auto const position =
                static_cast<std::size_t>(std::ranges::find_if(done.columns, is_key) - done.columns.begin());
            if (position == done.columns.size()) {
                done.columns.push_back({not_found, key, "sort_key"});
            }
            done.order.emplace_back(position, order);
        }
        name_pool names;
        for (block_column& column : done.columns) {
            column.name = names.take(column.name, "value");
        }
        if (needs_fence(rows, done.columns, asked.conditions)) {
            rows.limit = rules_.fence;
            rows.order.clear();
        }
        done.text = close(std::move(rows), done.columns);
        return done;
    }

    /// Makes a block the FROM of a new one, in which every clause is open again.
    void wrap(block& rows, required_properties const& asked) {
        std::string_view const qualifier = common_qualifier(rows.columns);
        finished_block const done = finish(std::move(rows), asked);
        // Deep nesting is hard to read, and SQLite's parser has room for little of it.
        bool const is_deep = done.text.find(joined(line_break, "    FROM")) != std::string::npos;
        if (is_deep && enclosing_.empty()) {
            std::string const name = tables_.take({}, "step");
            define(name, done.text);
            rows = reading(quoted(name), done, qualifier.empty() ? name : qualifier);
        } else {
            rows = reading(enclosed(done.text), done, qualifier);
        }
    }

    /// Adds an item to WITH.
    void define(std::string_view name, std::string_view query) {
        append_item(definitions_, joined(",", line_break), joined(quoted(name), " AS ", enclosed(query)));
    }

    /// Wraps a block so that the database moves no later condition into it.
    void fence_in(block& rows, required_properties asked) {
        asked.conditions = required_properties::filter::may_fail;
        wrap(rows, asked);
    }

    /// For an operator that keeps no order. A limit still needs it.
    static void drop_order(block& rows) {
        if (rows.limit.empty()) {
            rows.order.clear();
        }
    }

    /// The select list of these columns, for which the block may have to be wrapped.
    block_columns items_of(block& rows, column_list const& columns) {
        auto const items = [&] {
            block_columns found;
            for (column_id const id : columns) {
                found.push_back(*rows.find(id));
            }
            return found;
        };
        if (!rows.keeps_rows_with(items())) {
            wrap(rows, {columns});
        }
        return items();
    }

    /// Adds each row's place, from 1, among the rows that agree on `partition`. The block is wrapped around it.
    column_id number_rows(block& rows, column_list const& partition, required_properties const& asked) {
        if (!rows.is_plain()) {
            wrap(rows, asked);
        }
        std::string keys;
        for (column_id const id : partition) {
            append_item(keys, ", ", column_of(rows, id).text);
        }
        std::string order;
        for (auto const& [key, direction] : rows.order) {
            append_item(order, ", ", in_byte_order(key, rules_).text + direction_of(direction, rules_));
        }
        fragment const place{joined("row_number() OVER (", keys.empty() ? "" : joined("PARTITION BY ", keys, " "),
                                    "ORDER BY ", order.empty() ? "0" : order, ")"),
                             data_type::integer};
        column_id const number = add_column(rows, place, "place");
        rows.has_window = true;
        wrap(rows, asked);
        return number;
    }

    /// Forgets a column that `add_column` made, and returns its value.
    static fragment take_column(block& rows, column_id id) {
        fragment value = rows.find(id)->value;
        std::erase_if(rows.columns, [=](block_column const& column) { return column.id == id; });
        return value;
    }

    logical_plan const& plan_;
    target const& target_;
    grammar const& rules_;
    name_pool aliases_;
    name_pool tables_;                     ///< The names of the tables that the statement reads or defines.
    std::string definitions_;              ///< The items of WITH.
    std::vector<block const*> enclosing_;  ///< The queries whose subquery is being written.

private:
    [[nodiscard]] bool is_added(column_id id) const { return id >= plan_.columns.size() && id != not_found; }

    /// Whether something that can fail might be run ahead of its guard, if the database merged the block into its
    /// reader.
    static bool needs_fence(block const& rows, block_columns const& items, required_properties::filter above) {
        bool const may_fail = std::ranges::any_of(items, [](block_column const& c) { return c.value.may_fail; });
        bool const drops_rows = !rows.where.empty() || !rows.having.empty() || !rows.set_text.empty()
                                || rows.aliases.size() > 1 || rows.from.starts_with('(');
        return rows.limit.empty() && drops_rows
               && (above == required_properties::filter::may_fail
                   || (above == required_properties::filter::safe && may_fail));
    }

    static std::string_view common_qualifier(block_columns const& columns) {
        std::string_view common;
        for (block_column const& column : columns) {
            if (!common.empty() && !column.qualifier.empty() && column.qualifier != common) {
                return {};
            }
            common = common.empty() ? column.qualifier : common;
        }
        return common;
    }

    column_id next_id_ = plan_.columns.size();
};

}  // namespace relalg::detail::dialects
