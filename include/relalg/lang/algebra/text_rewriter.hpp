#pragma once

#include <relalg/plan/source_text.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail::algebra {

struct replacement {
    std::string_view written;
    std::string_view meant;
};

/// Goes once through a text, keeping or replacing each part, and notes where each new byte came from.
class text_rewriter {
public:
    explicit text_rewriter(rewritten_text from) : from_(std::move(from)), rest_(from_.text) {}

    text_rewriter(text_rewriter const&) = delete;
    text_rewriter& operator=(text_rewriter const&) = delete;

    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] std::string_view passed() const { return {from_.text.data(), rest_.data()}; }
    [[nodiscard]] std::string_view output() const { return to_.text; }

    void keep(std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            replace(1, rest_.substr(0, 1));
        }
    }

    void replace(std::size_t size, std::string_view meant) {
        for (char const c : meant) {
            to_.text += c;
            to_.origins.push_back(origin());
        }
        rest_.remove_prefix(size);
    }

    rewritten_text finish() && {
        keep(rest_.size());
        if (to_.text == from_.text) {
            return std::move(from_);
        }
        to_.origins.push_back(origin());
        to_.typed = std::move(from_.origins.empty() ? from_.text : from_.typed);
        return std::move(to_);
    }

private:
    [[nodiscard]] std::size_t origin() const {
        return from_.origins.empty() ? passed().size() : from_.origins[passed().size()];
    }

    rewritten_text from_;
    rewritten_text to_;
    std::string_view rest_;
};

}  // namespace relalg::detail::algebra
