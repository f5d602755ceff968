#pragma once

#include <relalg/database/foreign_query.hpp>
#include <relalg/lang/sql/statement.hpp>
#include <relalg/plan/source_text.hpp>

#include <memory>

namespace relalg::detail {

/// A statement's syntax, with the text that it refers to.
struct parsed_statement {
    std::shared_ptr<indexed_text const> source;
    sql::syntax_store store;
    sql::statement syntax;
    std::unique_ptr<foreign_query const> foreign;  ///< In place of the body of a query.
};

}  // namespace relalg::detail
