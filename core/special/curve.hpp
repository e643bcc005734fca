// What is said of one special function, whether Arb computes it or it is computed directly.
#pragma once

#include "interval/interval.hpp"
#include "ops/operator.hpp"

namespace certiplot::special {

CERTIPLOT_INLINE constexpr bool is_complex_zeta(Special function) {
  return is_any(function, Special::zeta_real, Special::zeta_imaginary);
}
CERTIPLOT_INLINE constexpr bool is_bessel(Special function) {
  return is_any(function, Special::bessel_j, Special::bessel_y, Special::bessel_i, Special::bessel_k);
}

CERTIPLOT_INLINE Interval<double> within(double distance) { return {-distance, distance}; }

/// T holds every number of U.
template <class T, class U>
CERTIPLOT_INLINE Interval<T> in_type(const Interval<U>& a) {
  return {T(a.lo), T(a.hi)};
}

/// Of digamma and zeta. Nothing is known of a higher one.
inline constexpr int max_special_derivative = 100;

/// Past an order of this size Arb would take too long, and only a function's domain and bounds are known.
inline constexpr int max_special_order = 2000;

/// One function of x, or one for each order in a range. A Bessel function's order is not negative, and a
/// function that has none has 0.
template <class T>
struct Curve {
  Special function;
  Interval<T> order;
};

/// Encloses a function's values, those at the two ends, and its second derivative.
template <class T>
struct Trace {
  Interval<T> values;
  Interval<T> at_lo;
  Interval<T> at_hi;
  Interval<T> curvature;
};

/// The trace of f(-x).
template <class T>
CERTIPLOT_INLINE Trace<T> mirrored(const Trace<T>& f) {
  return {f.values, f.at_hi, f.at_lo, f.curvature};
}
template <class T>
CERTIPLOT_INLINE Trace<T> operator*(const Interval<T>& k, const Trace<T>& f) {
  return {k * f.values, k * f.at_lo, k * f.at_hi, k * f.curvature};
}
template <class T>
CERTIPLOT_INLINE Trace<T> operator+(const Trace<T>& f, const Trace<T>& g) {
  return {f.values + g.values, f.at_lo + g.at_lo, f.at_hi + g.at_hi, f.curvature + g.curvature};
}
/// Across two ranges that meet at a point where the function is smooth.
template <class T>
CERTIPLOT_INLINE Trace<T> joined(const Trace<T>& left, const Trace<T>& right) {
  return {hull(left.values, right.values), left.at_lo, right.at_hi, hull(left.curvature, right.curvature)};
}

/// The values between two ends that are `w` apart. The slope differs from the chord's by at most w |f''|, and
/// f leaves its chord by at most w^2 |f''| / 8.
template <class T>
CERTIPLOT_INLINE Interval<T> between(const Interval<T>& at_lo, const Interval<T>& at_hi, const T& w,
                                     const Interval<T>& curvature) {
  const Interval<T> bend = exactly(mul_up(w, w)) * hull(curvature, exactly(T(0)));
  const bool monotone = abs(at_hi - at_lo).lo > mag(bend);
  return monotone ? hull(at_lo, at_hi) : hull(at_lo, at_hi) - times(T(0.125F), bend);
}

/// The values at x for all of a curve's orders, from those for the first and the last. As the order grows K
/// rises, and E and I fall (DLMF 10.37). J and Y fall too, while it is at least x. Otherwise they keep near
/// their chord, by a bound on their second derivative in the order.
template <class T, class Bend>
CERTIPLOT_INLINE Interval<T> across_orders(const Curve<T>& curve, const T& x, const Interval<T>& first,
                                           const Interval<T>& last, Bend bend) {
  if (curve.function == Special::bessel_k) return {first.lo, last.hi};
  if (!is_any(curve.function, Special::bessel_j, Special::bessel_y) || x <= curve.order.lo)
    return {last.lo, first.hi};
  if (!is_finite(curve.order.hi)) return entire<T>();
  const T sag = scale_up(mul_up(T(bend()), mul_up(width(curve.order), width(curve.order))), -3);
  return is_finite(sag) ? hull(first, last) + Interval<T>{-sag, sag} : entire<T>();
}

/// Throughout a box, a part of zeta(a + i b) lies in value + along_a (a - a0) + along_b (b - b0).
struct Tangent {
  bool is_known = false;
  double a0 = 0;
  double b0 = 0;
  Interval<double> value{};
  Interval<double> along_a{};
  Interval<double> along_b{};
};

}  // namespace certiplot::special
