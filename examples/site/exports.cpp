// The API of `relalg serve`, as the functions that engine.js calls in WebAssembly.

#include "api/api.hpp"
#include "api/routes.hpp"

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

namespace {

shell::serve_options site_options() {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    shell::serve_options chosen;
    chosen.tables.memory_limit = 512 * mebibyte;
    chosen.max_request = 128 * mebibyte;
    chosen.time_limit = 60;
    chosen.language = "relax";
    return chosen;
}

shell::reply answer(std::string const& path, std::string_view body) {
    static shell::serve_options const options = site_options();
    static shell::api answers({relalg::database({.threads = 1})}, options);
    static shell::route_map const routes = shell::routes_of(answers);
    try {
        if (body.size() > options.max_request) {
            throw shell::request_too_large(options.max_request);
        }
        return shell::route_at(routes, path).answer(body, {options.tables.memory_limit, {}});
    } catch (shell::refusal const& refused) {
        return refused.as_reply();
    } catch (std::exception const& failure) {
        return shell::refusal(shell::http_status::internal_error, failure.what()).as_reply();
    }
}

shell::reply last_reply;

}  // namespace

extern "C" {

/// Gives the status of the reply, whose body stays until the next call.
int relalg_answer(char const* path, char const* body) {
    last_reply = answer(path, body);
    return static_cast<int>(last_reply.status);
}

char const* relalg_reply() {
    return last_reply.body.data();
}

std::size_t relalg_reply_size() {
    return last_reply.body.size();
}
}
