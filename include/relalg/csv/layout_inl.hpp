#pragma once

#include <relalg/csv/header.hpp>
#include <relalg/csv/layout.hpp>
#include <relalg/csv/options.hpp>
#include <relalg/csv/reader.hpp>
#include <relalg/csv/sample.hpp>
#include <relalg/csv/titles.hpp>
#include <relalg/value/names.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace relalg::detail {

/// In order of preference: a tab is less likely than a comma to be a part of a cell.
inline constexpr std::array usual_delimiters = {'\t', ';', '|', ','};

/// The table that the first lines make with one delimiter.
class layout_trial {
public:
    layout_trial(csv_reader const& reader, std::string_view lines, char delimiter, csv_options const& options,
                 name_list expected)
        : delimiter_(delimiter), sample_(reader.reader_of(lines), delimiter), expected_(expected) {
        sample_rows const rows = sample_.rows;
        std::size_t const searched = options.skip ? std::min<std::size_t>(rows.size(), 1) : rows.size();
        for (std::size_t i = 0; i < searched && !has_names_ && !expected.empty() && options.header != false; ++i) {
            has_names_ = has_columns(rows[i].cells, expected);
            titles_ = i;
        }
        if (!has_names_) {
            titles_ = options.skip || options.header == false || is_marked_exact() ? 0 : count_titles(rows);
        }
    }

    [[nodiscard]] char delimiter() const { return delimiter_; }

    [[nodiscard]] bool is_verbatim() const {
        return has_names_ && std::equal(expected_.begin(), expected_.end(), top().cells.begin(), top().cells.end());
    }

    /// Greater is better. In order: the header has the expected names; it is split; the rows are as wide as it is;
    /// few rows are skipped; many cells are values, as `1,5;2,5` has with a semicolon.
    [[nodiscard]] auto merit() const {
        bool const is_split = splits_rows();
        bool const competes = is_split || is_verbatim();
        return std::tuple(is_verbatim(), has_names_, is_split, competes ? share_fitting() : 0.0,
                          competes ? -static_cast<double>(titles_) : 0.0, is_split ? share_of_values() : 0.0);
    }

    /// False where the delimiter is in no header, or only there.
    [[nodiscard]] bool splits_rows() const {
        auto const is_split = [](sample_row const& row) { return row.width() > 1; };
        return !sample_.rows.empty() && is_split(top())
               && (delimiter_ == ',' || has_names_ || body().empty()
                   || std::any_of(body().begin(), body().end(), is_split));
    }

    /// Whether it is one column of numbers under a name, most of them with a comma.
    [[nodiscard]] bool is_column_of_comma_numbers() const {
        std::size_t with_comma = 0;
        for (sample_row const& row : body()) {
            if (row.width() != 1 || row.looks.front() == cell_look::word) {
                return false;
            }
            with_comma += is_number(row.looks.front()) && row.cells.front().find(',') != std::string::npos ? 1U : 0U;
        }
        return with_comma > 0 && 2 * with_comma >= body().size();
    }

    /// Whether the rows below the header are all split alike, though the header is not.
    [[nodiscard]] bool splits_only_body() const {
        return !has_names_ && body().size() > 1 && body().front().width() > 1
               && count_fitting(body(), body().front().width()) == body().size();
    }

    /// How far the text is CSV with this delimiter.
    [[nodiscard]] auto reach() const {
        file_position const end = sample_.fault.value_or(file_position{});
        return std::tuple(!sample_.fault, end.line, end.column);
    }

    /// Sets the reader's delimiter, and moves it past the titles.
    csv_layout apply(csv_reader& reader, std::optional<bool> has_header) const {
        csv_layout layout{.delimiter = delimiter_, .has_header = has_header.value_or(true)};
        reader.set_delimiter(delimiter_);
        if (sample_.rows.empty()) {
            return layout;
        }
        if (titles_ > 0) {
            reader.skip_lines(top().line - reader.line());
            layout.warnings.push_back(at_line(sample_.rows.front().line)
                                      + "this row is taken for a title, and is skipped" + more_like_it(titles_)
                                      + "; the option skip (--skip N) says how many lines to skip");
        }
        layout.is_exact = titles_ == 0 && is_marked_exact();
        if (!has_header && !has_names_ && !layout.is_exact) {
            guess_whether_header(layout);
        }
        auto const is_wider = [&](sample_row const& row) {
            return row.width() > top().width() && row.fits(top().width());
        };
        layout.is_verbatim = is_verbatim();
        layout.is_spaced = top().is_spaced && !layout.is_verbatim;
        layout.has_spare_field = !body().empty() && std::all_of(body().begin(), body().end(), is_wider);
        if (!layout.is_exact) {
            layout.quotes_all = quotes_every_field();
            find_signs_of_notes(layout);
        }
        return layout;
    }

private:
    [[nodiscard]] sample_row const& top() const { return sample_.rows[titles_]; }
    [[nodiscard]] sample_rows body() const {
        return sample_rows(sample_.rows).subspan(std::min(titles_ + 1, sample_.rows.size()));
    }

