#pragma once

#include <relalg/database/database.hpp>
#include <relalg/engine/storage/limits.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Tables from files that are held in memory, as the page sends them and an assignment names them.
namespace shell {

struct text_file {
    std::string name;  ///< It may have folders.
    std::string text;

    bool operator==(text_file const&) const = default;
};

/// Calls `use`, and puts `subject` before the message of any error that it throws.
template <std::invocable Use>
auto about(std::string_view subject, Use const& use) {
    try {
        return use();
    } catch (relalg::error const& failure) {
        if (failure.what() == relalg::detail::lack_of_memory) {
            throw;
        }
        throw relalg::error(failure.kind(), std::string(subject) + ": " + failure.what());
    }
}

/// The groups of the RelaX data sets among the files.
std::vector<std::string> groups_in(std::span<text_file const> files);

/// Reads CSV files and data sets, and then runs SQL scripts. A CSV file fills the table of its name where a script
/// declares one. The limits of `options` hold for the whole load.
relalg::database database_of(std::span<text_file const> files, std::string_view group,
                             relalg::database_options const& options);

/// The limits of the database hold for the whole script, whose name ends in `.sql`.
void run_script(relalg::database& tables, text_file const& script);

std::size_t stored_bytes(relalg::database const& tables);

}  // namespace shell
