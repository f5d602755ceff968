#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/dictionary.hpp>
#include <relalg/kernel/buffer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace relalg::detail {

/// The values of a text column, in which a NULL takes a place but has no value. They are coded for as long as few
/// are distinct, and packed end to end after that. A column that starts from a batch takes on that batch's form.
/// A packed column that is updated becomes *paired*: each value has a start and an end, so that it can move.
class stored_text {
public:
    [[nodiscard]] std::size_t size() const {
        return is_paired() ? starts_.size() / 2 : is_packed() ? starts_.size() - 1 : codes_.size();
    }

    /// A dictionary that was made elsewhere is not counted.
    [[nodiscard]] std::size_t bytes() const {
        return codes_.bytes() + starts_.bytes() + bytes_.size() + (own_dictionary_ ? own_dictionary_->bytes() : 0);
    }

    [[nodiscard]] column_view view(std::size_t first) const {
        if (is_packed()) {
            return {.type = data_type::text,
                    .values = starts_.data() + (is_paired() ? 2 * first : first),
                    .offsets_shift = static_cast<std::uint8_t>(is_paired()),
                    .packed = bytes_.empty() ? "" : bytes_.data()};
        }
        return {.type = data_type::text, .values = codes_.data() + first, .coded_by = current_dictionary()};
    }

    void push(std::string_view text) {
        entry_id const code = is_packed() ? no_entry : code_for(text);
        if (code != no_entry) {
            codes_.push_back(static_cast<text_code>(code));
        } else {
            push_packed(text);
        }
    }

    void push_null() { is_packed() ? push_packed({}) : codes_.push_back(0); }

    /// `rows` may be in any order.
    void append(column_view const from, std::span<row_id const> rows) {
        if (rows.empty()) {
            return;
        }
        take_form_of(from);
        if (from.coded_by != nullptr && from.coded_by == current_dictionary()) {
            text_code* code = codes_.extend(rows.size());
            for (row_id const row : rows) {
                *code++ = from.is_null(row) ? 0 : from.data<text_code>()[row];
            }
            return;
        }
        if (is_packed() && !is_paired()) {
            return append_packed(from, rows);
        }
        for (row_id const row : rows) {
            from.is_null(row) ? push_null() : push(from.at<std::string_view>(row));
        }
    }

    /// Codes a packed column if its values repeat enough, or with `always` if there are codes enough. `all` is a view
    /// of it, with its NULLs.
    void try_coding(column_view const& all, bool always) {
        if (!is_packed() || (always ? size() > dictionary::most_entries : is_too_varied_)) {
            return;
        }
        auto const known = std::make_shared<dictionary>();
        stored_text coded;
        for (row_id row = 0; row < size(); ++row) {
            entry_id code = all.is_null(row) ? 0 : known->find(all.at<std::string_view>(row));
            if (code == no_entry && !always && are_too_many(known->size(), row)) {
                is_too_varied_ = true;
                return;
            }
            code = code != no_entry ? code : known->add(all.at<std::string_view>(row));
            coded.codes_.push_back(static_cast<text_code>(code));
        }
        if (known->size() > 0) {
            coded.own_dictionary_ = known;
            *this = std::move(coded);
        }
    }

    /// `whole` is a view of `later`, with its NULLs.
    void append(stored_text const& later, column_view const& whole) {
        if (size() == 0) {
            *this = later;
        } else if (is_packed() && later.is_packed() && !is_paired() && !later.is_paired()) {
            append_bytes(later.starts_.data(), later.size(), later.bytes_.data());
        } else if (is_packed() || later.is_packed() || !append_coded(later)) {
            arena scratch;
            append(whole, first_rows(later.size(), scratch));
        }
    }

    /// Keeps the first `rows`, also of an append that threw. It does not throw.
    void truncate(std::size_t rows) {
        if (is_paired()) {
            starts_.resize(2 * rows);
        } else if (is_packed()) {
            starts_.resize(rows + 1);
            bytes_.resize(starts_[rows]);
        } else {
            codes_.resize(rows);
        }
    }

    /// Makes the `cells` that `overwrite` takes, one for each value of `from`. No row changes.
    void encode(column_view const& from, std::span<raw_cell> cells) {
        for (row_id row = 0; row < cells.size() && !is_packed(); ++row) {
            cells[row].first = from.is_null(row) ? 0 : code_for(from.at<std::string_view>(row));
        }
        if (!is_packed()) {
            return;
        }
        if (!is_paired() || bytes_.size() > repack_at_) {
            pair_up();
        }
        for (row_id row = 0; row < cells.size(); ++row) {
            cells[row].first = bytes_.size();
            bytes_.append(from.is_null(row) ? std::string_view() : from.at<std::string_view>(row));
            cells[row].second = bytes_.size();
        }
    }

    void overwrite(std::size_t row, raw_cell const& cell) noexcept {
        if (is_packed()) {
            starts_[2 * row] = static_cast<std::size_t>(cell.first);
            starts_[2 * row + 1] = static_cast<std::size_t>(cell.second);
        } else {
            codes_[row] = static_cast<text_code>(cell.first);
        }
    }

private:
    [[nodiscard]] bool is_packed() const { return !starts_.empty(); }
    [[nodiscard]] bool is_paired() const { return repack_at_ > 0; }

    /// Also drops the text that updates have left behind. It comes again once that may be as much as the rest.
    void pair_up() {
        stored_text paired;
        paired.repack_at_ = 1;
        column_view const all = view(0);
        for (row_id row = 0; row < size(); ++row) {
            paired.push_packed(all.at<std::string_view>(row));
        }
        paired.repack_at_ = 2 * paired.bytes_.size() + paired.starts_.bytes();
        *this = std::move(paired);
    }