    /// The mark is a first line with each name in quotes, above rows of its width that have only the quotes they need.
    /// Spreadsheets quote all text or none. A first row such as `"1,5"` needs its quotes, and so is no mark.
    [[nodiscard]] bool is_marked_exact() const {
        if (sample_.rows.empty() || sample_.rows.front().follows_gap) {
            return false;
        }
        sample_row const& first = sample_.rows.front();
        auto const is_regular = [&](sample_row const& row) {
            return row.width() == first.width() && !row.has_needless_quotes;
        };
        return first.quoted == first.width() && (first.values() == 0 || first.has_needless_quotes)
               && std::all_of(sample_.rows.begin() + 1, sample_.rows.end(), is_regular);
    }

    [[nodiscard]] bool quotes_every_field() const {
        sample_rows const rows = sample_rows(sample_.rows).subspan(titles_);
        auto const is_quoted = [](sample_row const& row) { return row.quoted == row.width(); };
        return std::all_of(rows.begin(), rows.end(), is_quoted)
               && std::any_of(rows.begin(), rows.end(), std::mem_fn(&sample_row::has_needless_quotes));
    }

    /// Banks put remarks among the rows, as at the foot. The full rows show how a first cell differs from those.
    void find_signs_of_notes(csv_layout& layout) const {
        constexpr std::size_t fewest_words = 4;
        std::size_t full_rows = 0;
        std::size_t values = 0;
        std::size_t most_words = 0;
        for (sample_row const& row : body()) {
            if (row.filled > 1 && row.looks.front() != cell_look::empty && !is_word_for_total(row.cells.front())) {
                ++full_rows;
                values += is_value(row.looks.front()) ? 1U : 0U;
                most_words = std::max(most_words, count_words(row.cells.front()));
            }
        }
        layout.starts_with_values = full_rows > 0 && values == full_rows;
        layout.words_in_a_note = full_rows > 0 ? std::max(fewest_words, 2 * most_words) : 0;
    }

    /// Whether the numbers in the top row count up, as in `team,0,1,2`, and those below do not.
    [[nodiscard]] bool is_numbered_header() const {
        auto const counts_up = [](sample_row const& row) {
            std::vector<std::optional<std::int64_t>> numbers;
            for (std::size_t i = 0; i < row.width(); ++i) {
                if (is_value(row.looks[i])) {
                    numbers.push_back(parse<data_type::integer>(row.cells[i]));
                }
            }
            auto const is_gap = [](auto const& a, auto const& b) { return !a || !b || *b <= *a || *b - 1 != *a; };
            return numbers.size() >= 3 && std::adjacent_find(numbers.begin(), numbers.end(), is_gap) == numbers.end();
        };
        auto const has_fraction = [](sample_row const& row) {
            return std::any_of(row.cells.begin(), row.cells.end(), [](std::string const& cell) {
                return look_of(cell) == cell_look::number && cell.find_first_of(".,") != std::string::npos;
            });
        };
        bool const stands_out =
            top().looks.front() <= cell_look::word || std::any_of(body().begin(), body().end(), has_fraction);
        return counts_up(top()) && stands_out && std::none_of(body().begin(), body().end(), counts_up);
    }

    static double fraction(std::size_t part, std::size_t whole) {
        return whole == 0 ? 1 : static_cast<double>(part) / static_cast<double>(whole);
    }

    [[nodiscard]] double share_fitting() const {
        return fraction(count_fitting(body(), top().width()), body().size() + (sample_.fault ? 1 : 0));
    }

    [[nodiscard]] double share_of_values() const {
        std::size_t values = 0;
        std::size_t cells = 0;
        for (sample_row const& row : sample_.rows) {
            values += row.values();
            cells += row.filled;
        }
        return fraction(values, cells);
    }

    void guess_whether_header(csv_layout& layout) const {
        header_evidence const evidence(top(), body());
        if (body().empty() ? top().values() > 0 && top().values() == top().filled
                           : evidence.shows_data() && !is_numbered_header()) {
            layout.has_header = false;
            layout.warnings.push_back(at_line(top().line)
                                      + "this row is taken for data, so the columns are named column_1 and so "
                                        "on; the option header (--header) makes it the header");
        } else if (top().values() > 0 && (evidence.words == 0 || evidence.peers > 0)) {
            layout.warnings.push_back(at_line(top().line)
                                      + "this row is taken for the header, though it has numbers or dates; "
                                        "the option header (--no-header) makes it data");
        }
    }

