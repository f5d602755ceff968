#pragma once

#include <relalg/engine/storage/arena.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/hash_index.hpp>
#include <relalg/value/hash.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string_view>

namespace relalg::detail {

using text_code = std::uint16_t;

/// Numbers the few distinct values of a text column. Columns that are made from that one share it.
class dictionary : public std::enable_shared_from_this<dictionary> {
public:
    static constexpr std::size_t most_entries = std::numeric_limits<text_code>::max();

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] std::size_t bytes() const { return text_bytes_ + 48 * size(); }
    [[nodiscard]] std::string_view const* entries() const { return entries_.data(); }

    /// The `hash_word` of an entry.
    [[nodiscard]] std::uint64_t word_of(text_code code) const { return words_[code]; }

    /// The code of `text`, or `no_entry`.
    [[nodiscard]] entry_id find(std::string_view text) const {
        return index_.find(mix(hash_seed, hash_word(text)), [&](entry_id code) { return entries_[code] == text; });
    }

    /// `text` is new.
    [[gnu::noinline]] text_code add(std::string_view text) {
        auto const code = static_cast<text_code>(size());
        index_.reserve(size() + 1);
        words_.resize(size() + 1);
        entries_.push_back(text_.keep(text));
        words_[code] = hash_word(text);
        index_.add(mix(hash_seed, words_[code]), code);
        text_bytes_ += text.size();
        return code;
    }

    /// A dictionary with the same codes.
    [[nodiscard]] std::shared_ptr<dictionary> copy() const {
        auto made = std::make_shared<dictionary>();
        for (std::string_view const entry : entries_) {
            made->add(entry);
        }
        return made;
    }

private:
    buffer<std::string_view> entries_;
    buffer<std::uint64_t> words_;
    hash_index index_;
    arena text_;
    std::size_t text_bytes_ = 0;
};

}  // namespace relalg::detail
