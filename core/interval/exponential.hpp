// Enclosures of the exponential, the logarithms and their relatives at one point.
//
// At an infinite argument or a pole, the result's outer end is the function's limit.
#pragma once

#include "interval/series.hpp"

namespace certiplot::at_point {

/// e^x = 2^n (1 + excess)
template <class T>
struct ExpParts {
  int n;
  Work<T> excess;
};

/// Past this size of x, e^x overflows or underflows in any case.
template <class T>
CERTIPLOT_INLINE T exp_reach() {
  return T(Format<T>::max_exponent + Format<T>::digits);
}

/// For |x| up to about twice exp_reach. Taking n ln 2 from x leaves at most 0.35.
template <class T>
CERTIPLOT_OUTLINE ExpParts<T> exp_parts(Work<T> x) {
  const T n = nearest_multiple<log2_e_digits>(estimate(x));
  const Work<T> r = less_multiple<ln2_digits>(x, n);
  return {to_int(n), r * one_plus_series<ExpSeries, Sign::either, T>(r)};
}

template <class T>
CERTIPLOT_INLINE Interval<T> exp_of(const Work<T>& x) {
  const ExpParts<T> parts = exp_parts<T>(x);
  return scaled(narrow(work(T(1)) + parts.excess), parts.n);
}

template <class T>
CERTIPLOT_INLINE Interval<T> exp(const T& x) {
  return exp_of<T>(work(maximum(-exp_reach<T>(), minimum(x, exp_reach<T>()))));
}

/// ln((1 + s) / (1 - s)), for |s| up to 0.18.
template <class T>
CERTIPLOT_OUTLINE Work<T> twice_atanh(Work<T> s) {
  return (s + s) * one_plus_series<AtanhSeries, Sign::positive, T>(squared(s));
}

/// ln x = n ln 2 + rest
template <class T>
struct LnParts {
  T n;
  Work<T> rest;
};

/// For a finite x > 0. Dividing by 2^n brings it within a factor of sqrt 2 of 1.
template <class T>
CERTIPLOT_OUTLINE LnParts<T> ln_parts(Work<T> x) {
  int n = exponent_of(estimate(x));
  if (scale_up(estimate(x), -n) > T(1.4142F)) ++n;
  const Work<T> m = scaled(x, -n);
  const Work<T> one = work(T(1));
  return {T(n), twice_atanh<T>((m - one) / (m + one))};
}

template <class T>
CERTIPLOT_INLINE Work<T> ln_of(const Work<T>& x) {
  const LnParts<T> parts = ln_parts<T>(x);
  return work(parts.n) * constant<T, ln2_digits>() + parts.rest;
}

/// ln(1 + z), for z >= 0.
template <class T>
CERTIPLOT_OUTLINE Work<T> ln_one_plus(Work<T> z) {
  if (estimate(z) < T(0.4F)) return twice_atanh<T>(z / (z + work(T(2))));
  return ln_of<T>(z + work(T(1)));
}

/// |x|^n for 1 <= n <= 64, by squaring. No step may overflow in DoubleDouble.
template <class W>
CERTIPLOT_INLINE W raised(W base, int n) {
  for (; n % 2 == 0; n /= 2) base = squared(base);
  W power = base;
  while ((n /= 2) != 0) {
    base = squared(base);
    if (n % 2 != 0) power = power * base;
  }
  return power;
}

inline constexpr int max_whole_power = 64;

/// x^n for x >= 0 and 1 <= |n| <= max_whole_power. It is exact where the result is a number of T.
template <class T>
CERTIPLOT_OUTLINE Interval<T> whole_power(T x, int n) {
  if (x == T(0) || !is_finite(x)) {
    return (x == T(0)) == (n > 0) ? exactly(T(0)) : Interval<T>{Format<T>::largest(), Format<T>::infinity()};
  }
  if constexpr (std::same_as<T, double>) {
    const int exponent = exponent_of(x);
    const Work<T> power = raised(work(scale_up(x, -exponent)), n > 0 ? n : -n);
    return scaled(narrow(n > 0 ? power : work(1.0) / power), exponent * n);
  } else {
    return n > 0 ? raised(exactly(x), n) : raised(exactly(T(1)) / exactly(x), -n);
  }
}

/// x^y for x >= 0, where 0^0 and infinity^0 are 1.
template <class T>
CERTIPLOT_OUTLINE Interval<T> power(T x, T y) {
  if (y == T(0) || x == T(1)) return exactly(T(1));
  if (x == T(0) || !is_finite(x)) return whole_power(x, y > T(0) ? 1 : -1);
  const bool whole = integer_down(y) == y;
  if (whole && magnitude(y) <= T(max_whole_power)) return whole_power(x, to_int(y));
  const Work<T> logarithm = ln_of<T>(work(x));
  const Interval<T> rough = times(y, narrow(logarithm));
  if (rough.lo > exp_reach<T>() || rough.hi < -exp_reach<T>()) return exp(rough.hi);
  const int exponent = exponent_of(x);
  if (whole && scale_up(x, -exponent) == T(1)) return scaled(exactly(T(1)), exponent * to_int(y));
  return exp_of<T>(work(y) * logarithm);
}

enum class Base { e, two, ten };

/// For x >= 0. It is exact at the base's powers.
template <class T>
CERTIPLOT_INLINE Interval<T> logarithm(Base base, const T& x) {
  if (x == T(0)) return {-Format<T>::infinity(), -Format<T>::largest()};
  if (!is_finite(x)) return {Format<T>::largest(), x};
  const LnParts<T> parts = ln_parts<T>(work(x));
  if (base == Base::two) return narrow(work(parts.n) + parts.rest * constant<T, log2_e_digits>());
  const Work<T> natural = work(parts.n) * constant<T, ln2_digits>() + parts.rest;
  if (base == Base::e) return narrow(natural);
  const Interval<T> common = narrow(natural * constant<T, log10_e_digits>());
  const T whole = integer_up(common.lo);
  if (whole > common.hi || whole < T(1) || whole > T(max_whole_power)) return common;
  const Interval<T> check = whole_power(T(10), to_int(whole));
  return check.lo == x && check.hi == x ? exactly(whole) : common;
}

/// For x >= 0. An exact root has a third of T's digits, so rounding to half of them finds it.
template <class T>
CERTIPLOT_INLINE Interval<T> cbrt(const T& x) {
  if (x == T(0) || !is_finite(x)) return whole_power(x, 1);
  const Interval<T> rough = exp_of<T>(ln_of<T>(work(x)) / work(T(3)));
  const int shift = Format<T>::digits / 2 - exponent_of(rough.hi);
  const T candidate = scale_up(integer_down(scale_up(rough.hi, shift)), -shift);
  const Interval<T> cube = squared(exactly(candidate)) * exactly(candidate);
  return cube.lo == x && cube.hi == x ? exactly(candidate) : rough;
}

enum class Hyperbolic { sinh, cosh, tanh };

/// For x >= 0. With e^x = 2^n p, e^-x is 2^n (2^-2n / p), so nothing overflows before the last step.
template <class T>
CERTIPLOT_INLINE Interval<T> hyperbolic(Hyperbolic kind, const T& x) {
  if (kind != Hyperbolic::cosh && is_tiny(x))
    return kind == Hyperbolic::sinh ? just_outside(x) : just_inside(x);
  const auto [n, excess] = exp_parts<T>(work(minimum(x, exp_reach<T>())));
  const Work<T> rising = work(T(1)) + excess;
  const Work<T> falling = scaled(work(T(1)) / rising, -2 * n);
  const Work<T> sum = rising + falling;
  const Work<T> difference = n == 0 ? excess + excess / rising : rising - falling;
  if (kind == Hyperbolic::sinh) return scaled(narrow(difference), n - 1);
  if (kind == Hyperbolic::cosh) return intersect(scaled(narrow(sum), n - 1), {T(1), Format<T>::infinity()});
  // Past the reach the true value is greater still, and below 1.
  const Interval<T> ratio = narrow(difference / sum);
  return {ratio.lo, x < exp_reach<T>() ? minimum(ratio.hi, T(1)) : T(1)};
}

/// For x >= 0, within the domain. For a large x, asinh and acosh are within 1 / x^2 of ln 2x.
template <class T>
CERTIPLOT_INLINE Interval<T> inverse_hyperbolic(Hyperbolic kind, const T& x) {
  const Work<T> one = work(T(1));
  const Work<T> a = work(x);
  if (is_tiny(x)) return kind == Hyperbolic::sinh ? just_inside(x) : just_outside(x);
  if (!is_finite(x) || (kind == Hyperbolic::tanh && x == T(1))) {
    return {Format<T>::largest(), Format<T>::infinity()};
  }
  if (kind == Hyperbolic::tanh) return scaled(narrow(ln_one_plus<T>((a + a) / (one - a))), -1);
  if (x > power_of_two<T>(Format<T>::digits / 2 + 2)) {
    const T gap = power_of_two<T>(-Format<T>::digits - 2);
    return narrow(ln_of<T>(a) + constant<T, ln2_digits>() + widen(Interval<T>{-gap, gap}));
  }
  if (kind == Hyperbolic::sinh)
    return narrow(ln_one_plus<T>(a + squared(a) / (one + root(one + squared(a)))));
  return narrow(ln_one_plus<T>(a - one + root((a - one) * (a + one))));
}

}  // namespace certiplot::at_point
