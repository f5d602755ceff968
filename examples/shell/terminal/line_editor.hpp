#pragma once

#include "terminal/completion.hpp"

#include <histedit.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace shell {

/// Reads lines from the terminal, with editing, history and completion.
class line_editor {
public:
    explicit line_editor(completer complete);
    line_editor(line_editor const&) = delete;
    line_editor& operator=(line_editor const&) = delete;

    /// A line with its line end. Nothing after Ctrl-C, or at the end of the input.
    std::optional<std::string> read(std::string prompt);

    /// Adds to the history, and to its file.
    void remember(std::string const& entry);

private:
    static line_editor& owner_of(EditLine* editor);
    static char* prompt_for(EditLine* editor);
    static unsigned char on_tab(EditLine* editor, int key);
    unsigned char complete_word();

    completer complete_;
    std::string prompt_;
    std::filesystem::path history_path_;  ///< Empty where there is no place for it.
    std::unique_ptr<History, decltype(&history_end)> history_;
    std::unique_ptr<EditLine, decltype(&el_end)> editor_;
};

}  // namespace shell
