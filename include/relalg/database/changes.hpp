#pragma once

#include <relalg/database/constraints.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/database/planner.hpp>
#include <relalg/lang/sql/exact_decimals.hpp>
#include <relalg/plan/nearest_name.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// INSERT, UPDATE and DELETE. Each works out and checks all its rows before it touches the table.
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

/// A table like `model`, with other rows.
inline stored_table with_rows(stored_table model, row_store rows) {
    model.rows = std::make_shared<row_store>(std::move(rows));
    for (unique_key& key : model.keys) {
        key.known.reset();
    }
    return model;
}

class row_changer {
public:
    row_changer(database_contents& contents, statement_context& context, sql::statement const& written)
        : context_(context), written_(written), target_(table_to_change(contents, written.target, context.faults)),
          checker_(contents, context, written.target.place),
          positions_(target_.positions_of(written.columns, context.faults)) {}

    row_changer(row_changer const&) = delete;
    row_changer& operator=(row_changer const&) = delete;

    ~row_changer() {
        if (before_settling_) {
            target_ = std::move(*before_settling_);
        }
    }

    std::size_t insert() {
        if (written_.columns.empty() && written_.body != nullptr) {
            positions_.resize(target_.columns.size());
            std::iota(positions_.begin(), positions_.end(), 0);
        }
        stored_table added = with_rows(target_, rows_to_insert());
        checker_.check_added(target_, added);
        append(*added.rows);
        before_settling_.reset();
        return added.rows->size();
    }

    std::size_t update() {
        row_store const changes = new_values();
        if (changes.size() > 0) {
            stored_table changed = with_rows(target_, updated_rows(changes));
            stored_table empty = with_rows(target_, empty_store_for(target_.columns));
            checker_.check_added(empty, changed);
            replace(std::move(changed));
        }
        return changes.size();
    }

    std::size_t remove() {
        row_store const removed = planned_query(context_, *written_.body).rows();
        if (removed.size() > 0) {
            arena scratch;
            std::vector<row_id> const change = change_of_each_row(removed);
            selection const kept = rows_where(first_rows(change.size(), scratch), scratch,
                                              [&](row_id row) { return change[row] == no_entry; });
            replace(with_rows(target_, target_.rows->picked(kept)));
        }
        return removed.size();
    }

private:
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

    /// Casts the `item`th value if its column is a decimal, so that a literal is not first rounded to a double.
    sql::sql_expr const* read_exactly(sql::sql_expr const* value, std::size_t item) {
        if (item >= positions_.size() || !is_decimal(target_.columns[positions_[item]].type)) {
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
        planned_query query(context_, source);
        if (query.heading().size() != positions_.size()) {
            context_.faults.fail(error_kind::type, source.place, {},
                                 {"this gives ", std::to_string(query.heading().size()), " values for ",
                                  std::to_string(positions_.size()), " columns"});
        }
        auto values = expr_list::filled(target_.columns.size(), nullptr);
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            values[positions_[i]] = query.read(i);
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] =
                assigned(query, values[i] != nullptr ? values[i] : query.constant(default_of(i)), i, source.place);
        }
        query.select(values);
        return query.rows();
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

    /// For each row of the table, the row of `changes` that is about it, or `no_entry`.
    [[nodiscard]] std::vector<row_id> change_of_each_row(row_store const& changes) const {
        std::vector<row_id> change(target_.rows->size(), no_entry);
        column_view const numbers = changes[0].view();
        for (row_id row = 0; row < changes.size(); ++row) {
            change[static_cast<std::size_t>(numbers.at<std::int64_t>(row))] = row;
        }
        return change;
    }

    [[nodiscard]] row_store updated_rows(row_store const& changes) const {
        column_views const before = target_.rows->views();
        std::vector<row_id> const change = change_of_each_row(changes);
        column_views after = before;
        arena scratch;
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            column_view const old_values = before[positions_[i]];
            column_view const replacements = changes[i + 1].view();
            column_buffer merged(old_values.type, change.size(), scratch);
            merged.nulls = scratch.take<std::uint8_t>(change.size());
            with_physical(merged.type, [&]<class T>(T) {
                for (row_id row = 0; row < change.size(); ++row) {
                    std::optional<T> const cell =
                        change[row] == no_entry ? cell_of<T>(old_values, row) : cell_of<T>(replacements, change[row]);
                    merged.nulls[row] = cell ? 0 : 1;
                    merged.data<T>()[row] = cell.value_or(T());
                }
            });
            after[positions_[i]] = merged.view();
        }
        row_store rows = empty_store_for(target_.columns);
        rows.append(after, first_rows(change.size(), scratch));
        return rows;
    }

    void replace(stored_table changed) {
        checker_.check_referrers(changed);
        target_ = std::move(changed);
        before_settling_.reset();
    }

    /// In place, unless a result or a copy of the database still has the rows.
    void append(row_store const& added) {
        if (target_.rows.use_count() > 1) {
            target_.rows = std::make_shared<row_store>(*target_.rows);
        }
        std::vector<std::shared_ptr<row_set>> known = take_keys_with(added);
        target_.rows->append_all_or_none(added);
        for (std::size_t i = 0; i < known.size(); ++i) {
            target_.keys[i].known = std::move(known[i]);
        }
    }

    /// The known keys grow apart from the table, so that a failure only leaves them to be worked out again.
    std::vector<std::shared_ptr<row_set>> take_keys_with(row_store const& added) {
        std::vector<std::shared_ptr<row_set>> taken(target_.keys.size());
        arena scratch;
        for (std::size_t i = 0; i < taken.size(); ++i) {
            if (std::shared_ptr<row_set> known = std::move(target_.keys[i].known); known.use_count() == 1) {
                key_rows const keys(added, target_.keys[i].positions, scratch);
                known->insert(keys.columns, keys.rows, scratch);
                taken[i] = std::move(known);
            }
        }
        return taken;
    }

    statement_context& context_;
    sql::statement const& written_;
    stored_table& target_;
    constraint_checker checker_;
    position_list positions_;  ///< Of the columns that the statement gives values for.
    pool<sql::sql_expr> casts_;
    std::optional<stored_table> before_settling_;  ///< What a failure restores.
};

}  // namespace relalg::detail
