// The special functions in binary64 ranges, without Arb, on either processor. They have 5 to 12 digits,
// which serves binary32. Outside the ranges in which their series are bounded, they know only what shape.hpp
// does.
#pragma once

#include "special/bessel.hpp"
#include "special/curve.hpp"
#include "special/integrals.hpp"
#include "special/zeta.hpp"

namespace certiplot::special::direct {

/// As value_at, for one order.
CERTIPLOT_OUTLINE Range at_order(Special function, double order, double x) {
  if (!is_finite(x) || !(magnitude(order) <= max_special_order)) return unknown();
  const Range point = number(x);
  switch (function) {
    case Special::ln_gamma: {
      const GammaParts gamma = gamma_parts(point);
      return x == 1 || x == 2 ? number(0) : gamma.logarithm - ln(gamma.divisor);
    }
    case Special::digamma:
    case Special::polygamma: return polygamma(order, point);
    case Special::erf: return error_function(x, false);
    case Special::erfc: return x < 0 ? number(2) - error_function(-x, true) : error_function(x, true);
    case Special::erfi: return point / root(pi()) * growing_series(number(0.5), squared(point)).plain();
    case Special::erf_inverse: return erf_inverse(x);
    case Special::exp_integral: return exp_integral(point);
    case Special::log_integral: return x == 0 ? number(0) : exp_integral(ln_at(x));
    case Special::sin_integral: return circular_integrals(x).im;
    case Special::cos_integral: return circular_integrals(x).re;
    case Special::sinh_integral: return growing_series(number(0), point).odd;
    case Special::cosh_integral: return euler_gamma() + ln_at(x) + growing_series(number(0), point).even;
    case Special::fresnel_s: return fresnel_integrals(x).im;
    case Special::fresnel_c: return fresnel_integrals(x).re;
    case Special::airy_ai:
    case Special::airy_bi:
    case Special::airy_ai_prime:
    case Special::airy_bi_prime: return airy(function, x);
    case Special::elliptic_k:
    case Special::elliptic_e: return elliptic_integral(x, function == Special::elliptic_e);
    case Special::zeta: return zeta(form_of(x)).box().re;
    case Special::lambert_w_upper:
    case Special::lambert_w_lower: return lambert_w(x, function == Special::lambert_w_upper);
    case Special::gamma_upper: return gamma_upper(number(order), x);
    case Special::exp_integral_n:
      if (x == 0) return order > 1 ? over(number(1), number(order) - number(1)) : unknown();
      if (order >= 0) return exp_integral_n(number(order), point);
      return power(point, number(order) - number(1)) * gamma_upper(number(1) - number(order), x);
    case Special::bessel_j:
    case Special::bessel_y:
    case Special::bessel_i:
    case Special::bessel_k: return bessel(function, order, x);
    case Special::zeta_derivative:
    case Special::zeta_real:
    case Special::zeta_imaginary: break;
  }
  return unknown();
}

/// Throughout some range, f'' lies in of_slope f' + of_value f + rest.
struct Equation {
  Range of_slope{};
  Range of_value{};
  Range rest{};
};

/// The differential equation, or a bound in its place. `f` holds the function's values on `x`.
CERTIPLOT_OUTLINE Equation equation_of(Special function, Range order, Range x, Range f) {
  const Range one = number(1);
  const Range inverse = over(one, x);
  const auto bound = [](const Range& rest) { return Equation{{}, {}, rest}; };
  switch (function) {
    case Special::ln_gamma: return bound(polygamma(1, x));
    case Special::digamma:
    case Special::polygamma: return bound(polygamma(add_up(order.lo, 2.0), x));
    case Special::erf:
    case Special::erfc: return {times(-2.0, x)};
    case Special::erfi: return {times(2.0, x)};
    case Special::erf_inverse: return bound(half(pi()) * f * exp(times(2.0, squared(f))));
    case Special::exp_integral: return {one - inverse};
    case Special::log_integral: return {-over(inverse, ln(x))};
    // The slope of sinc is at most 0.44 in size. Shi' and Shi'' are the means of cosh(x t) and t sinh(x t) up
    // to t = 1.
    case Special::sin_integral: return bound(within(minimum(0.44, mag(inverse + squared(inverse)))));
    case Special::cos_integral: return bound(within(mag(inverse + squared(inverse))));
    case Special::sinh_integral: return {{0, minimum(x.hi, 1.0)}};
    case Special::cosh_integral: return {Range{0, 1} - inverse};
    case Special::fresnel_s:
    case Special::fresnel_c: return bound(within(mul_up(pi().hi, x.hi)));
    case Special::airy_ai:
    case Special::airy_bi: return {{}, x};
    // That is Ai + x Ai', and Bi(1) + Bi'(1) is 2.14.
    case Special::airy_ai_prime:
    case Special::airy_bi_prime: return mag(x) <= 1 ? bound(within(2.2)) : Equation{inverse, x};
    // In their integrals, sin^2 / (1 - m sin^2) <= 1 / (1 - m).
    case Special::elliptic_k: return {{}, over({0, 0.75}, squared(one - x))};
    case Special::elliptic_e: return {{}, over({-0.25, 0}, squared(one - x))};
    case Special::lambert_w_upper:
    case Special::lambert_w_lower:
      return bound(-over(exp(times(-2.0, f)) * (f + number(2)), (f + one) * squared(f + one)));
    case Special::gamma_upper: return {(order - one) * inverse - one};
    case Special::exp_integral_n: return {(order - number(2)) * inverse - one, (order - one) * inverse};
    case Special::bessel_j:
    case Special::bessel_y: return {-inverse, squared(order * inverse) - one};
    case Special::bessel_i:
    case Special::bessel_k: return {-inverse, squared(order * inverse) + one};
    // Cauchy's estimate for what a linear function leaves, a width away from the range.
    case Special::zeta: {
      const double w = width(x);
      const ComplexForm around = zeta({{midpoint(x.lo, x.hi), 0}, {mul_up(w, 2.0), 0}});
      return bound(around.is_known() ? over(within(mul_up(around.error, 2.0)), squared(number(w)))
                                     : unknown());
    }
    case Special::zeta_derivative:
    case Special::zeta_real:
    case Special::zeta_imaginary: break;
  }
  return bound(unknown());
}

/// The Source of trace.hpp. T is double.
template <class T>
struct Source {
  Curve<double> curve;

