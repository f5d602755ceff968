#pragma once

#include "server/api.hpp"
#include "server/page_files.hpp"
#include "server/reply.hpp"

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace shell {

struct route {
    bool takes_body = false;    ///< Its method is POST, and otherwise GET or HEAD.
    bool reads_tables = false;  ///< It may take long, and so needs a worker.
    std::function<reply(std::string_view body, allowance const&)> answer;
};

using route_map = std::map<std::string, route, std::less<>>;

inline route_map routes_of(api& answers) {
    auto const fixed = [](reply const& answer) {
        return route{.answer = [answer](std::string_view /*body*/, allowance const& /*within*/) { return answer; }};
    };
    auto const posted = [&](auto member) { return route{true, true, std::bind_front(member, &answers)}; };
    route_map routes{
        {"/health", fixed(json_reply({{"status", "ok"}}))},
        {"/settings", fixed(answers.settings())},
        {"/tables",
         {false, true, [&](std::string_view /*body*/, allowance const& within) { return answers.tables(within); }}},
        {"/query", posted(&api::query)},
        {"/steps", posted(&api::steps)},
        {"/rewrites", posted(&api::rewrites)},
        {"/print", posted(&api::print)},
        {"/compare", posted(&api::compare)},
    };
    for (page_file const& file : page_files()) {
        routes["/" + std::string(file.name)] = fixed({http_status::ok, file.content_type, std::string(file.text)});
    }
    routes["/"] = routes.at("/index.html");
    return routes;
}

}  // namespace shell
