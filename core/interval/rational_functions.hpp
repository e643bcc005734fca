// The elementary functions over exact intervals: exact where the value is a fraction that can be found, and
// enclosed in 128 bits otherwise. Include this before anything that evaluates in Rational.
#pragma once

#include "interval/rational.hpp"
#include "interval/sweep.hpp"

namespace certiplot {

using ExactValue = Interval<Rational>;

ExactValue apply(Function function, const ExactValue& a, Fork& fork);
ExactValue apply_wave(Function function, const ExactValue& a);
ExactValue whole_power(const ExactValue& a, int n, Fork& fork);
ExactValue power(const ExactValue& x, const ExactValue& y, Fork& fork);
ExactValue root_sign(const ExactValue& a, Fork& fork);
ExactValue hypot(const ExactValue& a, const ExactValue& b);
ExactValue atan2(const ExactValue& y, const ExactValue& x, Fork& fork);

ExactValue enclose_pi();

}  // namespace certiplot
