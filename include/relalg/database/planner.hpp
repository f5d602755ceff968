#pragma once

#include <relalg/database/contents.hpp>
#include <relalg/database/parameters.hpp>
#include <relalg/engine/run_plan.hpp>
#include <relalg/engine/runtime/print_profile.hpp>
#include <relalg/kernel/parallel.hpp>
#include <relalg/lang/sql/binder.hpp>
#include <relalg/lang/sql/result_names.hpp>
#include <relalg/plan/nearest_name.hpp>
#include <relalg/plan/print.hpp>

#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace relalg::detail {

/// What all the queries of one statement share.
struct statement_context {
    database_contents const& contents;
    parameters const& given;
    diagnostics faults;
    std::optional<timestamp> now{};  ///< Read when it is first asked for.
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

inline void check_value_count(std::size_t wanted, parameters const& given) {
    if (given.positional.size() > wanted) {
        fail(error_kind::name, "too many parameter values: ", std::to_string(given.positional.size()),
             " were given for ", std::to_string(wanted), " question marks");
    }
}

inline statement_context statement_for(database_contents const& contents, parsed_statement const& parsed,
                                       parameters const& given) {
    check_value_count(parsed.store.positional_parameters, given);
    return {contents, given, diagnostics(*parsed.source)};
}

/// One query on its way through the binder, the rules and the engine. Parameters become literals, so a statement is
/// planned afresh for each run, with the tables as they are then.
class planned_query final : sql::catalog {
public:
    /// `stand_in` is read in place of the table of its name.
    planned_query(statement_context& caller, sql::query const& written, stored_table const* stand_in = nullptr)
        : planned_query(caller, stand_in) {
        binder_.bind_statement(written);
    }

    /// A query in any notation.
    planned_query(statement_context& caller, parsed_statement const& parsed) : planned_query(caller, nullptr) {
        if (!parsed.foreign) {
            binder_.bind_statement(*parsed.syntax.body);
            return;
        }
        names_may_repeat_ = true;
        all_functions_ = caller.contents.functions;
        parsed.foreign->bind({plan_, *this, all_functions_, caller.contents.options.on_warning});
        context_.functions = all_functions_;
    }

    [[nodiscard]] list<std::string_view> result_names() { return sql::distinct_names(plan_, names_may_repeat_); }
    [[nodiscard]] list<column_info> const& heading() const { return plan_.result_heading; }

    /// For a caller that optimizes and runs the plan in its own way.
    [[nodiscard]] logical_plan& plan() { return plan_; }
    [[nodiscard]] run_context& context() { return context_; }

    /// A column of the result.
    [[nodiscard]] expr const* read(std::size_t position) { return plan_.read(plan_.result[position]); }

    /// An expression that reads no row, such as a default; or NULL where there is no expression.
    [[nodiscard]] expr const* constant(sql::sql_expr const* written) {
        return written != nullptr ? binder_.bind_alone(*written, "a subquery in DEFAULT")
                                  : plan_.add_expr(expr_kind::null, data_type::null);
    }

    /// `e`, fit to be stored in a column. Only conversions that lose nothing are made, but for rounding to a decimal's
    /// scale.
    [[nodiscard]] expr const* assigned(expr const* e, table_column const& column, std::string_view place) {
        bool const may_be_number =
            is_numeric(column.type) && (!is_text_literal(*e) || fits_without_cast(*e, column.type));
        bool const is_spelt_out = (e->type == data_type::text && (is_temporal(column.type) || may_be_number))
                                  || (e->type == data_type::real && is_decimal(column.type))
                                  || (e->type == data_type::integer && column.type == data_type::boolean);
        if (!is_spelt_out && !widens_to(e->type, column.type)) {
            caller_.faults.fail(error_kind::type, place, column.name,
                                {"type mismatch: the column \"", column.name, "\" is ", type_name(column.type),
                                 " and cannot take ", type_name(e->type), " without a CAST"});
        }
        return typed_builder(plan_, caller_.faults, place).cast(e, column.type);
    }

    /// Replaces the result with expressions over it.
    void select(expr_list const& values) {
        plan_.root = plan_.add_node(node_kind::project, plan_.root);
        plan_.result = {};
        for (expr const* const value : values) {
            plan_.result.push_back(plan_.define(*plan_.root, value, {}));
        }
    }

    [[nodiscard]] row_store rows() { return run_plan(plan_, context_); }

    [[nodiscard]] table result() {
        list<std::string_view> const names = result_names();
        return make_table(names, rows());
    }

    /// The plan before and after the rules, a line to a row.
    [[nodiscard]] table explained() {
        std::string const written = "as written:\n" + plan_printer(plan_).outline();
        optimize(plan_, context_);
        return lines_of(written + "optimized:\n" + plan_printer(plan_).outline());
    }

    /// Runs the query, and gives its plan with what each operator did.
    [[nodiscard]] table analyzed() {
        query_profile profile;
        context_.profile = &profile;
        static_cast<void>(rows());
        context_.profile = nullptr;
        profile_annotator measured(profile);
        return lines_of(plan_printer(plan_).outline(&measured));
    }

private:
    planned_query(statement_context& caller, stored_table const* stand_in)
        : caller_(caller), stand_in_(stand_in), binder_(plan_, *this, caller.faults) {
        database_options const& options = caller.contents.options;
        context_.functions = caller.contents.functions;
        context_.cancel = options.cancel;
        context_.stop_token = options.stop_token;
        if (options.time_limit.count() > 0) {
            context_.deadline = caller.start + options.time_limit;
        }
        context_.memory_limit = options.memory_limit;
        context_.threads = thread_count(options.threads);
        context_.chunk_rows = caller.contents.chunk_rows;
    }

