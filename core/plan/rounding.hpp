// Doubles for the ends of ranges, which need only be wide enough.
#pragma once

#include <cmath>
#include <numbers>

#include "plan/draft.hpp"

namespace certiplot::plan {

/// A computed value, moved outward by far more than its rounding errors.
inline double above(double value) {
  return std::isfinite(value) ? value + std::abs(value) * 0x1p-40 + 0x1p-1000 : value;
}
inline double below(double value) { return -above(-value); }

inline double roughly(const Simple& value) {
  return value.factor.get_d() * std::pow(std::numbers::pi, value.pi_power);
}

/// Exact where a double can be, since a curve's ends are probed.
inline double outward(const Simple& value, bool up) {
  const double near = roughly(value);
  if (value.pi_power == 0 && std::isfinite(near) && near == value.factor) return near;
  return up ? above(near) : below(near);
}

}  // namespace certiplot::plan
