#pragma once

#include <relalg/value/error.hpp>

#include <unistd.h>

#include <cstddef>

namespace relalg::detail {

/// The bytes that a query may hold. Asking for 0 gives half of the machine's memory.
inline std::size_t memory_allowed(std::size_t asked) {
    static auto const installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    return asked != 0 ? asked : installed / 2;
}

[[noreturn]] inline void fail_for_memory() {
    fail(error_kind::limit, "the query needs more memory than its limit allows");
}

}  // namespace relalg::detail
