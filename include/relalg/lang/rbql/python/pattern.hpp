#pragma once

#include <relalg/value/parse.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail::python {

/// Respells one of Python's patterns as one of Perl's, which Boost.Regex reads. A faulty pattern stays faulty.
class perl_speller {
public:
    explicit perl_speller(std::string_view pattern) : rest_(pattern) {}

    std::string spell() && {
        while (!rest_.empty()) {
            if (rest_.starts_with('\\')) {
                escape();
            } else if (rest_.starts_with('[')) {
                character_class();
            } else if (rest_.starts_with('{')) {
                brace();
            } else if (take_prefix(rest_, "(?P<")) {
                spelt_ += "(?<";
            } else if (std::size_t const end = rest_.starts_with("(?P=") ? rest_.find(')') : npos; end != npos) {
                spelt_.append("\\k<").append(take(end + 1).substr(4, end - 4)).append(">");
            } else {
                spelt_ += take(1);
            }
        }
        return std::move(spelt_);
    }

private:
    static constexpr std::size_t npos = std::string_view::npos;

    std::string_view take(std::size_t count) {
        std::string_view const taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void escape() {
        std::string_view const written = take(2);
        if (written == "\\u" || written == "\\U") {
            spelt_.append("\\x{").append(take(written == "\\u" ? 4 : 8)).append("}");
        } else if (written == "\\Z") {
            spelt_ += "\\z";
        } else if (written == "\\v") {
            spelt_ += "\\x0B";
        } else {
            // To Boost, these four signs are anchors after a backslash.
            spelt_ += written.find_first_of("<>'`") != npos ? written.substr(1) : written;
        }
    }

    /// In a class only a backslash is special, and a `]` that does not come first. Python has no `[:alpha:]`.
    void character_class() {
        spelt_ += take(rest_.starts_with("[^") ? 2 : 1);
        for (bool is_first = true; !rest_.empty() && (is_first || !rest_.starts_with(']')); is_first = false) {
            if (rest_.starts_with('\\')) {
                escape();
            } else {
                spelt_ += rest_.starts_with('[') || rest_.starts_with(']') ? "\\" : "";
                spelt_ += take(1);
            }
        }
    }

    /// `{m}`, `{m,n}`, `{m,}`, `{,n}` and `{,}` repeat. Any other brace stands for itself.
    void brace() {
        take(1);
        std::string_view after = rest_;
        bool const has_least = !take_digits(after).empty();
        bool const has_comma = take_sign(after, ',');
        take_digits(after);
        bool const repeats = (has_least || has_comma) && after.starts_with('}');
        spelt_ += !repeats ? "\\{" : has_least ? "{" : "{0";
    }

    std::string_view rest_;
    std::string spelt_;
};

}  // namespace relalg::detail::python
