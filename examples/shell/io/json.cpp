#include "io/json.hpp"

#include <relalg/output/json_writer.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace shell {
namespace {

void append(std::string& out, json_value const& value) {
    if (value.is_binary()) {
        out.append(value.get_binary().begin(), value.get_binary().end());
    } else if (value.is_string()) {
        relalg::detail::append_json_string(out, value.get_ref<std::string const&>());
    } else if (value.is_structured()) {
        out += value.is_object() ? '{' : '[';
        for (auto each = value.begin(); each != value.end(); ++each) {
            out += each == value.begin() ? "" : ",";
            if (value.is_object()) {
                relalg::detail::append_json_string(out, each.key());
                out += ':';
            }
            append(out, *each);
        }
        out += value.is_object() ? '}' : ']';
    } else {
        out += value.dump();
    }
}

}  // namespace

json_value verbatim_json(std::string_view text) {
    return json_value::binary(json_value::binary_t::container_type(text.begin(), text.end()));
}

std::string line_of(json_value const& value) {
    std::string line;
    append(line, value);
    return std::move(line += '\n');
}

}  // namespace shell
