#include "process.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace bench {
namespace {

void require(bool succeeded, char const* action) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category(), action);
    }
}

/// Files stand in for pipes, so that a program that is being timed never waits for us.
class temporary_file {
public:
    explicit temporary_file(std::string const& text = {}) {
        require(file_ != nullptr, "making a temporary file");
        require(write(descriptor(), text.data(), text.size()) == std::ssize(text), "writing a temporary file");
        lseek(descriptor(), 0, SEEK_SET);
    }

    int descriptor() const { return fileno(file_.get()); }

    std::string text() const {
        std::string all(static_cast<std::size_t>(lseek(descriptor(), 0, SEEK_END)), '\0');
        require(pread(descriptor(), all.data(), all.size(), 0) == std::ssize(all), "reading a temporary file");
        return all;
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

[[noreturn]] void become(command what, temporary_file const& input, temporary_file const& output) {
    std::vector<char*> words;
    words.reserve(what.words.size() + 1);
    for (std::string& word : what.words) {
        words.push_back(word.data());
    }
    words.push_back(nullptr);

    dup2(input.descriptor(), STDIN_FILENO);
    dup2(output.descriptor(), STDOUT_FILENO);
    alarm(what.time_cap);
    if (chdir(what.folder.c_str()) == 0) {
        execvp(words.front(), words.data());
    }
    std::perror(words.front());
    _exit(127);
}

}  // namespace

finished_process run(command const& what) {
    temporary_file const input(what.input);
    temporary_file const output;

    auto const start = std::chrono::steady_clock::now();
    pid_t const child = fork();
    require(child >= 0, "starting a program");
    if (child == 0) {
        become(what, input, output);
    }
    int status = 0;
    rusage usage{};
    require(wait4(child, &status, 0, &usage) == child, "waiting for a program");
    std::chrono::duration<double> const elapsed = std::chrono::steady_clock::now() - start;

    bool const reached_cap = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
    if (status != 0 && !reached_cap) {
        throw std::runtime_error(what.words.front() + " failed");
    }
    return {output.text(), elapsed.count(), 1024 * static_cast<double>(usage.ru_maxrss), reached_cap};
}

bool is_installed(std::string const& program) {
    return !run({{"sh", "-c", R"(command -v "$0" || true)", program}}).output.empty();
}

std::string read_file(std::filesystem::path const& path) {
    std::ifstream const file(path);
    require(file.is_open(), path.c_str());
    return (std::ostringstream() << file.rdbuf()).str();
}

std::vector<std::string> split(std::string const& text, char separator) {
    std::vector<std::string> pieces;
    std::istringstream rest(text);
    for (std::string piece; std::getline(rest, piece, separator);) {
        pieces.push_back(piece);
    }
    return pieces;
}

}  // namespace bench
