#pragma once

#include <relalg/csv/options.hpp>
#include <relalg/output/csv_writer.hpp>
#include <relalg/output/print.hpp>
#include <relalg/output/write_rows.hpp>

#include <ostream>
#include <string>
#include <utility>

namespace relalg {
namespace detail {

template <char UsualDelimiter>
struct delimited_format {
    using options = csv_options;

    static csv_writer writer(std::ostream& out, std::string name, options const& chosen) {
        return {out, std::move(name), chosen.delimiter.value_or(UsualDelimiter), {.spreadsheet = chosen.spreadsheet}};
    }
};

}  // namespace detail

/// `write_csv(path or stream, rows[, options])` writes a header and the rows, so that `read_csv` gives them back.
/// A file is replaced only once every row is written.
inline constexpr detail::write_fn<detail::delimited_format<','>> write_csv{};

/// As `write_csv`, with tabs.
inline constexpr detail::write_fn<detail::delimited_format<'\t'>> write_tsv{};

}  // namespace relalg
