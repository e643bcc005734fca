// The real and imaginary parts of zeta(a + i b), from Taylor models on a grid of squares.
#pragma once

#include "special/values.hpp"

namespace certiplot::special {

/// None is known for a box that is large, far out, or next to the pole. The thread must round upward.
Tangent zeta_tangent(Special part, const Interval<double>& a, const Interval<double>& b);

/// At one point other than the pole, to 128 bits.
Interval<Float128> zeta_part_at(Special part, Float128 a, Float128 b);

}  // namespace certiplot::special
