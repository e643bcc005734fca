// Affine forms: an interval, and a plane with a thickness that follows the function across the box.
//
// Intervals forget that x - x is zero, and overestimate in proportion to the box's size. A plane's error
// shrinks with the square of the size, and it also tells the function's value at each corner.
#pragma once

#include "interval/decorated.hpp"

namespace certiplot {

/// With u and v running from -1 to 1 across the box, the value at (u, v) lies in offset + du * u + dv * v.
template <class T>
struct Plane {
  Interval<T> offset;
  T du;
  T dv;
};

template <class T>
struct AffineForm : DecoratedInterval<T> {
  Plane<T> plane;
};

template <class T>
CERTIPLOT_INLINE const DecoratedInterval<T>& interval_of(const DecoratedInterval<T>& a) {
  return a;
}

/// The form that knows no more than the interval.
template <class T>
CERTIPLOT_INLINE AffineForm<T> flat(const DecoratedInterval<T>& a) {
  return {a, {a, T(0), T(0)}};
}

template <class V>
inline constexpr bool has_plane = requires(const V& value) { value.plane; };

template <class V, class T>
CERTIPLOT_INLINE V from_interval(const DecoratedInterval<T>& a) {
  if constexpr (has_plane<V>) {
    return flat(a);
  } else {
    return a;
  }
}

template <class V, class T>
CERTIPLOT_INLINE V form_of(const Interval<T>& range, std::uint32_t decoration = 0) {
  return from_interval<V, T>({range, decoration});
}

/// Takes each slope's upper end, and moves the doubt about it into the offset. Overflow on the way leaves an
/// offset that is unbounded or NaN, which `settle` drops.
template <class T>
CERTIPLOT_INLINE Plane<T> plane_of(const Interval<T>& offset, const Interval<T>& du, const Interval<T>& dv) {
  const T slack = add_up(width(du), width(dv));
  return {offset + Interval<T>{-slack, slack}, du.hi, dv.hi};
}

template <class T>
CERTIPLOT_INLINE Plane<T> operator-(const Plane<T>& a) {
  return {-a.offset, -a.du, -a.dv};
}
template <class T>
CERTIPLOT_INLINE Plane<T> operator+(const Plane<T>& a, const Plane<T>& b) {
  return plane_of(a.offset + b.offset, exactly(a.du) + exactly(b.du), exactly(a.dv) + exactly(b.dv));
}
template <class T>
CERTIPLOT_INLINE Plane<T> operator+(const Plane<T>& a, const Interval<T>& shift) {
  return {a.offset + shift, a.du, a.dv};
}
template <class T>
CERTIPLOT_INLINE Plane<T> times(const T& k, const Plane<T>& a) {
  return plane_of(times(k, a.offset), Interval<T>{mul_down(k, a.du), mul_up(k, a.du)},
                  Interval<T>{mul_down(k, a.dv), mul_up(k, a.dv)});
}
template <class Mask, class T>
CERTIPLOT_INLINE Plane<T> pick_plane(const Mask& condition, const Plane<T>& then, const Plane<T>& otherwise) {
  return {pick_interval(condition, then.offset, otherwise.offset), pick(condition, then.du, otherwise.du),
          pick(condition, then.dv, otherwise.dv)};
}

/// Joins two enclosures of one function. The plane narrows the range, and is dropped if it is no thinner.
template <class T>
CERTIPLOT_INLINE AffineForm<T> settle(const DecoratedInterval<T>& value, const Plane<T>& plane) {
  const T reach = add_up(magnitude(plane.du), magnitude(plane.dv));
  const Interval<T> met = intersect(value, plane.offset + Interval<T>{-reach, reach});
  // The two can only be apart where the function is defined nowhere.
  const Interval<T> range = pick_interval(met.lo <= met.hi, met, value);
  const auto useful = width(plane.offset) < width(range);
  return {{range, value.decoration}, pick_plane(useful, plane, {range, T(0), T(0)})};
}

/// Marks a form whose plane leaves more than half of its range open.
template <class T>
CERTIPLOT_INLINE AffineForm<T> noting_coarseness(AffineForm<T> a) {
  const T thickness = width(a.plane.offset);
  a.decoration =
      a.decoration | bits_if(add_up(thickness, thickness) >= width(a) && a.lo < a.hi, decoration::coarse);
  return a;
}

/// The form of f(a), from f at the ends of a's range and a range for f'' between them. f less any line
/// differs from its own chord by -f''(s) (x - lo) (hi - x) / 2 at some s, and that product is at most w^2
/// / 4.
template <class T>
CERTIPLOT_INLINE AffineForm<T> along_chord(const AffineForm<T>& a, const DecoratedInterval<T>& value,
                                           const Interval<T>& at_lo, const Interval<T>& at_hi,
                                           const Interval<T>& curvature) {
  const T w = width(a);
  const T slope = div_up(sub_up(at_hi.lo, at_lo.lo), w);
  const Interval<T> ends = hull<T>({fma_down(-slope, a.lo, at_lo.lo), fma_up(-slope, a.lo, at_lo.hi)},
                                   {fma_down(-slope, a.hi, at_hi.lo), fma_up(-slope, a.hi, at_hi.hi)});
  const Interval<T> sag = times(mul_up(mul_up(w, w), T(0.125F)), hull(curvature, exactly(T(0))));
  // With a finite slope and width, no NaN can be lost in the hull above.
  const Interval<T> rest = pick_interval(is_finite(slope) && is_finite(w), ends - sag, entire<T>());
  return noting_coarseness(settle(value, times(slope, a.plane) + rest));
}

template <class T>
CERTIPLOT_INLINE AffineForm<T> negate(const AffineForm<T>& a) {
  return {negate(interval_of(a)), -a.plane};
}
template <class T>
CERTIPLOT_INLINE AffineForm<T> add(const AffineForm<T>& a, const AffineForm<T>& b) {
  return settle(add(interval_of(a), interval_of(b)), a.plane + b.plane);
}
template <class T>
CERTIPLOT_INLINE AffineForm<T> subtract(const AffineForm<T>& a, const AffineForm<T>& b) {
  return add(a, negate(b));
}

template <class T>
CERTIPLOT_INLINE AffineForm<T> scale(const AffineForm<T>& a, const AffineForm<T>& k) {
  const Interval<T>& factor = k;
  return settle(multiply(interval_of(k), interval_of(a)),
                plane_of(factor * a.plane.offset, times(a.plane.du, factor), times(a.plane.dv, factor)));
}

/// For any p and q, a b = q a + p b - p q + (a - p) (b - q). Near the middles, the last term is small.
template <class T>
CERTIPLOT_INLINE Plane<T> product_plane(const AffineForm<T>& a, const AffineForm<T>& b) {
  const T p = midpoint(a.lo, a.hi);
  const T q = midpoint(b.lo, b.hi);
  const T second_order = mul_up(mag(a - exactly(p)), mag(b - exactly(q)));
  return times(q, a.plane + exactly(-p)) + times(p, b.plane) + Interval<T>{-second_order, second_order};
}

template <class T>
CERTIPLOT_INLINE AffineForm<T> multiply(const AffineForm<T>& a, const AffineForm<T>& b) {
  return settle(multiply(interval_of(a), interval_of(b)), product_plane(a, b));
}

/// a^2 = 2 p a - p^2 + (a - p)^2
template <class T>
CERTIPLOT_INLINE AffineForm<T> square(const AffineForm<T>& a) {
  const T p = midpoint(a.lo, a.hi);
  const T reach = mag(a - exactly(p));
  const Interval<T> rest{mul_down(-p, p), fma_up(-p, p, mul_up(reach, reach))};
  const Plane<T> half = times(p, a.plane);
  return settle(square(interval_of(a)), half + half + rest);
}

template <class T>
CERTIPLOT_INLINE AffineForm<T> absolute(const AffineForm<T>& a) {
  const DecoratedInterval<T> value = absolute(interval_of(a));
  return {value, pick_plane(a.lo >= T(0), a.plane, pick_plane(a.hi <= T(0), -a.plane, flat(value).plane))};
}

/// min(a, b) = a + min(b - a, 0), and likewise from b. It starts from the one that is mostly lower.
template <class T>
CERTIPLOT_INLINE AffineForm<T> min(const AffineForm<T>& a, const AffineForm<T>& b) {
  const AffineForm<T> gap = subtract(b, a);
  const auto from_a = gap.hi >= -gap.lo;
  const Interval<T> drop{minimum(T(0), pick(from_a, gap.lo, -gap.hi)), T(0)};
  return settle(min(interval_of(a), interval_of(b)), pick_plane(from_a, a.plane, b.plane) + drop);
}

/// The second derivative is -1 / (4 a sqrt a).
template <class T>
CERTIPLOT_INLINE AffineForm<T> square_root(const AffineForm<T>& a) {
  const DecoratedInterval<T> value = square_root(interval_of(a));
  const T bend = div_up(T(0.25F), magnitude(mul_down(a.lo, value.lo)));
  const Interval<T> at_lo{value.lo, pick(a.lo >= T(0), sqrt_up(magnitude(a.lo)), Format<T>::infinity())};
  return along_chord(a, value, at_lo, {sqrt_down(magnitude(a.hi)), value.hi}, {-bend, T(0)});
}

/// The second derivative of 1 / b is 2 / b^3.
template <class T>
CERTIPLOT_INLINE AffineForm<T> divide_safely(const AffineForm<T>& a, const AffineForm<T>& b) {
  const Interval<T> at_lo{div_down(T(1), b.lo), div_up(T(1), b.lo)};
  const Interval<T> at_hi{div_down(T(1), b.hi), div_up(T(1), b.hi)};
  const Interval<T> values{at_hi.lo, at_lo.hi};
  const AffineForm<T> inverse =
      along_chord(b, {values, b.decoration}, at_lo, at_hi, (values + values) * squared(values));
  return settle<T>({a / b, a.decoration | inverse.decoration}, product_plane(a, inverse));
}

}  // namespace certiplot
