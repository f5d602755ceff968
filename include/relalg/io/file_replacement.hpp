#pragma once

#include <relalg/io/files.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

namespace relalg::detail {

/// An open file that can be locked. The lock ends with this object, or with the process.
class file_lock {
public:
    file_lock(std::filesystem::path const& path, int flags)
        : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    file_lock(file_lock const&) = delete;
    file_lock& operator=(file_lock const&) = delete;

    ~file_lock() {
        if (is_open()) {
            ::close(descriptor_);
        }
    }

    [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
    [[nodiscard]] bool try_lock() const { return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }

    /// False where another writer has removed or renamed the file since it was opened.
    [[nodiscard]] bool is_at(std::filesystem::path const& path) const {
        struct stat opened {};
        struct stat named {};
        return ::fstat(descriptor_, &opened) == 0 && ::lstat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev
               && opened.st_ino == named.st_ino;
    }

private:
    int descriptor_;
};

/// A new file in a folder, which is removed unless it is renamed. Its writer holds a lock on it, so one with no lock
/// was left by a run that was killed, and the next writer removes it.
class draft_file {
public:
    /// Errors name `target`, which is to be replaced.
    draft_file(std::filesystem::path const& folder, std::filesystem::path const& target) {
        std::error_code unknown;
        for (unsigned number = 0;; ++number) {
            std::filesystem::path const name = folder / (".relalg-draft-" + std::to_string(number));
            bool const was_there = exists(std::filesystem::symlink_status(name, unknown));
            if (was_there) {
                remove_if_abandoned(name);
            }
            if (path_.empty()) {
                try_to_claim(name, target);
            } else if (!was_there) {
                return;
            }
        }
    }

    draft_file(draft_file const&) = delete;
    draft_file& operator=(draft_file const&) = delete;
    ~draft_file() { ::unlink(path_.c_str()); }

    [[nodiscard]] std::filesystem::path const& path() const { return path_; }

    [[nodiscard]] std::error_code rename_to(std::filesystem::path const& target) {
        std::error_code cause;
        std::filesystem::rename(path_, target, cause);
        if (!cause) {
            path_.clear();
        }
        return cause;
    }

private:
    static void remove_if_abandoned(std::filesystem::path const& name) {
        file_lock const old(name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
        if (old.is_open() && old.try_lock() && old.is_at(name)) {
            ::unlink(name.c_str());
        }
    }

    void try_to_claim(std::filesystem::path const& name, std::filesystem::path const& target) {
        if (!lock_.emplace(name, O_WRONLY | O_CREAT | O_EXCL).is_open()) {
            if (errno != EEXIST) {
                fail_on_file("write", target);
            }
        } else if ((lock_->try_lock() || errno != EWOULDBLOCK) && lock_->is_at(name)) {
            path_ = name;  // Where the file system has no locks, nobody takes a draft for abandoned.
        }
    }

    std::optional<file_lock> lock_;
    std::filesystem::path path_;
};

/// Replaces a file whole or not at all: the output goes to a draft beside it, which `commit` renames. A link is
/// followed, and permissions are kept. A device, a pipe or a descriptor such as `/dev/stderr` is appended to directly.
class file_replacement {
public:
    explicit file_replacement(std::filesystem::path path) : path_(std::move(path)) {
        std::error_code unknown;  // Opening the file reports whatever is wrong with it.
        auto const status = std::filesystem::status(path_, unknown);
        if (exists(status)) {
            out_.open(path_, std::ios::binary | std::ios::app);
            check_stream();
        }
        if ((is_regular_file(status) || !exists(status)) && follow_links()) {
            out_ = std::ofstream(draft_.emplace(target_.parent_path(), path_).path(), std::ios::binary);
            check_stream();
            if (exists(status)) {
                std::error_code cause;
                std::filesystem::permissions(draft_->path(), status.permissions(), cause);
                check(cause);
            }
        }
    }

    [[nodiscard]] std::ostream& stream() { return out_; }

    /// Empty where the output is written directly.
    [[nodiscard]] std::filesystem::path draft() const { return draft_ ? draft_->path() : std::filesystem::path(); }

    void commit() {
        out_.close();
        check_stream();
        if (draft_) {
            check(draft_->rename_to(target_));
        }
    }

private:
    /// Sets `target_`. False where the path leads to an open descriptor, whose file is not ours to replace.
    bool follow_links() {
        constexpr int most_links = 40;
        std::error_code cause;
        target_ = std::filesystem::absolute(path_, cause);
        for (int links = 0; !cause; ++links) {
            std::filesystem::path const folder = std::filesystem::canonical(target_.parent_path(), cause);
            check(cause);
            if (folder == "/dev/fd" || (folder.filename() == "fd" && folder.string().starts_with("/proc/"))) {
                return false;
            }
            if (std::error_code unknown; !std::filesystem::is_symlink(target_, unknown)) {
                return true;
            }
            target_ = folder / std::filesystem::read_symlink(target_, cause);
            cause = links < most_links ? cause : std::make_error_code(std::errc::too_many_symbolic_link_levels);
        }
        fail_on_file("write", path_, cause);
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
    std::optional<draft_file> draft_;
    std::ofstream out_;
};

}  // namespace relalg::detail
