#pragma once

#include <relalg/value/error.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <istream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// The bytes of a stream that have been read but not yet used. A NUL always follows them, so that a scanning loop
/// needs no test for the end.
class block_buffer {
public:
    /// `name` is what errors call the input. Nothing is read before `read_more`.
    block_buffer(std::istream& in, std::string name, std::size_t block_size)
        : source_(in.rdbuf()), name_(std::move(name)), block_size_(block_size), bytes_(1) {
        if (in.fail()) {
            fail(error_kind::file, "cannot read ", std::string_view(name_));
        }
    }

    /// A copy of `text`, with no stream behind it.
    block_buffer(std::string_view text, std::string name)
        : name_(std::move(name)), bytes_(text.size() + 1), end_(text.size()), final_(true) {
        text.copy(bytes_.data(), text.size());
    }

    [[nodiscard]] std::string const& name() const noexcept { return name_; }
    [[nodiscard]] char* begin() noexcept { return bytes_.data() + begin_; }
    [[nodiscard]] char* end() noexcept { return bytes_.data() + end_; }
    [[nodiscard]] std::string_view view() const noexcept { return {bytes_.data() + begin_, end_ - begin_}; }

    /// Whether the stream has nothing beyond `end()`.
    [[nodiscard]] bool is_final() const noexcept { return final_; }

    /// The number of bytes before `begin()`.
    [[nodiscard]] std::uint64_t offset() const noexcept { return dropped_ + begin_; }

    void consume(std::size_t count) noexcept { begin_ += count; }

    /// Keeps the unused bytes and adds what the stream has ready, waiting only if that is nothing. More than a block
    /// of unused bytes is doubled, so that rescanning a long record stays linear. Pointers become invalid.
    void read_more() {
        constexpr std::size_t longest_record = std::size_t{256} << 20U;
        std::size_t const kept = end_ - begin_;
        if (kept >= longest_record) {
            fail(error_kind::limit, std::string_view(name_),
                 " has a record past the limit of 256 MiB; a quote may be open");
        }
        add(kept > block_size_ ? kept : 1, std::max(kept, block_size_));
    }

    /// Waits until there are `size` unused bytes, or the stream ends. Pointers become invalid.
    void fill(std::size_t size) {
        while (!final_ && view().size() < size) {
            std::size_t const lacking = size - view().size();
            add(lacking, lacking);
        }
    }

private:
    void add(std::size_t fewest, std::size_t most) {
        std::memmove(bytes_.data(), begin(), end_ - begin_);
        dropped_ += begin_;
        end_ -= std::exchange(begin_, 0);
        bytes_.resize(std::max(bytes_.size(), end_ + most + 1));
        std::size_t const added = read(end(), fewest, most);
        end_ += added;
        final_ = added == 0;
        *end() = '\0';
    }

    /// Reads the stream's buffer directly, since a stream that is set to throw would do so at the end of its file.
    std::size_t read(char* to, std::size_t fewest, std::size_t most) {
        try {
            if (source_->in_avail() <= 0 && source_->sgetc() == std::streambuf::traits_type::eof()) {
                return 0;
            }
            // A stream with no buffer of its own cannot say what is ready.
            std::streamsize const ready = source_->in_avail();
            std::size_t const count = ready > 0 ? std::clamp(static_cast<std::size_t>(ready), fewest, most) : most;
            return static_cast<std::size_t>(source_->sgetn(to, static_cast<std::streamsize>(count)));
        } catch (std::ios_base::failure const& failure) {
            fail(error_kind::file, "cannot read ", std::string_view(name_), ": ", failure.code().message());
        }
    }

    std::streambuf* source_ = nullptr;
    std::string name_;
    std::size_t block_size_ = 0;
    std::vector<char> bytes_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::uint64_t dropped_ = 0;
    bool final_ = false;
};

}  // namespace relalg::detail
