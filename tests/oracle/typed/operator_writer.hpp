#pragma once

#include "oracle/dice.hpp"
#include "oracle/schema.hpp"
#include "oracle/twin_text.hpp"
#include "oracle/typed/expression_writer.hpp"

#include <cstddef>
#include <string>

namespace relalg::test::oracle {

/// Writes a random composition of lazy operators in C++, and the SELECT that means the same to SQLite.
class operator_writer {
public:
    struct operand {
        twin_text text;
        heading columns;
        bool is_ordered = false;
    };

    operator_writer(schema const& tables, dice& rolled) : tables_(tables), dice_(rolled) {}

    /// Of about that many operators.
    operand next(std::size_t size) {
        if (size == 0) {
            return table();
        }
        std::size_t const right_size = dice_.below(size) / 2;
        if (dice_.one_in(2)) {
            return unary(next(size - 1));
        }
        operand const left = next(size - 1 - right_size);
        operand const right = next(right_size);
        switch (dice_.below(8)) {
        case 0: return natural_join(left, right);
        case 1:
        case 2: return set_operation(left, right);
        case 3: return left.columns.size() > 1 ? divide(left, right) : join(left, right);
        default: return join(left, right);
        }
    }

private:
    column fresh(data_type type) { return {"c" + std::to_string(names_++), type}; }
    expression_writer over(operand const& rows) { return {rows.columns, dice_}; }

    static twin_text named(twin_text const& value, column const& result) {
        return cat({value, either(".as(", " AS "), read(result), either(")", "")});
    }

    /// `items` start with a comma.
    static twin_text selecting(std::string const& name, twin_text const& from, twin_text const& items,
                               std::string const& start = "SELECT ") {
        return either("views::" + name + "(" + from.ours + items.ours + ")",
                      start + items.sqlite.substr(2) + " FROM (" + from.sqlite + ")");
    }

    operand table() {
        random_table const& stored = tables_[dice_.below(tables_.size())];
        operand made;
        twin_text items;
        for (column const& each : stored.columns) {
            items += cat({", ", named(read(each), made.columns.emplace_back(fresh(each.type)))});
        }
        made.text = selecting("rename", either("in." + stored.name, "SELECT * FROM " + stored.name), items);
        return made;
    }

    /// Rows with the `wanted` columns, in the opposite order, since operators match them by name.
    twin_text shaped(operand const& rows, heading const& wanted) {
        twin_text items;
        for (std::size_t i = wanted.size(); i-- > 0;) {
            items += cat({", ", named(over(rows).value(wanted[i].type), wanted[i])});
        }
        return dice_.one_in(2) ? selecting("project", rows.text, items, "SELECT DISTINCT ")
                               : selecting("project_all", rows.text, items);
    }

    operand unary(operand rows) {
        std::string const ours = "(" + rows.text.ours;
        std::string const from = " FROM (" + rows.text.sqlite + ")";
        rows.is_ordered = false;
        switch (dice_.below(8)) {
        case 0: return {either("views::distinct" + ours + ")", "SELECT DISTINCT *" + from), rows.columns};
        case 1: {
            heading const wanted{fresh(dice_.pick(rows.columns).type), fresh(dice_.pick(rows.columns).type)};
            return {shaped(rows, wanted), {wanted[1], wanted[0]}};
        }
        case 2: {
            column const added = fresh(dice_.pick(rows.columns).type);
            rows.text =
                selecting("extend", rows.text, cat({", ", named(over(rows).value(added.type), added)}), "SELECT *, ");
            rows.columns.push_back(added);
            return rows;
        }
        case 3: return sorted(rows);
        case 4:
        case 5: return grouped(rows);
        default: {
            twin_text const test = over(rows).condition();
            return {
                either(ours + " | views::restrict(" + test.ours + "))", "SELECT *" + from + " WHERE " + test.sqlite),
                rows.columns};
        }
        }
    }

    /// By every column, so that rows which tie are alike.
    operand sorted(operand const& rows) {
        twin_text keys;
        for (column const& key : rows.columns) {
            bool const descends = dice_.one_in(2);
            keys += cat({", ", either(descends ? "desc(" : "asc(", ""), read(key), either(")", descends ? " DESC" : ""),
                         dice_.one_in(3) ? either(".nulls_last()", " NULLS LAST") : ""});
        }
        twin_text text = either("views::order_by(" + rows.text.ours + keys.ours + ")",
                                "SELECT * FROM (" + rows.text.sqlite + ") ORDER BY " + keys.sqlite.substr(2));
        if (!dice_.one_in(3)) {
            text = cat({either("views::limit(", ""), text, either(", ", " LIMIT "), std::to_string(1 + dice_.below(5)),
                        either(", ", " OFFSET "), std::to_string(1 + dice_.below(2)), either(")", "")});
        }
        return {text, rows.columns, true};
    }

