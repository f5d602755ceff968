#pragma once

#include <relalg/dialects/grammar.hpp>

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

// Runs statements through the `spark-sql` program, which must be on the PATH.
namespace spark {

/// A new folder, which ends with this object.
class scratch_folder {
public:
    explicit scratch_folder(std::filesystem::path const& parent) {
        std::string name = std::filesystem::absolute(parent / "relalg-spark-XXXXXX");
        if (mkdtemp(name.data()) == nullptr) {
            throw std::system_error(errno, std::generic_category(), "cannot make a folder in " + parent.string());
        }
        path_ = name;
    }

    scratch_folder(scratch_folder const&) = delete;
    scratch_folder& operator=(scratch_folder const&) = delete;

    ~scratch_folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::filesystem::path const& path() const { return path_; }

private:
    std::filesystem::path path_;
};

inline std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (char const c : text) {
        word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return word + '\'';
}

/// Runs the statements in one session, with the output in the files `stdout` and `stderr` of `folder`. Returns whether
/// the program succeeded.
inline bool run(std::vector<std::string> const& statements, std::string const& master,
                std::filesystem::path const& folder, std::string const& more_options = {}) {
    std::ofstream script(folder / "script.sql");
    for (std::string const& statement : statements) {
        // spark-sql cuts a script at semicolons and comments, even inside a quoted name. In a literal they are safe.
        script << "EXECUTE IMMEDIATE " << relalg::detail::dialects::with_escapes(statement, "\\047", "$;\"-/") << ";\n";
    }
    script.close();
    std::string command = "cd " + shell_word(folder.string()) + " && ";
    std::string options = " --conf spark.sql.ansi.enabled=true --conf spark.sql.catalogImplementation=in-memory";
    if (master.starts_with("local")) {
        command += "SPARK_LOCAL_IP=127.0.0.1 ";
        options += " --conf spark.driver.host=127.0.0.1 --conf spark.ui.enabled=false"
                   " --conf spark.sql.shuffle.partitions=2";
    }
    command += "spark-sql --master " + shell_word(master) + options + " " + more_options;
    return script && std::system((command + " -S -f script.sql >stdout 2>stderr").c_str()) == 0;
}

}  // namespace spark
