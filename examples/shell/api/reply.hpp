#pragma once

#include "io/json.hpp"

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace shell {

enum class http_status : std::uint16_t {
    ok = 200,
    bad_request = 400,
    forbidden = 403,
    not_found = 404,
    method_not_allowed = 405,
    length_required = 411,
    content_too_large = 413,
    unsupported_media_type = 415,
    unprocessable_content = 422,
    headers_too_large = 431,
    internal_error = 500,
    unavailable = 503,
};

struct reply {
    http_status status = http_status::ok;
    std::string_view content_type;
    std::string body;
    std::string_view allowed_methods{};  ///< Where the request had another.
};

inline reply json_reply(json_value const& body, http_status status = http_status::ok) {
    return {status, "application/json; charset=utf-8", line_of(body)};
}

/// A request that is not answered, for a reason other than a fault in its query.
class refusal : public std::runtime_error {
public:
    refusal(http_status status, std::string const& reason) : std::runtime_error(reason), status_(status) {}

    [[nodiscard]] reply as_reply() const { return json_reply({{"error", what()}, {"kind", "request"}}, status_); }

private:
    http_status status_;
};

inline refusal request_too_large(std::size_t most_bytes) {
    return {http_status::content_too_large, "the request has more than " + std::to_string(most_bytes) + " bytes"};
}

}  // namespace shell
