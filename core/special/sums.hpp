// The three hypergeometric series behind most special functions, each with a bound on its tail.
#pragma once

#include "special/ranges.hpp"

namespace certiplot::special::direct {

/// The sums of t_k u^k for u = 1, -1 and i, which give a series at a real or an imaginary argument.
struct Sums {
  Range even;
  Range odd;
  Box turned;

  [[nodiscard]] CERTIPLOT_INLINE Range plain() const { return even + odd; }
  [[nodiscard]] CERTIPLOT_INLINE Range alternating() const { return even - odd; }
  CERTIPLOT_INLINE static Sums none() { return {unknown(), unknown(), {unknown(), unknown()}}; }
};

/// Terms are single numbers, which take a quarter of the time of ranges. Each operation on them, in any
/// rounding mode, adds at most this to their relative error.
inline constexpr double one_rounding = 0x1p-52;

/// The relative error of taking a.lo + k for any number of a + k, given 1 / (a.lo + k).
CERTIPLOT_INLINE double doubt_of(const Range& a, double inverse) {
  return (a.hi - a.lo) * magnitude(inverse) + one_rounding;
}

/// Adds up terms, each with the sum of the relative errors of its factors.
class Summation {
 public:
  CERTIPLOT_INLINE void add(int k, double term, double doubt) {
    if (k % 2 == 0) {
      even_.add(k, term, doubt);
    } else {
      odd_.add(k, term, doubt);
    }
    doubt_ = doubt;
  }

  /// Whether a term is lost in the rounding of those so far.
  [[nodiscard]] CERTIPLOT_INLINE bool dwarfs(double term) const {
    return magnitude(term) <= (even_.size + odd_.size) * 0x1p-50;
  }

  /// While the relative errors are small, a margin covers their products and their own rounding.
  [[nodiscard]] CERTIPLOT_INLINE Sums with_tail(double size) const {
    constexpr double margin = 1.25;
    if (!(doubt_ < 0x1p-10) || !is_finite(even_.size + odd_.size + size)) return Sums::none();
    const auto error = [&](const Part& part) { return within((part.error + size) * margin); };
    return {number(even_.sum) + error(even_),
            number(odd_.sum) + error(odd_),
            {number(even_.turned) + error(even_), number(odd_.turned) + error(odd_)}};
  }

 private:
  struct Part {
    double sum = 0;
    double turned = 0;
    double size = 0;
    double error = 0;

    CERTIPLOT_INLINE void add(int k, double term, double doubt) {
      sum += term;
      turned += k % 4 < 2 ? term : -term;
      size += magnitude(term);
      error += magnitude(term) * doubt + maximum(magnitude(sum), magnitude(turned)) * one_rounding;
    }
  };

  Part even_;
  Part odd_;
  double doubt_ = 0;
};

inline constexpr int most_terms = 400;
/// No series takes a smaller argument but 0, so that no term that counts underflows.
inline constexpr double tiny_argument = 0x1p-300;

/// The terms x^k / (k! (k + a)) for x >= 0, but for one whose k + a is 0. Once they fall by half or more, the
/// tail is at most twice its first term.
CERTIPLOT_OUTLINE Sums integral_series(Range a, Range x) {
  Summation sum;
  if (x.hi > 0 && x.lo < tiny_argument) return Sums::none();
  const double step_doubt = (x.hi > 0 ? (x.hi - x.lo) / x.lo : 0) + 2 * one_rounding;
  double power = 1;
  for (int k = 0; k < most_terms; ++k) {
    const double divisor = a.lo + k;
    const double ratio = x.lo / (k + 1);
    if (divisor != 0 || !is_point(a)) {
      const double inverse = 1 / divisor;
      const double term = power * inverse;
      if (!(doubt_of(a, inverse) < 0x1p-10)) break;
      sum.add(k, term, k * step_doubt + doubt_of(a, inverse) + 2 * one_rounding);
      if (divisor >= 1 && ratio <= 0.49 && sum.dwarfs(term)) return sum.with_tail(2 * ratio * term);
    }
    power *= ratio;
  }
  return Sums::none();
}

/// The terms q^k / (k! (order + 1) ... (order + k)) for q > 0, with the same bound.
CERTIPLOT_OUTLINE Sums bessel_series(Range order, Range q) {
  Summation sum;
  if (q.lo < tiny_argument) return Sums::none();
  const double step_doubt = (q.hi - q.lo) / q.lo + 4 * one_rounding;
  double term = 1;
  double doubt = 0;
  for (int k = 0; k < most_terms; ++k) {
    sum.add(k, term, doubt);
    const double inverse = 1 / ((k + 1) * (order.lo + (k + 1)));
    const double ratio = q.lo * inverse;
    if (inverse > 0 && ratio <= 0.49 && sum.dwarfs(term)) return sum.with_tail(magnitude(term));
    term *= ratio;
    doubt += step_doubt + doubt_of(order, inverse * (k + 1));
  }
  return Sums::none();
}

/// The mean of (1 + t / z)^c under the weight t^(a - 1) e^-t, for a > 0, is near the sum of the terms
/// (a)_k (-c)_k / (k! x^k) times (-x / z)^k, where x = |z| > 0. If z has no negative real part, |1 + t / z|
/// >= 1. So by Taylor's theorem, from k = c on the error is at most the first term that is left out.
CERTIPLOT_OUTLINE Sums asymptotic_series(Range a, Range c, Range x) {
  constexpr double enough = 0x1p-44;
  Summation sum;
  const double step_doubt = (x.hi - x.lo) / x.lo + doubt_of(a, 1 / a.lo) + 5 * one_rounding;
  double term = 1;
  double doubt = 0;
  for (int k = 0; k < most_terms; ++k) {
    const double gap = k - c.lo;
    const double ratio = (a.lo + k) * gap / ((k + 1) * x.lo);
    if (k >= c.hi && (ratio >= 1 || magnitude(term) <= enough) && doubt < 0x1p-10)
      return sum.with_tail(magnitude(term));
    sum.add(k, term, doubt);
    term *= ratio;
    doubt += step_doubt + (is_point(c) ? 0 : doubt_of(c, 1 / gap));
  }
  return Sums::none();
}

}  // namespace certiplot::special::direct
