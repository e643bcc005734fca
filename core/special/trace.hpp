// A special function over a range in which it is continuous.
//
// T is double or Float128, and a CPU's thread must round upward. A Source<T> is made from a Curve<T>, and
// has:
//   at(x)                       the value at a point, as value_at
//   is_short(x)                 whether a range in which the function turns is worth more than its bounds
//   refine(x, wants_values, f)  sets a trace's curvature from its ends, and may narrow its values
#pragma once

#include "interval/functions.hpp"
#include "special/shape.hpp"

namespace certiplot::special {

template <class T>
CERTIPLOT_INLINE Curve<double> in_binary64(const Curve<T>& curve) {
  return {curve.function, rounded_to<double>(curve.order)};
}

template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Trace<T> over_stretch(const Source<T>& source, const Stretch& stretch,
                                        const Interval<T>& x) {
  const bool turning = stretch.trend == Trend::turning;
  Interval<T> bounds = in_type<T>(stretch.bounds);
  if (turning)
    bounds =
        intersect(bounds, in_type<T>(shape::envelope_of(in_binary64(source.curve), rounded_to<double>(x))));
  if (is_point(x)) {
    const Interval<T> value = intersect(bounds, source.at(x.lo));
    return {value, value, value, entire<T>()};
  }
  if (turning && !source.is_short(x)) return {bounds, bounds, bounds, entire<T>()};
  Trace<T> f{bounds, intersect(bounds, source.at(x.lo)), intersect(bounds, source.at(x.hi)), entire<T>()};
  if (stretch.trend == Trend::rising) f.values = {f.at_lo.lo, f.at_hi.hi};
  if (stretch.trend == Trend::falling) f.values = {f.at_hi.lo, f.at_lo.hi};
  source.refine(x, turning, f);
  return f;
}

template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Trace<T> over_stretches(const Curve<T>& curve, const Interval<T>& x) {
  const Source<T> source{curve};
  Trace<T> f{};
  bool is_first = true;
  T start = x.lo;
  for (const Stretch& stretch : shape::stretches_of(in_binary64(curve))) {
    const T end = minimum(x.hi, T(stretch.end));
    if (end < start || (end == start && end < x.hi)) continue;
    const Trace<T> part = over_stretch<Source, T>(source, stretch, {start, end});
    f = is_first ? part : joined(f, part);
    is_first = false;
    if (end == x.hi) break;
    start = end;
  }
  return f;
}

/// The function of order -n, from those of order n >= 0 (DLMF 10.4.7, 10.4.8 and 10.27.2).
template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Trace<T> of_negated_order(Special function, const Interval<T>& n, const Interval<T>& x) {
  const auto term = [&](const Interval<T>& factor, Special other) {
    const Interval<T> zero = exactly(T(0));
    if (is_point(factor) && factor.lo == T(0)) return Trace<T>{zero, zero, zero, zero};
    return factor * over_stretches<Source, T>({other, n}, x);
  };
  const Interval<T> sine = detail::outlined_sin_cos<T>(Function::sin_pi, {n, 0}).value;
  if (function == Special::bessel_i) {
    return over_stretches<Source, T>({function, n}, x) +
           term(sine / narrow(constant<T, half_pi_digits>()), Special::bessel_k);
  }
  const Trace<T> same = term(detail::outlined_sin_cos<T>(Function::cos_pi, {n, 0}).value, function);
  return same +
         (function == Special::bessel_j ? term(-sine, Special::bessel_y) : term(sine, Special::bessel_j));
}

template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Trace<T> of_odd_function(Special function, const Interval<T>& x) {
  const T zero(0);
  const Curve<T> curve{function, exactly(zero)};
  if (x.lo >= zero) return over_stretches<Source>(curve, x);
  const Trace<T> left =
      exactly(T(-1)) * mirrored(over_stretches<Source, T>(curve, {maximum(zero, -x.hi), -x.lo}));
  return x.hi <= zero ? left : joined(left, over_stretches<Source, T>(curve, {zero, x.hi}));
}

/// The order may be negative, and `x` may end at a pole or at an open end of the domain. For a Bessel
/// function, x >= 0.
template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Trace<T> trace(Special function, const Interval<T>& order, const Interval<T>& x) {
  const T zero(0);
  if (has<trait::odd>(function)) return of_odd_function<Source>(function, x);
  if (function == Special::bessel_k) return over_stretches<Source, T>({function, abs(order)}, x);
  if (!is_bessel(function) || order.lo >= zero) return over_stretches<Source, T>({function, order}, x);
  const Trace<T> f = of_negated_order<Source, T>(function, {maximum(zero, -order.hi), -order.lo}, x);
  if (order.hi <= zero) return f;
  const Trace<T> g = over_stretches<Source, T>({function, {zero, order.hi}}, x);
  return {hull(f.values, g.values), hull(f.at_lo, g.at_lo), hull(f.at_hi, g.at_hi),
          hull(f.curvature, g.curvature)};
}

}  // namespace certiplot::special
