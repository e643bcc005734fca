// Piecewise enclosures of a special function, which Arb builds for the places that are asked about.
//
// The pieces lie on a grid that depends on the function alone. So what a thread has kept changes no result.
#pragma once

#include "special/complex_zeta.hpp"
#include "special/trace.hpp"

namespace certiplot::special {

/// A Source for trace.hpp and enclose.hpp.
template <class T>
struct Pieces {
  Curve<T> curve;
  Curve<double> rough = in_binary64(curve);

  [[nodiscard]] Interval<T> at(const T& x) const;
  /// Whether a range meets only a few pieces.
  [[nodiscard]] bool is_short(const Interval<T>& x) const;
  void refine(const Interval<T>& x, bool wants_values, Trace<T>& f) const;

  static Interval<T> branch_point() { return rounded_to<T>(lambert_branch_point()); }
  static constexpr auto tangent = zeta_tangent;
};

}  // namespace certiplot::special
