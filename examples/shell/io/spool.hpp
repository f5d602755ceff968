#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <ostream>
#include <streambuf>
#include <string>

namespace shell {

/// Holds output back until it is known to be whole: a little in memory, and the rest in a temporary file.
/// It takes only `write`.
class spool : public std::streambuf {
public:
    void copy_to(std::ostream& out) {
        if (file_) {
            std::rewind(file_.get());
            std::string block(most_in_memory, '\0');
            while (std::size_t const size = std::fread(block.data(), 1, block.size(), file_.get())) {
                out.write(block.data(), static_cast<std::streamsize>(size));
            }
            out.setstate(std::ferror(file_.get()) != 0 ? std::ios::badbit : std::ios::goodbit);
        }
        out << latest_;
    }

protected:
    std::streamsize xsputn(char const* bytes, std::streamsize count) override {
        latest_.append(bytes, static_cast<std::size_t>(count));
        return latest_.size() < most_in_memory || spill() ? count : 0;
    }

private:
    static constexpr std::size_t most_in_memory = std::size_t{1} << 22U;

    struct closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    bool spill() {
        if (!file_) {
            file_.reset(std::tmpfile());
        }
        bool const written = file_ && std::fwrite(latest_.data(), latest_.size(), 1, file_.get()) == 1;
        latest_.clear();
        return written && std::fflush(file_.get()) == 0;
    }

    std::unique_ptr<std::FILE, closer> file_;
    std::string latest_;
};

}  // namespace shell
