#pragma once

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

namespace relalg::detail {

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

struct regex_manner {
    bool only_at_start = false;
    bool ignores_case = false;
    bool dot_matches_newline = false;
};

/// Matches regular expressions over code points. It keeps the last pattern compiled.
class regex_matcher {
public:
    /// `respell` makes one of Perl's patterns, which Boost.Regex reads, of one that it is given.
    regex_matcher(regex_manner wanted, std::string (*respell)(std::string_view))
        : respell_(respell),
          syntax_(boost::regex::no_mod_m | (wanted.dot_matches_newline ? boost::regex::mod_s : boost::regex::no_mod_s)
                  | (wanted.ignores_case ? boost::regex::icase : 0)),
          flags_(wanted.only_at_start ? boost::match_continuous : boost::match_default) {
        compiled_.imbue(std::locale("C.UTF-8"));
    }

    /// Throws where `pattern` is not one.
    void use(std::string_view pattern) {
        if (pattern_ == pattern) {
            return;
        }
        pattern_.reset();
        try {
            compiled_.assign(widened(respell_(pattern)), syntax_);
        } catch (boost::regex_error const& fault) {
            std::string_view const cause = fault.what();
            fail(error_kind::value, "\"", pattern, "\" is not a valid pattern: ", cause.substr(0, cause.find("  ")));
        }
        pattern_ = pattern;
    }

    bool matches(std::string_view pattern, std::string_view text) {
        start(pattern, text);
        return search(0, boost::match_any);
    }

    /// Makes `text` the one that `find_from` searches.
    void start(std::string_view pattern, std::string_view text) {
        use(pattern);
        scalar::count_steps(widened(text).size());
    }

    /// Searches from a code point on. After an empty match there, `again` takes only another.
    bool find_from(std::size_t position, bool again) {
        return search(position, again ? boost::regex_constants::match_not_initial_null : boost::match_default);
    }

    /// The code points of a group of the latest match, as its first and their end. They are equal where it has none.
    [[nodiscard]] std::pair<std::size_t, std::size_t> group(int number) const {
        auto const position = [this](watched_place at) { return static_cast<std::size_t>(at.base() - wide_.data()); };
        return found_[number].matched ? std::pair(position(found_[number].first), position(found_[number].second))
                                      : std::pair<std::size_t, std::size_t>();
    }

private:
    bool search(std::size_t position, boost::match_flag_type how) {
        watched_place const base(wide_.data());
        try {
            return boost::regex_search(watched_place(wide_.data() + position),
                                       watched_place(wide_.data() + wide_.size()), found_, compiled_, flags_ | how,
                                       base);
        } catch (error const&) {
            throw;
        } catch (std::runtime_error const&) {
            fail(error_kind::limit, "matching \"", pattern_.value_or(""), "\" takes too many steps");
        }
    }

    /// Valid until the next call.
    std::wstring const& widened(std::string_view text) {
        wide_.clear();
        for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
            end = next_code_point(text, at);
            wide_ += static_cast<wchar_t>(decode(text.substr(at, end - at)));
        }
        return wide_;
    }

    std::string (*respell_)(std::string_view);
    boost::wregex::flag_type syntax_;
    boost::match_flag_type flags_;
    std::optional<std::string> pattern_;
    boost::wregex compiled_;
    boost::match_results<watched_place> found_;
    std::wstring wide_;
};

}  // namespace relalg::detail
