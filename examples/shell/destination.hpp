#pragma once

#include <relalg/io/files.hpp>

#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>

namespace shell {

/// The output takes no more, so it is of no use to go on.
class output_failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Where results go: standard output, or a file that stays as it was until `commit`.
class destination {
public:
    explicit destination(std::optional<std::string> const& path);

    [[nodiscard]] std::ostream& stream();
    [[nodiscard]] std::string const& name() const { return name_; }
    [[nodiscard]] bool is_terminal() const { return is_terminal_; }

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
