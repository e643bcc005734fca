// The real and imaginary parts of zeta(a + i b), from Taylor models on a grid of squares.
#pragma once

#include <optional>

#include "special/values.hpp"

namespace certiplot::special {

/// Throughout a box, the part lies in value + along_a (a - a0) + along_b (b - b0).
struct Tangent {
  double a0;
  double b0;
  Range<double> value;
  Range<double> along_a;
  Range<double> along_b;
};

/// Nothing for a box that is large, far out, or next to the pole. The thread must round upward.
std::optional<Tangent> zeta_tangent(Special part, const Range<double>& a, const Range<double>& b);

/// At one point other than the pole, to 128 bits.
Range<Float128> zeta_part_at(Special part, Float128 a, Float128 b);

}  // namespace certiplot::special
