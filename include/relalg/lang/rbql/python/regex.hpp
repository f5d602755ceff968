#pragma once

#include <relalg/lang/rbql/python/pattern.hpp>
#include <relalg/lang/regex_matcher.hpp>

#include <string_view>

namespace relalg::detail::python {

/// `re.match` and `re.search`.
struct pattern_matcher : regex_matcher {
    explicit pattern_matcher(regex_manner wanted)
        : regex_matcher(wanted, [](std::string_view pattern) { return perl_speller(pattern).spell(); }) {}
};

}  // namespace relalg::detail::python
