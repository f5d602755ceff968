#pragma once

#include <relalg/engine/storage/limits.hpp>
#include <relalg/plan/list.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// Hands out memory that never moves. It is given back all at once, or down to a frame.
class arena {
public:
    /// A scope of the arena. Its destructor frees all that was allocated during its life.
    class frame {
    public:
        explicit frame(arena& of) : arena_(of), current_(of.current_), used_(of.used_) {}
        frame(frame const&) = delete;
        frame& operator=(frame const&) = delete;

        ~frame() {
            if (!is_kept_) {
                arena_.current_ = current_;
                arena_.used_ = used_;
            }
        }

        /// Lets this frame's allocations live until the enclosing frame ends.
        void keep() { is_kept_ = true; }

    private:
        arena& arena_;
        std::size_t current_;
        std::size_t used_;
        bool is_kept_ = false;
    };

    /// Once it outgrows what an ordinary batch needs, its bytes count, for as long as the account lasts.
    void count_against(memory_account& account) { account_ = &account; }

    void refuse_long_work() { refuses_long_work_ = true; }

    /// Throws where a function that takes long should not go on.
    void check_long_work() const {
        if (refuses_long_work_) {
            fail(error_kind::limit, "this takes too long to work out before the query runs");
        }
        if (account_ != nullptr) {
            account_->limits.check_cancelled();
        }
    }

    /// Call it before making a long text, which is then held twice, as a string and in here.
    [[gnu::noinline]] void expect_long_text(std::size_t size) const {
        check_long_work();
        check_room_for(2 * size);
    }

    /// Throws where the query has no room for so many more bytes, here or elsewhere.
    void check_room_for(std::size_t bytes) const {
        if (account_ != nullptr && bytes_ + bytes > ordinary_bytes()) {
            account_->check_room_for(bytes);
        }
    }

    /// Room for `count` values, which are not set.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    T* take(std::size_t count) {
        used_ = (used_ + alignof(T) - 1) / alignof(T) * alignof(T);
        std::size_t const bytes = count * sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer
        if (blocks_.empty() || used_ + bytes > blocks_[current_].size) {
            start_block(bytes);
        }
        void* const room = blocks_[current_].bytes.get() + used_;
        used_ += bytes;
        return static_cast<T*>(room);
    }

    template <class T>
    T* take_filled(std::size_t count, T value) {
        T* const room = take<T>(count);
        std::fill_n(room, count, value);
        return room;
    }

    std::string_view keep(std::string_view text) {
        char* const copy = take<char>(text.size());
        return {copy, text.copy(copy, text.size())};
    }

    /// The arena's capacity, whether in use or not.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    /// What does not count against the account. A small limit makes it small too, so that many queries fit at once.
    [[nodiscard]] std::size_t ordinary_bytes() const {
        return std::clamp(account_->limits.memory_allowed(), std::size_t{4} << 20, std::size_t{64} << 20);
    }

    struct block {
        std::unique_ptr<std::byte[]> bytes;
        std::size_t size = 0;
    };

    /// Blocks double up to a megabyte, so that small tables and queries stay small.
    [[gnu::noinline]] void start_block(std::size_t least) {
        std::size_t const next = blocks_.empty() ? 0 : current_ + 1;
        if (next == blocks_.size()) {
            blocks_.push_back({});
        }
        if (blocks_[next].size < least || blocks_[next].size == 0) {
            std::size_t const size = std::max(least, std::size_t{1024} << std::min<std::size_t>(2 * next, 10));
            std::size_t const grown = bytes_ - blocks_[next].size + size;
            if (account_ != nullptr && grown > ordinary_bytes()) {
                account_->change(std::exchange(counted_, grown), grown);
            }
            blocks_[next] = {std::make_unique_for_overwrite<std::byte[]>(size), size};
            bytes_ = grown;
        }
        current_ = next;
        used_ = 0;
    }

    list<block> blocks_;
    std::size_t bytes_ = 0;
    memory_account* account_ = nullptr;
    std::size_t counted_ = 0;
    bool refuses_long_work_ = false;
    std::size_t current_ = 0;
    std::size_t used_ = 0;
};

}  // namespace relalg::detail
