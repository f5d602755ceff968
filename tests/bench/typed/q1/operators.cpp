#include "query.hpp"

namespace bench::typed::q1 {

answer by_operators(tables const& data) {
    return relalg::to<answer>(query(data.lineitems));
}

}  // namespace bench::typed::q1
