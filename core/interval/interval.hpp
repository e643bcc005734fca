// Closed ranges of real numbers, and their arithmetic rounded outward.
//
// An infinite end means "unbounded": lo is never +infinity, hi is never -infinity, and neither is NaN.
// Code that decides with `pick`, `any` and `all` in place of branches also serves vectors of numbers.
#pragma once

#include <cstdint>

#include "rounding/float128.hpp"

namespace certiplot {

/// One lane of a number type, and a 32-bit word for each of its lanes.
template <class T>
struct Lanewise {
  using Scalar = T;
  using Word = std::uint32_t;
};
template <class T>
using Scalar = typename Lanewise<T>::Scalar;
template <class T>
using Word = typename Lanewise<T>::Word;

template <class T>
CERTIPLOT_INLINE T pick(bool condition, const T& then, const T& otherwise) {
  return condition ? then : otherwise;
}
CERTIPLOT_INLINE bool any(bool condition) { return condition; }
CERTIPLOT_INLINE bool all(bool condition) { return condition; }
template <class W>
CERTIPLOT_INLINE auto has_any(const W& word, std::uint32_t bits) {
  return (word & W(bits)) != W(0);
}
/// `bits` where the condition holds, else 0.
CERTIPLOT_INLINE std::uint32_t bits_if(bool condition, std::uint32_t bits) { return condition ? bits : 0; }

template <class T>
struct Interval {
  T lo;
  T hi;
};

template <class T>
CERTIPLOT_INLINE Interval<T> exactly(const T& a) {
  return {a, a};
}
template <class T>
CERTIPLOT_INLINE Interval<T> entire() {
  return {-Format<T>::infinity(), Format<T>::infinity()};
}
template <class Mask, class T>
CERTIPLOT_INLINE Interval<T> pick_interval(const Mask& condition, const Interval<T>& then,
                                           const Interval<T>& otherwise) {
  return {pick(condition, then.lo, otherwise.lo), pick(condition, then.hi, otherwise.hi)};
}

template <class T>
CERTIPLOT_INLINE auto is_point(const Interval<T>& a) {
  return a.lo == a.hi;
}
template <class T>
CERTIPLOT_INLINE auto holds_zero(const Interval<T>& a) {
  return a.lo <= T(0) && a.hi >= T(0);
}
/// Rounded up.
template <class T>
CERTIPLOT_INLINE T width(const Interval<T>& a) {
  return sub_up(a.hi, a.lo);
}
template <class T>
CERTIPLOT_INLINE T mag(const Interval<T>& a) {
  return maximum(-a.lo, a.hi);
}

template <class T>
CERTIPLOT_INLINE Interval<T> hull(const Interval<T>& a, const Interval<T>& b) {
  return {minimum(a.lo, b.lo), maximum(a.hi, b.hi)};
}
/// Of ranges that overlap. An end of `b` that is NaN has no effect.
template <class T>
CERTIPLOT_INLINE Interval<T> intersect(const Interval<T>& a, const Interval<T>& b) {
  return {maximum(a.lo, b.lo), minimum(a.hi, b.hi)};
}

template <class T>
CERTIPLOT_INLINE Interval<T> operator-(const Interval<T>& a) {
  return {-a.hi, -a.lo};
}
template <class T>
CERTIPLOT_INLINE Interval<T> operator+(const Interval<T>& a, const Interval<T>& b) {
  return {add_down(a.lo, b.lo), add_up(a.hi, b.hi)};
}
template <class T>
CERTIPLOT_INLINE Interval<T> operator-(const Interval<T>& a, const Interval<T>& b) {
  return {sub_down(a.lo, b.hi), sub_up(a.hi, b.lo)};
}

/// k * a. Zero times an unbounded end is NaN here.
template <class T>
CERTIPLOT_INLINE Interval<T> times(const T& k, const Interval<T>& a) {
  const auto positive = k >= T(0);
  return {mul_down(k, pick(positive, a.lo, a.hi)), mul_up(k, pick(positive, a.hi, a.lo))};
}

/// The product is linear in `a`, so its extremes lie at a's ends. An unbounded end stands for finite
/// numbers, so zero times it is zero.
template <class T>
CERTIPLOT_INLINE Interval<T> operator*(const Interval<T>& a, const Interval<T>& b) {
  const auto at = [&b](const T& end) {
    const Interval<T> product = times(end, b);
    return Interval<T>{pick(is_nan(product.lo), T(0), product.lo),
                       pick(is_nan(product.hi), T(0), product.hi)};
  };
  if constexpr (!Native<Scalar<T>>) {
    if (is_point(a)) return at(a.lo);
  }
  return hull(at(a.lo), at(a.hi));
}

/// `b` has one sign. It may end at zero, which is then left out, but may not be zero alone.
///
///   for b > 0   lower end   a.lo / b.hi if a.lo >= 0, else a.lo / b.lo
///               upper end   a.hi / b.hi if a.hi <= 0, else a.hi / b.lo
template <class T>
CERTIPLOT_INLINE Interval<T> operator/(const Interval<T>& a, const Interval<T>& b) {
  const auto positive = b.hi > T(0);
  const Interval<T> top = pick_interval(positive, a, -a);
  const T near = magnitude(pick(positive, b.lo, b.hi));
  const T far = magnitude(pick(positive, b.hi, b.lo));
  return {div_down(top.lo, pick(top.lo >= T(0), far, near)), div_up(top.hi, pick(top.hi <= T(0), far, near))};
}

template <class T>
CERTIPLOT_INLINE Interval<T> abs(const Interval<T>& a) {
  return {maximum(T(0), maximum(a.lo, -a.hi)), mag(a)};
}
template <class T>
CERTIPLOT_INLINE Interval<T> squared(const Interval<T>& a) {
  const Interval<T> size = abs(a);
  return {mul_down(size.lo, size.lo), mul_up(size.hi, size.hi)};
}
/// Of the part that is not negative.
template <class T>
CERTIPLOT_INLINE Interval<T> root(const Interval<T>& a) {
  return {sqrt_down(maximum(T(0), a.lo)), sqrt_up(maximum(T(0), a.hi))};
}
/// a * 2^n
template <class T>
CERTIPLOT_INLINE Interval<T> scaled(const Interval<T>& a, int n) {
  return {scale_down(a.lo, n), scale_up(a.hi, n)};
}

/// Rounds outward to a narrower type, or copies.
template <class To, class From>
CERTIPLOT_INLINE Interval<To> rounded_to(const Interval<From>& a) {
  if constexpr (std::same_as<To, From>) {
    return a;
  } else if constexpr (std::same_as<To, float>) {
    return {to_float_down(a.lo), to_float_up(a.hi)};
  } else {
    static_assert(std::same_as<To, double>);
    return {to_double_down(a.lo), to_double_up(a.hi)};
  }
}

}  // namespace certiplot