    static table lines_of(std::string const& text) {
        row_store lines(list<data_type>{data_type::text});
        for (std::size_t start = 0; start < text.size(); start = text.find('\n', start) + 1) {
            lines.append_value(0, std::string_view(text).substr(start, text.find('\n', start) - start));
            lines.end_row();
        }
        return make_table(list<std::string_view>{"plan"}, std::move(lines));
    }

    sql::table_info find_table(std::string_view name, nearest_name& alternatives) override {
        database_contents const& contents = caller_.contents;
        auto const stored = contents.tables.find(name);
        if (stand_in_ != nullptr || stored != contents.tables.end()) {
            return read_table(stand_in_ != nullptr ? *stand_in_ : stored->second);
        }
        if (auto const external = contents.externals.find(name); external != contents.externals.end()) {
            return read_external(external->first, external->second);
        }
        sql::table_info found;
        if (auto const view = contents.views.find(name); view != contents.views.end()) {
            found.view = &view->second.definition;
        } else {
            contents.offer_names(alternatives);
        }
        return found;
    }

    [[nodiscard]] std::string_view name_in(std::string_view schema, std::string_view table) const override {
        database_contents const& contents = caller_.contents;
        auto const external = contents.externals.find(std::string(schema).append(".").append(table));
        return external != contents.externals.end() ? std::string_view(external->first)
               : contents.has_schema(schema)        ? table
                                                    : "";
    }

    sql::table_info read_table(stored_table const& stored) {
        sql::table_info found = add_source(stored.name, stored.columns, stored.data->rows);
        if (!caller_.contents.is_only_schema && (!stored.data->indexes.empty() || stored.data->deleted_count > 0)) {
            context_.indexed.push_back(stored.data);
        }
        for (std::size_t i = 0; i < found.columns.size(); ++i) {
            found.columns[i] = info_of(stored.columns[i], i, stored.rows(), stored.origin);
            found.columns[i].digits = caller_.contents.is_only_schema ? 0 : found.columns[i].digits;
        }
        for (unique_key const& each : stored.keys) {
            if (each.is_primary) {
                found.key = each.positions;
            }
        }
        return found;
    }

    sql::table_info read_external(std::string_view name, std::shared_ptr<external_table const> const& source) {
        std::shared_ptr<external_table const>& now = described_[source.get()];
        now = now ? now : source->current(context_);
        context_.externals.emplace(context_.tables.size(), now);
        sql::table_info found = add_source(name, now->columns(), nullptr);
        for (std::size_t i = 0; i < found.columns.size(); ++i) {
            found.columns[i].why_unordered = now->why_unordered(i);
        }
        return found;
    }

    sql::table_info add_source(std::string_view name, std::vector<table_column> const& columns,
                               std::shared_ptr<row_store const> rows) {
        sql::table_info found{context_.tables.size(), name, {}, rows ? rows->size() : 0};
        for (table_column const& column : columns) {
            found.columns.push_back({{}, column.name, column.type});
        }
        context_.tables.push_back(std::move(rows));
        return found;
    }

    expr const* parameter(logical_plan& plan, sql::sql_expr const& written) override {
        parameters const& given = caller_.given;
        if (written.text.empty()) {
            return written.ordinal < given.positional.size() ? literal_of(plan, given.positional[written.ordinal])
                                                             : nullptr;
        }
        for (auto const& [name, held] : given.named) {
            if (equal_ignoring_case(name, written.text)) {
                return literal_of(plan, held);
            }
        }
        return nullptr;
    }

    expr const* clock(logical_plan& plan) override {
        return literal_of(plan, caller_.now ? *caller_.now : caller_.now.emplace(scalar::read_clock()));
    }

    /// A user's function hides a built-in one only for the arguments that it takes.
    expr const* call(logical_plan& plan, typed_builder& types, std::string_view name, expr_list const& args) override {
        bool is_known = false;
        for (batch_function const& function : context_.functions) {
            if (!equal_ignoring_case(function.name, name)) {
                continue;
            }
            is_known = true;
            auto const fits = [](expr const* arg, data_type wanted) { return fits_without_cast(*arg, wanted); };
            if (std::equal(args.begin(), args.end(), function.parameters.begin(), function.parameters.end(), fits)) {
                expr* const made = plan.add_expr(expr_kind::user_call, function.result);
                made->index = static_cast<std::size_t>(&function - context_.functions.data());
                made->text = function.name;
                for (std::size_t i = 0; i < args.size(); ++i) {
                    made->args.push_back(types.widened(args[i], function.parameters[i]));
                }
                return made;
            }
        }
        return is_known && !is_function(name) ? types.does_not_take(name, args) : nullptr;
    }

    [[nodiscard]] std::string_view advice_on_quotes() const override {
        return "text takes single quotes, or the option double_quoted_text (--double-quoted-text)";
    }

    bool allows_as_text(std::string_view name, bool has_table) override {
        if (has_table && !caller_.contents.options.double_quoted_text) {
            return false;
        }
        if (auto const& warn = caller_.contents.options.on_warning) {
            warn("\"" + std::string(name) + "\" is not a column, so it is read as text; text belongs in single quotes");
        }
        return true;
    }

    statement_context& caller_;
    stored_table const* stand_in_;
    logical_plan plan_;
    run_context context_;
    sql::binder binder_;
    std::vector<batch_function> all_functions_;  ///< With those of a foreign notation.
    std::map<external_table const*, std::shared_ptr<external_table const>> described_;
    bool names_may_repeat_ = false;
};

}  // namespace relalg::detail