    [[nodiscard]] dictionary const* current_dictionary() const {
        return own_dictionary_ ? own_dictionary_.get() : borrowed_dictionary_.get();
    }

    void take_form_of(column_view const& from) {
        if (size() == 0 && from.coded_by != nullptr) {
            *this = {};
            borrowed_dictionary_ = from.coded_by->shared_from_this();
        } else if (size() == 0) {
            pack();
        }
    }

    /// Where too many values are distinct, it packs the column and gives `no_entry`.
    entry_id code_for(std::string_view text) {
        dictionary const* const known = current_dictionary();
        entry_id const code = known != nullptr ? known->find(text) : no_entry;
        return code != no_entry ? code : add_entry(text);
    }

    /// Whether so many distinct values among its first `rows` show the column to have too many to code. Were they drawn
    /// from n values, about rows² / 2n would repeat.
    [[nodiscard]] bool are_too_many(std::uint64_t entries, std::uint64_t rows) const {
        std::uint64_t const most = std::clamp<std::size_t>(size() / 8, 4096, dictionary::most_entries);
        bool const seldom_repeat = 2 * entries > rows && 2 * most * (rows - entries) < entries * entries;
        return entries >= most || (entries >= most / 16 && seldom_repeat);
    }

    [[gnu::noinline]] entry_id add_entry(std::string_view text) {
        dictionary const* const known = current_dictionary();
        if (known != nullptr && are_too_many(known->size(), std::max(size(), known->size()))) {
            pack();
            return no_entry;
        }
        if (own_dictionary_.use_count() != 1) {
            // It gets its entry first, since the code of a NULL must never meet an empty dictionary.
            std::shared_ptr<dictionary> own = known != nullptr ? known->copy() : std::make_shared<dictionary>();
            entry_id const code = own->add(text);
            own_dictionary_ = std::move(own);
            borrowed_dictionary_.reset();
            return code;
        }
        return own_dictionary_->add(text);
    }

    void pack() {
        stored_text packed;
        packed.starts_.push_back(0);
        dictionary const* const known = current_dictionary();
        for (text_code const code : codes_) {
            packed.push_packed(known != nullptr ? known->entries()[code] : "");
        }
        *this = std::move(packed);
    }

    void push_packed(std::string_view text) {
        if (is_paired()) {
            starts_.push_back(bytes_.size());
        }
        bytes_.append(text);
        starts_.push_back(bytes_.size());
    }

    /// `count` values that lie end to end, at the offsets `starts` of `bytes`.
    void append_bytes(std::size_t const* starts, std::size_t count, char const* bytes) {
        std::size_t const shift = bytes_.size() - starts[0];
        bytes_.append({bytes + starts[0], bytes + starts[count]});
        std::transform(starts + 1, starts + 1 + count, starts_.extend(count),
                       [=](std::size_t end) { return end + shift; });
    }

    /// The sizes come first, so that the copying loop has no test for room and its cache misses overlap.
    void append_packed(column_view const from, std::span<row_id const> rows) {
        if (from.packed != nullptr && from.offsets_shift == 0 && is_prefix(rows)) {
            return append_bytes(from.data<std::size_t>(), rows.size(), from.packed);
        }
        std::size_t end = bytes_.size();
        std::size_t* ends = starts_.extend(rows.size());
        for (row_id const row : rows) {
            end += from.is_null(row) ? 0 : from.at<std::string_view>(row).size();
            *ends++ = end;
        }
        char* to = bytes_.extend(end - bytes_.size());
        for (row_id const row : rows) {
            to = from.is_null(row) ? to : copy_text(from.at<std::string_view>(row), to);
        }
    }

    /// Returns the end of the copy. Most text is so short that a call of `memcpy` would take longer than the copying.
    static char* copy_text(std::string_view text, char* to) {
        constexpr std::size_t word = 8;
        if (text.size() < word || text.size() > 2 * word) {
            return std::copy(text.begin(), text.end(), to);
        }
        std::memcpy(to, text.data(), word);
        std::memcpy(to + text.size() - word, text.data() + text.size() - word, word);
        return to + text.size();
    }

    /// False, with no row added, where the two have too many values for one dictionary.
    bool append_coded(stored_text const& later) {
        dictionary const* const theirs = later.current_dictionary();
        if (theirs == nullptr || theirs == current_dictionary()) {
            codes_.append(later.codes_);
            return true;
        }
        buffer<text_code> translation;
        for (std::string_view const entry : std::span(theirs->entries(), theirs->size())) {
            entry_id const code = code_for(entry);
            if (code == no_entry) {
                return false;
            }
            translation.push_back(static_cast<text_code>(code));
        }
        text_code* next = codes_.extend(later.size());
        for (text_code const code : later.codes_) {
            *next++ = translation[code];
        }
        return true;
    }

    buffer<text_code> codes_;
    std::shared_ptr<dictionary> own_dictionary_;  ///< It is copied before it grows if others have borrowed it.
    std::shared_ptr<dictionary const> borrowed_dictionary_;

    buffer<std::size_t> starts_;  ///< One for each row and one more. Empty while the column is coded.
    buffer<char> bytes_;
    bool is_too_varied_ = false;  ///< `try_coding` has found so.
    std::size_t repack_at_ = 0;   ///< A size of `bytes_`. 0 unless the column is paired.
};

}  // namespace relalg::detail
