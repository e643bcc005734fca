// Operations that jump: rounding to whole numbers, sign, mod's bounds and the greatest common divisor.
#pragma once

#include "interval/decorated.hpp"
#include "ops/operator.hpp"

namespace certiplot {

/// Each is monotone. An infinite argument stays as it is, but for its sign.
template <class T>
CERTIPLOT_INLINE T step_at(Step kind, const T& x) {
  const T size = magnitude(x);
  T whole = integer_down(size);
  switch (kind) {
    case Step::floor: return integer_down(x);
    case Step::ceil: return integer_up(x);
    case Step::trunc: break;
    case Step::sgn: whole = pick(size > T(0), T(1), T(0)); break;
    case Step::round:
      whole = pick(whole < size && sub_up(size, whole) >= T(0.5F), add_up(whole, T(1)), whole);
  }
  return pick(x < T(0), -whole, whole);
}

/// With two or three values in reach, each is a branch.
template <class T>
CERTIPLOT_INLINE DecoratedInterval<T> step(Step kind, const DecoratedInterval<T>& a, BranchPath& path) {
  const Interval<T> values{step_at(kind, a.lo), step_at(kind, a.hi)};
  if (is_point(values)) return {values, a.decoration & ~decoration::jumps};
  const T gap = width(values);
  const int branch = gap <= T(2) ? path.branch(to_int(gap) + 1) : BranchPath::hull;
  return {branch == BranchPath::hull ? values : exactly(values.lo) + exactly(T(branch)),
          a.decoration | decoration::jumps};
}

/// (-1)^a through real roots, for a = p / q with an odd q. A binary number is such a fraction only if it is
/// whole, and a range holds those of either sign.
template <class T>
CERTIPLOT_INLINE DecoratedInterval<T> root_sign(const DecoratedInterval<T>& a, BranchPath& path) {
  if (!is_point(a)) return {either(exactly(T(-1)), exactly(T(1)), path), a.decoration | decoration::broken};
  if (integer_down(a.lo) != a.lo) return undefined<T>();
  const T half = mul_up(a.lo, T(0.5F));
  return {exactly(T(integer_down(half) == half ? 1 : -1)), a.decoration};
}

/// Narrows a remainder `a` to between zero and its divisor `b`.
template <class T>
CERTIPLOT_INLINE DecoratedInterval<T> within(const DecoratedInterval<T>& a, const DecoratedInterval<T>& b) {
  const Interval<T> range = intersect(a, hull<T>(b, exactly(T(0))));
  // Nothing is left only on a path that no point takes.
  if (range.lo > range.hi) return undefined<T>();
  return {range, a.decoration | b.decoration};
}

/// Two enclosures of one function, of which the second is always valid, and the first where it is not
/// partial.
template <class T>
CERTIPLOT_INLINE DecoratedInterval<T> meet(const DecoratedInterval<T>& a, const DecoratedInterval<T>& b) {
  const Interval<T> range = intersect(a, b);
  return {pick_interval(has_any(a.decoration, decoration::partial) || range.lo > range.hi, b, range),
          b.decoration};
}

/// Euclid's algorithm, on all rational pairs of the ranges at once: gcd(a, b) = gcd(b, |a - q b|) for any
/// whole q. Once the remainder may be zero, either it is and the answer is b, or the answer divides it.
/// Only single numbers are known to be rational.
template <class T>
// NOLINTNEXTLINE(performance-unnecessary-value-param): a GPU passes values in registers.
CERTIPLOT_OUTLINE DecoratedInterval<T> gcd(DecoratedInterval<T> first, DecoratedInterval<T> second,
                                           BranchPath& path) {
  const bool single = is_point(first) && is_point(second);
  const std::uint32_t decoration =
      first.decoration | second.decoration | bits_if(!single, decoration::broken);
  Interval<T> a = abs(first);
  Interval<T> b = abs(second);
  const bool ordered = a.lo >= b.lo;
  Interval<T> greater = ordered ? a : b;
  b = ordered ? b : a;
  a = greater;
  for (int turn = 0; turn < 200 && b.lo > T(0); ++turn) {
    const T quotient = integer_down(add_down(div_down(a.lo, b.hi), T(0.5F)));
    const Interval<T> rest = abs(Interval<T>{fma_down(-quotient, b.hi, a.lo), fma_up(-quotient, b.lo, a.hi)});
    if (!(rest.hi < b.hi)) break;
    a = b;
    b = rest;
  }
  const Interval<T> divisors{T(0), b.hi};
  if (b.lo > T(0)) return {divisors, decoration | decoration::jumps};
  if (b.hi == T(0)) return {a, decoration};
  return {b.hi < a.lo ? either(divisors, a, path) : hull(divisors, a), decoration | decoration::jumps};
}

}  // namespace certiplot
