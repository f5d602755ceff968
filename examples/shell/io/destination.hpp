#pragma once

#include <relalg/io/file_replacement.hpp>

#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace shell {

/// The output takes no more, so it is of no use to go on.
class output_failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Where results go: standard output, or a file that stays as it was until `commit`.
class destination {
public:
    /// Throws where the file is one of the `inputs`, which are those that no result could stand in for.
    explicit destination(std::optional<std::string> const& path, std::vector<std::string> const& inputs = {});

    [[nodiscard]] std::ostream& stream();
    [[nodiscard]] std::string const& name() const { return name_; }
    [[nodiscard]] bool is_terminal() const { return is_terminal_; }

    /// Whether `commit` would put the output in place of what a file has.
    [[nodiscard]] bool replaces_file() const { return file_ && !file_->draft().empty(); }

    /// These three throw if anything could not be written.
    void check();
    void flush();
    void commit();

private:
    std::optional<relalg::detail::file_replacement> file_;
    std::string name_ = "to standard output";
    bool is_terminal_ = false;
};

}  // namespace shell
