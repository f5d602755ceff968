#include "io/decoding.hpp"

#include <relalg/csv/block_buffer.hpp>
#include <relalg/value/error.hpp>

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <streambuf>
#include <utility>

namespace shell {
namespace {

constexpr std::size_t block_size = std::size_t{1} << 16U;

class decoding_buffer : public std::streambuf {
public:
    decoding_buffer(std::istream& bytes, std::string name, std::string const& encoding)
        : input_(bytes, std::move(name), block_size), encoding_(encoding),
          converter_(iconv_open("UTF-8", encoding.c_str())) {
        if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
            relalg::detail::fail(relalg::error_kind::value, "no encoding is named \"", encoding,
                                 "\"; `iconv -l` lists the names");
        }
    }

    decoding_buffer(decoding_buffer const&) = delete;
    decoding_buffer& operator=(decoding_buffer const&) = delete;
    ~decoding_buffer() override { iconv_close(converter_); }

protected:
    int_type underflow() override {
        while (!convert()) {
            if (input_.is_final()) {
                return traits_type::eof();
            }
            input_.read_more();
        }
        return traits_type::to_int_type(text_.front());
    }

private:
    /// Whether the bytes at hand gave any text.
    bool convert() {
        char* from = input_.begin();
        std::size_t left = input_.view().size();
        char* to = text_.data();
        std::size_t room = text_.size();
        errno = 0;
        // No input at the end makes a converter give up the letter that it holds in case an accent follows.
        iconv(converter_, left == 0 && input_.is_final() ? nullptr : &from, &left, &to, &room);
        std::size_t const used = input_.view().size() - left;
        input_.consume(used);
        offset_ += used;
        if (errno == EILSEQ || (errno == EINVAL && input_.is_final())) {
            relalg::detail::fail(relalg::error_kind::syntax, input_.name(), " is not in ", encoding_, " at byte ",
                                 std::to_string(offset_ + 1), "; give --encoding another name");
        }
        setg(text_.data(), text_.data(), to);
        return to != text_.data();
    }

    relalg::detail::block_buffer input_;
    std::string encoding_;
    iconv_t converter_;
    std::size_t offset_ = 0;
    std::array<char, block_size> text_{};
};

class decoding_stream : public std::istream {
public:
    decoding_stream(std::unique_ptr<std::istream> bytes, std::string name, std::string const& encoding)
        : std::istream(nullptr), bytes_(std::move(bytes)), buffer_(*bytes_, std::move(name), encoding) {
        rdbuf(&buffer_);
        exceptions(badbit);
    }

private:
    std::unique_ptr<std::istream> bytes_;
    decoding_buffer buffer_;
};

}  // namespace

std::unique_ptr<std::istream> decoded(std::unique_ptr<std::istream> bytes, std::string name,
                                      std::string const& encoding) {
    return std::make_unique<decoding_stream>(std::move(bytes), std::move(name), encoding);
}

}  // namespace shell
