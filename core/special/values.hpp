// A special function at one point, straight from Arb.
#pragma once

#include <gmpxx.h>

#include <optional>

#include "interval/rational.hpp"
#include "special/curve.hpp"

namespace certiplot::special {

template <class T>
Interval<Float128> lengthened(const Interval<T>& a) {
  return in_type<Float128>(a);
}
template <class T>
Curve<Float128> lengthened(const Curve<T>& curve) {
  return {curve.function, lengthened(curve.order)};
}

/// Encloses the value at a point of the domain, aiming for `digits` correct bits. At an open end of the
/// domain it encloses the limit. It gives all reals if that is infinite, or if Arb would take too long.
Interval<Float128> value_at(const Curve<Float128>& curve, Float128 x, int digits);

/// With the working bits, at a point where the function is defined.
Interval<Rational> value_at(Special function, const Rational& order, const Rational& x);

/// The same value or limit, where that is known to be a fraction.
std::optional<mpq_class> fraction_at(Special function, const mpq_class& order, const mpq_class& x);

/// -1/e, where the branches of Lambert's W meet, between two adjacent numbers.
Interval<Float128> lambert_branch_point();

}  // namespace certiplot::special
