#pragma once

#include <relalg/csv/options.hpp>
#include <relalg/csv/read_csv.hpp>
#include <relalg/csv/rows.hpp>
#include <relalg/io/files.hpp>
#include <relalg/ops/machinery/single_pass.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/ops/machinery/view.hpp>
#include <relalg/ops/to.hpp>
#include <relalg/relation/row_traits.hpp>
#include <relalg/value/error.hpp>

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

/// Where a scan's text comes from: a file, which each pass opens again, or a stream, which serves one pass.
class csv_origin {
public:
    explicit csv_origin(std::filesystem::path path) : path_(std::move(path)) {}
    explicit csv_origin(std::shared_ptr<std::istream> stream) : stream_(std::move(stream)) {}

    [[nodiscard]] std::string name() const { return stream_ ? "CSV input" : path_.string(); }

    /// The text for a new pass. A path that names a pipe or a device counts as a stream.
    [[nodiscard]] std::shared_ptr<std::istream> start_pass() const {
        std::error_code unknown;  // Opening the file reports whatever is wrong with it.
        if ((stream_ || std::filesystem::is_other(path_, unknown)) && !passes_.start()) {
            fail_on_second_pass(name(), ", or scan a file");
        }
        return stream_ ? stream_ : std::make_shared<std::ifstream>(open_to_read(path_));
    }

private:
    std::filesystem::path path_;
    std::shared_ptr<std::istream> stream_;
    single_pass passes_;
};

struct csv_pass {
    csv_pass(csv_origin const& origin, csv_options const& options, name_list wanted, empty_cells empty)
        : text(origin.start_pass()), rows(*text, origin.name(), options, wanted, empty) {}

    std::shared_ptr<std::istream> text;
    csv_rows rows;
};

/// Each record owns its values, since an operator may keep it after the reader has moved on.
template <class Element>
struct csv_node : scope<heading_of<Element>, element_copy<Element>> {
    using declared = heading_of<Element>;
    static constexpr bool is_set = false;
    static constexpr source_summary as_source{};
    csv_origin origin;
    csv_options options;

    /// Its pass starts when the first row is asked for.
    class cursor {
    public:
        explicit cursor(csv_node const& scan) : scan_(&scan) {}

        std::optional<element_copy<Element>> next() {
            if (!pass_) {
                pass_ = std::make_unique<csv_pass>(scan_->origin, scan_->options, declared::names,
                                                   detail::empty_cells_in(declared{}));
            }
            if (!pass_->rows.next()) {
                return std::nullopt;
            }
            auto const read = [&]<std::size_t Index, class T>(position<Index>, std::type_identity<T>) {
                return pass_->rows.template get<T>(Index);
            };
            return element_copy<Element>{detail::assemble<Element>(read, positions_of<declared>{})};
        }

    private:
        csv_node const* scan_;
        std::unique_ptr<csv_pass> pass_;
    };

    [[nodiscard]] cursor open(read_hint /*wanted*/) const { return cursor(*this); }

    template <class Sink>
    bool push(Sink&& sink, read_hint /*wanted*/) const {
        cursor rows(*this);
        while (auto record = rows.next()) {
            if (!sink(std::move(*record))) {
                return false;
            }
        }
        return true;
    }
};

template <class T>
concept scan_target = row_like<T> || csv_target<T>;

template <scan_target T>
using scanned_row = typename std::conditional_t<row_like<T>, std::vector<T>, T>::value_type;

/// The view, or the report that an attribute cannot be read from text.
template <scan_target T, class Rows = std::vector<scanned_row<T>>>
using scan_result =
    std::conditional_t<std::same_as<csv_result<Rows>, Rows>, view<csv_node<scanned_row<T>>>, csv_result<Rows>>;

template <scan_target T, class Origin>
auto make_scan(Origin origin, csv_options options) {
    using scan = csv_node<scanned_row<T>>;
    return view<scan>(std::in_place, [&] { return scan{{}, csv_origin(std::move(origin)), std::move(options)}; });
}

}  // namespace detail

/// A lazy view of a CSV file's rows, duplicates included. T gives the heading, and is a `row` or whatever `read_csv`
/// takes. Each pass opens the file again.
template <detail::scan_target T>
[[nodiscard]] detail::scan_result<T> scan_csv(std::filesystem::path path, csv_options options = {}) {
    return detail::make_scan<T>(std::move(path), std::move(options));
}

/// The view borrows a stream that is an lvalue, and owns one that is an rvalue. A second pass throws.
template <detail::scan_target T, class Stream>
    requires std::derived_from<std::remove_reference_t<Stream>, std::istream>
[[nodiscard]] detail::scan_result<T> scan_csv(Stream&& in, csv_options options = {}) {
    using shared = std::shared_ptr<std::istream>;
    if constexpr (std::is_lvalue_reference_v<Stream>) {
        return detail::make_scan<T>(shared(shared(), &in), std::move(options));
    } else {
        return detail::make_scan<T>(shared(std::make_shared<Stream>(std::forward<Stream>(in))), std::move(options));
    }
}

}  // namespace relalg
