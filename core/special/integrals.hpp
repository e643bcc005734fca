// The special functions that are integrals, and two inverses, each directly at one point of its domain.
#pragma once

#include "special/sums.hpp"

namespace certiplot::special::direct {

/// The derivative of order n of digamma: (-1)^(n + 1) n! times the sum of (x + k)^-(n + 1). That is
/// completely monotone in k, so the tail of Euler and Maclaurin's formula lies between zero and the first
/// term left out.
CERTIPLOT_OUTLINE Range polygamma(double order, Range x) {
  if (order > 32 || !(x.lo >= -256)) return unknown();
  const int n = to_int(order);
  Range sum = number(0);
  int shift = 0;
  for (; add_down(x.lo, static_cast<double>(shift)) < 16 + 2 * n; ++shift)
    sum = sum + at_point::raised(over(number(1), x + number(shift)), n + 1);
  const Range z = x + number(shift);
  const Range inverse = number(1) / z;
  const Range u = squared(inverse);
  const Range last = Range{0, div_up(1.0 * (n + 4) * (n + 5), 42.0)} * u;
  const Range middle = number((n + 2) * (n + 3)) / number(60) * u * (number(1) - last);
  const Range tail = half(inverse) + number(n + 1) / number(12) * u * (number(1) - middle);
  if (n == 0) return ln(z) - tail - sum;
  sum = sum + at_point::raised(inverse, n) * (number(1) / number(n) + tail);
  for (int factor = 2; factor <= n; ++factor) sum = times(static_cast<double>(factor), sum);
  return n % 2 == 0 ? -sum : sum;
}

/// Up to here a series in -x loses few digits, and from here on a continued fraction converges soon.
inline constexpr double series_reach = 4;

/// E_n(x) for n >= 0 and x > 0 (DLMF 8.19.8, 8.19.10 and 8.19.17). All parts of the fraction are positive, so
/// its last denominator is at least x.
CERTIPLOT_OUTLINE Range exp_integral_n(Range n, Range x) {
  if (x.lo >= series_reach || n.lo > 32) {
    Range rest{x.lo, Format<double>::infinity()};
    for (int k = 16; k >= 0; --k) rest = x + (n + number(k)) / (number(1) + number(k + 1) / rest);
    return over(exp(-x), rest);
  }
  const Range sum = integral_series(number(1) - n, x).alternating();
  const bool is_whole = is_point(n) && n.lo >= 1 && integer_down(n.lo) == n.lo;
  const GammaParts gamma = gamma_parts(is_whole ? n : number(1) - n);
  const Range lead = (n - number(1)) * ln(x);
  if (!is_whole) return over(exp(lead + gamma.logarithm), gamma.divisor) - sum;
  const Range singular = exp(lead - gamma.logarithm) * gamma.divisor * (polygamma(0, n) - ln(x));
  return (to_int(n.lo) % 2 == 0 ? -singular : singular) - sum;
}

/// Past a = 1, by Gamma(a + 1, x) = a Gamma(a, x) + x^a e^-x, which also serves a whole a at any x.
CERTIPLOT_OUTLINE Range gamma_upper(Range a, double x) {
  if (a.hi > 200) return unknown();
  if (x == 0) {
    const GammaParts gamma = gamma_parts(a);
    return a.lo > 0 ? over(exp(gamma.logarithm), gamma.divisor) : unknown();
  }
  const double steps = maximum(0.0, sub_up(integer_up(a.hi), 1.0));
  const Range first = a - number(steps);
  const bool is_whole = is_point(first) && first.lo == 1;
  if (x < 0 && !is_whole) return unknown();
  const Range lead = is_whole ? number(x) : power(number(x), first);
  const Range decay = exp_at(-x);
  Range value = is_whole ? decay : lead * exp_integral_n(number(1) - first, number(x));
  Range term = lead * decay;
  for (int step = 0; step < to_int(steps); ++step) {
    value = (first + number(step)) * value + term;
    term = term * number(x);
  }
  return value;
}

/// The functions that grow as e^x are past binary32 from here on, and get only a lower bound.
inline constexpr double growth_reach = 100;

CERTIPLOT_INLINE Sums growing_series(const Range& a, const Range& x) {
  if (x.hi <= growth_reach) return integral_series(a, x);
  const Range rest{0, Format<double>::infinity()};
  const Sums near = integral_series(a, number(minimum(x.lo, growth_reach)));
  return {near.even + rest, near.odd + rest, {unknown(), unknown()}};
}

CERTIPLOT_OUTLINE Range exp_integral(Range x) {
  if (holds_zero(x)) return unknown();
  if (x.hi < 0) return -exp_integral_n(number(1), -x);
  return euler_gamma() + ln(x) + growing_series(number(0), x).plain();
}

/// For x >= 0, erf or erfc.
CERTIPLOT_OUTLINE Range error_function(double x, bool complement) {
  const Range square = squared(number(x));
  const Range factor = number(x) / root(pi());
  const bool is_far = square.lo >= series_reach;
  const Range value = factor * (is_far ? exp_integral_n(number(0.5), square)
                                       : integral_series(number(0.5), square).alternating());
  return is_far == complement ? value : number(1) - value;
}

/// Past this angle, the asymptotic series of an oscillating integral is closer than its power series.
inline constexpr double oscillation_reach = 19;

/// The integral of v^c e^(i v) from w on, over -w^c. Along v = w + i t it is i e^(i w) times a mean.
CERTIPLOT_OUTLINE Box oscillating_tail(double c, Range w) {
  const Box mean = asymptotic_series(number(1), number(c), w).turned;
  const Box phase = turn(w);
  return {mean.re * phase.im - mean.im * phase.re, -(mean.re * phase.re + mean.im * phase.im)};
}

/// Ci + i Si, for x >= 0.
CERTIPLOT_OUTLINE Box circular_integrals(double x) {
  if (x > oscillation_reach) {
    const Box tail = oscillating_tail(-1, number(x));
    return {tail.re / number(x), half(pi()) + tail.im / number(x)};
  }
  const Box sum = integral_series(number(0), number(x)).turned;
  return {euler_gamma() + ln_at(x) + sum.re, sum.im};
}

/// C + i S, for x >= 0.
CERTIPLOT_OUTLINE Box fresnel_integrals(double x) {
  const Range angle = half(pi()) * squared(number(x));
  if (angle.lo > oscillation_reach) {
    const Box tail = oscillating_tail(-0.5, angle);
    return {number(0.5) + tail.re / times(x, pi()), number(0.5) + tail.im / times(x, pi())};
  }
  const Box sum = integral_series(number(0.5), angle).turned;
  return {half(number(x)) * sum.re, half(number(x)) * sum.im};
}

/// K or E by the arithmetic-geometric mean (DLMF 19.8.5 and 19.8.6). The gaps fall so fast in the end that
/// the last term bounds all later ones.
CERTIPLOT_OUTLINE Range elliptic_integral(double m, bool second_kind) {
  if (m == 1) return second_kind ? number(1) : unknown();
  Range a = number(1);
  Range b = root(number(1) - number(m));
  Range sum = half(number(m));
  for (int step = 0; step < 24; ++step) {
    const Range gap = half(a - b);
    const Range term = scaled(squared(gap), step);
    const Range mean = half(a + b);
    b = root(a * b);
    a = mean;
    sum = sum + term;
    if (mag(gap) > mul_down(b.lo, 0x1p-26)) continue;
    const Range first_kind = over(half(pi()), hull(a, b));
    return second_kind ? first_kind * (number(1) - sum - Range{0, term.hi}) : first_kind;
  }
  return unknown();
}

/// A short range around a guess in which a continuous function changes its sign.
template <class Function>
CERTIPLOT_INLINE Range root_near(double guess, Function f) {
  for (int bits = 44; bits > 8 && is_finite(guess); bits -= 12) {
    const Range range = number(guess) + within(scale_up(magnitude(guess), -bits));
    const Range first = f(range.lo);
    const Range last = f(range.hi);
    if ((first.hi < 0 && last.lo > 0) || (first.lo > 0 && last.hi < 0)) return range;
  }
  return unknown();
}

/// For 0 <= x <= 1. Newton's method starts from Winitzki's approximation.
CERTIPLOT_OUTLINE Range erf_inverse(double x) {
  if (x == 0 || x == 1) return x == 0 ? number(0) : unknown();
  const auto miss = [x](double w) {
    if (!(w >= 0)) return unknown();
    return x < 0.5 ? error_function(w, false) - number(x) : number(1) - number(x) - error_function(w, true);
  };
  const Range logarithm = ln((number(1) - number(x)) * (number(1) + number(x)));
  const Range shift = number(4.33) + half(logarithm);
  double w = x < 0.25 ? mul_up(x, 0.886) : root(root(squared(shift) - times(6.8, logarithm)) - shift).lo;
  for (int step = 0; step < 5 && is_finite(w); ++step)
    w = (number(w) - miss(w) * half(root(pi())) * exp(squared(number(w)))).lo;
  return root_near(w, miss);
}

/// With p^2 = 2 (e x + 1), the branches leave -1 as ±p - p^2 / 3. The iteration is Iacono and Boyd's.
CERTIPLOT_OUTLINE Range lambert_w(double x, bool upper) {
  if (x == 0) return upper ? number(0) : unknown();
  const double side = upper ? 1 : -1;
  const double p = root(times(2.0, times(x, exp_at(1)) + number(1))).hi;
  if (p < 0x1p-10) return number(-1) + times(side, Range{0, mul_up(p, 1.01)});
  const double logarithm = ln_at(magnitude(x)).lo;
  double w = fma_up(p, fma_up(p, -0.33, side), -1.0);
  if (x > -0.25 && upper) w = x < 1 ? div_up(x, add_up(x, 1.0)) : add_up(logarithm, 0.5);
  if (x > -0.25 && !upper) w = sub_up(logarithm, ln_at(-logarithm).lo);
  for (int step = 0; step < 6; ++step)
    w = mul_up(div_up(w, add_up(w, 1.0)), add_up(ln_at(div_up(x, w)).lo, 1.0));
  const Range found = root_near(w, [x](double at) { return number(at) * exp_at(at) - number(x); });
  return (upper ? found.lo >= -1 : found.hi <= -1) ? found : unknown();
}

}  // namespace certiplot::special::direct
