#pragma once

#include "oracle/dice.hpp"
#include "oracle/schema.hpp"
#include "oracle/twin_text.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace relalg::test::oracle {

/// What random queries may use.
struct repertoire {
    bool for_compile_time = false;  ///< Only what `sql<"…">` takes.
    std::size_t most_fuel = 8;      ///< Each subquery and join uses one.
    bool prefers_joins = false;
};

struct random_query {
    twin_text text;
    bool is_ordered = false;
    std::string in_three_parts;  ///< Its rows where some condition is true, false and NULL, put together again.
};

/// Writes a query that has one right answer, and can fail only by an overflow: each division has a guard.
/// terms.cpp has the expressions, windows.cpp the windows and grouping sets, and queries.cpp the rest.
class query_writer {
public:
    query_writer(schema const& tables, repertoire allowed, dice& rolled)
        : tables_(tables), allowed_(allowed), dice_(rolled) {}

    random_query next();

private:
    struct named_rows {
        std::string name;
        heading columns;
    };

    /// What an expression may read. The names are qualified, and the nearest query's come last.
    struct scope {
        heading columns;
        heading windowed;                   ///< Those of the nearest query, in its select list.
        heading aggregated;                 ///< The rows' columns, where aggregates are allowed.
        std::vector<std::string> divisors;  ///< Integers that a guard keeps from being 0.
        std::vector<named_rows> with;

        void add(std::string const& alias, heading const& added);
    };

    /// What stands in a FROM.
    struct source {
        twin_text text;
        std::vector<named_rows> aliases;
        std::vector<std::string> divisors{};

        [[nodiscard]] scope within(scope outer) const;
    };

    bool spend(std::size_t odds);
    signature any_signature();
    std::string new_alias() { return "q" + std::to_string(aliases_++); }

    twin_text literal(data_type type);
    twin_text plain(scope const& in, data_type type);
    twin_text value(scope const& in, data_type type);
    twin_text choice(scope const& in, data_type type);
    twin_text computed(scope const& in, data_type type);
    twin_text computed_integer(scope const& in);
    twin_text computed_real(scope const& in);
    twin_text computed_text(scope const& in);
    twin_text aggregate(scope in, data_type type);
    twin_text guard(scope& in);
    twin_text condition(scope const& in);
    twin_text connective(scope const& in);
    twin_text predicate(scope const& in);
    twin_text pattern_test(scope const& in);
    twin_text row_value(scope const& in, signature const& types);
    twin_text row_test(scope const& in);
    twin_text filter(scope const& in);
    twin_text subquery_test(scope const& in);
    twin_text scalar_query(scope const& in, data_type type);

    twin_text subquery(scope const& in, signature const& types);
    twin_text any_query(scope in, signature const& types);
    twin_text with_query(scope in, signature const& types);
    twin_text recursion(scope in, std::string const& name, signature const& types);
    twin_text set_operation(scope const& in, signature const& types);
    twin_text select(scope outer, signature const& types, bool is_one_row = false);
    twin_text items(scope const& in, signature const& types, std::size_t first = 0);
    twin_text order_by(std::size_t width, twin_text const& leading_keys = {});
    twin_text limit();
    source from(scope const& outer);
    twin_text join_condition(source const& joined, scope const& outer);
    source table(scope const& outer);
    source derived_table(scope const& outer, std::string const& alias);
    source merging_join(scope const& outer, std::string const& alias);
    std::string join_kind();

    std::string partition_by(heading const& columns);
    std::string direction();
    std::string frame(bool by_rows, bool has_numeric_key);
    twin_text aggregate_over(scope const& in, heading const& own, data_type type);
    twin_text call_over_peers(scope const& in, heading const& own, data_type type);
    source numbered_table(scope const& outer, std::string const& alias);
    source rolled_up_table(scope const& outer, std::string const& alias);

    schema const& tables_;
    repertoire allowed_;
    dice& dice_;
    std::size_t fuel_ = 0;
    std::size_t aliases_ = 0;
};

}  // namespace relalg::test::oracle
