#pragma once

#include <relalg/io/file_replacement.hpp>
#include <relalg/ops/machinery/materialize.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/output/row_writer.hpp>
#include <relalg/value/format.hpp>

#include <array>
#include <cstddef>
#include <filesystem>
#include <ostream>
#include <string>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// Gives any operand's heading and rows to a writer. For a run-time operand it calls
/// `at_run_time<write_rows_fn>::apply(row_writer&, operand)`.
class write_rows_fn {
public:
    template <operand Operand>
    void operator()(row_writer& writer, Operand&& rows) const {
        if constexpr (run_time_operand<Operand>) {
            at_run_time_for<write_rows_fn, Operand>::apply(writer, rows);
        } else {
            using attributes = positions_of<heading_of_range<std::remove_cvref_t<Operand>&>>;
            write_view(writer, detail::as_view(std::forward<Operand>(rows)), attributes{});
        }
        writer.finish();
        writer.flush();
    }

private:
    template <class Node, std::size_t... Index>
    static void write_view(row_writer& writer, view<Node> const& rows, std::index_sequence<Index...> /*attributes*/) {
        using heading = heading_t<Node>;
        static_assert((printable<type_in<heading, Index>> && ...),
                      "writing rows needs an operator<< for each attribute of a user's type");
        writer.begin(std::array<output_column, sizeof...(Index)>{output_column{
            heading::names[Index], type_of<type_in<heading, Index>>, nullable<type_in<heading, Index>>}...});
        detail::for_each_record(rows, [&]([[maybe_unused]] record_t<Node> const& record) {
            (writer.add_value(record.template get<Index>()), ...);
            writer.end_record();
        });
    }
};

/// `write(path or stream, rows[, options])` in a format. `Format::writer(stream, name, options)` makes its writer.
template <class Format>
struct write_fn {
    template <operand Operand>
    void operator()(std::ostream& out, Operand&& rows, typename Format::options const& options = {}) const {
        auto writer = Format::writer(out, "the output", options);
        write_rows_fn{}(writer, std::forward<Operand>(rows));
    }

    template <operand Operand>
    void operator()(std::filesystem::path const& path, Operand&& rows,
                    typename Format::options const& options = {}) const {
        file_replacement file(path);
        auto writer = Format::writer(file.stream(), path.string(), options);
        write_rows_fn{}(writer, std::forward<Operand>(rows));
        file.commit();
    }
};

}  // namespace relalg::detail
