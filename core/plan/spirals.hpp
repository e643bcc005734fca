// Shows where a curve that winds without end has left the window.
#pragma once

#include "plan/draft.hpp"
#include "plan/plan.hpp"

namespace certiplot::plan {

/// A number that the greater of |x| and |y| is never below. It is 0 unless x and y are multiples of the
/// cosine and the sine of one angle.
NodeId clearance_of(Draft& draft, NodeId x, NodeId y);

/// A curve that is unbounded in t, and in which only some parts repeat, as its first turns and its far ones;
/// any other as it is. In the far ones, t runs through one period and theta counts the periods. Their phase
/// can then be narrowed for all far turns at once.
std::vector<Curve> split_turns(Draft& draft, const Curve& curve);

}  // namespace certiplot::plan
