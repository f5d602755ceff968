#pragma once

// The tables of a PostgreSQL database as operands. A program that includes this links libpq.

#include <relalg/remote/connection.hpp>
#include <relalg/remote/postgresql/backend.hpp>

#include <memory>
#include <string>
#include <utility>

namespace relalg {

/// Takes a `postgresql://` URL, or libpq's `keyword=value` form. No error shows its password.
[[nodiscard]] inline connection open_postgresql(std::string const& url, connection_options options = {}) {
    namespace postgresql = detail::remote::postgresql;
    return connection(std::make_shared<postgresql::backend>(postgresql::address(url), std::move(options)));
}

}  // namespace relalg
