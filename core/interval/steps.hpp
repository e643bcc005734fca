// Operations that jump: rounding to whole numbers, sign, mod's bounds and the greatest common divisor.
#pragma once

#include "interval/interval.hpp"

namespace certiplot {

enum class Step : std::uint8_t { floor, ceil, trunc, round, sgn };

/// Each is monotone. An infinite argument stays as it is, but for its sign.
template <class T>
CERTIPLOT_INLINE T step_at(Step kind, const T& x) {
  if (kind == Step::floor) return integer_down(x);
  if (kind == Step::ceil) return integer_up(x);
  const T size = magnitude(x);
  T whole = integer_down(size);
  if (kind == Step::sgn) whole = size > T(0) ? T(1) : T(0);
  if (kind == Step::round && whole < size && sub_up(size, whole) >= T(0.5F)) whole = add_up(whole, T(1));
  return x < T(0) ? -whole : whole;
}

/// With two or three values in reach, each is a branch.
template <class T>
CERTIPLOT_INLINE Interval<T> step(Step kind, const Interval<T>& a, Fork& fork) {
  const Range<T> values{step_at(kind, a.lo), step_at(kind, a.hi)};
  if (is_point(values)) return {values, a.flags & ~flag::jumps};
  const T gap = width(values);
  const int branch = gap <= T(2) ? fork.branch(to_int(gap) + 1) : Fork::hull;
  return {branch == Fork::hull ? values : exactly(values.lo) + exactly(T(branch)), a.flags | flag::jumps};
}

/// (-1)^a through real roots, for a = p / q with an odd q. A binary number is such a fraction only if it is
/// whole, and a range holds those of either sign.
template <class T>
CERTIPLOT_INLINE Interval<T> root_sign(const Interval<T>& a, Fork& fork) {
  if (!is_point(a)) return {either(exactly(T(-1)), exactly(T(1)), fork), a.flags | flag::broken};
  if (integer_down(a.lo) != a.lo) return undefined<T>();
  const T half = mul_up(a.lo, T(0.5F));
  return {exactly(T(integer_down(half) == half ? 1 : -1)), a.flags};
}

/// Narrows a remainder `a` to between zero and its divisor `b`.
template <class T>
CERTIPLOT_INLINE Interval<T> within(const Interval<T>& a, const Interval<T>& b) {
  const Range<T> range = intersect(a, hull<T>(b, exactly(T(0))));
  // Nothing is left only on a path that no point takes.
  if (range.lo > range.hi) return undefined<T>();
  return {range, a.flags | b.flags};
}

/// Two enclosures of one function, of which the second is always valid, and the first where it is not
/// partial.
template <class T>
CERTIPLOT_INLINE Interval<T> meet(const Interval<T>& a, const Interval<T>& b) {
  const Range<T> range = intersect(a, b);
  return (a.flags & flag::partial) != 0 || range.lo > range.hi ? b : Interval<T>{range, b.flags};
}

/// Euclid's algorithm, on all rational pairs of the ranges at once: gcd(a, b) = gcd(b, |a - q b|) for any
/// whole q. Once the remainder may be zero, either it is and the answer is b, or the answer divides it.
/// Only single numbers are known to be rational.
template <class T>
CERTIPLOT_OUTLINE Interval<T> gcd(Interval<T> first, Interval<T> second, Fork& fork) {
  const bool single = is_point(first) && is_point(second);
  const std::uint32_t flags = first.flags | second.flags | bits_if(!single, flag::broken);
  Range<T> a = sizes(first);
  Range<T> b = sizes(second);
  const bool ordered = a.lo >= b.lo;
  Range<T> greater = ordered ? a : b;
  b = ordered ? b : a;
  a = greater;
  for (int turn = 0; turn < 200 && b.lo > T(0); ++turn) {
    const T quotient = integer_down(add_down(div_down(a.lo, b.hi), T(0.5F)));
    const Range<T> rest = sizes(Range<T>{fma_down(-quotient, b.hi, a.lo), fma_up(-quotient, b.lo, a.hi)});
    if (!(rest.hi < b.hi)) break;
    a = b;
    b = rest;
  }
  const Range<T> divisors{T(0), b.hi};
  if (b.lo > T(0)) return {divisors, flags | flag::jumps};
  if (b.hi == T(0)) return {a, flags};
  return {b.hi < a.lo ? either(divisors, a, fork) : hull(divisors, a), flags | flag::jumps};
}

}  // namespace certiplot
