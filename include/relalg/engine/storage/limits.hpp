#pragma once

#include <relalg/kernel/any_stop_token.hpp>
#include <relalg/value/error.hpp>

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

namespace relalg::detail {

inline constexpr std::string_view lack_of_memory = "the query needs more memory than its limit allows";

[[noreturn]] inline void fail_for_memory() {
    fail(error_kind::limit, lack_of_memory);
}

/// What can end a query before its time.
struct query_limits {
    std::atomic<bool> const* cancel = nullptr;
    any_stop_token stop_token{};
    std::optional<std::chrono::steady_clock::time_point> deadline{};
    std::size_t memory_limit = 0;  ///< 0 is half of the machine's memory.

    [[nodiscard]] std::size_t memory_allowed() const {
        static auto const installed =
            static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
        constexpr std::uint64_t addressable = std::numeric_limits<std::size_t>::max();
        return memory_limit != 0 ? memory_limit : static_cast<std::size_t>(std::min(installed, addressable) / 2);
    }

    void check_cancelled() const {
        if ((cancel != nullptr && cancel->load(std::memory_order_relaxed)) || stop_token.stop_requested()) {
            fail(error_kind::cancelled, "the query was cancelled");
        }
        if (deadline && std::chrono::steady_clock::now() > *deadline) {
            fail(error_kind::limit, "the query needs more time than its limit allows");
        }
    }
};

/// The bytes that one run of a query holds, on all its threads.
class memory_account {
public:
    explicit memory_account(query_limits const& within) : limits(within) {}

    /// Resizes a reservation. Throws where the total passes the limit, but records the new size even then.
    void change(std::size_t from, std::size_t to) {
        std::size_t const held = held_ += to - from;
        if (held > limits.memory_allowed()) {
            fail_for_memory();
        }
    }

    void give_back(std::size_t bytes) { held_ -= bytes; }

    void check_room_for(std::size_t bytes) const {
        if (held_ + bytes > limits.memory_allowed()) {
            fail_for_memory();
        }
    }

    query_limits const& limits;

private:
    std::atomic<std::size_t> held_ = 0;
};

/// The memory that one operator holds, counted against an account while this lives.
class memory_reservation {
public:
    explicit memory_reservation(memory_account& account) : account_(account) {}
    memory_reservation(memory_reservation const& other) : account_(other.account_) {}  ///< A copy starts with nothing.
    memory_reservation& operator=(memory_reservation const&) = delete;
    ~memory_reservation() { account_.give_back(bytes_); }

    void update(std::size_t bytes) { account_.change(std::exchange(bytes_, bytes), bytes); }

private:
    memory_account& account_;
    std::size_t bytes_ = 0;
};

}  // namespace relalg::detail
