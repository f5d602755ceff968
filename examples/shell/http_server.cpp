#include "http_server.hpp"

#include "http_guards.hpp"
#include "page_files.hpp"

#include <httplib.h>

#include <exception>
#include <functional>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

namespace shell {
namespace {

struct route {
    std::string method;
    std::function<reply(std::string_view body)> answer;
};

using route_map = std::map<std::string, route>;

route_map routes_of(api& answers) {
    using body = std::string_view;
    route_map routes{
        {"/health", {"GET", [](body) { return json_reply(json_text::object().with("status", "ok")); }}},
        {"/settings", {"GET", [&](body) { return answers.settings(); }}},
        {"/tables", {"GET", [&](body) { return answers.tables(); }}},
        {"/query", {"POST", [&](body json) { return answers.query(json); }}},
        {"/steps", {"POST", [&](body json) { return answers.steps(json); }}},
        {"/rewrites", {"POST", [&](body json) { return answers.rewrites(json); }}},
        {"/print", {"POST", [&](body json) { return answers.print(json); }}},
        {"/compare", {"POST", [&](body json) { return answers.compare(json); }}},
    };
    for (page_file const& file : page_files()) {
        auto const answer = [&file](body) { return reply{http_status::ok, file.content_type, std::string(file.text)}; };
        routes["/" + std::string(file.name)] = {"GET", answer};
    }
    routes["/"] = routes.at("/index.html");
    return routes;
}

/// A body that comes from a provider is sent as it is. Any other, cpp-httplib would compress with Brotli at its
/// slowest, which takes seconds for each megabyte.
void send_reply(reply answer, httplib::Response& response) {
    std::size_t const size = answer.body.size();
    auto provide = [body = std::move(answer.body)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        std::string_view const part = std::string_view(body).substr(offset, length);
        return sink.write(part.data(), part.size());
    };
    response.status = static_cast<int>(answer.status);
    response.set_content_provider(size, std::string(answer.content_type), std::move(provide));
}

void check_route(route_map const& routes, httplib::Request const& request, httplib::Response& response) {
    auto const found = routes.find(request.path);
    if (found == routes.end()) {
        throw refusal(http_status::not_found, "there is nothing at " + request.path);
    }
    std::string const& method = found->second.method;
    if (method != (request.method == "HEAD" ? "GET" : request.method)) {
        response.set_header("Allow", method == "GET" ? "GET, HEAD" : method);
        throw refusal(http_status::method_not_allowed, request.path + " takes " + method);
    }
}

reply reply_to_exception(std::exception_ptr const& thrown) {
    try {
        std::rethrow_exception(thrown);
    } catch (refusal const& refused) {
        return refused.as_reply();
    } catch (std::exception const& failure) {
        return refusal(http_status::internal_error, failure.what()).as_reply();
    }
}

/// Gives a body to the refusals that cpp-httplib makes by itself.
void explain_status(httplib::Response& response, serve_options const& chosen) {
    if (response.has_header("Content-Type")) {
        return;
    }
    auto const status = static_cast<http_status>(response.status);
    std::string const reason = status == http_status::content_too_large
                                   ? "the request has more than " + std::to_string(chosen.max_request) + " bytes"
                                   : "the request is malformed or incomplete";
    send_reply(refusal(status, reason).as_reply(), response);
}

void add_handlers(httplib::Server& server, route_map const& routes, serve_options const& chosen) {
    using httplib::Request;
    using httplib::Response;
    // This runs before the body is read.
    server.set_pre_routing_handler([&](Request const& request, Response& response) {
        // Replies are whole. cpp-httplib has no setting for that, and would cut even an error down to a Range.
        const_cast<Request&>(request).ranges.clear();
        check_sender(request, chosen);
        check_route(routes, request, response);
        check_body_headers(request);
        return httplib::Server::HandlerResponse::Unhandled;
    });
    auto const answer = [&](Request const& request, Response& response) {
        send_reply(routes.at(request.path).answer(request.body), response);
    };
    server.Get(".*", answer);
    server.Post(".*", answer);
    server.set_exception_handler([](Request const&, Response& response, std::exception_ptr const& thrown) {
        send_reply(reply_to_exception(thrown), response);
    });
    server.set_error_handler([&](Request const&, Response& response) { explain_status(response, chosen); });
}

/// Returns the port.
int bind_server(httplib::Server& server, serve_options const& chosen) {
    // The usual options have SO_REUSEPORT, with which a second server would take half of the first one's requests.
    server.set_socket_options([](socket_t socket) {
        int const yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    if (chosen.port == 0) {
        return server.bind_to_any_port(chosen.host);
    }
    return server.bind_to_port(chosen.host, chosen.port) ? chosen.port : -1;
}

}  // namespace

void serve_http(api& answers, serve_options const& chosen) {
    route_map const routes = routes_of(answers);
    httplib::Server server;
    add_handlers(server, routes, chosen);
    server.set_payload_max_length(chosen.max_request);
    server.set_tcp_nodelay(true);
    // On a connection that stayed open, the unread body of a refused request would pass for the next request.
    server.set_keep_alive_max_count(1);
    server.set_default_headers({
        {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cache-Control", "no-store"},
    });

    int const port = bind_server(server, chosen);
    if (port < 0) {
        throw std::runtime_error("cannot listen on " + chosen.host + " at port " + std::to_string(chosen.port)
                                 + "; if the port is in use, choose another with --port");
    }
    std::string const host = chosen.host.find(':') == std::string::npos ? chosen.host : '[' + chosen.host + ']';
    std::cout << "Serving on http://" << host << ':' << port << "/\n" << std::flush;
    server.listen_after_bind();
    throw std::runtime_error("cannot accept connections");
}

}  // namespace shell
