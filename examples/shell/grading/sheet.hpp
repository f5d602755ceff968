#pragma once

#include "arguments/comparison_options.hpp"

#include <relalg/io/escape.hpp>
#include <relalg/output/csv_writer.hpp>

#include <ostream>
#include <string>
#include <vector>

namespace shell {

/// CSV for a spreadsheet. A row stays on one line, in UTF-8, whatever an answer or a file's name holds.
class sheet {
public:
    sheet(std::ostream& out, comparison_options const& chosen, std::vector<std::string> const& heading)
        : writer_(out, chosen.common.output_path.value_or("to standard output"), ',',
                  {.spreadsheet = true, .typed = false}) {
        std::vector<relalg::detail::output_column> columns;
        columns.reserve(heading.size());
        for (std::string const& name : heading) {
            columns.push_back({name});
        }
        writer_.begin(columns);
    }

    void add(std::vector<std::string> const& cells) {
        for (std::string const& cell : cells) {
            writer_.add_field(relalg::detail::escaped_for_terminal(cell));
        }
        writer_.end_record();
        writer_.flush();
    }

private:
    relalg::detail::csv_writer writer_;
};

}  // namespace shell
