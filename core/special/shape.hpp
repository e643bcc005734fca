// What is known of each special function without computing it: where it rises and falls, and its bounds.
// Each is described where x >= 0 alone if it is odd or a Bessel function.
#pragma once

#include <array>

#include "special/curve.hpp"

namespace certiplot::special {

enum class Trend : std::uint8_t { rising, falling, turning };

/// A part of the domain, from the end of the one before it. Poles lie at ends, but for those of digamma and
/// polygamma.
struct Stretch {
  double end;
  Trend trend;
  Interval<double> bounds;
};

/// From left to right. The last one in use ends at infinity.
using Stretches = std::array<Stretch, 3>;

namespace shape {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
CERTIPLOT_INLINE Interval<double> all() { return {-infinity, infinity}; }
CERTIPLOT_INLINE Interval<double> positive() { return {0, infinity}; }
CERTIPLOT_INLINE Interval<double> negative() { return {-infinity, 0}; }

CERTIPLOT_INLINE Stretch rises(double end, Interval<double> bounds) { return {end, Trend::rising, bounds}; }
CERTIPLOT_INLINE Stretch falls(double end, Interval<double> bounds) { return {end, Trend::falling, bounds}; }
CERTIPLOT_INLINE Stretch turns(double end, Interval<double> bounds) { return {end, Trend::turning, bounds}; }

/// The derivative is -x^(a - 1) exp(-x).
CERTIPLOT_INLINE Stretches gamma_upper_stretches(const Interval<double>& order) {
  if (!is_point(order)) return {turns(0, all()), falls(infinity, positive())};
  if (std::fmod(order.lo, 2) == 0) return {rises(0, all()), falls(infinity, positive())};
  return {falls(infinity, positive())};
}

/// The comments give the turning points that lie nearest to the ends.
CERTIPLOT_OUTLINE Stretches stretches_of(const Curve<double>& curve) {
  const double order = curve.order.lo;
  switch (curve.function) {
    case Special::ln_gamma:  // 1.4616, where it is -0.1215
      return {falls(1.4375, {-0.125, infinity}), turns(1.5, {-0.125, 0}),
              rises(infinity, {-0.125, infinity})};
    case Special::erf: return {rises(infinity, {0, 1})};
    case Special::erfc: return {falls(infinity, {0, 2})};
    case Special::erfi:
    case Special::erf_inverse:
    case Special::sinh_integral:
    case Special::elliptic_k:
    case Special::bessel_i: return {rises(infinity, positive())};
    case Special::digamma:
    case Special::cosh_integral: return {rises(infinity, all())};
    case Special::exp_integral: return {falls(0, negative()), rises(infinity, all())};
    case Special::log_integral: return {falls(1, negative()), rises(infinity, all())};
    case Special::sin_integral:  // pi, where it is 1.8519
      return {rises(3, {0, 1.852}), turns(infinity, {1.4, 1.852})};
    case Special::cos_integral:  // pi / 2, where it is 0.4720
      return {rises(1.5, {-infinity, 0.4721}), turns(infinity, {-0.2, 0.4721})};
    case Special::fresnel_s:  // sqrt 2, where it is 0.7140
      return {rises(1.375, {0, 0.714}), turns(infinity, {0.34, 0.714})};
    case Special::fresnel_c:  // 1, where it is 0.7799
      return {rises(1, {0, 0.78}), turns(infinity, {0.32, 0.78})};
    case Special::airy_ai:  // -1.0188, where it is 0.5357
      return {turns(-1, {-0.42, 0.536}), falls(infinity, {0, 0.536})};
    case Special::airy_bi:  // -2.2944, where it is -0.4549
      return {turns(-2, {-0.455, 0.4}), rises(infinity, {-0.455, infinity})};
    case Special::airy_ai_prime:  // The first zero of Ai, -2.3381, and 0.
      return {turns(-2, all()), falls(0, {-0.26, 0.62}), rises(infinity, {-0.26, 0})};
    case Special::airy_bi_prime:  // The first zero of Bi, -1.1737, and 0.
      return {turns(-1, all()), falls(0, {0.44, 0.6}), rises(infinity, {0.44, infinity})};
    case Special::elliptic_e: return {falls(infinity, {1, infinity})};
    case Special::zeta:  // -2.7173, where it is 0.0092
      return {turns(-2.5, all()), falls(1, {-infinity, 0.01}), falls(infinity, {1, infinity})};
    // It is (-1)^(n + 1) n! times the sum of (x + k)^-(n + 1).
    case Special::polygamma:
      if (std::fmod(order, 2) == 0) return {rises(infinity, all())};
      return {turns(0, positive()), falls(infinity, positive())};
    // From 0 to 1 the pole's part, -n! / (1 - x)^(n + 1), prevails. By Cauchy's estimate the rest is below
    // n!, since |zeta(s) - 1 / (s - 1)| < 1 within 1 of that range.
    case Special::zeta_derivative:
      return {turns(0, all()), falls(1, negative()),
              std::fmod(order, 2) == 0 ? falls(infinity, positive()) : rises(infinity, negative())};
    case Special::lambert_w_upper: return {rises(infinity, {-1, infinity})};
    case Special::lambert_w_lower: return {falls(infinity, {-infinity, -1})};
    case Special::gamma_upper: return gamma_upper_stretches(curve.order);
    case Special::exp_integral_n:
    case Special::bessel_k: return {falls(infinity, positive())};
    // Neither J nor Y turns, or is zero, before x reaches the order (DLMF 10.21.3). J of order 0 falls until
    // 3.8317, where it is -0.4028, and no Y turns before 2.1971, where that of order 0 is 0.5208.
    case Special::bessel_j:
      if (curve.order.hi == 0) return {falls(3.75, {-0.403, 1}), turns(infinity, {-0.403, 0.31})};
      return {rises(order, {0, 1}), turns(maximum(order, 2.0), {0, 1}), turns(infinity, {-1, 1})};
    case Special::bessel_y: return {rises(maximum(order, 2.0), {-infinity, 0.53}), turns(infinity, all())};
    case Special::zeta_real:
    case Special::zeta_imaginary: break;
  }
  return {turns(infinity, all())};
}

/// Bounds the values over a range in a turning stretch. It is close where the range holds many waves.
CERTIPLOT_OUTLINE Interval<double> envelope_of(const Curve<double>& curve, const Interval<double>& x) {
  constexpr double over_pi = 0.31830988618379075;  // Rounded up.
  const Interval<double> size = abs(x);
  const Special function = curve.function;
  if (function == Special::polygamma) {  // Of an odd order, so that each pole's term is a lower bound.
    const double distance = mag(x - exactly(std::round(x.hi)));
    double least = div_down(1.0, distance);
    for (int k = 1; k <= curve.order.lo; ++k)
      least = div_down(mul_down(least, static_cast<double>(k)), distance);
    return is_finite(distance) && distance > 0 ? Interval<double>{least, infinity} : all();
  }
  // What is left of these integrals from x on is E1(i x) or an erfc. Along its path of steepest descent, that
  // is at most 1 / x or 1 / (pi x) in size.
  if (function == Special::sin_integral)
    return Interval<double>{1.5707963267948966, 1.5707963267948968} + within(div_up(1.0, size.lo));
  if (function == Special::cos_integral) return within(div_up(1.0, size.lo));
  if (is_any(function, Special::fresnel_s, Special::fresnel_c))
    return exactly(0.5) + within(div_up(over_pi, size.lo));
  // The moduli M and N, by the first terms of their expansions (DLMF 9.8.20 and 9.8.21), for x <= -1.
  if (is_any(function, Special::airy_ai, Special::airy_bi))
    return within(sqrt_up(div_up(over_pi, sqrt_down(size.lo))));
  if (is_any(function, Special::airy_ai_prime, Special::airy_bi_prime)) {
    const double excess = div_up(7.0 / 32, mul_down(size.lo, mul_down(size.lo, size.lo)));
    return within(sqrt_up(mul_up(mul_up(over_pi, sqrt_up(size.hi)), add_up(1.0, excess))));
  }
  if (!is_any(function, Special::bessel_j, Special::bessel_y) || size.lo <= curve.order.hi) return all();
  // J^2 + Y^2 <= 2 / (pi sqrt(x^2 - n^2)) for x > n (Watson, Theory of Bessel Functions, 13.74).
  const double room =
      mul_down(sqrt_down(sub_down(size.lo, curve.order.hi)), sqrt_down(add_down(size.lo, curve.order.hi)));
  return within(sqrt_up(div_up(2 * over_pi, room)));
}

}  // namespace shape

/// About the width of a piece around x on which a short Taylor polynomial fits: a part of the distance to the
/// nearest singular point, and of a wave. 0 counts as singular where the value is 0, which keeps the relative
/// error small. No proof rests on this, but that such a piece holds no pole or edge of the domain.
double piece_width(const Curve<double>& curve, double x);

}  // namespace certiplot::special
