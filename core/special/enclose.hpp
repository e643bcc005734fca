// The special functions' domains and poles, and their results as intervals and forms.
//
// Besides what trace.hpp asks, a Source has branch_point(), which encloses -1/e, and tangent(part, a, b) for
// zeta.
#pragma once

#include "interval/affine_form.hpp"
#include "special/trace.hpp"

namespace certiplot::special {

/// The decoration of a result that is defined throughout is 0. Otherwise only its values count.
template <class T>
struct Flagged {
  Trace<T> trace;
  std::uint32_t decoration;
};

template <class T>
CERTIPLOT_INLINE Flagged<T> with_gaps(const Interval<T>& values,
                                      std::uint32_t decoration = decoration::partial) {
  return {{values, entire<T>(), entire<T>(), entire<T>()}, decoration};
}
template <class T>
CERTIPLOT_INLINE Flagged<T> nowhere() {
  return with_gaps(entire<T>(), decoration::undefined);
}

/// But for poles. An irrational end is rounded outward and left out.
template <class T>
struct Domain {
  Interval<T> closure = entire<T>();
  bool holds_lo = true;
  bool holds_hi = true;
};

/// The whole numbers in `x` that are poles. It is empty if lo > hi.
template <class T>
CERTIPLOT_INLINE Interval<T> poles_in(Special function, const Interval<T>& x) {
  if (is_any(function, Special::digamma, Special::polygamma))
    return {integer_up(x.lo), minimum(T(0), integer_down(x.hi))};
  if (function == Special::exp_integral) return intersect(x, exactly(T(0)));
  if (is_any(function, Special::log_integral, Special::zeta, Special::zeta_derivative))
    return intersect(x, exactly(T(1)));
  return {T(1), T(0)};
}

template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Flagged<T> on_domain(Special function, const Interval<T>& order, const Interval<T>& x,
                                       const Domain<T>& domain, BranchPath& path) {
  const Interval<T> inside = intersect(x, domain.closure);
  const bool on_open_end = (!domain.holds_lo && inside.lo == domain.closure.lo) ||
                           (!domain.holds_hi && inside.hi == domain.closure.hi);
  if (inside.lo > inside.hi || (on_open_end && is_point(inside))) return nowhere<T>();
  const Interval<T> poles = poles_in(function, inside);
  if (poles.lo > poles.hi) {
    const Trace<T> f = trace<Source>(function, order, inside);
    return on_open_end || inside.lo > x.lo || inside.hi < x.hi ? with_gaps(f.values) : Flagged<T>{f, 0};
  }
  if (is_point(inside)) return nowhere<T>();
  if (poles.lo < poles.hi) return with_gaps(entire<T>());
  if (poles.lo == inside.lo || poles.lo == inside.hi)
    return with_gaps(trace<Source>(function, order, inside).values);
  const Interval<T> left = trace<Source, T>(function, order, {inside.lo, poles.lo}).values;
  const Interval<T> right = trace<Source, T>(function, order, {poles.lo, inside.hi}).values;
  if (left.hi < right.lo) return with_gaps(either(left, right, path));
  return with_gaps(right.hi < left.lo ? either(right, left, path) : hull(left, right));
}

/// J or I of one whole order, which is even or odd as the order is.
template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Trace<T> of_whole_order(Special function, const T& order, const Interval<T>& x) {
  const T zero(0);
  const T half = mul_up(order, T(0.5F));
  const T parity(integer_down(half) == half ? 1 : -1);
  const T sign = order < zero && function == Special::bessel_j ? parity : T(1);
  const auto side = [&](const T& factor, const T& from, const T& to) {
    const Trace<T> f = trace<Source, T>(function, exactly(magnitude(order)), {maximum(zero, from), to});
    return factor > zero ? f : exactly(factor) * f;
  };
  if (x.lo >= zero) return side(sign, x.lo, x.hi);
  const Trace<T> left = mirrored(side(mul_up(sign, parity), -x.hi, -x.lo));
  return x.hi <= zero ? left : joined(left, side(sign, zero, x.hi));
}

/// J, I and the incomplete Gamma function have values at x <= 0 for whole orders alone.
template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Flagged<T> with_whole_orders(Special function, const Interval<T>& order,
                                               const Interval<T>& x, BranchPath& path) {
  const T zero(0);
  const bool gamma = function == Special::gamma_upper;
  const Interval<T> wholes{maximum(integer_up(order.lo), gamma ? T(1) : order.lo), integer_down(order.hi)};
  const auto of_one_order = [&](const Interval<T>& part) {
    return gamma ? trace<Source>(function, wholes, part) : of_whole_order<Source>(function, wholes.lo, part);
  };
  if (is_point(order) && is_point(wholes)) return {of_one_order(x), 0};
  const Flagged<T> right =
      on_domain<Source, T>(function, order, x, {{zero, Format<T>::infinity()}, false}, path);
  if (x.lo > zero || wholes.lo > wholes.hi) return right;

  const Interval<T> part{x.lo, minimum(zero, x.hi)};
  Interval<T> left = entire<T>();
  if (is_point(wholes)) {
    left = of_one_order(part).values;
  } else if (!gamma) {
    left = trace<Source>(function, abs(wholes), -part).values;
    left = hull(left, -left);
  }
  return with_gaps(right.decoration == decoration::undefined ? left : hull(left, right.trace.values));
}

/// The derivatives of digamma and zeta.
template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Flagged<T> of_derivative(Special function, const Interval<T>& order, const Interval<T>& x,
                                           BranchPath& path) {
  const Interval<T> wholes{maximum(integer_up(order.lo), T(0)), integer_down(order.hi)};
  if (wholes.lo > wholes.hi) return nowhere<T>();
  if (!is_point(wholes) || wholes.lo > T(max_special_derivative)) return with_gaps(entire<T>());
  if (wholes.lo == T(0)) function = function == Special::polygamma ? Special::digamma : Special::zeta;
  const Flagged<T> f = on_domain<Source, T>(function, wholes, x, {}, path);
  return is_point(order) ? f : with_gaps(f.trace.values, f.decoration | decoration::partial);
}

template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Flagged<T> enclose(Special function, const Interval<T>& order, const Interval<T>& x,
                                     BranchPath& path) {
  const T zero(0);
  const T far = Format<T>::infinity();
  const auto on = [&](const Domain<T>& domain) {
    return on_domain<Source>(function, has<trait::has_order>(function) ? order : exactly(zero), x, domain,
                             path);
  };
  switch (function) {
    case Special::gamma_upper:
    case Special::bessel_j:
    case Special::bessel_i: return with_whole_orders<Source>(function, order, x, path);
    case Special::polygamma:
    case Special::zeta_derivative: return of_derivative<Source>(function, order, x, path);
    case Special::exp_integral_n: {
      Flagged<T> f = on({{zero, far}, order.hi > T(1)});
      return x.lo <= zero && order.lo <= T(1) ? with_gaps(f.trace.values, f.decoration | decoration::partial)
                                              : f;
    }
    case Special::ln_gamma:
    case Special::cos_integral:
    case Special::cosh_integral:
    case Special::bessel_y:
    case Special::bessel_k: return on({{zero, far}, false});
    case Special::log_integral: return on({{zero, far}});
    case Special::erf_inverse: return on({{T(-1), T(1)}, false, false});
    case Special::elliptic_k: return on({{-far, T(1)}, true, false});
    case Special::elliptic_e: return on({{-far, T(1)}});
    case Special::lambert_w_upper: return on({{Source<T>::branch_point().lo, far}, false});
    case Special::lambert_w_lower: return on({{Source<T>::branch_point().lo, zero}, false, false});
    case Special::digamma:
    case Special::erf:
    case Special::erfc:
    case Special::erfi:
    case Special::exp_integral:
    case Special::sin_integral:
    case Special::sinh_integral:
    case Special::fresnel_s:
    case Special::fresnel_c:
    case Special::airy_ai:
    case Special::airy_bi:
    case Special::airy_ai_prime:
    case Special::airy_bi_prime:
    case Special::zeta: return on({});
    case Special::zeta_real:
    case Special::zeta_imaginary: break;  // See complex_value.
  }
  return with_gaps(entire<T>());
}

/// binary32 is worked out in binary64.
template <template <class> class Source, class T>
CERTIPLOT_OUTLINE Flagged<T> enclose_in_type(Special function, const DecoratedInterval<T>& order,
                                             const DecoratedInterval<T>& x, BranchPath& path) {
  using Working = std::conditional_t<Native<T>, double, T>;
  const std::uint32_t decoration = x.decoration | (has<trait::has_order>(function) ? order.decoration : 0);
  if ((decoration & decoration::nowhere) != 0) return with_gaps(entire<T>(), decoration);
  const auto [f, own_decoration] =
      enclose<Source>(function, in_type<Working>(order), in_type<Working>(x), path);
  return {
      {rounded_to<T>(f.values), rounded_to<T>(f.at_lo), rounded_to<T>(f.at_hi), rounded_to<T>(f.curvature)},
      decoration | own_decoration};
}

/// V is DecoratedInterval<T> or AffineForm<T>. A plane follows x alone, and holds for each order in the
/// range.
template <template <class> class Source, class V>
CERTIPLOT_OUTLINE V real_value(Special function, const V& order, const V& x, BranchPath& path) {
  using T = decltype(V::lo);
  const auto [f, decoration] = enclose_in_type<Source, T>(function, order, x, path);
  if constexpr (has_plane<V>) {
    return along_chord<T>(x, {f.values, decoration}, f.at_lo, f.at_hi, f.curvature);
  } else {
    return {f.values, decoration};
  }
}

/// Within 1/4 of the pole each way, zeta(s) - 1 / (s - 1) is within |s| |s + 1| / (12 (a + 1)) < 0.14 of
/// 1/2 + s / 12, by Euler and Maclaurin. The parts of 1 / (s - 1) have the signs of a - 1 and of -b.
template <class T>
CERTIPLOT_INLINE Interval<T> zeta_beside_pole(Special part, const Interval<T>& a, const Interval<T>& b) {
  const T far = Format<T>::infinity();
  if (a.lo < T(0.75F) || a.hi > T(1.25F) || mag(b) > T(0.25F)) return entire<T>();
  if (part == Special::zeta_real) return {a.lo >= T(1) ? T(0.42F) : -far, a.hi <= T(1) ? T(0.75F) : far};
  return {b.hi <= T(0) ? T(-0.17F) : -far, b.lo >= T(0) ? T(0.17F) : far};
}

/// A part of zeta(a + i b).
template <template <class> class Source, class V>
CERTIPLOT_OUTLINE V complex_value(Special part, const V& a, const V& b, BranchPath& path) {
  using T = decltype(V::lo);
  using Working = std::conditional_t<Native<T>, double, T>;
  if (is_point(b) && b.lo == T(0)) {
    V real = real_value<Source>(Special::zeta, a, a, path);
    real.decoration |= b.decoration;
    return part == Special::zeta_real ? real : form_of<V>(exactly(T(0)), real.decoration);
  }
  const bool meets_pole = a.lo <= T(1) && a.hi >= T(1) && holds_zero(b);
  const std::uint32_t decoration = a.decoration | b.decoration | bits_if(meets_pole, decoration::partial);
  const auto in_doubles = [](const V& c) { return rounded_to<double>(in_type<Working>(c)); };
  const Tangent f = Source<Working>::tangent(part, in_doubles(a), in_doubles(b));
  if (!f.is_known) return form_of<V>(zeta_beside_pole<T>(part, a, b), decoration | decoration::coarse);
  const auto number = [](const Interval<double>& range) {
    return form_of<V>(rounded_to<T>(in_type<Working>(range)));
  };
  const V along_a = scale(subtract(a, number(exactly(f.a0))), number(f.along_a));
  const V along_b = scale(subtract(b, number(exactly(f.b0))), number(f.along_b));
  return add(add(along_a, along_b), number(f.value));
}

}  // namespace certiplot::special
