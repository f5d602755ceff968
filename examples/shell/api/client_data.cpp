#include "api/client_data.hpp"

#include "api/request_body.hpp"

#include <algorithm>
#include <utility>

namespace shell {
namespace {

/// Null where there is none.
text_file const* description_among(std::vector<text_file> const& files) {
    if (std::ranges::count_if(files, describes_assignment) > 1) {
        relalg::detail::fail(relalg::error_kind::file, "there are several assignments; open one at a time");
    }
    auto const found = std::ranges::find_if(files, describes_assignment);
    return found != files.end() ? &*found : nullptr;
}

loaded_data load_afresh(client_data const& data, relalg::database_options options) {
    loaded_data made;
    options.on_warning = [&](std::string_view warning) { made.warnings.emplace_back(warning); };
    if (text_file const* const description = description_among(data.files)) {
        made.work = std::make_shared<assignment const>(read_assignment(*description, data.files));
        made.tables = database_of(*made.work, options);
    } else {
        made.groups = groups_in(data.files);
        bool const takes_first = data.group.empty() && !made.groups.empty();
        made.tables = database_of(data.files, takes_first ? made.groups.front() : data.group, options);
    }
    made.tables.options().on_warning = nullptr;
    run_script(made.tables, {"changes.sql", data.changes});
    return made;
}

}  // namespace

client_data client_data::of(request_body const& request) {
    constexpr std::size_t most_files = 1000;
    request_body const data = request.object("data", {"files", "group", "changes"});
    client_data sent{{}, data.text_or_empty("group"), data.text_or_empty("changes")};
    for (request_body const& file : data.objects("files", {"name", "text"})) {
        sent.files.push_back({file.text("name"), file.text("text")});
    }
    if (sent.files.size() > most_files) {
        throw refusal(http_status::content_too_large, "a request may have 1,000 files");
    }
    return sent;
}

std::vector<std::string> client_data::missing() const {
    text_file const* const description = description_among(files);
    return description != nullptr ? files_missing(*description, files) : std::vector<std::string>();
}

loaded_data data_cache::load(client_data data, relalg::database_options options) {
    if (std::scoped_lock const reading(mutex_); loaded_ && sent_ == data) {
        return *loaded_;
    }
    loaded_data made = load_afresh(data, std::move(options));
    std::scoped_lock const writing(mutex_);
    loaded_ = made;
    sent_ = std::move(data);
    return made;
}

}  // namespace shell
