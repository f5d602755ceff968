#pragma once

#include <relalg/engine/evaluation/functions.hpp>
#include <relalg/engine/storage/batch.hpp>
#include <relalg/lang/rbql/operand.hpp>
#include <relalg/plan/list.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Between the engine's columns and Python's objects.
namespace relalg::detail::rbql {

inline object object_at(column_view const& column, bool is_packed, row_id row) {
    if (column.is_null(row)) {
        return {};
    }
    switch (column.type) {
    case data_type::boolean: return column.at<bool>(row);
    case data_type::integer: return column.at<std::int64_t>(row);
    case data_type::real: return column.at<double>(row);
    case data_type::null:
    case data_type::text:
    case data_type::date:
    case data_type::time:
    case data_type::timestamp:
    case data_type::decimal:
    case data_type::interval:
    case data_type::other: break;
    }
    auto const text = column.at<std::string_view>(row);
    return is_packed ? python::unpack(text) : text;
}

/// A call site's loop over a batch.
class call_loop {
public:
    call_loop(call_site const& site, std::string joined_file) : site_(&site), joined_file_(std::move(joined_file)) {}

    [[nodiscard]] batch_function function() const {
        auto parameters = list<data_type>::filled(record_numbers, data_type::integer);
        for (type_set const types : site_->parameters) {
            parameters.push_back(types.stored());
        }
        return {{}, parameters, site_->result.stored(), *this};
    }

    void operator()(batch_call const& call) {
        given_.resize(site_->parameters.size());
        made_text made{{}, [&](std::size_t size) { call.scratch.expect_long_text(size); }};
        for (row_id const row : call.rows) {
            for (std::size_t i = 0; i < given_.size(); ++i) {
                given_[i] = object_at(call.args[record_numbers + i], site_->parameters[i].is_packed(), row);
            }
            made.text.clear();
            try {
                object const result = site_->definition(given_, made);
                store(call, row, result, !made.text.empty());
            } catch (error const& failure) {
                throw error(failure.kind(), place_of(call, row) + failure.what());
            }
        }
    }

private:
    static constexpr std::size_t record_numbers = 2;

    void store(batch_call const& call, row_id row, object const& result, bool is_made) const {
        data_type const type = python::kind_of(result);
        if (type == data_type::null) {
            call.out.nulls[row] = 1;
        } else if (type == data_type::text) {
            auto const text = python::as<std::string_view>(result);
            call.set(row, is_made ? call.scratch.keep(text) : text);
        } else if (site_->result.is_packed()) {
            call.set(row, python::pack(result));
        } else if (type == data_type::real) {
            call.set(row, python::as<double>(result));
        } else {
            call.set(row, python::as<std::int64_t>(result));
        }
    }

    /// Empty for a group.
    [[nodiscard]] std::string place_of(batch_call const& call, row_id row) const {
        std::string place;
        for (std::size_t file = 0; file < record_numbers; ++file) {
            if (!call.args[file].is_null(row)) {
                place.append(place.empty() ? "record " : ", joined to record ");
                place.append(to_text(call.args[file].at<std::int64_t>(row)))
                    .append(file == 0 ? "" : " of " + joined_file_);
            }
        }
        return place.empty() ? place : place + ": ";
    }

    call_site const* site_;
    std::string joined_file_;
    std::vector<object> given_;
};

}  // namespace relalg::detail::rbql
