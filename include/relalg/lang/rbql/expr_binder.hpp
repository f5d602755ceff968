#pragma once

#include <relalg/lang/rbql/aggregates.hpp>
#include <relalg/lang/rbql/operand_builder.hpp>
#include <relalg/lang/rbql/python/regex.hpp>
#include <relalg/lang/rbql/syntax.hpp>
#include <relalg/plan/diagnostics.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail::rbql {

/// A plan, with what running it needs. It refers to the query that it was made from.
struct bound_query {
    struct item {
        std::string_view name;
        type_set types;
        std::optional<side> fields_of;  ///< Set for a whole record.
    };

    logical_plan plan;
    callees functions;
    std::array<std::vector<variable>, 2> variables;  ///< For each side. A scan's positions count these.
    std::vector<item> items;                         ///< One for each column of the plan's result.
    std::vector<std::string> warnings;

    /// The limit, where it can be reached before the input ends.
    std::optional<std::size_t> enough_records;
};

/// What an expression can read.
enum class scope : std::uint8_t { input, joined_file, both_files, groups };

/// Turns parsed expressions into a plan's expressions.
class expr_binder {
protected:
    expr_binder(bound_query& into, diagnostics& faults) : bound_(into), plan_(into.plan), faults_(faults) {
        for (std::size_t file = 0; file < scans_.size(); ++file) {
            scans_[file] = plan_.add_node(node_kind::scan);
            scans_[file]->table = file;
            scans_[file]->name = file == 0 ? "a" : "b";
        }
    }

    operand bind(python_expr const& written, scope in) {
        if (is_about_records(written, in)) {
            return bind_for_group(written);
        }
        operand_builder make = builder(written.place, in);
        switch (written.kind) {
        case python_expr_kind::literal: return bind_literal(written);
        case python_expr_kind::variable:
            if (written.variable.of == side::b && in == scope::input) {
                faults_.fail(error_kind::name, written.place, {}, {written.place, " needs a JOIN"});
            }
            return read(written.variable);
        case python_expr_kind::list:
            faults_.refuse(written.place, "a list or a tuple anywhere but after \"in\"");
            break;
        case python_expr_kind::call: return bind_call(written, in);
        case python_expr_kind::aggregate: return bind_aggregate(written, in);
        case python_expr_kind::chain: return operand_builder::boolean(bind_chain(written, in));
        case python_expr_kind::negation:
            return operand_builder::boolean(make.negated(bind_condition(written.parts[0], in)));
        case python_expr_kind::conjunction: return make.first_that_is(false, bind_each(written.parts, in));
        case python_expr_kind::disjunction: return make.first_that_is(true, bind_each(written.parts, in));
        case python_expr_kind::case_when: break;
        }
        operand const if_true = bind(written.parts[1], in);
        expr const* const condition = bind_condition(written.parts[0], in);
        return make.case_when(condition, if_true, bind(written.parts[2], in));
    }

    /// Where only an expression's truth counts, `and` and `or` are the algebra's.
    expr const* bind_condition(python_expr const& written, scope in) {
        operand_builder make = builder(written.place, in);
        bool const is_and = written.kind == python_expr_kind::conjunction;
        if (!is_and && written.kind != python_expr_kind::disjunction) {
            return make.truth(bind(written, in));
        }
        expr_list parts;
        for (python_expr const& part : written.parts) {
            parts.push_back(bind_condition(part, in));
        }
        return make.typed().connect(is_and ? expr_kind::conjunction : expr_kind::disjunction, parts);
    }

    operand read(variable wanted) {
        std::vector<variable>& known = bound_.variables[static_cast<std::size_t>(wanted.of)];
        node& scan = *scan_of(wanted.of);
        data_type const type = wanted.is_text() ? data_type::text : data_type::integer;
        std::size_t const position = positions_.try_emplace(wanted, known.size()).first->second;
        if (position == known.size()) {
            known.push_back(wanted);
            scan.positions.push_back(position);
            scan.columns.push_back(plan_.add_column({scan.name, {}, type}));
        }
        bool const may_be_missing = wanted.part == record_part::field || wanted.of == side::b;
        return {plan_.read(scan.columns[position]), may_be_missing ? type_set{data_type::null, type} : type_set{type}};
    }

    operand_builder builder(std::string_view place, scope in) {
        auto const number = [&](side file, scope alone) {
            return in == alone || in == scope::both_files ? read({file, record_part::number}).value
                                                          : plan_.add_expr(expr_kind::null, data_type::integer);
        };
        return {plan_,
                bound_.functions,
                faults_,
                place,
                {number(side::a, scope::input), number(side::b, scope::joined_file)}};
    }

