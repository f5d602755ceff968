#pragma once

#include "oracle/dice.hpp"
#include "oracle/query_writer.hpp"
#include "oracle/schema.hpp"

#include <functional>

namespace relalg::test::oracle {

struct specimen {
    schema tables;
    repertoire allowed;
    rolls recording;  ///< Of its query.

    [[nodiscard]] random_query query() const;
};

/// Cuts the query and the rows for as long as what is left `still_fails`.
specimen shrunk(specimen failing, std::function<bool(specimen const&)> const& still_fails);

}  // namespace relalg::test::oracle
