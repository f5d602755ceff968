#pragma once

#include "api/reply.hpp"
#include "arguments/serve_options.hpp"

#include <relalg/value/utf8.hpp>

#include <boost/beast/http/message.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

// What a request must show in its headers. Each check throws a `refusal`.

namespace shell {

namespace http = boost::beast::http;

/// The name or address in a Host header, without its brackets and its port.
inline std::string_view host_named_in(std::string_view header) {
    return header.starts_with('[') ? header.substr(1, header.find(']') - 1) : header.substr(0, header.find(':'));
}

/// Another site can point a name of its own at this machine, but not `localhost`, nor the address itself.
inline bool is_own_host(std::string_view host, std::string_view reached_address, serve_options const& chosen) {
    constexpr std::string_view ipv4_in_ipv6 = "::ffff:";
    if (reached_address.starts_with(ipv4_in_ipv6)) {
        reached_address.remove_prefix(ipv4_in_ipv6.size());
    }
    auto const is_host = [=](std::string_view own) { return relalg::detail::equal_ignoring_case(own, host); };
    std::array<std::string_view, 5> const own_names{"localhost", "127.0.0.1", "::1", reached_address, chosen.host};
    return std::ranges::any_of(own_names, is_host) || std::ranges::any_of(chosen.allowed_hosts, is_host);
}

/// Keeps the pages of other sites from using a visitor's browser to reach the server.
inline void check_sender(http::request_header<> const& request, std::string_view reached_address,
                         serve_options const& chosen) {
    std::string const host(request[http::field::host]);
    if (!is_own_host(host_named_in(host), reached_address, chosen)) {
        throw refusal(http_status::forbidden, "the host \"" + host + "\" is not this server's; see --allow-host");
    }
    std::string const origin(request[http::field::origin]);
    if (request.count(http::field::origin) > 0 && origin != "http://" + host && origin != "https://" + host) {
        throw refusal(http_status::forbidden, "requests from the origin \"" + origin + "\" are refused");
    }
}

/// A body must be plain JSON of a size that is known before it is read.
inline void check_body_headers(http::request_header<> const& request) {
    if (request.count(http::field::content_length) == 0 || request.count(http::field::transfer_encoding) > 0) {
        throw refusal(http_status::length_required, "the body must come whole, with a Content-Length");
    }
    if (request.count(http::field::content_encoding) > 0) {
        throw refusal(http_status::unsupported_media_type, "the body must not be compressed");
    }
    std::string_view const type = request[http::field::content_type];
    if (!relalg::detail::equal_ignoring_case(type.substr(0, type.find_first_of("; ")), "application/json")) {
        throw refusal(http_status::unsupported_media_type, "the Content-Type must be application/json");
    }
}

}  // namespace shell
