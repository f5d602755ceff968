#pragma once

// The tables of a SQLite file as operands. A program that includes this links sqlite3, version 3.39 or later.

#include <relalg/remote/connection.hpp>
#include <relalg/remote/sqlite/backend.hpp>

#include <filesystem>
#include <memory>
#include <utility>

namespace relalg {

/// Throws where the file is missing, locked or not a database. Only `save` ever writes to it.
[[nodiscard]] inline connection open_sqlite(std::filesystem::path const& file, connection_options options = {}) {
    detail::remote::sqlite::address at{std::filesystem::current_path() / file, "sqlite:" + file.string()};
    return connection(std::make_shared<detail::remote::sqlite::backend>(std::move(at), std::move(options)));
}

}  // namespace relalg
