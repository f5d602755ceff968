#pragma once

#include "course/assignment.hpp"
#include "course/data_files.hpp"

#include <relalg/database/database.hpp>

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

// Tables that come with a request, in place of the server's own.
namespace shell {

class request_body;

/// A request's member `data`.
struct client_data {
    std::vector<text_file> files;
    std::string group;
    std::string changes;  ///< SQL that runs once the files are loaded.

    static client_data of(request_body const& request);

    /// The files that its assignment names and that it lacks.
    [[nodiscard]] std::vector<std::string> missing() const;

    bool operator==(client_data const&) const = default;
};

struct loaded_data {
    relalg::database tables;
    std::shared_ptr<assignment const> work{};
    std::vector<std::string> groups{};  ///< To choose from. The first is read where none is chosen.
    std::vector<std::string> warnings{};
};

/// Remembers the last data that it loaded, since a page sends the same with each request. Threads may share it.
class data_cache {
public:
    loaded_data load(client_data data, relalg::database_options options);

private:
    std::mutex mutex_;
    client_data sent_;
    std::optional<loaded_data> loaded_;
};

}  // namespace shell
