// Restates what has an unbounded parameter, so that intervals can tell where its far values lead.
#pragma once

#include "plan/draft.hpp"
#include "plan/plan.hpp"

namespace certiplot::plan {

/// Writes sums of multiples of the variable's powers by Horner's rule. Far out, t^2 - t is infinity less
/// infinity, and t (t - 1) is large.
void nest_powers(Draft& draft, Operator variable, std::span<NodeId> roots);

/// A curve as its near part and its tails, if there is a better way to write those; else the curve itself.
std::vector<Curve> split_tails(Draft& draft, const Curve& curve);

}  // namespace certiplot::plan
