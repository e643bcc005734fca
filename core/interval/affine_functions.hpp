// Affine forms of the elementary functions. Each needs only a bound on its second derivative.
#pragma once

#include "interval/affine_form.hpp"
#include "interval/functions.hpp"
#include "interval/power.hpp"
#include "interval/steps.hpp"

namespace certiplot {

/// Encloses f'' over `x`, given that f is in `f` there. It may be loose, and is never wrong.
template <class T>
CERTIPLOT_INLINE Interval<T> curvature_of(Function function, const Interval<T>& x, const Interval<T>& f) {
  const Interval<T> one = exactly(T(1));
  // 1 / a, for an `a` that is positive in truth.
  const auto inverse = [&one](const Interval<T>& a) {
    return a.hi > T(0) ? one / Interval<T>{maximum(T(0), a.lo), a.hi} : entire<T>();
  };
  const Interval<T> x2 = squared(x);
  switch (function) {
    case Function::sin:
    case Function::cos:
    case Function::sin_pi:
    case Function::cos_pi: break;  // See apply_sin_cos.
    case Function::exp:
    case Function::sinh:
    case Function::cosh: return f;
    case Function::tan: return (f + f) * (one + squared(f));
    case Function::tanh: return (f + f) * (squared(f) - one);
    case Function::sinc:  // The mean of -t^2 cos(x t) over t in [0, 1].
      return {T(-0.34F), T(0.34F)};
    case Function::ln:  // -1 / (x^2 ln base)
      return -inverse(x2);
    case Function::log2:
    case Function::log10:
      return -inverse(x2) * Interval<T>{T(0), function == Function::log2 ? T(1.45F) : T(0.44F)};
    case Function::cbrt:  // -2 f / (9 x^2)
      return holds_zero(x) ? entire<T>() : -f * inverse(x2) * Interval<T>{T(0), T(0.23F)};
    case Function::atan: return -(x + x) * squared(inverse(one + x2));
    case Function::atanh: return (x + x) * squared(inverse(one - x2));
    case Function::gamma_positive:  // f (psi^2 + psi'), where |psi| < x + 1/x and 0 < psi' < 1/x + 1/x^2.
      return hull(exactly(T(0)), f * (squared(x + inverse(x)) + inverse(x) + inverse(x2)));
    case Function::asin:
    case Function::acos:
    case Function::asinh:
    case Function::acosh: {  // x / s^(3/2) or its negative.
      const bool circular = function == Function::asin || function == Function::acos;
      const Interval<T> s = circular ? one - x2 : (function == Function::asinh ? x2 + one : x2 - one);
      return (function == Function::asin ? x : -x) * inverse(s * root(s));
    }
  }
  return entire<T>();
}

template <class T>
CERTIPLOT_INLINE AffineForm<T> apply_sin_cos(Function function, const AffineForm<T>& a) {
  const FunctionEnclosure<T> f = enclose_sin_cos(function, interval_of(a));
  const Interval<T> bend = hull<T>(-f.value, exactly(T(0)));
  const bool half_turns = function == Function::sin_pi || function == Function::cos_pi;
  AffineForm<T> result =
      along_chord(a, f.value, f.at_lo, f.at_hi, half_turns ? times(T(9.87F), bend) : bend);  // pi^2 < 9.87
  // The argument differs by at least this between two corners.
  const T travel =
      fma_down(add_down(magnitude(a.plane.du), magnitude(a.plane.dv)), T(2), -width(a.plane.offset));
  result.decoration = (result.decoration & Word<T>(~decoration::swings)) |
                      bits_if(travel >= T(half_turns ? 2.0F : 6.3F), decoration::swings);
  return result;
}

/// For any function but those of apply_sin_cos.
template <class T>
CERTIPLOT_OUTLINE AffineForm<T> apply(Function function, const AffineForm<T>& a, BranchPath& path) {
  if (function == Function::sinc && abs(a).lo > T(1))
    return divide_safely(apply_sin_cos(Function::sin, a), a);
  const FunctionEnclosure<T> f = enclose_function(function, interval_of(a), path);
  return along_chord(a, f.value, f.at_lo, f.at_hi, curvature_of<T>(function, a, f.value));
}

/// The second derivative is n (n - 1) a^(n-2).
template <class T>
CERTIPLOT_OUTLINE AffineForm<T> whole_power(const AffineForm<T>& a, int n, BranchPath& path) {
  const FunctionEnclosure<T> f = enclose_whole_power(interval_of(a), n, path);
  Interval<T> lower = entire<T>();
  if (!holds_zero(a)) {
    lower = f.value / a / a;
  } else if (n > 2) {
    const T size = at_point::raised(exactly(mag(a)), n - 2).hi;
    lower = {n % 2 == 0 ? T(0) : -size, size};
  }
  return along_chord(a, f.value, f.at_lo, f.at_hi, exactly(T(n * (n - 1))) * lower);
}

template <class T>
CERTIPLOT_OUTLINE AffineForm<T> power(const AffineForm<T>& x, const AffineForm<T>& y, BranchPath& path) {
  const DecoratedInterval<T> value = power(interval_of(x), interval_of(y), path);
  // With a single whole exponent, a negative base has its size's power or the negative of that.
  const bool mirrored = x.hi < T(0) && is_point(y) && integer_down(y.lo) == y.lo && !holds_zero(value);
  if ((x.lo <= T(0) && !mirrored) || is_point(value)) return noting_coarseness(flat(value));
  // One variable serves both calls, since this is the deepest frame of the GPU's 128-bit kernel.
  AffineForm<T> argument = absolute(x);
  argument = multiply(y, apply(Function::ln, argument, path));
  const Plane<T> plane = apply(Function::exp, argument, path).plane;
  return noting_coarseness(settle(value, value.hi < T(0) ? -plane : plane));
}

template <class T>
CERTIPLOT_OUTLINE AffineForm<T> hypot(const AffineForm<T>& a, const AffineForm<T>& b) {
  return settle(hypot(interval_of(a), interval_of(b)), square_root(add(square(a), square(b))).plane);
}

/// Off the x axis the angle is ±pi/2 - atan(x / y). Off the y axis it is atan(y / x), turned by 0 or ±pi.
template <class T>
CERTIPLOT_OUTLINE AffineForm<T> atan2(const AffineForm<T>& y, const AffineForm<T>& x, BranchPath& path) {
  const DecoratedInterval<T> value = atan2(interval_of(y), interval_of(x), path);
  if ((value.decoration & decoration::broken) != 0) return flat(value);
  const bool steep = abs(y).lo > abs(x).lo;
  const int quarters = steep ? 1 : (x.lo > T(0) ? 0 : 2);
  const Interval<T> turn =
      times(T(y.lo >= T(0) ? quarters : -quarters), narrow(constant<T, half_pi_digits>()));
  const AffineForm<T> slope = divide_safely(steep ? negate(x) : y, steep ? y : x);
  return noting_coarseness(settle(value, apply(Function::atan, slope, path).plane + turn));
}

template <class T>
CERTIPLOT_INLINE AffineForm<T> step(Step kind, const AffineForm<T>& a, BranchPath& path) {
  return flat(step(kind, interval_of(a), path));
}

template <class T>
CERTIPLOT_INLINE AffineForm<T> within(const AffineForm<T>& a, const AffineForm<T>& b) {
  return settle(within(interval_of(a), interval_of(b)), a.plane);
}

template <class T>
CERTIPLOT_INLINE AffineForm<T> meet(const AffineForm<T>& a, const AffineForm<T>& b) {
  const auto thinner =
      !has_any(a.decoration, decoration::partial) && width(a.plane.offset) < width(b.plane.offset);
  return settle(meet(interval_of(a), interval_of(b)), pick_plane(thinner, a.plane, b.plane));
}

template <class T>
CERTIPLOT_INLINE AffineForm<T> gcd(const AffineForm<T>& a, const AffineForm<T>& b, BranchPath& path) {
  return flat(gcd(interval_of(a), interval_of(b), path));
}

/// The long functions in 128 bits. On the CPU, rational_functions.cpp compiles them for all files.
#define CERTIPLOT_FLOAT128_FUNCTIONS(kind, V)                                  \
  kind FunctionEnclosure<Float128> detail::outlined_sin_cos(Function, V);      \
  kind FunctionEnclosure<Float128> enclose_function(Function, V, BranchPath&); \
  kind FunctionEnclosure<Float128> enclose_whole_power(V, int, BranchPath&);   \
  kind V power(V, V, BranchPath&);                                             \
  kind V atan2(V, V, BranchPath&);                                             \
  kind V gcd(V, V, BranchPath&);                                               \
  kind Interval<Float128> at_point::hypot(Float128, Float128)
#ifndef __CUDACC__
CERTIPLOT_FLOAT128_FUNCTIONS(extern template, DecoratedInterval<Float128>);
#endif

}  // namespace certiplot
