#pragma once

#include <relalg/lang/rbql/python/objects.hpp>
#include <relalg/lang/rbql/python/pattern.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/scalar/search.hpp>
#include <relalg/value/utf8.hpp>

// Boost backtracks in blocks of 4 KiB, taken from the heap as needed. Its own limit on them is too low for a long
// field.
#ifndef BOOST_REGEX_MAX_BLOCKS
#define BOOST_REGEX_MAX_BLOCKS 262144
#endif
#include <boost/iterator/iterator_adaptor.hpp>
#include <boost/regex.hpp>

#include <cstddef>
#include <locale>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail::python {

/// A place in the text being matched. Boost.Regex reports no progress, but each of its steps looks for the text's end,
/// so comparisons count as the steps of a search.
class watched_place : public boost::iterator_adaptor<watched_place, wchar_t const*> {
public:
    watched_place() : iterator_adaptor(nullptr) {}
    explicit watched_place(wchar_t const* at) : iterator_adaptor(at) {}

private:
    friend class boost::iterator_core_access;

    [[nodiscard]] bool equal(watched_place const& other) const {
        scalar::count_steps(1);
        return base() == other.base();
    }
};

/// `re.match` and `re.search`, over code points. It keeps the last pattern compiled.
class pattern_matcher {
public:
    struct manner {
        bool only_at_start = false;
        bool ignores_case = false;
    };

    explicit pattern_matcher(manner wanted)
        : syntax_(boost::regex::no_mod_m | boost::regex::no_mod_s | (wanted.ignores_case ? boost::regex::icase : 0)),
          flags_(wanted.only_at_start ? boost::match_continuous | boost::match_any : boost::match_any) {
        compiled_.imbue(std::locale("C.UTF-8"));
    }

    /// Throws where `pattern` is not one.
    void use(std::string_view pattern) {
        if (pattern_ == pattern) {
            return;
        }
        pattern_.reset();
        try {
            compiled_.assign(widened(perl_speller(pattern).spell()), syntax_);
        } catch (boost::regex_error const& fault) {
            std::string_view const cause = fault.what();
            fail(error_kind::value, shown(pattern), " is not a valid pattern: ", cause.substr(0, cause.find("  ")));
        }
        pattern_ = pattern;
    }

    bool matches(std::string_view pattern, std::string_view text) {
        use(pattern);
        std::wstring const& wide = widened(text);
        watched_place const first(wide.data());
        watched_place const last(wide.data() + wide.size());
        scalar::count_steps(wide.size());
        try {
            return boost::regex_search(first, last, found_, compiled_, flags_);
        } catch (error const&) {
            throw;
        } catch (std::runtime_error const&) {
            fail(error_kind::limit, "matching ", shown(pattern), " takes too many steps");
        }
    }

private:
    /// Valid until the next call.
    std::wstring const& widened(std::string_view text) {
        wide_.clear();
        for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
            end = next_code_point(text, at);
            wide_ += static_cast<wchar_t>(decode(text.substr(at, end - at)));
        }
        return wide_;
    }

    boost::wregex::flag_type syntax_;
    boost::match_flag_type flags_;
    std::optional<std::string> pattern_;
    boost::wregex compiled_;
    boost::match_results<watched_place> found_;
    std::wstring wide_;
};

}  // namespace relalg::detail::python