  CERTIPLOT_INLINE static Range branch_point() { return {-0.36787944117144233, -0.3678794411714423}; }

  [[nodiscard]] CERTIPLOT_OUTLINE Range at(double x) const {
    const auto [function, order] = curve;
    Range value;
    if (is_point(order)) {
      value = at_order(function, order.lo, x);
    } else if (function == Special::gamma_upper) {
      const Range complement = number(1) - order;
      value = x > 0 ? power(number(x), order) * Range{at_order(Special::exp_integral_n, complement.hi, x).lo,
                                                      at_order(Special::exp_integral_n, complement.lo, x).hi}
                    : unknown();
    } else {
      value = across_orders(curve, x, at_order(function, order.lo, x), at_order(function, order.hi, x),
                            [&] { return bend_across_orders(curve.function, curve.order, x); });
    }
    return value.lo <= value.hi ? value : unknown();
  }

  [[nodiscard]] CERTIPLOT_INLINE bool is_short(const Range& x) const { return width(x) < 4; }

  /// f' is within w |f''| of the chord's slope, and f within w^2 |f''| / 8 of the chord. With the equation,
  /// that bounds |f''| in terms of itself.
  CERTIPLOT_OUTLINE void refine(const Range& x, bool wants_values, Trace<double>& f) const {
    const double w = width(x);
    const Range ends = hull(f.at_lo, f.at_hi);
    if (!is_finite(w) || !is_finite(width(ends))) return;
    const auto [of_slope, of_value, rest] = equation_of(curve.function, curve.order, x, f.values);
    const double sag = mul_up(mul_up(w, w), 0.125);
    const double room = sub_down(1.0, fma_up(mag(of_slope), w, mul_up(mag(of_value), sag)));
    const Range slope = over(f.at_hi - f.at_lo, number(x.hi) - number(x.lo));
    const double most = div_up(add_up(add_up(mag(of_slope * slope), mag(of_value * ends)), mag(rest)), room);
    if (!(room > 0) || !is_finite(most)) return;
    f.curvature =
        of_slope * (slope + within(mul_up(w, most))) + of_value * (ends + within(mul_up(sag, most))) + rest;
    if (wants_values) f.values = intersect(f.values, between(f.at_lo, f.at_hi, w, f.curvature));
  }

  CERTIPLOT_OUTLINE static Tangent tangent(Special part, Range a, Range b) {
    const double a0 = midpoint(a.lo, a.hi);
    const double b0 = midpoint(b.lo, b.hi);
    const double radius = modulus_up({mag(a - number(a0)), mag(b - number(b0))});
    const ComplexForm f = radius < 2 ? zeta({{a0, b0}, {radius, 0}}) : ComplexForm::none();
    if (!f.is_known()) return {};
    const Range re = radius > 0 ? number(f.slope.re) / number(radius) : Range{};
    const Range im = radius > 0 ? number(f.slope.im) / number(radius) : Range{};
    if (part == Special::zeta_real) return {true, a0, b0, number(f.value.re) + within(f.error), re, -im};
    return {true, a0, b0, number(f.value.im) + within(f.error), im, re};
  }
};

}  // namespace certiplot::special::direct
