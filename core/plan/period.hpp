// Finds the shifts of a variable that leave a formula as it is.
#pragma once

#include "plan/draft.hpp"

namespace certiplot::plan {

/// The least positive number of which both are whole multiples, if there is one.
std::optional<Simple> common_multiple(const Simple& a, const Simple& b);

/// A positive period for each node under the roots that uses the variable and is found to have one.
std::map<NodeId, Simple> periods_in(const Draft& draft, Operator variable, std::span<const NodeId> roots);

/// A period that the roots share. If none uses the variable, 1 serves.
std::optional<Simple> period_of(const Draft& draft, Operator variable, std::span<const NodeId> roots);

}  // namespace certiplot::plan
