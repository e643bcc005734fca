// Vectors of binary32 and binary64 numbers under the names of rounding/directed.hpp, for the instruction set
// that the including file is compiled for.
#pragma once

#include <immintrin.h>

#include "interval/interval.hpp"

namespace certiplot {

// Each width has types of its own, so code for one instruction set is never linked in for another.
#ifdef __AVX512F__
inline namespace avx512 {
#define CERTIPLOT_VECTOR(operation) _mm512_##operation
inline constexpr int vector_bytes = 64;
#else
inline namespace avx2 {
#define CERTIPLOT_VECTOR(operation) _mm256_##operation
inline constexpr int vector_bytes = 32;
#endif

template <class S>
struct Raw;
template <>
struct Raw<float> {
  using Numbers [[gnu::vector_size(vector_bytes)]] = float;
  using Words [[gnu::vector_size(vector_bytes)]] = std::int32_t;
  using Word = std::int32_t;
};
template <>
struct Raw<double> {
  using Numbers [[gnu::vector_size(vector_bytes)]] = double;
  using Words [[gnu::vector_size(vector_bytes)]] = std::int64_t;
  using Word = std::int64_t;
};

/// All ones in the lanes where a condition holds.
template <class S>
struct Mask {
  typename Raw<S>::Words raw;

  friend CERTIPLOT_INLINE Mask operator&&(Mask a, Mask b) { return {a.raw & b.raw}; }
  friend CERTIPLOT_INLINE Mask operator||(Mask a, Mask b) { return {a.raw | b.raw}; }
  friend CERTIPLOT_INLINE Mask operator!(Mask a) { return {~a.raw}; }

  friend CERTIPLOT_INLINE std::uint32_t lanes_of(Mask a) {
#ifdef __AVX512F__
    const auto bits = reinterpret_cast<__m512i>(a.raw);
    return std::same_as<S, float> ? _mm512_movepi32_mask(bits) : _mm512_movepi64_mask(bits);
#else
    return std::same_as<S, float> ? _mm256_movemask_ps(reinterpret_cast<__m256>(a.raw))
                                  : _mm256_movemask_pd(reinterpret_cast<__m256d>(a.raw));
#endif
  }
  friend CERTIPLOT_INLINE bool any(Mask a) { return lanes_of(a) != 0; }
  friend CERTIPLOT_INLINE bool all(Mask a) { return lanes_of(a) == (1U << vector_bytes / sizeof(S)) - 1; }
};

/// A 32-bit word in each lane.
template <class S>
struct Words {
  using Lanes = typename Raw<S>::Words;

  Lanes raw;
  Words() = default;
  CERTIPLOT_INLINE explicit Words(Lanes lanes) : raw(lanes) {}
  CERTIPLOT_INLINE explicit Words(std::uint32_t each)
      : raw(Lanes{} + static_cast<typename Raw<S>::Word>(each)) {}

  friend CERTIPLOT_INLINE Words operator|(Words a, Words b) { return Words(a.raw | b.raw); }
  friend CERTIPLOT_INLINE Words operator&(Words a, Words b) { return Words(a.raw & b.raw); }
  friend CERTIPLOT_INLINE Words operator<<(Words a, int count) { return Words(a.raw << count); }
  friend CERTIPLOT_INLINE Words operator>>(Words a, int count) { return Words(a.raw >> count); }
  friend CERTIPLOT_INLINE Mask<S> operator==(Words a, Words b) { return {a.raw == b.raw}; }
  friend CERTIPLOT_INLINE Mask<S> operator!=(Words a, Words b) { return {a.raw != b.raw}; }
  friend CERTIPLOT_INLINE Words pick(Mask<S> condition, Words then, Words otherwise) {
    return Words(condition.raw ? then.raw : otherwise.raw);
  }
};

template <class S>
CERTIPLOT_INLINE Words<S> bits_if(Mask<S> condition, std::uint32_t bits) {
  return Words<S>(condition.raw) & Words<S>(bits);
}

template <class S>
struct Vector {
  using Lanes = typename Raw<S>::Numbers;
  static constexpr bool is_float = std::same_as<S, float>;

  Lanes raw;
  Vector() = default;
  CERTIPLOT_INLINE explicit Vector(Lanes lanes) : raw(lanes) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  CERTIPLOT_INLINE explicit Vector(Number each) {
    if constexpr (is_float) {
      raw = CERTIPLOT_VECTOR(set1_ps)(static_cast<S>(each));
    } else {
      raw = CERTIPLOT_VECTOR(set1_pd)(static_cast<S>(each));
    }
  }

  friend CERTIPLOT_INLINE Vector operator-(Vector a) { return Vector(-a.raw); }
  friend CERTIPLOT_INLINE Mask<S> operator==(Vector a, Vector b) { return {a.raw == b.raw}; }
  friend CERTIPLOT_INLINE Mask<S> operator<(Vector a, Vector b) { return {a.raw < b.raw}; }
  friend CERTIPLOT_INLINE Mask<S> operator<=(Vector a, Vector b) { return {a.raw <= b.raw}; }
  friend CERTIPLOT_INLINE Mask<S> operator>(Vector a, Vector b) { return b < a; }
  friend CERTIPLOT_INLINE Mask<S> operator>=(Vector a, Vector b) { return b <= a; }
  friend CERTIPLOT_INLINE Vector pick(Mask<S> condition, Vector then, Vector otherwise) {
    return Vector(condition.raw ? then.raw : otherwise.raw);
  }

  /// The compiler barrier of rounding/host_mode.hpp.
  CERTIPLOT_INLINE static Lanes opaque(Lanes a) {
    asm volatile("" : "+v"(a));
    return a;
  }

  friend CERTIPLOT_INLINE Vector add_up(Vector a, Vector b) {
    return Vector(opaque(opaque(a.raw) + opaque(b.raw)));
  }
  friend CERTIPLOT_INLINE Vector sub_up(Vector a, Vector b) {
    return Vector(opaque(opaque(a.raw) - opaque(b.raw)));
  }
  friend CERTIPLOT_INLINE Vector mul_up(Vector a, Vector b) {
    return Vector(opaque(opaque(a.raw) * opaque(b.raw)));
  }
  friend CERTIPLOT_INLINE Vector div_up(Vector a, Vector b) {
    return Vector(opaque(opaque(a.raw) / opaque(b.raw)));
  }
  friend CERTIPLOT_INLINE Vector fma_up(Vector a, Vector b, Vector c) {
    if constexpr (is_float) {
      asm volatile("vfmadd231ps %2, %1, %0" : "+v"(c.raw) : "v"(a.raw), "v"(b.raw));
    } else {
      asm volatile("vfmadd231pd %2, %1, %0" : "+v"(c.raw) : "v"(a.raw), "v"(b.raw));
    }
    return c;
  }
  friend CERTIPLOT_INLINE Vector sqrt_up(Vector a) {
    if constexpr (is_float) {
      asm volatile("vsqrtps %0, %0" : "+v"(a.raw));
    } else {
      asm volatile("vsqrtpd %0, %0" : "+v"(a.raw));
    }
    return a;
  }
  friend CERTIPLOT_INLINE Vector add_down(Vector a, Vector b) { return -sub_up(-a, b); }
  friend CERTIPLOT_INLINE Vector sub_down(Vector a, Vector b) { return -sub_up(b, a); }
  friend CERTIPLOT_INLINE Vector mul_down(Vector a, Vector b) { return -mul_up(-a, b); }
  friend CERTIPLOT_INLINE Vector div_down(Vector a, Vector b) { return -div_up(-a, b); }
  friend CERTIPLOT_INLINE Vector fma_down(Vector a, Vector b, Vector c) { return -fma_up(-a, b, -c); }
  friend CERTIPLOT_INLINE Vector sqrt_down(Vector a) {
    constexpr S below_one = S(1) - std::numeric_limits<S>::epsilon() / 2;
    const Vector root = sqrt_up(a);
    return pick(mul_up(root, root) == a, root, mul_down(root, Vector(below_one)));
  }

  friend CERTIPLOT_INLINE Vector integer_down(Vector a) {
    if constexpr (is_float) {
      return Vector(CERTIPLOT_VECTOR(floor_ps)(a.raw));
    } else {
      return Vector(CERTIPLOT_VECTOR(floor_pd)(a.raw));
    }
  }
  friend CERTIPLOT_INLINE Vector integer_up(Vector a) { return -integer_down(-a); }
  friend CERTIPLOT_INLINE Vector magnitude(Vector a) {
    constexpr auto all_but_sign = std::numeric_limits<typename Raw<S>::Word>::max();
    return Vector(reinterpret_cast<Lanes>(reinterpret_cast<typename Raw<S>::Words>(a.raw) & all_but_sign));
  }
  friend CERTIPLOT_INLINE Mask<S> is_nan(Vector a) { return !(a == a); }  // NOLINT(misc-redundant-expression)
  friend CERTIPLOT_INLINE Mask<S> is_finite(Vector a) { return magnitude(a) < Vector(Format<S>::infinity()); }
  friend CERTIPLOT_INLINE Vector minimum(Vector a, Vector b) { return Vector(b.raw < a.raw ? b.raw : a.raw); }
  friend CERTIPLOT_INLINE Vector maximum(Vector a, Vector b) { return Vector(b.raw > a.raw ? b.raw : a.raw); }
};

#undef CERTIPLOT_VECTOR
}  // namespace

template <class S>
struct Format<Vector<S>> : Format<S> {
  CERTIPLOT_INLINE static Vector<S> infinity() { return Vector<S>(Format<S>::infinity()); }
};

template <class S>
struct Lanewise<Vector<S>> {
  using Scalar = S;
  using Word = Words<S>;
};

}  // namespace certiplot
