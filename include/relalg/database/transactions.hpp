#pragma once

#include <relalg/database/constraints.hpp>
#include <relalg/database/contents.hpp>

#include <memory>
#include <string>
#include <utility>

namespace relalg::detail {

/// A transaction keeps a copy of the database, which shares each table until that changes.
inline void begin_transaction(database_contents& contents) {
    if (contents.before_transaction) {
        fail(error_kind::constraint, "a transaction has begun already");
    }
    contents.before_transaction = std::make_shared<database_contents const>(contents);
}

inline void roll_back(database_contents& contents) {
    if (!contents.before_transaction) {
        fail(error_kind::constraint, "there is no transaction to roll back");
    }
    database_contents restored = *contents.before_transaction;
    restored.options = std::move(contents.options);
    restored.functions = std::move(contents.functions);
    restored.externals = std::move(contents.externals);
    restored.has_foreign_keys_off = false;
    contents = std::move(restored);
}

/// A row that broke a foreign key while those were off stays, as in the database that it comes from, with a warning.
inline void check_at_commit(stored_table const& child, sql::constraint const& link, statement_context& context) {
    database_contents const& contents = context.contents;
    try {
        constraint_checker(contents, context, {}).check_parents(child, link, child.data->live_rows());
    } catch (error const& broken) {
        if (contents.checks_foreign_keys()) {
            throw;
        }
        if (contents.options.on_warning) {
            contents.options.on_warning(std::string("loaded with foreign keys off: ") + broken.what());
        }
    }
}

/// One that fails leaves the transaction open. Scripts often commit with none, which is harmless.
inline void commit(database_contents& contents, statement_context& context) {
    for (auto const& [name, child] : contents.tables) {
        for (sql::constraint const& link : child.declared().constraints) {
            if (link.kind == sql::constraint_kind::foreign_key && !contents.checks_now(link)
                && child.data->live_count() > 0) {
                check_at_commit(child, link, context);
            }
        }
    }
    contents.before_transaction = nullptr;
    contents.has_foreign_keys_off = false;
}

}  // namespace relalg::detail
