// Takes r and theta out of a relation.
#pragma once

#include "plan/confine.hpp"

namespace certiplot::plan {

/// Cases with the same solutions in all, in which r and theta are a plan's parameters, if they appear.
std::vector<Case> without_polar(Solver& solver, const Case& part);

}  // namespace certiplot::plan
