#include "server/http_server.hpp"

#include "api/routes.hpp"
#include "server/http_guards.hpp"
#include "server/page_files.hpp"
#include "server/workers.hpp"

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <exception>
#include <iostream>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

// One thread does all the waiting on sockets, so a connection that is idle or slow holds up nobody.

namespace shell {
namespace {

namespace beast = boost::beast;
using asio::use_awaitable;
using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr std::uint32_t most_header_bytes = 16U << 10U;
constexpr std::size_t most_connections = 4096;

/// How long a client may take to send, or to receive, so many bytes.
std::chrono::seconds time_for(std::size_t bytes) {
    constexpr std::size_t least_bytes_a_second = std::size_t{32} << 10U;
    return 10s + std::chrono::seconds(bytes / least_bytes_a_second);
}

/// What all the connections share.
struct server {
    serve_options const& options;
    route_map routes;
    workers crew{options.tables.memory_limit};
    std::size_t connections = 0;
    std::size_t bytes_in_transit = 0;  ///< Of the bodies and the replies that connections hold.
};

/// One request and its reply. Then it closes, so the unread body of a refused request never passes for another.
class connection {
public:
    connection(server& on, tcp::socket socket) : server_(on), stream_(std::move(socket)) {
        ++server_.connections;
        parser_.header_limit(most_header_bytes);
        parser_.body_limit(std::numeric_limits<std::uint64_t>::max());  // `read_body` has a message for it.
    }

    connection(connection const&) = delete;
    connection& operator=(connection const&) = delete;

    ~connection() {
        --server_.connections;
        server_.bytes_in_transit -= held_bytes_;
    }

    /// Throws where the client is gone, or has been too slow.
    asio::awaitable<void> serve() {
        reply answer;
        try {
            answer = co_await respond();
            hold(answer.body.size());
        } catch (refusal const& refused) {
            answer = refused.as_reply();
        } catch (boost::system::system_error const&) {
            throw;
        } catch (std::exception const& failure) {
            answer = refusal(http_status::internal_error, failure.what()).as_reply();
        }
        co_await send(std::move(answer));
        co_await linger();
    }

private:
    asio::awaitable<reply> respond() {
        stream_.expires_after(time_for(0));
        auto const [fault, size] =
            co_await http::async_read_header(stream_, buffer_, parser_, asio::as_tuple(use_awaitable));
        check_reading(fault, size > most_header_bytes);
        http::request<http::string_body> const& request = parser_.get();
        check_sender(request, stream_.socket().local_endpoint().address().to_string(), server_.options);

        std::string const path(request.target().substr(0, request.target().find('?')));
        route const& asked = route_at(server_.routes, path);
        bool const is_get = request.method() == http::verb::get || request.method() == http::verb::head;
        if (asked.takes_body ? request.method() != http::verb::post : !is_get) {
            reply wrong =
                refusal(http_status::method_not_allowed, path + (asked.takes_body ? " takes POST" : " takes GET"))
                    .as_reply();
            wrong.allowed_methods = asked.takes_body ? "POST" : "GET, HEAD";
            co_return wrong;
        }
        if (asked.takes_body) {
            co_await read_body();
        }
        if (!asked.reads_tables) {
            co_return asked.answer({}, {});
        }
        co_return co_await server_.crew.answer(asked, request.body(), watch_for_leaving());
    }

    static void check_reading(boost::system::error_code fault, bool is_too_long = false) {
        if (fault == http::error::header_limit || is_too_long) {
            throw refusal(http_status::headers_too_large, "the headers have more than 16 KiB");
        }
        if (fault && fault.category() == make_error_code(http::error::bad_target).category()) {
            throw refusal(http_status::bad_request, "the request is malformed or incomplete");
        }
        if (fault) {
            throw boost::system::system_error(fault);
        }
    }

    asio::awaitable<void> read_body() {
        check_body_headers(parser_.get());
        std::size_t const size = parser_.content_length().value_or(0);
        if (size > server_.options.max_request) {
            throw request_too_large(server_.options.max_request);
        }
        hold(size);
        stream_.expires_after(time_for(size));
        if (beast::iequals(parser_.get()[http::field::expect], "100-continue")) {
            constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
            co_await asio::async_write(stream_, asio::buffer(go_on), use_awaitable);
        }
        auto const outcome = co_await http::async_read(stream_, buffer_, parser_, asio::as_tuple(use_awaitable));
        check_reading(std::get<0>(outcome));
    }

