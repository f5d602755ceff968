#pragma once

#include "api/api.hpp"
#include "api/reply.hpp"
#include "api/routes.hpp"

#include <boost/asio/awaitable.hpp>
#include <boost/asio/bind_executor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>

#include <algorithm>
#include <cstddef>
#include <exception>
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
                co_return co_await run_on(small_, asked, body, share);
            } catch (needs_more_memory const&) {
                // It goes on below, since a handler cannot wait.
            }
        }
        allowance const all{memory_limit_, client_left};
        co_return co_await run_on(large_, asked, body, all);
    }

private:
    static constexpr std::size_t small_threads = 64;
    /// A query's syntax and plan do not count against its memory, and take some hundred times the size of its text.
    static constexpr std::size_t longest_small_request = std::size_t{16} << 10U;

    /// Moves to a thread of the pool and back. `co_spawn` would hold the reply until the pool had no other work.
    static asio::awaitable<reply> run_on(asio::thread_pool& pool, route const& asked, std::string_view body,
                                         allowance const& within) {
        co_await asio::post(asio::bind_executor(pool, asio::use_awaitable));
        reply answer;
        std::exception_ptr failure;
        try {
            if (within.client_left.stop_requested()) {
                throw refusal(http_status::bad_request, "the client has left");
            }
            answer = asked.answer(body, within);
        } catch (...) {
            failure = std::current_exception();
        }
        co_await asio::post(asio::use_awaitable);
        if (failure) {
            std::rethrow_exception(failure);
        }
        co_return answer;
    }

    std::size_t memory_limit_;
    asio::thread_pool small_{small_threads};
    asio::thread_pool large_{1};
};

}  // namespace shell