    char delimiter_;
    csv_sample sample_;
    name_list expected_;
    bool has_names_ = false;
    std::size_t titles_ = 0;
};

/// The delimiter that a first line such as `sep=;` names for Excel.
inline std::optional<char> announced_delimiter(std::string_view line) {
    take_sign(line, '"');
    if (!equal_ignoring_case(line.substr(0, 4), "sep=") || line.size() == 4) {
        return std::nullopt;
    }
    char const delimiter = line[4];
    bool const is_sign = std::string_view(",;\t|:^~ ").find(delimiter) != std::string_view::npos;
    bool const ends_there = line.find_first_not_of("\",;\t| ", 5) == std::string_view::npos;
    return is_sign && ends_there ? std::optional(delimiter) : std::nullopt;
}

struct chosen_trial {
    layout_trial const* trial;
    std::string doubt{};  ///< Empty where there is none.
};

/// `trials` are those of `usual_delimiters`.
inline chosen_trial choose_trial(std::vector<layout_trial> const& trials) {
    auto const by_merit = [](layout_trial const& a, layout_trial const& b) { return a.merit() < b.merit(); };
    auto const best = std::max_element(trials.begin(), trials.end(), by_merit);
    if (best->splits_rows()) {
        auto const rival = std::max_element(best + 1, trials.end(), by_merit);
        if (rival == trials.end() || by_merit(*rival, *best)) {
            return {&*best};
        }
        return {&*best, "the delimiter is taken to be " + delimiter_name(best->delimiter()) + ", though "
                            + delimiter_name(rival->delimiter()) + " fits as well"};
    }

    // There is one column. Its delimiter is a comma, unless only another explains its numbers or its quotes.
    layout_trial const& semicolon = trials[1];
    layout_trial const& comma = trials.back();
    if (semicolon.is_column_of_comma_numbers() && !comma.is_column_of_comma_numbers()) {
        return {&semicolon, "its commas are taken to be parts of numbers in one column"};
    }
    auto const by_reach = [](layout_trial const& a, layout_trial const& b) {
        return std::tuple(a.merit(), a.reach()) < std::tuple(b.merit(), b.reach());
    };
    layout_trial const& chosen = *std::max_element(trials.rbegin(), trials.rend(), by_reach);
    for (layout_trial const& other : trials) {
        if (&other != &chosen && other.splits_only_body()) {
            return {&chosen, "it is taken for one column, though each row below the first has "
                                 + delimiter_name(other.delimiter())};
        }
    }
    return {&chosen};
}

/// Likewise for a file whose name promises tabs. It is believed unless only another delimiter makes a table.
inline chosen_trial choose_trial_for_tsv(std::vector<layout_trial> const& trials) {
    layout_trial const& tab = trials.front();
    layout_trial const* const best = choose_trial(trials).trial;
    if (tab.splits_rows() || tab.is_verbatim() || !best->splits_rows()) {
        return {&tab};
    }
    return {best,
            "the delimiter is taken to be " + delimiter_name(best->delimiter()) + ", though the name ends in .tsv"};
}

inline bool is_name_of_tsv(std::string_view name) {
    return equal_ignoring_case(name.substr(std::min(name.rfind('.'), name.size())), ".tsv");
}

RELALG_API csv_layout find_layout(csv_reader& reader, csv_options const& options, name_list expected) {
    constexpr std::size_t sample_lines = 100;
    constexpr std::size_t sample_bytes = std::size_t{1} << 20U;

    std::optional<char> delimiter = options.delimiter;
    std::optional<char> const announced = announced_delimiter(reader.peek_lines(1, 1));
    bool const is_name = !expected.empty() && expected.front().starts_with("sep=");
    if (announced && !is_name && options.skip != 0U) {
        delimiter = delimiter.value_or(*announced);
        reader.skip_lines(options.skip ? 0 : 1);
    }
    reader.skip_lines(options.skip.value_or(0));

    std::string_view const lines = reader.peek_lines(sample_lines, sample_bytes);
    if (delimiter) {
        return layout_trial(reader, lines, *delimiter, options, expected).apply(reader, options.header);
    }
    std::vector<layout_trial> trials;
    trials.reserve(usual_delimiters.size());
    for (char const candidate : usual_delimiters) {
        trials.emplace_back(reader, lines, candidate, options, expected);
    }
    auto const [trial, doubt] = is_name_of_tsv(reader.name()) ? choose_trial_for_tsv(trials) : choose_trial(trials);
    csv_layout layout = trial->apply(reader, options.header);
    if (!doubt.empty()) {
        layout.warnings.insert(layout.warnings.begin(),
                               ": " + doubt + "; the option delimiter (--delimiter CHAR) says otherwise");
    }
    return layout;
}

}  // namespace relalg::detail
