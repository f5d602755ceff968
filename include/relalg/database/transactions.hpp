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

/// Rows that break a foreign key while those are off stay, as in the database that they come from, with a warning.
inline void warn_of_orphans(database_contents const& contents, statement_context& context) {
    for (auto const& [name, child] : contents.tables) {
        for (sql::constraint const& link : child.declared().constraints) {
            try {
                if (link.kind == sql::constraint_kind::foreign_key && child.data->live_count() > 0) {
                    constraint_checker(contents, context, {}).check_parents(child, link, child.data->live_rows());
                }
            } catch (error const& broken) {
                contents.options.on_warning(std::string("loaded with foreign keys off: ") + broken.what());
            }
        }
    }
}

/// Scripts often commit with no transaction, which is harmless.
inline void commit(database_contents& contents, statement_context& context) {
    if (!contents.checks_foreign_keys() && contents.options.on_warning) {
        warn_of_orphans(contents, context);
    }
    contents.before_transaction = nullptr;
    contents.has_foreign_keys_off = false;
}

}  // namespace relalg::detail
