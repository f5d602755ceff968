#pragma once

#include <istream>
#include <memory>
#include <string>

namespace shell {

/// The bytes as UTF-8, converted by iconv as they are read. `name` is what errors call them.
/// Throws where iconv does not know the encoding, and reading throws where the bytes are not in it.
std::unique_ptr<std::istream> decoded(std::unique_ptr<std::istream> bytes, std::string name,
                                      std::string const& encoding);

}  // namespace shell
