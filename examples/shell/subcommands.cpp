#include "subcommands.hpp"

#include "grading/compare.hpp"
#include "grading/grade.hpp"
#include "server/serve.hpp"

#include <algorithm>
#include <vector>

namespace shell {
namespace {

std::vector<subcommand> const subcommands{
    {"compare", "Search for a small database on which two queries differ", run_compare},
    {"grade", "Compare each of many answers with a reference", run_grade},
    {"serve", "Serve a page for writing queries, and answer queries over HTTP", run_serve},
};

}  // namespace

subcommand const* find_subcommand(std::string_view name) {
    auto const found = std::ranges::find(subcommands, name, &subcommand::name);
    return found != subcommands.end() ? &*found : nullptr;
}

std::string describe_subcommands() {
    constexpr std::size_t name_width = 10;
    std::string text = "Subcommands, each with a --help of its own:";
    for (subcommand const& each : subcommands) {
        text.append("\n  ").append(each.name).append(name_width - each.name.size(), ' ').append(each.summary);
    }
    return text;
}

}  // namespace shell