    [[nodiscard]] node* scan_of(side file) const { return scans_[static_cast<std::size_t>(file)]; }

    /// Groups `input`, which is in the scope `records`. Terms can then be bound in `scope::groups`.
    node* start_groups(node* input, std::vector<python_expr> const& keys, scope records) {
        group_ = plan_.add_node(node_kind::group, input);
        group_input_ = records;
        for (python_expr const& key : keys) {
            operand const value = bind(key, records);
            key_terms_.push_back(&key);
            group_keys_.push_back({plan_.read(plan_.define(*group_, value.value, key.place)), value.types});
        }
        if (keys.empty()) {
            plan_.define(*group_, plan_.integer(0), {});  // With no records there is then no group, and no result.
        }
        group_->key_count = group_->columns.size();
        return group_;
    }

    [[nodiscard]] operand_list const& group_keys() const { return group_keys_; }

    bound_query& bound_;
    logical_plan& plan_;
    diagnostics& faults_;

private:
    operand_list bind_each(std::span<python_expr const> exprs, scope in) {
        operand_list all;
        for (python_expr const& written : exprs) {
            all.push_back(bind(written, in));
        }
        return all;
    }

    operand bind_literal(python_expr const& written) {
        expr* const made =
            plan_.add_expr(written.type == data_type::null ? expr_kind::null : expr_kind::literal, written.type);
        std::optional<std::int64_t> const integer = parse_integer(written.text);
        if (written.type == data_type::integer ? !integer
                                               : written.type == data_type::real && !parse_real(written.text)) {
            faults_.fail(error_kind::overflow, written.place, {}, {"the number ", written.text, " is out of range"});
        }
        if (written.type == data_type::text || written.type == data_type::real) {
            made->text = written.text;
        } else {
            made->integer = integer.value_or(equal_ignoring_case(written.text, "true") ? 1 : 0);
        }
        return {made, {written.type}};
    }

    static bool is_about_records(python_expr const& written, scope in) {
        return in == scope::groups && written.has_a(python_expr_kind::variable)
               && !written.has_a(python_expr_kind::aggregate);
    }

    aggregate_builder aggregates_at(std::string_view place) {
        return {plan_, *group_, builder(place, group_input_), builder(place, scope::groups)};
    }

    operand bind_for_group(python_expr const& written) {
        for (std::size_t i = 0; i < key_terms_.size(); ++i) {
            if (*key_terms_[i] == written) {
                return group_keys_[i];
            }
        }
        return aggregates_at(written.place).common_value(bind(written, group_input_), written.place);
    }

    operand bind_aggregate(python_expr const& written, scope in) {
        if (in != scope::groups) {
            faults_.fail(error_kind::type, written.place, {},
                         {"an aggregate can stand only in SELECT and ORDER BY, and not within another"});
        }
        operand_list const args = bind_each(written.parts, group_input_);
        aggregate_builder add = aggregates_at(written.place);
        return written.text == "count" ? add.count() : add.of_numbers(written.text, args[0]);
    }

    expr const* bind_chain(python_expr const& written, scope in) {
        operand_builder make = builder(written.place, in);
        expr_list links;
        operand left = bind(written.parts[0], in);
        for (std::size_t i = 0; i < written.relations.size(); ++i) {
            std::string_view const relation = written.relations[i];
            python_expr const& next = written.parts[i + 1];
            bool const is_last = i + 1 == written.relations.size();
            expr const* link = nullptr;
            if (relation.ends_with("in") && next.kind == python_expr_kind::list && is_last) {
                link = make.is_among(left, bind_each(next.parts, in));
            } else {
                operand const right = is_last ? bind(next, in) : bind_repeatable(next, in);
                link = bind_link(make, relation, left, right, written.place);
                left = right;
            }
            bool const is_denied = relation == "!=" || relation == "is not" || relation == "not in";
            links.push_back(is_denied ? make.negated(link) : link);
        }
        return make.typed().connect(expr_kind::conjunction, links);
    }

    operand bind_repeatable(python_expr const& written, scope in) {
        if (written.has([](python_expr const& part) { return is_call_of(part, "random.random"); })) {
            faults_.refuse(written.place, "using one random number twice");
        }
        return builder(written.place, in).repeatable(bind(written, in));
    }

    /// A relation without its `not`.
    expr const* bind_link(operand_builder& make, std::string_view relation, operand const& a, operand const& b,
                          std::string_view place) {
        if (relation.starts_with("is")) {
            return make.typed().is_null(a.value);
        }
        if (relation != "==" && relation != "!=") {
            return make.call_builtin(relation == "not in" ? "in" : relation, {a, b}).value;
        }
        type_set const both = a.types | b.types;
        if (!a.types.is_packed() && !b.types.is_packed() && both.has(data_type::text) && both.is_packed()) {
            bound_.warnings.push_back(
                std::string(place).append(" compares text with a number, and they are never equal"));
        }
        return make.equals(a, b);
    }

