#include "query.hpp"

namespace bench::typed::q3 {

answer by_operators(tables const& data) {
    return relalg::to<answer>(query(data.lineitems, data.orders, data.customers));
}

}  // namespace bench::typed::q3
