#include "terminal/line_editor.hpp"

#include "io/printer.hpp"

#include <relalg/io/escape.hpp>
#include <relalg/value/utf8.hpp>

#include <poll.h>
#include <unistd.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string_view>
#include <system_error>
#include <utility>

namespace shell {
namespace {

constexpr int history_size = 1000;

std::filesystem::path history_file() {
    if (char const* const state = std::getenv("XDG_STATE_HOME"); state != nullptr && *state == '/') {
        return std::filesystem::path(state) / "relalg/history";
    }
    char const* const home = std::getenv("HOME");
    return home == nullptr ? "" : std::filesystem::path(home) / ".local/state/relalg/history";
}

/// The editor draws on standard error, so that results can be sent elsewhere.
EditLine* start_editor() {
    std::setlocale(LC_CTYPE, "C.UTF-8");  // In the "C" locale, libedit drops all but ASCII.
    return el_init("relalg", stdin, stderr, stderr);
}

/// Keys that are already waiting were pasted, not typed.
bool is_pasting() {
    pollfd keyboard{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    return poll(&keyboard, 1, 0) > 0;
}

}  // namespace

line_editor::line_editor(completer complete)
    : complete_(std::move(complete)), history_path_(history_file()), history_(history_init(), history_end),
      editor_(start_editor(), el_end) {
    HistEvent event{};
    history(history_.get(), &event, H_SETSIZE, history_size);
    history(history_.get(), &event, H_SETUNIQUE, 1);
    history(history_.get(), &event, H_LOAD, history_path_.c_str());

    EditLine* const editor = editor_.get();
    el_set(editor, EL_CLIENTDATA, this);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_PROMPT, prompt_for);
    el_set(editor, EL_HIST, history, history_.get());
    el_wset(editor, EL_ADDFN, L"complete", L"Complete a word", on_tab);  // el_set would leak copies of the texts.
    el_set(editor, EL_BIND, "^I", "complete", nullptr);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
    el_source(editor, nullptr);
}

std::optional<std::string> line_editor::read(std::string prompt) {
    prompt_ = std::move(prompt);
    int size = 0;
    char const* const line = el_gets(editor_.get(), &size);
    return line == nullptr || size <= 0 ? std::nullopt : std::optional<std::string>(line);
}

void line_editor::remember(std::string const& entry) {
    HistEvent event{};
    history(history_.get(), &event, H_ENTER, entry.c_str());
    if (history_path_.empty()) {
        return;
    }
    std::error_code unknown;  // Saving fails too, and is reported.
    std::filesystem::create_directories(history_path_.parent_path(), unknown);
    if (history(history_.get(), &event, H_SAVE, history_path_.c_str()) < 0) {
        print_warning("cannot save the history in " + std::exchange(history_path_, {}).string());
    }
}

line_editor& line_editor::owner_of(EditLine* editor) {
    void* owner = nullptr;
    el_get(editor, EL_CLIENTDATA, &owner);
    return *static_cast<line_editor*>(owner);
}

char* line_editor::prompt_for(EditLine* editor) {
    return owner_of(editor).prompt_.data();
}

unsigned char line_editor::on_tab(EditLine* editor, int /*key*/) {
    return owner_of(editor).complete_word();
}

unsigned char line_editor::complete_word() {
    LineInfo const* const info = el_line(editor_.get());
    std::string const line(info->buffer, info->cursor);
    if (is_pasting() || relalg::detail::without_spaces_around(line).empty()) {
        el_insertstr(editor_.get(), "\t");
        return CC_REFRESH;
    }
    completion const found = complete_(line);
    if (found.choices.empty()) {
        return CC_ERROR;
    }
    if (std::string const start(found.common_start()); found.choices.size() == 1 || start.size() > found.typed.size()) {
        el_deletestr(editor_.get(), static_cast<int>(relalg::detail::count_code_points(found.typed)));
        el_insertstr(editor_.get(), start.c_str());
        return CC_REFRESH;
    }
    std::string list = "\n";
    for (std::string const& choice : found.choices) {
        list.append(relalg::detail::escaped_for_terminal(choice)).append("  ");
    }
    std::cerr << list << '\n';
    return CC_REDISPLAY;
}

}  // namespace shell
