#pragma once

#include "api/api.hpp"
#include "api/reply.hpp"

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

inline route const& route_at(route_map const& routes, std::string const& path) {
    auto const found = routes.find(path);
    if (found == routes.end()) {
        throw refusal(http_status::not_found, "there is nothing at " + path);
    }
    return found->second;
}

inline route fixed_route(reply const& answer) {
    return {.answer = [answer](std::string_view /*body*/, allowance const& /*within*/) { return answer; }};
}

inline route_map routes_of(api& answers) {
    auto const posted = [&](auto member) { return route{true, true, std::bind_front(member, &answers)}; };
    return {
        {"/health", fixed_route(json_reply({{"status", "ok"}}))},
        {"/settings", fixed_route(answers.settings())},
        {"/tables",
         {false, true, [&](std::string_view /*body*/, allowance const& within) { return answers.tables(within); }}},
        {"/load", posted(&api::load)},
        {"/query", posted(&api::query)},
        {"/steps", posted(&api::steps)},
        {"/rewrites", posted(&api::rewrites)},
        {"/print", posted(&api::print)},
        {"/compare", posted(&api::compare)},
        {"/check", posted(&api::check)},
    };
}

}  // namespace shell
