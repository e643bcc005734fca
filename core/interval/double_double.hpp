// Working precision for the elementary functions.
//
// binary64 works in DoubleDouble, which carries about twice its digits, so that results are within a few
// ulps. binary32 is there for speed and Float128 has digits to spare, so they work in plain ranges. Every
// step of either encloses its own rounding error. Operands must be far from overflow.
#pragma once

#include "interval/digits.hpp"

namespace certiplot {

/// A number of head + tail.
template <class T>
struct DoubleDouble {
  T head;
  Interval<T> tail;
};

template <class T>
inline constexpr bool works_doubled = std::same_as<Scalar<T>, double>;

template <class T>
using Work = std::conditional_t<works_doubled<T>, DoubleDouble<T>, Interval<T>>;

template <class T>
CERTIPLOT_INLINE Work<T> widen(const Interval<T>& a) {
  if constexpr (works_doubled<T>) {
    return {a.lo, {T(0), width(a)}};
  } else {
    return a;
  }
}
template <class T>
CERTIPLOT_INLINE Work<T> work(const T& a) {
  if constexpr (works_doubled<T>) {
    return {a, exactly(T(0))};
  } else {
    return {a, a};
  }
}

template <class T>
CERTIPLOT_INLINE Interval<T> narrow(const DoubleDouble<T>& a) {
  return exactly(a.head) + a.tail;
}
template <class T>
CERTIPLOT_INLINE Interval<T> narrow(const Interval<T>& a) {
  return a;
}

/// Close to the number: good for choosing a method, and for nothing that is proven.
template <class T>
CERTIPLOT_INLINE T estimate(const DoubleDouble<T>& a) {
  return a.head;
}
template <class T>
CERTIPLOT_INLINE T estimate(const Interval<T>& a) {
  return a.lo;
}

/// a * b + c
template <class T>
CERTIPLOT_INLINE Interval<T> fused(const T& a, const T& b, const Interval<T>& c) {
  return {fma_down(a, b, c.lo), fma_up(a, b, c.hi)};
}

template <class T>
CERTIPLOT_INLINE DoubleDouble<T> operator-(const DoubleDouble<T>& a) {
  return {-a.head, -a.tail};
}

/// Taking the sum from the greater head first loses nothing, so the tail stays narrow. The last step moves
/// the tail's bulk into the head, in case the heads cancelled.
template <class T>
CERTIPLOT_INLINE DoubleDouble<T> operator+(const DoubleDouble<T>& a, const DoubleDouble<T>& b) {
  const auto ordered = magnitude(a.head) >= magnitude(b.head);
  const T sum = add_up(a.head, b.head);
  const Interval<T> lost =
      exactly(pick(ordered, a.head, b.head)) - exactly(sum) + exactly(pick(ordered, b.head, a.head));
  const Interval<T> tail = lost + a.tail + b.tail;
  const T head = add_up(sum, tail.lo);
  return {head, exactly(sum) - exactly(head) + tail};
}
template <class T>
CERTIPLOT_INLINE DoubleDouble<T> operator-(const DoubleDouble<T>& a, const DoubleDouble<T>& b) {
  return a + -b;
}

template <class T>
CERTIPLOT_INLINE DoubleDouble<T> operator*(const DoubleDouble<T>& a, const DoubleDouble<T>& b) {
  const T product = mul_up(a.head, b.head);
  const T second_order = mul_up(mag(a.tail), mag(b.tail));
  return {product, fused(a.head, b.head, exactly(-product)) + times(a.head, b.tail) + times(b.head, a.tail) +
                       Interval<T>{-second_order, second_order}};
}

/// `b` is clear of zero.
template <class T>
CERTIPLOT_INLINE DoubleDouble<T> operator/(const DoubleDouble<T>& a, const DoubleDouble<T>& b) {
  const T quotient = div_up(a.head, b.head);
  const Interval<T> rest = fused(-quotient, b.head, exactly(a.head)) + a.tail - times(quotient, b.tail);
  return {quotient, rest / narrow(b)};
}

template <class T>
CERTIPLOT_INLINE DoubleDouble<T> squared(const DoubleDouble<T>& a) {
  return a * a;
}

/// sqrt(a) - s = (a - s^2) / (sqrt(a) + s)
template <class T>
CERTIPLOT_INLINE DoubleDouble<T> root(const DoubleDouble<T>& a) {
  const Interval<T> rough = root(narrow(a));
  if (rough.lo == 0) return widen(rough);
  const Interval<T> rest = fused(-rough.hi, rough.hi, exactly(a.head)) + a.tail;
  return {rough.hi, rest / (rough + exactly(rough.hi))};
}

template <class T>
CERTIPLOT_INLINE DoubleDouble<T> scaled(const DoubleDouble<T>& a, int n) {
  const Interval<T> head = scaled(exactly(a.head), n);
  return {head.lo, scaled(a.tail, n) + Interval<T>{0, width(head)}};
}

/// A constant, in every lane.
template <class T, const Digits& number>
CERTIPLOT_INLINE Work<T> constant() {
  constexpr Interval<Scalar<T>> whole = digits_from<Scalar<T>>(number);
  if constexpr (works_doubled<T>) {
    constexpr Interval<double> tail = digits_from<double>(number, 1);
    return {T(whole.lo), {T(tail.lo), T(tail.hi)}};
  } else {
    return {T(whole.lo), T(whole.hi)};
  }
}

/// a - n * number, for a whole n that makes it small. The first step cancels, as a rule exactly.
template <const Digits& number, class T>
CERTIPLOT_INLINE Work<T> less_multiple(const Work<T>& a, const T& n) {
  constexpr Pieces<Scalar<T>> pieces = pieces_of<Scalar<T>>(number);
  const Interval<T> rest = times(-n, Interval<T>{T(pieces.rest.lo), T(pieces.rest.hi)});
  if constexpr (works_doubled<T>) {
    const Work<T> first = widen(fused(-n, T(pieces.first), exactly(a.head)));
    return first + Work<T>{T(0), a.tail} + work(-n) * work(T(pieces.second)) + Work<T>{T(0), rest};
  } else {
    return fused(-n, T(pieces.second), fused(-n, T(pieces.first), a)) + rest;
  }
}

/// A whole number near a / number, given 1 / number.
template <const Digits& inverse, class T>
CERTIPLOT_INLINE T nearest_multiple(const T& a) {
  constexpr Scalar<T> factor = digits_from<Scalar<T>>(inverse).lo;
  return integer_down(fma_up(a, T(factor), T(0.5F)));
}

}  // namespace certiplot
