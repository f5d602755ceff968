#include "suite.hpp"

#include "process.hpp"

#include <string_view>

namespace bench {

suite read_suite(std::filesystem::path const& file) {
    constexpr std::string_view heading = "-- name: ";
    suite read{file.stem(), {}, {}};
    for (std::string const& line : split(read_file(file), '\n')) {
        if (line.starts_with(heading)) {
            read.queries.push_back({line.substr(heading.size()), {}});
        } else {
            std::string& text = read.queries.empty() ? read.setup : read.queries.back().text;
            text.append(line).append("\n");
        }
    }
    return read;
}

suite read_tpch(std::filesystem::path const& folder, std::vector<int> const& numbers) {
    suite read{std::to_string(numbers.size()) + " of TPC-H's queries", {}, {}};
    for (int const number : numbers) {
        std::string const digits = std::to_string(number);
        read.queries.push_back({"q" + digits, read_file(folder / ((number < 10 ? "0" : "") + digits + ".sql"))});
    }
    return read;
}

}  // namespace bench
