#pragma once

// `maintain`: a query's result that stays current as its keyed relations change.

#include <relalg/keyed.hpp>

#include <relalg/maintain/divide.hpp>
#include <relalg/maintain/group.hpp>
#include <relalg/maintain/join.hpp>
#include <relalg/maintain/linear.hpp>
#include <relalg/maintain/maintained.hpp>
#include <relalg/maintain/order.hpp>
#include <relalg/maintain/sets.hpp>
#include <relalg/maintain/top.hpp>
