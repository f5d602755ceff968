#pragma once

#include <relalg/output/json_writer.hpp>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace shell {

/// JSON that is already spelt out. Replies are made of it, so that they can hold rows just as the library writes them.
class json_text {
public:
    json_text(std::string_view text) { relalg::detail::append_json_string(text_, text); }
    json_text(std::string const& text) : json_text(std::string_view(text)) {}
    json_text(char const* text) : json_text(std::string_view(text)) {}
    json_text(std::size_t number) : text_(std::to_string(number)) {}
    json_text(bool truth) : text_(truth ? "true" : "false") {}

    static json_text verbatim(std::string json) {
        json_text made;
        made.text_ = std::move(json);
        return made;
    }

    static json_text object() { return verbatim("{}"); }

    template <class Range, class Describe = std::identity>
    static json_text array(Range const& elements, Describe describe = {}) {
        json_text made = verbatim("[]");
        for (auto const& element : elements) {
            made.append(json_text(std::invoke(describe, element)).text_);
        }
        return made;
    }

    /// This object, with one more member.
    [[nodiscard]] json_text with(std::string_view name, json_text const& value) && {
        append(value.text_, json_text(name).text_ + ':');
        return std::move(*this);
    }

    [[nodiscard]] std::string line() && { return std::move(text_ += '\n'); }

private:
    json_text() = default;

    void append(std::string_view item, std::string_view label = {}) {
        char const closing = text_.back();
        text_.pop_back();
        text_.append(text_.size() > 1 ? "," : "").append(label).append(item).push_back(closing);
    }

    std::string text_;
};

}  // namespace shell
