#pragma once

#include <relalg/database/constraints.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/database/copy_rows.hpp>
#include <relalg/database/planner.hpp>
#include <relalg/lang/sql/exact_decimals.hpp>
#include <relalg/plan/nearest_name.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// INSERT, UPDATE and DELETE. Each is a query that works out its rows, which are checked before the table changes.
namespace relalg::detail {

/// The table that a statement changes.
inline stored_table& table_to_change(database_contents& contents, sql::name const& name, diagnostics& faults) {
    auto const found = contents.tables.find(name.text);
    if (found == contents.tables.end()) {
        contents.refuse_if_external(name, faults);
        if (contents.views.contains(name.text)) {
            faults.fail(error_kind::constraint, name.place, name.text,
                        {"\"", name.text, "\" is a view, which is read-only"});
        }
        nearest_name nearest(name.text);
        contents.offer_names(nearest);
        nearest.report(faults, name.place, "table");
    }
    return found->second;
}

/// Is told of the rows that an UPDATE or a DELETE is about to change, and then answers for the rows that refer to them.
using change_listener = std::function<void(table_change const&)>;

class row_changer {
public:
    row_changer(database_contents& contents, statement_context& context, sql::statement const& written,
                change_listener listener = nullptr)
        : listener_(std::move(listener)), sequences_(contents.sequences), context_(context), written_(written),
          target_(table_to_change(contents, written.target, context.faults)),
          checker_(contents, context, written.target.place),
          positions_(target_.positions_of(written.columns, context.faults)) {}

    row_changer(row_changer const&) = delete;
    row_changer& operator=(row_changer const&) = delete;

    ~row_changer() {
        if (before_settling_) {
            target_ = std::move(*before_settling_);
        }
    }

    /// Returns the number of rows that change.
    std::size_t run() {
        return written_.kind == sql::statement_kind::update    ? update()
               : written_.kind == sql::statement_kind::delete_ ? remove()
                                                               : insert();
    }

private:
    std::size_t insert() {
        if (written_.columns.empty() && written_.body != nullptr) {
            positions_.resize(target_.columns.size());
            std::iota(positions_.begin(), positions_.end(), 0);
        }
        row_store added;
        try {
            added = numbered(rows_to_insert());
        } catch (error const& failure) {
            // In a long script, a bad value cannot be found by its cause alone.
            if (failure.kind() == error_kind::value && failure.line() == 0) {
                context_.faults.fail(error_kind::value, written_.target.place, {}, {failure.what()});
            }
            throw;
        }
        return apply({}, added);
    }

    std::size_t update() {
        row_store const changes = new_values();
        std::vector<row_id> touched = numbers_in(changes);
        std::vector<row_id> order(touched.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](row_id change) { return touched[change]; });
        std::ranges::sort(touched);

