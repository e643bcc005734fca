// Finds the values of a parameter that suffice.
#pragma once

#include "plan/solver.hpp"

namespace certiplot::plan {

/// One of the alternatives of which a relation is the union.
struct Case {
  Conditions conditions;
  Naming naming;
};

struct Confined {
  Limits limits;
  /// If the conditions repeat with the parameter. They have then lost their bounds on it, which any value can
  /// be shifted to meet.
  std::optional<Simple> period;
};

/// For an integer, the limits and the period are whole.
Confined confine(Solver& solver, Conditions& conditions, Operator variable, bool whole);

/// Confines a real parameter. Where it serves as an angle, it is made to count half turns, at whose fractions
/// sines and cosines are exact. `others` are further nodes that it must suit.
Limits confine_real(Solver& solver, Case& part, Operator variable, std::span<NodeId> others = {});

}  // namespace certiplot::plan
