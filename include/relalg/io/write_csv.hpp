#pragma once

#include <relalg/io/csv_options.hpp>
#include <relalg/io/csv_writer.hpp>
#include <relalg/io/files.hpp>
#include <relalg/io/print.hpp>
#include <relalg/ops/materialize.hpp>
#include <relalg/ops/source.hpp>
#include <relalg/ops/stages.hpp>
#include <relalg/value/format.hpp>

#include <cstddef>
#include <filesystem>
#include <ostream>
#include <string_view>
#include <utility>

namespace relalg {
namespace detail {

/// For a run-time operand, `at_run_time<write_csv_fn>::apply(csv_writer&, operand)` writes the header and the rows.
class write_csv_fn {
public:
    template <operand Operand>
    void operator()(std::ostream& out, Operand&& rows, csv_options const& options = {}) const {
        csv_writer writer(out, "CSV output", delimiter_in(options));
        write(writer, std::forward<Operand>(rows));
    }

    template <operand Operand>
    void operator()(std::filesystem::path const& path, Operand&& rows, csv_options const& options = {}) const {
        file_replacement file(path);
        csv_writer writer(file.stream(), path.string(), delimiter_in(options));
        write(writer, std::forward<Operand>(rows));
        file.commit();
    }

private:
    template <class Operand>
    static void write(csv_writer& writer, Operand&& rows) {
        if constexpr (run_time_operand<Operand>) {
            at_run_time_for<write_csv_fn, Operand>::apply(writer, rows);
        } else {
            using attributes = positions_of<heading_of_range<std::remove_cvref_t<Operand>&>>;
            write_view(writer, detail::as_view(std::forward<Operand>(rows)), attributes{});
        }
        writer.flush();
    }

    template <class Node, std::size_t... Index>
    static void write_view(csv_writer& writer, view<Node> const& rows, std::index_sequence<Index...> /*attributes*/) {
        static_assert(sizeof...(Index) > 0, "CSV cannot hold rows with no attributes");
        static_assert((printable<type_in<heading_t<Node>, Index>> && ...),
                      "write_csv needs an operator<< for each attribute of a user's type");
        for (std::string_view const name : heading_t<Node>::names) {
            writer.add_field(name);
        }
        writer.end_record();
        detail::for_each_record(rows, [&](record_t<Node> const& record) {
            (writer.add_field(detail::cell_text(record.template get<Index>())), ...);
            writer.end_record();
        });
    }
};

}  // namespace detail

/// `write_csv(path or stream, rows[, options])` writes a header and the rows, so that `read_csv` gives them back.
/// A file is replaced only once every row is written.
inline constexpr detail::write_csv_fn write_csv{};

}  // namespace relalg