        std::vector<stored_column> fresh = target_.rows().picked(touched).columns();
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            fresh[positions_[i]] = stored_column(target_.columns[positions_[i]].type);
            fresh[positions_[i]].append(changes[i + 1].view(), order);
        }
        return apply(touched, row_store(std::move(fresh)), positions_);
    }

    std::size_t remove() {
        std::vector<row_id> touched = numbers_in(planned_query(context_, *written_.body).rows());
        std::ranges::sort(touched);
        return apply(touched, row_store());
    }

    [[nodiscard]] sql::sql_expr const* default_of(std::size_t position) const {
        auto const& definitions = target_.declared().definitions;
        return position < definitions.size() ? definitions[position].default_value : nullptr;
    }

    /// The expression itself, unless it is the word DEFAULT as the statement's `item`th value.
    [[nodiscard]] sql::sql_expr const* or_default(sql::sql_expr const* value, std::size_t item) const {
        static sql::sql_expr const null;
        if (!sql::is_default(*value) || item >= positions_.size()) {
            return value;
        }
        return default_of(positions_[item]) != nullptr ? default_of(positions_[item]) : &null;
    }

    /// A text literal as its column is to read it. A date may be written 2024/2/29, which has only one reading, and
    /// pg_dump, which always names the schema, pads a CHARACTER(n).
    sql::sql_expr const* respelt(sql::sql_expr const& literal, std::size_t position) {
        data_type const type = target_.columns[position].type;
        std::string_view text = literal.text;
        if (is_temporal(type) && text.find('/') == 4) {
            char* const letters = letters_.make(text.size());
            text = {letters, std::ranges::replace_copy(text, letters, '/', '-').out};
        } else if (!written_.schema.place.empty() && target_.is_padded(position)) {
            text = text.substr(0, text.find_last_not_of(' ') + 1);
        }
        // SQLite keeps a time of day in a DATE, so its dump must not lose one.
        bool const keeps_time = type == data_type::date && !context_.contents.checks_foreign_keys();
        if (auto const moment = keeps_time ? parse_timestamp(text) : std::nullopt;
            moment && *moment != std::chrono::floor<std::chrono::days>(*moment)) {
            context_.faults.fail(
                error_kind::value, literal.place, {},
                {"the column \"", target_.columns[position].name, "\" is a date, and would lose this time of day"});
        }
        sql::sql_expr* const made = casts_.make();
        *made = literal;
        made->text = text;
        return made;
    }

    /// Casts the `item`th value if its column is a decimal, so that a literal is not first rounded to a double. But
    /// SQLite's dump, which has foreign keys off, spells out a double in 20 digits: 19.989999999999998436 is 19.99.
    sql::sql_expr const* read_exactly(sql::sql_expr const* value, std::size_t item) {
        if (item >= positions_.size()) {
            return value;
        }
        data_type const type = target_.columns[positions_[item]].type;
        if (!is_numeric(type) && value->kind == sql::sql_expr_kind::literal && value->type == data_type::text) {
            return respelt(*value, positions_[item]);
        }
        bool const is_double = !context_.contents.checks_foreign_keys() && value->place.size() > 16
                               && value->place.find('.') != std::string_view::npos && sql::exact_value(*value);
        if (!is_decimal(type) || is_double) {
            return value;
        }
        sql::sql_expr* const cast = casts_.make();
        cast->kind = sql::sql_expr_kind::cast;
        cast->place = value->place;
        cast->parts = {value};
        cast->type = data_type::decimal;
        return cast;
    }

    /// A column with no type, as an empty one of a file is, takes that of the first values that it is given.
    expr const* assigned(planned_query& query, expr const* value, std::size_t position, std::string_view place) {
        if (target_.columns[position].type == data_type::null && value->type != data_type::null) {
            before_settling_ = before_settling_.value_or(target_);
            target_.settle_type(position, value->type);
        }
        return query.assigned(value, target_.columns[position], place);
    }

    row_store rows_to_insert() {
        sql::query source = written_.body != nullptr ? *written_.body : sql::query();
        for (sql::sql_expr_list& row : source.rows) {
            for (std::size_t i = 0; i < row.size(); ++i) {
                row[i] = read_exactly(or_default(row[i], i), i);
            }
        }
        for (std::size_t i = 0; i < source.items.size() && source.items[i].value != nullptr; ++i) {
            sql::sql_expr const*& value = source.items[i].value;
            value = sql::exact_value(*value) ? read_exactly(value, i) : value;
        }
        std::optional<stored_table> copied;
        if (written_.kind == sql::statement_kind::copy) {
            copied = copied_rows(written_.data, target_, positions_, context_.faults);
        }
        planned_query query(context_, source, copied ? &*copied : nullptr);
        if (query.heading().size() != positions_.size()) {
            context_.faults.fail(error_kind::type, source.place, {},
                                 {"this gives ", std::to_string(query.heading().size()), " values for ",
                                  std::to_string(positions_.size()), " columns"});
        }
        auto values = expr_list::filled(target_.columns.size(), nullptr);
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            bool const is_parsed = copied && target_.columns[positions_[i]].type == data_type::boolean;
            values[positions_[i]] =
                is_parsed ? typed_builder(query.plan(), context_.faults, {}).cast(query.read(i), data_type::boolean)
                          : query.read(i);
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] =
                assigned(query, values[i] != nullptr ? values[i] : query.constant(default_of(i)), i, source.place);
        }
        query.select(values);
        return query.rows();
    }

    /// Puts the next numbers in place of NULL in the numbered column. A plain key is numbered only if it is left out.
    row_store numbered(row_store rows) {
        std::size_t const position = target_.numbered_column();
        if (position == not_found || rows[position].view().nulls == nullptr) {
            return rows;
        }
        sql::column_definition const& declared = target_.declared().definitions[position];
        if (!declared.is_numbered && std::ranges::count(positions_, position) > 0) {
            return rows;
        }
        target_.note_last_number();
        auto const sequence =
            sequences_.find(declared.sequence.text.empty() ? std::string_view(target_.name) : declared.sequence.text);
        std::int64_t last = std::max(
            {target_.last_number, declared.first_number - 1, sequence != sequences_.end() ? sequence->second : 0});
        std::vector<stored_column> columns = std::move(rows).columns();
        stored_column const given = std::exchange(columns[position], stored_column(data_type::integer));
        for (row_id row = 0; row < given.size(); ++row) {
            std::optional<std::int64_t> const own = cell_of<std::int64_t>(given.view(), row);
            last = own ? std::max(last, *own) : scalar::add_integers(last, 1);
            columns[position].append_value(own.value_or(last));
        }
        if (sequence != sequences_.end()) {
            sequence->second = last;
        }
        return row_store(std::move(columns));
    }

    /// The number of each row that changes, then its new values.
    row_store new_values() {
        sql::query source = *written_.body;
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            source.items[i + 1].value = read_exactly(or_default(source.items[i + 1].value, i), i);
        }
        planned_query query(context_, source);
        expr_list values{query.read(0)};
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            values.push_back(assigned(query, query.read(i + 1), positions_[i], written_.columns[i].place));
        }
        query.select(values);
        return query.rows();
    }

    /// The row numbers in a result's first column.
    static std::vector<row_id> numbers_in(row_store const& result) {
        column_view const column = result[0].view();
        std::vector<row_id> numbers(result.size());
        for (row_id row = 0; row < result.size(); ++row) {
            numbers[row] = static_cast<row_id>(column.at<std::int64_t>(row));
        }
        return numbers;
    }

    /// The arguments are those of a `table_change`. Returns the number of rows that change.
    std::size_t apply(std::span<row_id const> touched, row_store const& fresh, position_list assigned = {}) {
        std::size_t const changed = std::max(touched.size(), fresh.size());
        if (changed > 0) {
            table_change change(target_, touched, fresh, std::move(assigned));
            change.stage();
            checker_.check(change, !listener_);
            if (listener_) {
                listener_(change);
            }
            if (!touched.empty()) {
                target_.note_last_number();
            }
            change.commit();
            before_settling_.reset();
        }
        return changed;
    }

    change_listener listener_;
    by_name<std::int64_t>& sequences_;
    statement_context& context_;
    sql::statement const& written_;
    stored_table& target_;
    constraint_checker checker_;
    position_list positions_;  ///< Of the columns that the statement gives values for.
    pool<sql::sql_expr> casts_;
    pool<char> letters_;
    std::optional<stored_table> before_settling_;  ///< What a failure restores.
};

}  // namespace relalg::detail
