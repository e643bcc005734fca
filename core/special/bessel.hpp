// The Bessel and Airy functions, directly at one point.
#pragma once

#include "ops/operator.hpp"
#include "special/complex_form.hpp"
#include "special/sums.hpp"

namespace certiplot::special::direct {

/// From these on, the asymptotic series are closer than the power series: for J and Y, and for K.
inline constexpr double hankel_reach = 11;
inline constexpr double decay_reach = 6;

/// Bounds the second derivative in the order of J or Y from order 0 up, or of K, at x and beyond. In
/// Schlafli's integrals (DLMF 10.9.6, 10.9.7 and 10.32.9) the finite one adds at most pi^2 / 3 to that. The
/// other adds at most 2 pi exp(s t - x sinh t), at the t >= 0 where that is greatest, because (t + pi)^2 <=
/// pi^2 e^t. Here s is 2 - order for J, and else 2 + |order|.
CERTIPLOT_OUTLINE double bend_across_orders(Special function, Range order, double x) {
  const Range s = number(add_up(2.0, function == Special::bessel_j ? -order.lo : mag(order)));
  if (s.hi <= x) return 9.6;
  const Range leg = root(squared(s) - squared(number(x)));  // At cosh t = s / x.
  return fma_up(exp(s * ln(over(s + leg, number(x))) - leg).hi, 6.3, 3.3);
}

/// (x / 2)^order / Gamma(order + 1), which bounds |J| from order 0 up.
CERTIPLOT_OUTLINE Range leading_term(Range order, Range x) {
  const GammaParts gamma = gamma_parts(order + number(1));
  return exp(order * ln(half(x)) - gamma.logarithm) * gamma.divisor;
}

/// J, or else I, by its power series. The order is no negative integer.
CERTIPLOT_OUTLINE Range first_kind(Range order, Range x, bool modified) {
  const Sums sums = bessel_series(order, squared(half(x)));
  return leading_term(order, x) * (modified ? sums.plain() : sums.alternating());
}

/// Y or K from those of the first kind (DLMF 10.2.3 and 10.27.4), for an order that is not whole.
CERTIPLOT_OUTLINE Range by_reflection(Range order, Range x, bool modified) {
  const double whole = integer_down(add_up(order.lo, 0.5));
  Box phase = turn(pi() * (order - number(whole)));
  if (at_point::residue<2>(whole) != 0) phase = {-phase.re, -phase.im};
  const Range same = first_kind(order, x, modified);
  const Range opposite = first_kind(-order, x, modified);
  return over(modified ? half(pi()) * (opposite - same) : same * phase.re - opposite, phase.im);
}

/// Near a whole order it follows the chord between orders on either side.
CERTIPLOT_OUTLINE Range second_kind(Range order, Range x, bool modified) {
  constexpr double gap = 0x1p-15;
  const Range whole = number(integer_down(add_up(order.lo, 0.5)));
  if (mag(order - whole) > gap) return by_reflection(order, x, modified);
  const Range share = times(0.5 / gap, order - whole);
  const double bend = bend_across_orders(Special::bessel_y, whole + within(gap), x.lo);
  return (number(0.5) - share) * by_reflection(whole - number(gap), x, modified) +
         (number(0.5) + share) * by_reflection(whole + number(gap), x, modified) +
         within(mul_up(bend, gap * gap / 2));
}

CERTIPLOT_INLINE Sums hankel_series(const Range& order, const Range& x) {
  return asymptotic_series(abs(order) + number(0.5), abs(order) - number(0.5), x + x);
}

/// J + i Y by the asymptotic series (DLMF 10.17.5).
CERTIPLOT_OUTLINE Box hankel(Range order, Range x) {
  const Box mean = hankel_series(order, x).turned;
  const Box phase = turn(x - half(pi()) * (order + number(0.5)));
  const Range size = root(over(number(2), pi() * x));
  return {size * (mean.re * phase.re + mean.im * phase.im), size * (mean.re * phase.im - mean.im * phase.re)};
}

/// J + i Y of a high order, by the recurrence of the ratios H_(n+1) / H_n. None is below 1 in size, so their
/// errors do not grow. Where the order is past x, J is far below Y, and comes from the Wronskian
/// (DLMF 10.5.2) and the continued fraction of its own ratio, which lies between 0 and 1.
CERTIPLOT_OUTLINE Box hankel_by_steps(double order, double x) {
  const double steps = integer_down(order);
  const Range first = number(order) - number(steps);
  const auto start = [x](const Range& n) {
    const Box value = hankel(n, number(x));
    return form_of(value.re, value.im);
  };
  const Range factor = number(2) / number(x);
  ComplexForm value = start(first);
  ComplexForm ratio = start(first + number(1)) * inverse(value);
  for (int step = 1; step <= to_int(steps); ++step) {
    value = value * ratio;
    ratio = form_of((first + number(step)) * factor) - inverse(ratio);
    // Y falls on from here, and J stays positive.
    if (value.value.im < -0x1p400 && order > x)
      return {{0, leading_term(number(order), number(x)).hi},
              {-Format<double>::infinity(), value.box().im.hi}};
  }
  const Box found = value.box();
  if (order <= x) return found;
  Range own_ratio{0, 1};
  for (int step = 24; step > 0; --step)
    own_ratio = over(number(1), (number(order) + number(step)) * factor - own_ratio);
  return {intersect(found.re, over(factor / pi(), own_ratio * found.im - (value * ratio).box().im)),
          found.im};
}

CERTIPLOT_OUTLINE Range bessel_k(Range order, Range x) {
  if (x.lo < decay_reach) return second_kind(order, x, true);
  return root(half(pi()) / x) * exp(-x) * hankel_series(order, x).alternating();
}

/// For an order above -1. Far out it is past binary32, and gets only a lower bound.
CERTIPLOT_OUTLINE Range bessel_i(Range order, Range x) {
  constexpr double reach = 400;
  if (x.hi <= reach) return first_kind(order, x, true);
  return {first_kind(order, number(minimum(x.lo, reach)), true).lo, Format<double>::infinity()};
}

/// For an order and an x that are not negative.
CERTIPLOT_OUTLINE Range bessel(Special function, double order, double x) {
  const bool is_first_kind = is_any(function, Special::bessel_j, Special::bessel_i);
  if (x == 0) return is_first_kind ? number(order == 0 ? 1 : 0) : unknown();
  if (function == Special::bessel_i) return bessel_i(number(order), number(x));
  if (function == Special::bessel_k) return bessel_k(number(order), number(x));
  // A high order keeps the terms of J's series from cancelling.
  if (is_first_kind && mul_up(x, x) <= fma_up(20.0, order, hankel_reach * hankel_reach))
    return first_kind(number(order), number(x), false);
  if (x <= hankel_reach) return second_kind(number(order), number(x), false);
  const bool is_low = mul_up(order, order) <= mul_up(6.0, x) && order < most_terms / 2.0;
  const Box value = is_low ? hankel(number(order), number(x)) : hankel_by_steps(order, x);
  return is_first_kind ? value.re : value.im;
}

/// From the Bessel functions of the orders ±1/3, or ±2/3 for the derivatives (DLMF 9.6.2 to 9.6.9). Near 0,
/// none of the four has a slope above 1.
CERTIPLOT_OUTLINE Range airy(Special function, double x) {
  constexpr double tiny = 0x1p-60;
  const bool is_prime = is_any(function, Special::airy_ai_prime, Special::airy_bi_prime);
  const bool is_ai = is_any(function, Special::airy_ai, Special::airy_ai_prime);
  const Range size = number(maximum(magnitude(x), tiny));
  const Range z = size * root(size) / number(1.5);
  const Range order = number(is_prime ? 2 : 1) / number(3);
  const Range root_three = root(number(3));
  Range value;
  if (x >= 0) {
    value = is_ai ? times(is_prime ? -1.0 : 1.0, bessel_k(order, z) / pi())
                  : bessel_i(order, z) + bessel_i(-order, z);
  } else {
    const auto j = [&z](const Range& n) {
      return z.lo <= hankel_reach ? first_kind(n, z, false) : hankel(n, z).re;
    };
    const Range same = j(order);
    const Range opposite = j(-order);
    value = is_ai == is_prime ? same - opposite : same + opposite;
    value = is_ai ? value / root_three : (is_prime ? value : -value);
  }
  return (is_prime ? size : root(size)) / root_three * value + within(magnitude(x) < tiny ? tiny : 0);
}

}  // namespace certiplot::special::direct
