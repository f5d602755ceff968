#pragma once

#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail {

/// The cells of one column, as the file spells them.
class spelt_column {
public:
    void add(std::optional<std::string_view> text) {
        bytes_ += text.value_or("");
        ends_.push_back(bytes_.size());
        nulls_.push_back(!text);
    }

    [[nodiscard]] std::size_t size() const { return ends_.size(); }
    [[nodiscard]] bool has_text() const { return !bytes_.empty(); }

    [[nodiscard]] std::optional<std::string_view> operator[](std::size_t row) const {
        std::size_t const begin = row == 0 ? 0 : ends_[row - 1];
        return nulls_[row] ? std::nullopt : std::optional(std::string_view(bytes_).substr(begin, ends_[row] - begin));
    }

    /// Empty where the cell is missing for any type but text.
    [[nodiscard]] std::string_view trimmed(std::size_t row) const {
        return without_spaces_around((*this)[row].value_or(""));
    }

    /// Whether some cells are not missing, and `test` holds for each of those.
    template <class Test>
    [[nodiscard]] bool all_are(Test test) const {
        bool has_value = false;
        for (std::size_t row = 0; row < size(); ++row) {
            std::string_view const text = trimmed(row);
            if (!text.empty() && !test(text)) {
                return false;
            }
            has_value = has_value || !text.empty();
        }
        return has_value;
    }

    /// A copy with what `respell` makes of each cell that is not missing.
    template <class Respell>
    [[nodiscard]] spelt_column respelt(Respell respell) const {
        spelt_column copy;
        for (std::size_t row = 0; row < size(); ++row) {
            std::string_view const text = trimmed(row);
            text.empty() ? copy.add(std::nullopt) : copy.add(respell(text));
        }
        return copy;
    }

private:
    std::string bytes_;
    std::vector<std::size_t> ends_;
    std::vector<bool> nulls_;
};

}  // namespace relalg::detail
