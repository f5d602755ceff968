#pragma once

#include <relalg/value/error.hpp>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace relalg::detail {

[[noreturn]] inline void fail_on_file(std::string_view action, std::filesystem::path const& path,
                                      std::error_code cause = {errno, std::generic_category()}) {
    fail(error_kind::file, "cannot ", action, " ", path.string(), ": ", cause.message());
}

inline std::ifstream open_to_read(std::filesystem::path const& path) {
    std::ifstream in(path, std::ios::binary);
    if (!in) {
        fail_on_file("open", path);
    }
    return in;
}

/// Replaces a file whole or not at all: the output goes to a draft beside it, which `commit` renames.
/// A link is followed, permissions are kept, and a device or a pipe is written directly.
class file_replacement {
public:
    explicit file_replacement(std::filesystem::path path) : path_(std::move(path)) {
        std::error_code unknown;  // Opening the file reports whatever is wrong with it.
        auto const status = std::filesystem::status(path_, unknown);
        if (exists(status)) {
            out_.open(path_, std::ios::binary | std::ios::app);
            check_stream();
        }
        if (is_regular_file(status) || !exists(status)) {
            out_ = std::ofstream();
            open_draft(status);
        }
    }

    [[nodiscard]] std::ostream& stream() { return out_; }

    /// Empty where the output is written directly.
    [[nodiscard]] std::filesystem::path const& draft() const { return draft_.path; }

    void commit() {
        out_.close();
        check_stream();
        if (!draft_.path.empty()) {
            std::error_code cause;
            std::filesystem::rename(draft_.path, target_, cause);
            check(cause);
            draft_.path.clear();
        }
    }

private:
    struct temporary_file {
        std::filesystem::path path;

        temporary_file() = default;
        temporary_file(temporary_file const&) = delete;
        temporary_file& operator=(temporary_file const&) = delete;

        ~temporary_file() {
            std::error_code ignored;
            std::filesystem::remove(path, ignored);
        }
    };

    void open_draft(std::filesystem::file_status replaced) {
        std::error_code cause;
        target_ = std::filesystem::weakly_canonical(path_, cause);
        check(cause);
        claim_draft_name();
        out_.open(draft_.path, std::ios::binary);
        check_stream();
        if (exists(replaced)) {
            std::filesystem::permissions(draft_.path, replaced.permissions(), cause);
            check(cause);
        }
    }

    /// Only `fopen` can create a file on condition that it is new, so that two writers never share a draft.
    void claim_draft_name() {
        for (unsigned attempt = 0; draft_.path.empty(); ++attempt) {
            auto const name = target_.parent_path() / std::string(".relalg-draft-").append(std::to_string(attempt));
            if (std::FILE* const created = std::fopen(name.string().c_str(), "wx")) {
                std::fclose(created);
                draft_.path = name;
            } else if (errno != EEXIST) {
                fail_on_file("write", path_);
            }
        }
    }

    void check(std::error_code cause) const {
        if (cause) {
            fail_on_file("write", path_, cause);
        }
    }

    void check_stream() const {
        if (out_.fail()) {
            fail_on_file("write", path_);
        }
    }

    std::filesystem::path path_;    ///< As the caller gave it.
    std::filesystem::path target_;  ///< With links followed.
    temporary_file draft_;
    std::ofstream out_;
};

}  // namespace relalg::detail
