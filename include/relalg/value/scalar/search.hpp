#pragma once

#include <relalg/value/function_ref.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

// Searching one text for another can take the product of their lengths. So a search counts its steps, and the engine,
// which otherwise stops only between batches, can stop it.
namespace relalg::detail::scalar {

/// While this lives, the searches on its thread call `check` now and then, which may throw.
class search_watch {
public:
    explicit search_watch(function_ref<void()> check) : check_(check), outer_(std::exchange(current_, this)) {}

    search_watch(search_watch const&) = delete;
    search_watch& operator=(search_watch const&) = delete;
    ~search_watch() { current_ = outer_; }

    static void count(std::size_t steps) {
        if (current_ == nullptr) {
            return;
        }
        current_->steps_ += steps;
        if (current_->steps_ >= steps_between_checks) {
            current_->steps_ = 0;
            current_->check_();
        }
    }

private:
    static constexpr std::size_t steps_between_checks = std::size_t{1} << 20;
    static inline thread_local search_watch* current_ = nullptr;

    function_ref<void()> check_;
    search_watch* outer_;
    std::size_t steps_ = 0;
};

constexpr void count_steps(std::size_t steps) {
    if (!std::is_constant_evaluated()) {
        search_watch::count(steps);
    }
}

/// `text.find(part, from)`, a stretch at a time.
constexpr std::size_t find_text(std::string_view text, std::string_view part, std::size_t from = 0) {
    constexpr std::size_t stretch = 1024;
    for (;; from += stretch) {
        std::string_view const start = text.substr(0, from + stretch + part.size());
        std::size_t const at = start.find(part, from);
        bool const is_found = at != std::string_view::npos;
        count_steps((is_found ? at - from + 1 : stretch) * part.size());
        if (is_found || start.size() == text.size()) {
            return at;
        }
    }
}

}  // namespace relalg::detail::scalar
