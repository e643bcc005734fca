// binary32 and binary64 arithmetic rounded toward minus infinity (`_down`) or plus infinity (`_up`).
//
// This is the only place where the CPU and the GPU run different code; both give IEEE 754's bits.
// On the CPU the calling thread must hold an UpwardRounding. Every other number type that intervals
// are built on offers the same names, and a type that lacks them fails to build.
#pragma once

#include <cmath>
#include <concepts>
#include <limits>

#include "base/portable.hpp"
#include "rounding/host_mode.hpp"

namespace certiplot {

template <class T>
concept Native = std::same_as<T, float> || std::same_as<T, double>;

/// The constants of a number type.
template <class T>
struct Format;

template <Native T>
struct Format<T> {
  static constexpr int digits = std::numeric_limits<T>::digits;
  /// Every finite number is below 2^max_exponent.
  static constexpr int max_exponent = std::numeric_limits<T>::max_exponent;
  CERTIPLOT_INLINE static constexpr T infinity() { return std::numeric_limits<T>::infinity(); }
  CERTIPLOT_INLINE static constexpr T nan() { return std::numeric_limits<T>::quiet_NaN(); }
  CERTIPLOT_INLINE static constexpr T largest() { return std::numeric_limits<T>::max(); }
  CERTIPLOT_INLINE static constexpr T smallest() { return std::numeric_limits<T>::denorm_min(); }
};

#ifdef __CUDA_ARCH__

#define CERTIPLOT_DIRECTED(T, prefix, fused, name, mode)                       \
  CERTIPLOT_INLINE T add_##name(T a, T b) { return prefix##add_##mode(a, b); } \
  CERTIPLOT_INLINE T sub_##name(T a, T b) { return prefix##sub_##mode(a, b); } \
  CERTIPLOT_INLINE T mul_##name(T a, T b) { return prefix##mul_##mode(a, b); } \
  CERTIPLOT_INLINE T div_##name(T a, T b) { return prefix##div_##mode(a, b); } \
  CERTIPLOT_INLINE T sqrt_##name(T a) { return prefix##sqrt_##mode(a); }       \
  CERTIPLOT_INLINE T fma_##name(T a, T b, T c) { return fused##_##mode(a, b, c); }
CERTIPLOT_DIRECTED(float, __f, __fmaf, down, rd)
CERTIPLOT_DIRECTED(float, __f, __fmaf, up, ru)
CERTIPLOT_DIRECTED(double, __d, __fma, down, rd)
CERTIPLOT_DIRECTED(double, __d, __fma, up, ru)
#undef CERTIPLOT_DIRECTED
CERTIPLOT_INLINE float to_float_down(double a) { return __double2float_rd(a); }
CERTIPLOT_INLINE float to_float_up(double a) { return __double2float_ru(a); }

#else

template <Native T>
CERTIPLOT_INLINE T add_up(T a, T b) {
  return host::opaque(host::opaque(a) + host::opaque(b));
}
template <Native T>
CERTIPLOT_INLINE T sub_up(T a, T b) {
  return host::opaque(host::opaque(a) - host::opaque(b));
}
template <Native T>
CERTIPLOT_INLINE T mul_up(T a, T b) {
  return host::opaque(host::opaque(a) * host::opaque(b));
}
template <Native T>
CERTIPLOT_INLINE T div_up(T a, T b) {
  return host::opaque(host::opaque(a) / host::opaque(b));
}
template <Native T>
CERTIPLOT_INLINE T sqrt_up(T a) {
  return host::opaque(std::sqrt(host::opaque(a)));
}
template <Native T>
CERTIPLOT_INLINE T fma_up(T a, T b, T c) {
  return host::fused(a, b, c);
}

template <Native T>
CERTIPLOT_INLINE T add_down(T a, T b) {
  return -sub_up(-a, b);
}
template <Native T>
CERTIPLOT_INLINE T sub_down(T a, T b) {
  return -sub_up(b, a);
}
template <Native T>
CERTIPLOT_INLINE T mul_down(T a, T b) {
  return -mul_up(-a, b);
}
template <Native T>
CERTIPLOT_INLINE T div_down(T a, T b) {
  return -div_up(-a, b);
}
template <Native T>
CERTIPLOT_INLINE T fma_down(T a, T b, T c) {
  return -fma_up(-a, b, -c);
}

CERTIPLOT_INLINE float to_float_up(double a) { return host::opaque(static_cast<float>(host::opaque(a))); }
CERTIPLOT_INLINE float to_float_down(double a) { return -to_float_up(-a); }

/// The upward root r is exact when its square, rounded up, is a. Otherwise its predecessor is the answer.
template <Native T>
CERTIPLOT_INLINE T sqrt_down(T a) {
  const T root = sqrt_up(a);
  constexpr T below_one = T(1) - std::numeric_limits<T>::epsilon() / 2;
  return mul_up(root, root) == a ? root : mul_down(root, below_one);
}

#endif

template <Native T>
CERTIPLOT_INLINE bool is_nan(T a) {
  return a != a;  // NOLINT(misc-redundant-expression)
}
template <Native T>
CERTIPLOT_INLINE T magnitude(T a) {
  return std::fabs(a);
}
template <Native T>
CERTIPLOT_INLINE bool is_finite(T a) {
  return magnitude(a) < Format<T>::infinity();
}

/// The smaller operand; `a` when they are equal or either is NaN. Unlike fmin, that fixes the sign of zero.
template <Native T>
CERTIPLOT_INLINE T minimum(T a, T b) {
  return b < a ? b : a;
}
/// The greater operand; `a` when they are equal or either is NaN.
template <Native T>
CERTIPLOT_INLINE T maximum(T a, T b) {
  return b > a ? b : a;
}

template <Native T>
CERTIPLOT_INLINE T integer_down(T a) {
  return std::floor(a);
}
template <Native T>
CERTIPLOT_INLINE T integer_up(T a) {
  return std::ceil(a);
}

/// The value of an integer `a` that fits an int.
template <Native T>
CERTIPLOT_INLINE int to_int(T a) {
  return static_cast<int>(a);
}

/// floor(log2 |a|) for a finite, non-zero `a`.
template <Native T>
CERTIPLOT_INLINE int exponent_of(T a) {
  using Word = std::conditional_t<sizeof(T) == sizeof(float), unsigned, unsigned long long>;
  Word bits = 0;
  __builtin_memcpy(&bits, &a, sizeof a);
  const auto field = static_cast<int>(bits << 1 >> Format<T>::digits);
  return field != 0 ? field - (Format<T>::max_exponent - 1) : std::ilogb(a);
}

/// 2^n for |n| <= Format<T>::max_exponent - 2.
template <Native T>
CERTIPLOT_INLINE T power_of_two(int n) {
  using Word = std::conditional_t<sizeof(T) == sizeof(float), unsigned, unsigned long long>;
  const Word bits = static_cast<Word>(n + Format<T>::max_exponent - 1) << (Format<T>::digits - 1);
  T value;
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

/// a * 2^n, rounded up, for any n. Steps that underflow round twice, both times upward, which is harmless.
template <Native T>
CERTIPLOT_INLINE T scale_up(T a, int n) {
  constexpr int step = Format<T>::max_exponent - 2;
  for (int round = 0; round < 3 && n != 0; ++round) {
    const int part = n > step ? step : (n < -step ? -step : n);
    a = mul_up(a, power_of_two<T>(part));
    n -= part;
  }
  return a;
}
template <Native T>
CERTIPLOT_INLINE T scale_down(T a, int n) {
  return -scale_up(-a, n);
}

/// A number of [a, b] within a rounding of its middle, for finite a <= b. It never overflows.
template <class T>
CERTIPLOT_INLINE T midpoint(const T& a, const T& b) {
  const T half(0.5F);
  return minimum(b, fma_up(a, half, mul_up(b, half)));
}

}  // namespace certiplot
