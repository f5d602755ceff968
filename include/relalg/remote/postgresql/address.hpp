#pragma once

#include <relalg/value/error.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/utf8.hpp>

#include <libpq-fe.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail::remote::postgresql {

/// The settings of a URL. libpq quotes a URL that it cannot parse, and the host, port, user and database of one that it
/// can. So its complaints about the former are dropped, and a URL is refused where part of a password could have ended
/// up among the latter.
class address {
public:
    explicit address(std::string const& url) : settings_(PQconninfoParse(url.c_str(), nullptr), PQconninfoFree) {
        if (!settings_ || has_stray_at_sign(url)) {
            refuse();
        }
        for (PQconninfoOption const* setting = settings_.get(); setting->keyword != nullptr; ++setting) {
            if (setting->val == nullptr) {
                continue;
            }
            if (may_hold_password(setting->keyword, setting->val)) {
                refuse();
            }
            keywords_.push_back(setting->keyword);
            values_.push_back(setting->val);
        }
        // libpq takes the last value of a setting, so this overrides the URL's. A pooler keeps the encoding for each
        // client.
        keywords_.insert(keywords_.end(), {"client_encoding", nullptr});
        values_.insert(values_.end(), {"UTF8", nullptr});
    }

    /// Does not wait.
    [[nodiscard]] PGconn* start_connecting() const { return PQconnectStartParams(keywords_.data(), values_.data(), 0); }

private:
    [[noreturn]] static void refuse() {
        fail(error_kind::syntax,
             "the PostgreSQL URL is malformed, and is not shown since it may hold a password; write "
             "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any other @ as %40, / as %2F, ? as %3F and % as %25");
    }

    /// libpq takes the user and the password to end at the first `@`, unless a `/` comes before it.
    static bool has_stray_at_sign(std::string_view url) {
        if (!take_prefix(url, "postgresql://") && !take_prefix(url, "postgres://")) {
            return false;
        }
        std::size_t const last = url.rfind('@');
        if (last == std::string_view::npos) {
            return false;
        }
        std::string_view const before = url.substr(0, last);
        bool const is_among_parameters = before.find('=', before.find('?')) != std::string_view::npos;
        return before.find_first_of("@/") != std::string_view::npos || is_among_parameters;
    }

    static bool may_hold_password(std::string_view keyword, std::string_view value) {
        if (keyword.ends_with("password")) {
            return false;
        }
        if (keyword == "port") {
            return !std::ranges::all_of(value, [](char c) { return is_digit(c) || c == ','; });
        }
        std::string const small = text_in(letter_case::lower, value);
        auto const has = [&](std::string_view part) { return small.find(part) != std::string::npos; };
        return has("password=") || has("://") || (keyword == "user" && has(":"));
    }

    std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> settings_;
    std::vector<char const*> keywords_;
    std::vector<char const*> values_;
};

}  // namespace relalg::detail::remote::postgresql
