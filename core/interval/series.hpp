// Power series that enclose their own sums: Horner's rule on ranges, started from a bound on the tail.
//
// All coefficients c[k] are positive. constants.sollya proves that, for |u| up to a series' limit, the
// tail from term n on is within [0, 2 c[n]] u^n. So the number of terms decides how tight a result is,
// and never whether it is right.
#pragma once

#include <cassert>

#include "interval/constants.hpp"
#include "interval/double_double.hpp"

namespace certiplot {

/// (e^u - 1 - u) / u^2
struct ExpSeries {
  static constexpr float limit = exp_series_limit;
  static constexpr std::array<int, 3> terms{6, 13, 25};  ///< For 24, 53 and 128 digits.
  template <int K>
  static constexpr Digits coefficient = inverse_factorials[K + 2];
};
/// (sin(r) / r - 1) / u, where u = -r^2
struct SinSeries {
  static constexpr float limit = sin_series_limit;
  static constexpr std::array<int, 3> terms{4, 8, 15};
  template <int K>
  static constexpr Digits coefficient = inverse_factorials[2 * K + 3];
};
/// (cos(r) - 1) / u, where u = -r^2
struct CosSeries {
  static constexpr float limit = cos_series_limit;
  static constexpr std::array<int, 3> terms{4, 8, 16};
  template <int K>
  static constexpr Digits coefficient = inverse_factorials[2 * K + 2];
};
/// (atanh(s) / s - 1) / u, where u = s^2
struct AtanhSeries {
  static constexpr float limit = atanh_series_limit;
  static constexpr std::array<int, 3> terms{4, 12, 25};
  template <int K>
  static constexpr Digits coefficient = inverse_odd_numbers[K];
};
/// (atan(s) / s - 1) / u, where u = -s^2
struct AtanSeries : AtanhSeries {
  static constexpr std::array<int, 3> terms{8, 21, 49};
};

template <class T>
inline constexpr int precision_rank = Format<T>::digits < 53 ? 0 : (Format<T>::digits == 53 ? 1 : 2);

/// What is known of the argument's sign when compiling; it saves choosing ends at each step.
enum class Sign { negative, positive, either };

namespace detail {

/// The sum of c[k] u^(k-K) over k >= K. It is never negative, so u's sign alone picks the ends.
template <class Series, Sign sign, int K, class T>
CERTIPLOT_INLINE Interval<T> horner(const Interval<T>& u) {
  constexpr Interval<Scalar<T>> c = digits_from<Scalar<T>>(Series::template coefficient<K>);
  constexpr int terms = Series::terms[precision_rank<T>];
  if constexpr (K == terms) {
    return {T(0), add_up(T(c.hi), T(c.hi))};
  } else {
    const Interval<T> rest = horner<Series, sign, K + 1>(u);
    if constexpr (sign == Sign::either) {
      return {fma_down(u.lo, pick(u.lo >= T(0), rest.lo, rest.hi), T(c.lo)),
              fma_up(u.hi, pick(u.hi >= T(0), rest.hi, rest.lo), T(c.hi))};
    } else {
      constexpr bool positive = sign == Sign::positive;
      return {fma_down(u.lo, positive ? rest.lo : rest.hi, T(c.lo)),
              fma_up(u.hi, positive ? rest.hi : rest.lo, T(c.hi))};
    }
  }
}

}  // namespace detail

/// 1 + u * series(u)
template <class Series, Sign sign, class T>
CERTIPLOT_INLINE Work<T> one_plus_series(const Work<T>& u) {
  Interval<T> rough = narrow(u);
  assert(all(mag(rough) <= T(Series::limit)));
  if constexpr (works_doubled<T>) {
    if constexpr (sign == Sign::negative) rough.hi = minimum(rough.hi, T(0));
    if constexpr (sign == Sign::positive) rough.lo = maximum(rough.lo, T(0));
    const Work<T> rest = widen(rough * detail::horner<Series, sign, 1>(rough));
    return work(T(1)) + u * (constant<T, Series::template coefficient<0>>() + rest);
  } else {
    const Interval<T> sum = detail::horner<Series, sign, 0>(rough);
    return {fma_down(rough.lo, pick(rough.lo >= T(0), sum.lo, sum.hi), T(1)),
            fma_up(rough.hi, pick(rough.hi >= T(0), sum.hi, sum.lo), T(1))};
  }
}

/// Below this size x^2 is less than half an ulp of 1, so x + O(x^3) lies between x and a neighbour.
template <class T>
CERTIPLOT_INLINE bool is_tiny(const T& x) {
  return magnitude(x) < power_of_two<T>(-Format<T>::digits / 2 - 2);
}
/// For a tiny x, encloses x (1 - c x^2) with 0 <= c <= 1.
template <class T>
CERTIPLOT_INLINE Interval<T> just_inside(const T& x) {
  return times(x, Interval<T>{sub_down(T(1), power_of_two<T>(-Format<T>::digits)), T(1)});
}
/// For a tiny x, encloses x (1 + c x^2) with 0 <= c <= 1.
template <class T>
CERTIPLOT_INLINE Interval<T> just_outside(const T& x) {
  return times(x, Interval<T>{T(1), add_up(T(1), power_of_two<T>(-Format<T>::digits))});
}

}  // namespace certiplot