    static bool is_call_of(python_expr const& written, std::string_view name) {
        return written.kind == python_expr_kind::call && equal_ignoring_case(written.text, name);
    }

    [[nodiscard]] bool is_known(python_expr const& call) const {
        auto const is_called = [&](std::string_view name) { return is_call_of(call, name); };
        return is_called("re.match") || is_called("re.search") || is_called("random.random")
               || std::ranges::any_of(overloads, [&](overload const& row) { return is_called(row.signature.name); })
               || std::ranges::any_of(bound_.functions.registered, is_called, &host_function::name);
    }

    /// Faults are found in the order of the text: in a method's object, in the name, and then in the arguments.
    operand bind_call(python_expr const& written, scope in) {
        std::string_view const name = written.text;
        std::span<python_expr const> const parts = written.parts;
        bool const is_method = name.starts_with('.');
        if (!is_known(written)) {
            bind_each(parts.first(is_method && parts[0].kind != python_expr_kind::list ? 1 : 0), in);
            faults_.refuse(written.place, plan_.keep({is_method ? "the method \"" : "the function \"", name, "\""}));
        }
        bool const tests_an_end = is_call_of(written, ".startswith") || is_call_of(written, ".endswith");
        if (tests_an_end && parts.size() == 2 && parts[1].kind == python_expr_kind::list) {
            return bind_any_of(written, in);
        }
        operand_builder make = builder(written.place, in);
        operand_list const args = bind_each(parts, in);
        if (operand const registered = make.call_registered(name, args); registered.value != nullptr) {
            return registered;
        }
        if (is_call_of(written, "random.random") && args.empty()) {
            return make.call(random_numbers(), {}, {data_type::real});
        }
        if (is_call_of(written, "re.match") || is_call_of(written, "re.search")) {
            return bind_match(written, make, args);
        }
        return make.call_builtin(name, args);
    }

    /// As in `a1.startswith(("x", "y"))`.
    operand bind_any_of(python_expr const& written, scope in) {
        operand_builder make = builder(written.place, in);
        operand const text = bind_repeatable(written.parts[0], in);
        expr_list tests{plan_.integer(0, data_type::boolean)};
        for (operand const& end : bind_each(written.parts[1].parts, in)) {
            tests.push_back(make.call_builtin(written.text, {text, end}).value);
        }
        return operand_builder::boolean(make.typed().connect(expr_kind::disjunction, tests));
    }

    static call_site::function random_numbers() {
        std::mt19937_64 bits(std::random_device{}());
        return [bits](arguments /*none*/, made_text& /*made*/) mutable -> object {
            return static_cast<double>(bits() >> 11U) * 0x1p-53;
        };
    }

    /// True stands for Python's match object.
    operand bind_match(python_expr const& written, operand_builder& make, operand_list args) {
        std::string_view const name = written.text;
        bool const has_flag = args.size() == 3;
        if (has_flag) {
            if (python_expr const& flag = written.parts[2];
                flag.type != data_type::integer || flag.text != ignore_case_flag) {
                faults_.refuse(flag.place, "any flag but re.IGNORECASE");
            }
            args.pop_back();
        }
        if (args.size() != 2 || !args[0].types.has(data_type::text) || !args[1].types.has(data_type::text)) {
            make.does_not_take(name, args);
        }
        python::pattern_matcher matcher({.only_at_start = is_call_of(written, "re.match"), .ignores_case = has_flag});
        if (python_expr const& pattern = written.parts[0]; pattern.kind == python_expr_kind::literal) {
            try {
                matcher.use(pattern.text);
            } catch (error const& fault) {
                faults_.fail(fault.kind(), pattern.place, {}, {fault.what()});
            }
        }
        auto const match = [matcher, name](arguments given, made_text& /*made*/) mutable {
            auto const* const pattern = std::get_if<std::string_view>(&given.front());
            auto const* const text = std::get_if<std::string_view>(&given.back());
            if (pattern == nullptr || text == nullptr) {
                fail_on_values(name, given);
            }
            return matcher.matches(*pattern, *text) ? object(true) : object();
        };
        return make.call(match, args, {data_type::null, data_type::boolean});
    }

    std::array<node*, 2> scans_{};
    node* group_ = nullptr;
    scope group_input_ = scope::input;
    std::vector<python_expr const*> key_terms_;
    operand_list group_keys_;
    std::map<variable, std::size_t> positions_;  ///< Of each among the variables of its side.
};

}  // namespace relalg::detail::rbql
