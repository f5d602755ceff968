#pragma once

#include <relalg/plan/list.hpp>
#include <relalg/value/display_width.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// The text of a query or a script, and the line and column of a place in it.

namespace relalg::detail {

struct text_position {
    std::size_t line = 1;
    std::size_t column = 1;

    [[nodiscard]] text_position after(std::string_view passed) const {
        auto const lines = static_cast<std::size_t>(std::count(passed.begin(), passed.end(), '\n'));
        return {line + lines, (lines > 0 ? 1 : column) + count_code_points(passed.substr(passed.rfind('\n') + 1))};
    }
};

inline constexpr std::size_t landmark_spacing = 1024;

/// A text that was rewritten for a parser. Errors show it as it was `typed`.
struct rewritten_text {
    std::string text;
    std::string typed{};
    list<std::size_t>
        origins{};  ///< For each byte of `text`, and for its end, an offset in `typed`. None if unchanged.
};

struct source_view {
    std::string_view text{};
    std::span<text_position const> landmarks{};  ///< Of each `landmark_spacing`th byte as typed. There may be none.
    std::string_view typed = text;
    std::span<std::size_t const> origins{};

    [[nodiscard]] text_position position_at(std::size_t typed_offset) const {
        std::size_t const known = landmarks.empty() ? 0 : typed_offset / landmark_spacing;
        text_position const start = landmarks.empty() ? text_position{} : landmarks[known];
        return start.after(typed.substr(0, typed_offset).substr(known * landmark_spacing));
    }
};

/// A text with its landmarks, so that reporting each of a long script's errors does not read it from the start.
class indexed_text {
public:
    explicit indexed_text(std::string written, std::size_t first_line = 1)
        : indexed_text(rewritten_text{std::move(written)}, first_line) {}

    explicit indexed_text(rewritten_text from, std::size_t first_line = 1)
        : text(std::move(from.text)), typed_(std::move(from.typed)), origins_(std::move(from.origins)),
          landmarks_{{first_line, 1}} {
        for (std::string_view rest = typed(); rest.size() >= landmark_spacing; rest.remove_prefix(landmark_spacing)) {
            landmarks_.push_back(landmarks_.back().after(rest.substr(0, landmark_spacing)));
        }
    }

    operator source_view() const { return {text, landmarks_, typed(), origins_}; }

    std::string const text;

private:
    [[nodiscard]] std::string_view typed() const { return origins_.empty() ? text : typed_; }

    std::string typed_;
    list<std::size_t> origins_;
    list<text_position> landmarks_;
};

/// The error for a fault at `place`, a part of `source`: with its line and column, and the line above a caret.
/// A place in some other text, such as a view's definition, gives the message alone.
inline error error_at(error_kind kind, std::string_view message, source_view source, std::string_view place) {
    std::less<> const before;
    char const* const start = source.text.data();
    if (source.text.empty() || before(place.data(), start) || before(start + source.text.size(), place.data())) {
        return {kind, std::string(message)};
    }
    auto const in_text = static_cast<std::size_t>(place.data() - start);
    std::size_t const offset = source.origins.empty() ? in_text : source.origins[in_text];
    std::string_view const all = source.typed;
    auto const [line, column] = source.position_at(offset);

    constexpr std::size_t context = 70;
    constexpr std::size_t context_bytes = 4 * context;
    std::string_view lead = all.substr(0, offset).substr(offset - std::min(offset, context_bytes));
    lead.remove_prefix(lead.rfind('\n') + 1);
    std::size_t const lead_size = count_code_points(lead) + 1;
    lead.remove_prefix(lead_size > context ? skip_code_points(lead, lead_size - context) : 0);
    std::string_view rest = all.substr(offset, context_bytes);
    rest = rest.substr(0, std::min(rest.find_first_of("\r\n"), skip_code_points(rest, context)));
    std::string shown = std::string(lead).append(rest);
    std::replace_if(
        shown.begin(), shown.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');

    std::string text = "line " + std::to_string(line) + ", column " + std::to_string(column) + ": ";
    text.append(message).append("\n  ").append(shown).append("\n  ").append(display_width(lead), ' ').append("^");
    return {kind, text, line, column};
}

}  // namespace relalg::detail
