// The steps of bind_parameters, which work on the cases of which a relation is the union.
#pragma once

#include <map>

#include "rewrite/passes.hpp"

namespace certiplot::rewrite {

/// Conditions that must all hold.
using Conditions = std::vector<NodeId>;

/// Where `value` is defined, the condition at `index` says that the variable is equal to it, or bounded by
/// it. Elsewhere the condition is false.
struct Solved {
  std::size_t index;
  NodeId value;
};

/// Its value is a constant that is defined.
struct Bound : Solved {
  bool upper;
};

/// From the first equation that gives the variable in terms of none of `excluded`.
std::optional<Solved> solve(Algebra& graph, const Conditions& conditions, Operator variable,
                            Variables excluded = 0);

/// Puts a variable's solution in its place. Its equation becomes the solution's domain.
void eliminate(Algebra& graph, Conditions& conditions, Operator variable, const Solved& solved);

/// If just one condition has the real variable, and is quadratic in it, its discriminant takes its place.
void eliminate_quadratic(Algebra& graph, Conditions& conditions, Operator variable);

/// The inequalities between the variable and a constant.
std::vector<Bound> bounds_on(Algebra& graph, const Conditions& conditions, Operator variable);

/// One of the alternatives of which a relation is the union.
struct Case {
  Conditions conditions;
  CurveNaming naming;
};

/// Values that suffice for a parameter; none if lo > hi. They are worked out exactly or rounded outward, and
/// become doubles only on the tape.
using Limits = Interval<Rational>;
using Ranges = std::map<Operator, Limits>;

inline bool is_bounded(const Limits& limits) { return is_finite(limits.lo) && is_finite(limits.hi); }

/// With a power of 0 or 1.
NodeId node_of(Algebra& graph, const PiMultiple& value);

struct Confined {
  Limits limits;
  /// If the conditions repeat with the parameter. They have then lost their bounds on it, which any value can
  /// be shifted to meet.
  std::optional<PiMultiple> period;
};

/// For an integer, the limits and the period are whole.
Confined confine(Algebra& graph, Conditions& conditions, Operator variable);

/// Confines a real parameter. Where it serves as an angle, it is made to count half turns, at whose fractions
/// sines and cosines are exact. `others` are further nodes that it must suit.
Limits confine_real(Algebra& graph, Case& part, Operator variable, std::span<NodeId> others = {});

/// Cases with the same solutions in all, which use neither r nor theta.
std::vector<Case> without_polar(Algebra& graph, const Case& part);

/// The operands of an Operator::curve, which use neither x nor y, and the values of its parameters.
struct Curve {
  std::vector<NodeId> operands;
  Ranges ranges;
  CurveNaming naming;
};

/// A number that the greater of |x| and |y| is never below. It is 0 unless x and y are multiples of the
/// cosine and the sine of one angle.
NodeId clearance_of(Algebra& graph, NodeId x, NodeId y);

/// A curve that is unbounded in t, and in which only some parts repeat, as its first turns and its far ones;
/// any other as it is. In the far ones, t runs through one period and `turns` counts the periods. Their phase
/// can then be narrowed for all far turns at once.
std::vector<Curve> split_turns(Algebra& graph, const Curve& curve);

/// Restates the polynomials in an unbounded parameter for its far values. The truth value holds where it did.
NodeId with_asymptotic_forms(Algebra& graph, Operator variable, NodeId root);

}  // namespace certiplot::rewrite
