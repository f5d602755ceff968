#include "io/destination.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <iostream>

namespace shell {
namespace {

std::string draft_path;

void remove_draft_and_end(int signal) {
    unlink(draft_path.c_str());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// A signal that ends the program runs no destructor. One that is ignored, as under nohup, stays so.
void on_ending_signals(void (*handler)(int)) {
    for (int const signal : {SIGHUP, SIGINT, SIGTERM}) {
        if (std::signal(signal, handler) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

/// As `/dev/stdout` is, and `log` after `>>log`.
bool is_standard_output(std::string const& path) {
    struct stat named {};
    struct stat open {};
    return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &open) == 0 && named.st_dev == open.st_dev
           && named.st_ino == open.st_ino;
}

void check_is_no_input(std::string const& path, std::vector<std::string> const& inputs) {
    for (std::string const& input : inputs) {
        if (std::error_code unknown; std::filesystem::equivalent(path, input, unknown)) {
            throw output_failure(("cannot write " + path).append(": that would destroy the input ").append(input));
        }
    }
}

}  // namespace

destination::destination(std::optional<std::string> const& path, std::vector<std::string> const& inputs) {
    // A closed pipe ends the program quietly, even if whatever started it ignores that signal.
    std::signal(SIGPIPE, SIG_DFL);
    if (path) {
        check_is_no_input(*path, inputs);
    }
    if (!path || *path == "-" || is_standard_output(*path)) {
        is_terminal_ = isatty(STDOUT_FILENO) != 0;
        return;
    }
    name_ = *path;
    draft_path = file_.emplace(*path).draft();
    on_ending_signals(remove_draft_and_end);
}

std::ostream& destination::stream() {
    return file_ ? file_->stream() : std::cout;
}

void destination::check() {
    if (!stream()) {
        throw output_failure("cannot write " + name_ + ": " + std::strerror(errno));
    }
}

void destination::flush() {
    stream().flush();
    check();
}

void destination::commit() {
    flush();
    if (file_) {
        file_->commit();
        on_ending_signals(SIG_DFL);
    }
}

}  // namespace shell
