#pragma once

#include <relalg/database/changes.hpp>
#include <relalg/database/script.hpp>
#include <relalg/database/sql_text.hpp>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Runs an UPDATE or a DELETE, with the actions of the foreign keys that refer to its rows. Each action is a statement
/// over a table of the keys that changed, and may cause others. Keys with no action are checked after them all.
class cascading_changer {
public:
    cascading_changer(database_contents& contents, statement_context& context)
        : contents_(contents), context_(context) {}

    /// Returns the number of rows that the statement itself changes.
    std::size_t run(sql::statement const& written) {
        if (!may_cascade(written)) {
            return row_changer(contents_, context_, written).run();
        }
        by_name<stored_table> before = contents_.tables;
        try {
            std::size_t const changed = change(written);
            while (!actions_.empty() || !checks_.empty()) {
                std::deque<changed_keys>& due = actions_.empty() ? checks_ : actions_;
                settle(due.front());
                due.pop_front();
            }
            contents_.tables.erase(keys_name);
            return changed;
        } catch (...) {
            contents_.tables = std::move(before);
            throw;
        }
    }

private:
    static constexpr char const* keys_name = "relalg: changed keys";

    struct changed_keys {
        std::string child;
        sql::constraint const* link;
        position_list positions;  ///< Of the foreign key, in the order of the parent's key.
        sql::key_action action;
        row_store keys;  ///< The old values, and for an UPDATE then the new ones.
    };

    [[nodiscard]] bool may_cascade(sql::statement const& written) const {
        auto const acts = [&](sql::constraint const& link) {
            if (!constraint_checker::refers_to(link, written.target.text)) {
                return false;
            }
            return written.kind == sql::statement_kind::delete_
                       ? link.on_delete != sql::key_action::refuse
                       : link.on_update != sql::key_action::refuse && assigns_a_key(written);
        };
        return contents_.checks_foreign_keys() && std::ranges::any_of(contents_.tables, [&](auto const& child) {
                   return std::ranges::any_of(child.second.declared().constraints, acts);
               });
    }

    [[nodiscard]] bool assigns_a_key(sql::statement const& update) const {
        stored_table const& target = table_to_change(contents_, update.target, context_.faults);
        position_list const assigned = target.positions_of(update.columns, context_.faults);
        return std::ranges::any_of(target.keys, [&](unique_key const& key) {
            return std::ranges::find_first_of(key.positions, assigned) != key.positions.end();
        });
    }

    std::size_t change(sql::statement const& written) {
        auto const listen = [this](table_change const& made) {
            for (auto const& [name, child] : contents_.tables) {
                for (sql::constraint const& link : child.declared().constraints) {
                    if (constraint_checker::refers_to(link, made.target().name)) {
                        note(made, child, link);
                    }
                }
            }
        };
        return row_changer(contents_, context_, written, listen).run();
    }

    void note(table_change const& made, stored_table const& child, sql::constraint const& link) {
        auto const [positions, key] = constraint_checker(contents_, context_, {}).resolve(child, link, made.target());
        position_list const& referred = made.target().keys[key].positions;
        if (!made.affects(referred)) {
            return;
        }
        std::vector<stored_column> columns;
        for (std::size_t const position : referred) {
            stored_column const& old = made.target().rows()[position];
            columns.emplace_back(old.type()).append(old.view(), made.touched());
        }
        bool const is_update = made.fresh().size() > 0;
        for (std::size_t i = 0; is_update && i < referred.size(); ++i) {
            columns.push_back(made.fresh()[referred[i]]);
        }
        sql::key_action const action = is_update ? link.on_update : link.on_delete;
        if (action == sql::key_action::refuse && !contents_.checks_now(link)) {
            return;
        }
        (action == sql::key_action::refuse ? checks_ : actions_)
            .push_back({child.name, &link, positions, action, row_store(std::move(columns))});
    }

    void settle(changed_keys const& changed) {
        stored_table keys{keys_name, {}, without_indexes(std::make_shared<row_store>(changed.keys))};
        for (std::size_t i = 0; i < changed.keys.width(); ++i) {
            keys.columns.push_back({"k" + std::to_string(i), changed.keys[i].type()});
        }
        contents_.tables.insert_or_assign(keys_name, std::move(keys));
        statement const made = parse_one(text_for(changed));
        if (changed.action != sql::key_action::refuse) {
            change(parsed_form(made).syntax);
            return;
        }
        row_store const referring = planned_query(context_, parsed_form(made)).rows();
        constraint_checker(contents_, context_, {})
            .check_parents(contents_.tables.at(changed.child), *changed.link, referring);
    }

    [[nodiscard]] std::string text_for(changed_keys const& changed) const {
        std::size_t const width = changed.positions.size();
        bool const is_update = changed.keys.width() > width;
        auto const each = [&](std::string_view separator, auto const& item) {
            std::string all;
            for (std::size_t i = 0; i < width; ++i) {
                std::string const column =
                    quoted_name(contents_.tables.at(changed.child).columns[changed.positions[i]].name);
                all.append(i > 0 ? separator : "")
                    .append(item(column, "p.k" + std::to_string(i), "p.k" + std::to_string(width + i)));
            }
            return all;
        };
        using text = std::string const&;
        std::string const table = quoted_name(changed.child) + " AS c";
        std::string const from =
            " FROM " + quoted_name(keys_name) + " AS p WHERE "
            + each(" AND ", [](text column, text old, text /*fresh*/) { return "c." + column + " = " + old; });
        std::string const moved =
            each(" OR ", [](text /*column*/, text old, text fresh) { return old + " IS DISTINCT FROM " + fresh; });
        std::string const where = " WHERE EXISTS (SELECT 1" + from + (is_update ? " AND (" + moved + "))" : ")");
        if (changed.action == sql::key_action::refuse || (changed.action == sql::key_action::cascade && !is_update)) {
            return (changed.action == sql::key_action::refuse ? "SELECT * FROM " : "DELETE FROM ") + table + where;
        }
        auto const assignment = [&](text column, text /*old*/, text fresh) {
            return column
                   + (changed.action == sql::key_action::set_null      ? " = NULL"
                      : changed.action == sql::key_action::set_default ? " = DEFAULT"
                                                                       : " = (SELECT " + fresh + from + ")");
        };
        return "UPDATE " + table + " SET " + each(", ", assignment) + where;
    }

    database_contents& contents_;
    statement_context& context_;
    std::deque<changed_keys> actions_;
    std::deque<changed_keys> checks_;
};

}  // namespace relalg::detail
