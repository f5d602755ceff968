#pragma once

#include "api.hpp"
#include "reply.hpp"
#include "routes.hpp"

#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>

#include <algorithm>
#include <cstddef>
#include <stop_token>
#include <string_view>

namespace shell {

namespace asio = boost::asio;

/// The threads that run queries, within one bound on memory however many requests there are.
///
/// A request is first tried on one of many threads, each with a small share of the memory. One that needs more is run
/// again with all of it, on a single thread. So no answer depends on what other clients are doing.
class workers {
public:
    explicit workers(std::size_t memory_limit) : memory_limit_(memory_limit) {}

    asio::awaitable<reply> answer(route const& asked, std::string_view body, std::stop_token client_left) {
        if (body.size() <= longest_small_request) {
            try {
                allowance const share{std::max<std::size_t>(memory_limit_ / small_threads, 1), client_left};
                co_return co_await asio::co_spawn(small_, run(asked, body, share), asio::use_awaitable);
            } catch (needs_more_memory const&) {
                // It goes on below, since a handler cannot wait.
            }
        }
        allowance const all{memory_limit_, client_left};
        co_return co_await asio::co_spawn(large_, run(asked, body, all), asio::use_awaitable);
    }

private:
    static constexpr std::size_t small_threads = 64;
    /// A query's syntax and plan do not count against its memory, and take some hundred times the size of its text.
    static constexpr std::size_t longest_small_request = std::size_t{16} << 10U;

    static asio::awaitable<reply> run(route const& asked, std::string_view body, allowance const& within) {
        if (within.client_left.stop_requested()) {
            throw refusal(http_status::bad_request, "the client has left");
        }
        co_return asked.answer(body, within);
    }

    std::size_t memory_limit_;
    asio::thread_pool small_{small_threads};
    asio::thread_pool large_{1};
};

}  // namespace shell
