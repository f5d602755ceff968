#pragma once

#include <relalg/csv/options.hpp>
#include <relalg/io/files.hpp>
#include <relalg/table/table.hpp>
#include <relalg/value/api.hpp>

namespace relalg {

namespace detail {

/// `name` is what errors call the input. Threads take `chunk_size` bytes at a time, on which no result depends.
RELALG_API table read_table(std::istream& in, std::string name, csv_options const& options,
                            std::size_t chunk_size = std::size_t{1} << 19U);

}  // namespace detail

/// Reads CSV into a table. The header names the columns, and each takes the type that keeps all its values.
[[nodiscard]] inline table read_csv(std::istream& in, csv_options const& options = {}) {
    return detail::read_table(in, "CSV input", options);
}

[[nodiscard]] inline table read_csv(std::filesystem::path const& path, csv_options const& options = {}) {
    auto in = detail::open_to_read(path);
    return detail::read_table(in, path.string(), options);
}

}  // namespace relalg

#ifndef RELALG_COMPILED
#include <relalg/csv/inference/read_table_inl.hpp>
#endif
