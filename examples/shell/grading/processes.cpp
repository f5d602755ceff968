#include "grading/processes.hpp"

#include <relalg/kernel/parallel.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <system_error>

namespace shell {
namespace {

/// A child writes its result to a nameless file. A pipe would block it until the parent read.
struct child_process {
    std::size_t job_number;
    std::shared_ptr<std::FILE> result;
};

[[noreturn]] void fail_to(char const* action) {
    throw std::system_error(errno, std::generic_category(), std::string("cannot ") + action);
}

std::shared_ptr<std::FILE> temporary_file() {
    std::FILE* const file = std::tmpfile();
    if (file == nullptr) {
        fail_to("make a temporary file");
    }
    return {file, [](std::FILE* done) { std::fclose(done); }};
}

/// It leaves by `_Exit`, so that nothing of the parent's is flushed or destroyed twice.
[[noreturn]] void run_as_child(child_process const& self, std::chrono::seconds limit,
                               std::function<std::string(std::size_t)> const& job) {
    std::signal(SIGALRM, SIG_DFL);
    alarm(static_cast<unsigned>(limit.count()));
    try {
        std::string const text = job(self.job_number);
        bool const is_written = std::fwrite(text.data(), 1, text.size(), self.result.get()) == text.size()
                                && std::fflush(self.result.get()) == 0;
        std::_Exit(is_written ? EXIT_SUCCESS : EXIT_FAILURE);
    } catch (...) {
        std::_Exit(EXIT_FAILURE);
    }
}

std::string contents_of(std::FILE* file) {
    std::fseek(file, 0, SEEK_END);
    std::string text(static_cast<std::size_t>(std::ftell(file)), '\0');
    std::rewind(file);
    text.resize(std::fread(text.data(), 1, text.size(), file));
    return text;
}

}  // namespace

std::vector<std::optional<std::string>> run_in_processes(std::size_t count, std::chrono::seconds limit,
                                                         std::function<std::string(std::size_t)> const& job) {
    std::vector<std::optional<std::string>> results(count);
    std::map<pid_t, child_process> running;
    for (std::size_t next = 0; next < count || !running.empty();) {
        if (next < count && running.size() < relalg::detail::thread_count(0)) {
            child_process const child{next++, temporary_file()};
            pid_t const id = fork();
            if (id < 0) {
                fail_to("start a process");
            }
            if (id == 0) {
                run_as_child(child, limit, job);
            }
            running.emplace(id, child);
            continue;
        }
        int status = 0;
        pid_t const id = wait(&status);
        if (id < 0 && errno != EINTR) {
            fail_to("wait for a process");
        }
        if (auto const ended = running.extract(id); ended && status == 0) {
            results[ended.mapped().job_number] = contents_of(ended.mapped().result.get());
        }
    }
    return results;
}

}  // namespace shell