    /// Counts a body or a reply among those of all the connections. A small one is never refused.
    void hold(std::size_t bytes) {
        constexpr std::size_t small = std::size_t{64} << 10U;
        std::size_t const most =
            std::max({server_.options.tables.memory_limit, server_.options.max_request, 1024 * small});
        server_.bytes_in_transit -= std::exchange(held_bytes_, 0);
        if (bytes > small && server_.bytes_in_transit + bytes > most) {
            throw refusal(http_status::unavailable, "the server is busy with other large requests; try again");
        }
        server_.bytes_in_transit += held_bytes_ = bytes;
    }

    /// A client has no more to say once its request is whole, so a socket that ends means that it has left.
    std::stop_token watch_for_leaving() {
        std::stop_source left;
        auto const byte = std::make_shared<char>();
        stream_.socket().async_read_some(asio::buffer(byte.get(), 1), [left, byte](auto fault, auto /*size*/) mutable {
            if (fault) {
                left.request_stop();
            }
        });
        return left.get_token();
    }

    asio::awaitable<void> send(reply answer) {
        http::response_header<> header;
        header.result(static_cast<unsigned>(answer.status));
        header.set(http::field::content_type, answer.content_type);
        header.set(http::field::content_length, std::to_string(answer.body.size()));
        header.set(http::field::connection, "close");
        header.set(http::field::cache_control, "no-store");
        header.set("Content-Security-Policy",
                   "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
        header.set("Cross-Origin-Resource-Policy", "same-origin");
        header.set("X-Content-Type-Options", "nosniff");
        if (!answer.allowed_methods.empty()) {
            header.set(http::field::allow, answer.allowed_methods);
        }
        bool const has_body = parser_.get().method() != http::verb::head;
        parser_.get().body() = std::string();
        http::response<http::string_body> response(std::move(header),
                                                   has_body ? std::move(answer.body) : std::string());
        stream_.expires_after(time_for(response.body().size()));
        co_await http::async_write(stream_, response, use_awaitable);
    }

    /// Closing a socket that has unread bytes resets it, and the client may then lose the reply.
    asio::awaitable<void> linger() {
        hold(0);
        stream_.socket().shutdown(tcp::socket::shutdown_send);
        stream_.expires_after(2s);
        for (;;) {
            buffer_.clear();
            co_await stream_.async_read_some(buffer_.prepare(most_header_bytes), use_awaitable);
        }
    }

    server& server_;
    beast::tcp_stream stream_;
    beast::flat_buffer buffer_;
    http::request_parser<http::string_body> parser_;
    std::size_t held_bytes_ = 0;
};

asio::awaitable<void> serve_connection(server& on, tcp::socket socket) {
    connection client(on, std::move(socket));
    co_await client.serve();
}

/// While there are too many connections, or no descriptors, new clients wait in the system's queue.
asio::awaitable<void> accept_connections(server& on, tcp::acceptor& acceptor) {
    asio::steady_timer pause(acceptor.get_executor());
    for (;;) {
        tcp::socket socket(acceptor.get_executor());
        if (on.connections < most_connections) {
            co_await acceptor.async_accept(socket, asio::as_tuple(use_awaitable));
        }
        if (socket.is_open()) {
            asio::co_spawn(acceptor.get_executor(), serve_connection(on, std::move(socket)), asio::detached);
        } else {
            pause.expires_after(20ms);
            co_await pause.async_wait(use_awaitable);
        }
    }
}

tcp::acceptor listen(asio::io_context& events, serve_options const& chosen) {
    std::string const port = std::to_string(chosen.port);
    try {
        return {events, tcp::resolver(events).resolve(chosen.host, port, tcp::resolver::passive)->endpoint()};
    } catch (boost::system::system_error const& failure) {
        throw std::runtime_error("cannot listen on " + chosen.host + " at port " + port + ": "
                                 + failure.code().message() + "; if the port is in use, choose another with --port");
    }
}

route_map routes_with_page(api& answers) {
    route_map routes = routes_of(answers);
    for (page_file const& file : page_files()) {
        routes["/" + std::string(file.name)] =
            fixed_route({http_status::ok, file.content_type, std::string(file.text)});
    }
    routes["/"] = routes.at("/index.html");
    return routes;
}

/// The usual soft limit of 1,024 descriptors is less than a class's browsers open.
void allow_all_descriptors() {
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

}  // namespace

void serve_http(api& answers, serve_options const& chosen) {
    allow_all_descriptors();
    asio::io_context events(1);
    tcp::acceptor acceptor = listen(events, chosen);
    server on{chosen, routes_with_page(answers)};

    std::string const host = chosen.host.find(':') == std::string::npos ? chosen.host : '[' + chosen.host + ']';
    std::cout << "Serving on http://" << host << ':' << acceptor.local_endpoint().port() << "/\n" << std::flush;
    asio::co_spawn(events, accept_connections(on, acceptor), asio::detached);
    events.run();
    throw std::runtime_error("cannot accept connections");
}

}  // namespace shell
