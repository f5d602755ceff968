#pragma once

#include "io/sources.hpp"

#include <relalg/remote/connection.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shell {

/// The sources that are databases, and the table in one of them that the next result is to become.
class live_sources {
public:
    explicit live_sources(relalg::database& tables) : tables_(tables) {}

    /// Adds its tables, as `NAME_table` if the source has a name.
    void open(source const& given);

    /// `target` is `TABLE` or `SCHEMA.TABLE`, perhaps after `SOURCE.` for a source that has a name.
    void save_next_result(std::string_view target, bool replaces);

    [[nodiscard]] bool awaits_result() const { return pending_.has_value(); }
    void cancel_saving() { pending_.reset(); }

    /// Later statements can read the new table.
    std::size_t save(relalg::table const& result);

private:
    struct opened {
        std::string name;
        relalg::connection link;

        [[nodiscard]] std::string prefix() const { return name.empty() ? "" : name + "_"; }
    };

    struct pending_table {
        opened place;
        std::string name;
        relalg::if_exists taken;
    };

    relalg::database& tables_;
    std::vector<opened> opened_;
    std::optional<pending_table> pending_;
};

}  // namespace shell