    operand grouped(operand const& rows) {
        heading columns;
        twin_text keys;
        for (column const& key : rows.columns) {
            if (columns.size() < 2 && dice_.one_in(3)) {
                keys += cat({columns.empty() ? "" : ", ", read(columns.emplace_back(key))});
            }
        }
        std::string const group_by = columns.empty() ? "" : " GROUP BY " + keys.sqlite;
        twin_text items = either(", by(" + keys.ours + ")", columns.empty() ? "" : ", " + keys.sqlite);
        for (int i = 0; i < 2; ++i) {
            data_type const type = dice_.pick(rows.columns).type;
            bool const is_number = type == data_type::integer || type == data_type::real;
            std::string const name = is_number && dice_.one_in(2) ? "sum" : dice_.pick({"count", "min", "max"});
            bool const is_distinct = dice_.one_in(4);
            twin_text const call = cat({either("relalg::", ""), name, either("(", is_distinct ? "(DISTINCT " : "("),
                                        over(rows).value(type), either(is_distinct ? ").distinct()" : ")", ")")});
            items += cat({", ", named(call, columns.emplace_back(fresh(name == "count" ? data_type::integer : type)))});
        }
        return {cat({selecting("group_by", rows.text, items), either("", group_by)}), columns};
    }

    twin_text join_kind() {
        return dice_.pick<twin_text>({either("join", " JOIN "), either("left_join", " LEFT JOIN "),
                                      either("right_join", " RIGHT JOIN "), either("full_join", " FULL JOIN ")});
    }

    operand join(operand const& left, operand const& right) {
        heading both = left.columns;
        both.insert(both.end(), right.columns.begin(), right.columns.end());
        std::string const inputs = "(" + left.text.ours + ", " + right.text.ours;
        std::string const select = "SELECT * FROM (" + left.text.sqlite + ")";
        std::string const other = "(" + right.text.sqlite + ")";
        if (dice_.one_in(8)) {
            return {either("views::product" + inputs + ")", select + " CROSS JOIN " + other), both};
        }
        column const key = dice_.pick(left.columns);
        twin_text on =
            cat({read(key), dice_.one_in(4) ? over(right).comparison() : " == ", over(right).value(key.type)});
        if (dice_.one_in(2)) {
            on += cat({either(" && ", " AND "), expression_writer(both, dice_).condition()});
        }
        std::string const arguments = inputs + ", " + on.ours + ")";
        if (dice_.one_in(3)) {
            twin_text const kind = dice_.one_in(2) ? either("semi_join", " WHERE") : either("anti_join", " WHERE NOT");
            return {either("views::" + kind.ours + arguments,
                           select + kind.sqlite + " EXISTS (SELECT 1 FROM " + other + " WHERE " + on.sqlite + ")"),
                    left.columns};
        }
        twin_text const kind = join_kind();
        return {either("views::" + kind.ours + arguments,
                       select + kind.sqlite + other + " ON " + tied_to(right.columns[0].name, on).sqlite),
                both};
    }

    operand natural_join(operand left, operand const& right) {
        column const added = fresh(dice_.pick(right.columns).type);
        twin_text const other = shaped(right, {dice_.pick(left.columns), added});
        twin_text const kind = join_kind();
        left.columns.push_back(added);
        return {either("views::" + kind.ours + "(" + left.text.ours + ", " + other.ours + ")",
                       "SELECT " + names_of(left.columns) + " FROM (" + left.text.sqlite + ") NATURAL" + kind.sqlite
                           + "(" + other.sqlite + ")"),
                left.columns};
    }

    operand set_operation(operand const& left, operand const& right) {
        auto const kind = dice_.pick<twin_text>({either("union_", " UNION "), either("union_all", " UNION ALL "),
                                                 either("intersect", " INTERSECT "), either("difference", " EXCEPT ")});
        twin_text const other = shaped(right, left.columns);
        std::string const select = "SELECT " + names_of(left.columns) + " FROM (";
        return {either("views::" + kind.ours + "(" + left.text.ours + ", " + other.ours + ")",
                       select + left.text.sqlite + ")" + kind.sqlite + select + other.sqlite + ")"),
                left.columns};
    }

    operand divide(operand const& left, operand const& right) {
        heading kept = left.columns;
        column const shared = kept.back();
        kept.pop_back();
        twin_text const divisor = shaped(right, {shared});
        std::string is_pair = "z." + shared.name + " IS y." + shared.name;
        for (column const& each : kept) {
            is_pair += " AND z." + each.name + " IS x." + each.name;
        }
        std::string const dividend = "(" + left.text.sqlite + ")";
        return {either("views::divide(" + left.text.ours + ", " + divisor.ours + ")",
                       "SELECT DISTINCT " + names_of(kept) + " FROM " + dividend
                           + " x WHERE NOT EXISTS (SELECT 1 FROM (" + divisor.sqlite
                           + ") y WHERE NOT EXISTS (SELECT 1 FROM " + dividend + " z WHERE " + is_pair + "))"),
                kept};
    }

    schema const& tables_;
    dice& dice_;
    std::size_t names_ = 0;
};

}  // namespace relalg::test::oracle
