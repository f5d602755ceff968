#pragma once

#include "oracle/dice.hpp"
#include "oracle/schema.hpp"
#include "oracle/twin_text.hpp"

#include <string>
#include <utility>

namespace relalg::test::oracle {

/// A column, as a C++ expression and as SQL.
inline twin_text read(column const& wanted) {
    return either("\"" + wanted.name + "\"_c", wanted.name);
}

/// Writes random expressions over one heading, in C++ and in SQLite's SQL. Each division has a guard.
class expression_writer {
public:
    expression_writer(heading columns, dice& rolled) : columns_(std::move(columns)), dice_(rolled) {}

    twin_text value(data_type type) {
        if (dice_.one_in(6)) {
            return computed(type);
        }
        heading const fitting = of_type(columns_, type);
        return fitting.empty() || dice_.one_in(8) ? literal(type) : read(dice_.pick(fitting));
    }

    twin_text condition() {
        column const tested = dice_.pick(columns_);
        twin_text const left = read(tested);
        switch (dice_.below(12)) {
        case 0: return cat({"(", condition(), either(" && ", " AND "), condition(), ")"});
        case 1: return cat({"(", condition(), either(" || ", " OR "), condition(), ")"});
        case 2: return cat({either("(!", "(NOT "), condition(), ")"});
        case 3: return cat({"(", left, either(".is_null())", " IS NULL)")});
        case 4: return cat({"(", left, either(".in(", " IN ("), value(tested.type), ", ", literal(tested.type), "))"});
        case 5:
            return cat({"(", left, either(".between(", " BETWEEN "), literal(tested.type), either(", ", " AND "),
                        value(tested.type), either("))", ")")});
        case 6:
            return tested.type == data_type::text ? cat({"(", left, either(".like(\"x%\"))", " LIKE 'x%')")})
                                                  : guarded();
        default: return cat({"(", left, comparison(), value(tested.type), ")"});
        }
    }

    twin_text comparison() { return dice_.pick({" == ", " == ", " != ", " != ", " < ", " <= ", " > ", " >= "}); }

private:
    twin_text literal(data_type type) {
        std::string const sql = common_literal(dice_, type);
        std::string const quoted = "\"" + sql.substr(1, sql.size() - 2) + "\"";
        switch (type) {
        case data_type::text: return either("lit(" + quoted + ")", sql);
        case data_type::date: return either("lit(from_text<date>(" + quoted + "))", sql);
        case data_type::boolean: return either(sql == "TRUE" ? "lit(true)" : "lit(false)", sql);
        default: return either("lit(" + sql + ")", "(" + sql + ")");
        }
    }

    twin_text guarded() {
        twin_text const divisor = value(data_type::integer);
        return cat({"(", divisor, " != 0", either(" && ", " AND "), "6", dice_.pick({" / ", " % "}), divisor,
                    comparison(), value(data_type::real), ")"});
    }

    twin_text computed(data_type type) {
        if (dice_.one_in(4)) {
            return cat({either("when(", "CASE WHEN "), condition(), either(", ", " THEN "), value(type),
                        either(").otherwise(", " ELSE "), value(type), either(")", " END")});
        }
        if (dice_.one_in(3) || type == data_type::date) {
            return cat({"coalesce(", value(type), ", ", value(type), ")"});
        }
        if (type == data_type::text) {
            return cat({either("fn<\"upper\">(", "upper("), value(type), ")"});
        }
        if (type == data_type::boolean) {
            return condition();
        }
        return cat({"(", value(type), dice_.pick({" + ", " - "}), value(data_type::integer), ")"});
    }

    heading columns_;
    dice& dice_;
};

}  // namespace relalg::test::oracle
