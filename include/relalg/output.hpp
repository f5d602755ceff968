#pragma once

// Any operand out to a file or a stream, as CSV, TSV, JSON or Markdown.

#include <relalg/output/json_writer.hpp>
#include <relalg/output/markdown_writer.hpp>
#include <relalg/output/write_csv.hpp>
#include <relalg/output/write_rows.hpp>

#include <concepts>
#include <ostream>
#include <string>
#include <utility>

namespace relalg {
namespace detail {

template <std::derived_from<row_writer> Writer>
struct format_without_options {
    struct options {};

    static Writer writer(std::ostream& out, std::string name, options /*none*/) { return {out, std::move(name)}; }
};

}  // namespace detail

/// `write_json(path or stream, rows)` writes one line: `{"columns":[…],"rows":[[…]]}`.
inline constexpr detail::write_fn<detail::format_without_options<detail::json_writer>> write_json{};

/// `write_markdown(path or stream, rows)` writes a table in which text shows as it is.
inline constexpr detail::write_fn<detail::format_without_options<detail::markdown_writer>> write_markdown{};

}  // namespace relalg
