// The compiled curves of a formula: points that are given in terms of the parameters.
#pragma once

#include <vector>

#include "plan/plan.hpp"
#include "tape/curve_slots.hpp"
#include "tape/program.hpp"

namespace certiplot {

/// Each list has an entry for each curve.
struct Curves {
  Program program;  ///< Its clauses are the curves. They do not read x and y.
  std::vector<CurveSlots> slots;
  std::vector<ParameterBox> ranges;
  std::vector<plan::Naming> namings;
};

}  // namespace certiplot
