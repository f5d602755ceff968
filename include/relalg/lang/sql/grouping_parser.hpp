#pragma once

#include <relalg/lang/sql/call_parser.hpp>
#include <relalg/lang/sql/syntax.hpp>
#include <relalg/plan/key_sets.hpp>

#include <cstddef>
#include <utility>

namespace relalg::detail::sql {

/// Parses GROUP BY, and spells ROLLUP and CUBE out as grouping sets.
class grouping_parser : public call_parser {
public:
    using call_parser::call_parser;

protected:
    constexpr ~grouping_parser() = default;

    /// A list of elements stands for each way to take one set from every element.
    constexpr void parse_group_by(query& select) {
        list<key_set> sets{key_set()};
        do {
            list<key_set> const choices = parse_element(select.group_by);
            check_count(sets.size() * choices.size());
            sets = crossed(std::move(sets), choices);
        } while (accept(","));
        if (accept("with", "rollup")) {
            sets = rollup_of(each_alone(select.group_by.size()));
        }
        if (sets.size() > 1 || select.group_by.empty()) {
            select.grouping_sets = std::move(sets);
        }
    }

private:
    constexpr void check_count(std::size_t sets) {
        if (sets > most_grouping_sets) {
            fail(error_kind::limit, {"GROUP BY has more than 4096 grouping sets"});
        }
    }

    /// Adds its keys to `keys`.
    constexpr list<key_set> parse_element(sql_expr_list& keys) {
        list<key_set> sets;
        bool const is_cube = accept("cube", "(");
        if (is_cube || accept("rollup", "(")) {
            do {
                sets.push_back(parse_keys(keys));
                check_count(is_cube ? std::size_t{1} << sets.size() : sets.size() + 1);
            } while (accept(","));
            expect(")");
            if (is_cube) {
                return cube_of(sets);
            }
            return rollup_of(sets);
        }
        if (!accept("grouping", "sets")) {
            sets.push_back(parse_keys(keys));
            return sets;
        }
        descend();
        expect("(");
        do {
            sets.append(parse_element(keys));
            check_count(sets.size());
        } while (accept(","));
        expect(")");
        ascend();
        return sets;
    }

    /// One key, several in brackets, or `()`.
    constexpr key_set parse_keys(sql_expr_list& keys) {
        key_set positions;
        std::size_t const first = keys.size();
        if (accept("(", ")")) {
            return positions;
        }
        if (sql_expr const* const key = parse_expr(); key->kind == sql_expr_kind::row) {
            keys.append(key->parts);
        } else {
            keys.push_back(key);
        }
        while (first + positions.size() < keys.size()) {
            positions.push_back(first + positions.size());
        }
        return positions;
    }
};

}  // namespace relalg::detail::sql
