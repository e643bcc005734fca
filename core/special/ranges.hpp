// Elementary functions of binary64 ranges, from which the special functions are computed directly. They give
// up the last few bits of those in core/interval, and take a quarter of the time.
#pragma once

#include "interval/gamma.hpp"
#include "interval/trigonometry.hpp"
#include "special/curve.hpp"

namespace certiplot::special::direct {

using Range = Interval<double>;

CERTIPLOT_INLINE Range number(double a) { return {a, a}; }
CERTIPLOT_INLINE Range unknown() { return entire<double>(); }
CERTIPLOT_INLINE Range pi() { return {0x1.921fb54442d18p+1, 0x1.921fb54442d19p+1}; }
CERTIPLOT_INLINE Range euler_gamma() { return {0.5772156649015327, 0.577215664901533}; }
template <const Digits& digits>
CERTIPLOT_INLINE Range range_of() {
  constexpr Range range = digits_from<double>(digits);
  return range;
}

CERTIPLOT_INLINE Range half(const Range& a) { return times(0.5, a); }
CERTIPLOT_OUTLINE Range over(Range a, Range b) { return holds_zero(b) ? unknown() : a / b; }

/// Below this width, a function's value at the lower end and a bound on its slope serve for all of a range.
inline constexpr double narrow_range = 0x1p-30;

CERTIPLOT_OUTLINE Range exp_at(double x) {
  x = maximum(-at_point::exp_reach<double>(), minimum(x, at_point::exp_reach<double>()));
  const double n = nearest_multiple<log2_e_digits>(x);
  const Range r = number(x) - times(n, range_of<ln2_digits>());
  return scaled(number(1) + r + squared(r) * detail::horner<ExpSeries, Sign::either, 0>(r), to_int(n));
}
CERTIPLOT_OUTLINE Range exp(Range x) {
  const Range low = exp_at(x.lo);
  return {low.lo, width(x) < narrow_range ? mul_up(low.hi, fma_up(2.0, width(x), 1.0)) : exp_at(x.hi).hi};
}

CERTIPLOT_OUTLINE Range ln_at(double x) {
  if (!(x > 0) || !is_finite(x)) return unknown();
  int n = exponent_of(x);
  if (scale_up(x, -n) > 1.4142) ++n;
  const Range m = scaled(number(x), -n);
  const Range s = (m - number(1)) / (m + number(1));
  const Range u = squared(s);
  return times(static_cast<double>(n), range_of<ln2_digits>()) +
         (s + s) * (number(1) + u * detail::horner<AtanhSeries, Sign::positive, 0>(u));
}
CERTIPLOT_OUTLINE Range ln(Range x) {
  const Range low = ln_at(x.lo);
  const bool is_narrow = width(x) < mul_down(x.lo, narrow_range);
  return {low.lo, is_narrow ? add_up(low.hi, div_up(width(x), x.lo)) : ln_at(x.hi).hi};
}

CERTIPLOT_INLINE Range power(const Range& base, const Range& exponent) { return exp(exponent * ln(base)); }

struct Box {
  Range re;
  Range im;
};

/// e^(i angle)
CERTIPLOT_OUTLINE Box turn(Range angle) {
  const double quarters = nearest_multiple<two_over_pi_digits>(angle.lo);
  const Range r = angle - times(quarters, range_of<half_pi_digits>());
  if (!(r.lo >= -1 && r.hi <= 1)) return {within(1), within(1)};
  const Range u = -squared(r);
  const Range cosine = number(1) + u * detail::horner<CosSeries, Sign::negative, 0>(u);
  const Range sine = r * (number(1) + u * detail::horner<SinSeries, Sign::negative, 0>(u));
  const double quadrant = at_point::residue<4>(quarters);
  const Box near = quadrant == 1 || quadrant == 3 ? Box{-sine, cosine} : Box{cosine, sine};
  return quadrant >= 2 ? Box{-near.re, -near.im} : near;
}

/// Gamma(x) = exp(logarithm) / divisor
struct GammaParts {
  Range logarithm;
  Range divisor;
};

/// By Stirling's series, as at_point::gamma.
CERTIPLOT_OUTLINE GammaParts gamma_parts(Range x) {
  constexpr double least = -150;
  if (!(x.lo >= least) || !is_finite(x.hi)) return {unknown(), unknown()};
  Range divisor = number(1);
  int shift = 0;
  for (; add_down(x.lo, static_cast<double>(shift)) < 10; ++shift) divisor = divisor * (x + number(shift));
  const Range z = x + number(shift);
  const Range inverse = number(1) / z;
  return {(z - number(0.5)) * ln(z) - z + range_of<half_ln_two_pi_digits>() +
              inverse * at_point::detail::stirling_sum<0>(squared(inverse)),
          divisor};
}

}  // namespace certiplot::special::direct
