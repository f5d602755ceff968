#pragma once

#include <relalg/lang/algebra/parse.hpp>

#include <map>
#include <string>

namespace shell {

/// By the names that options, requests, assignments and the extensions of files give them.
inline std::map<std::string, relalg::language> const languages{{"sql", relalg::language::sql},
                                                               {"relax", relalg::language::relax},
                                                               {"relax-bags", relalg::language::relax_bags},
                                                               {"radb", relalg::language::radb}};

}  // namespace shell
