// The special functions' domains and poles, and their results in each kind of value.
#include "special/special.hpp"

#include "interval/rational.hpp"
#include "special/complex_zeta.hpp"
#include "special/trace.hpp"

namespace certiplot {
namespace special {
namespace {

/// The flags of a result that is defined throughout are 0. Otherwise only its values count.
template <class T>
struct Flagged {
  Trace<T> trace;
  std::uint32_t flags;
};

template <class T>
Flagged<T> with_gaps(const Range<T>& values, std::uint32_t flags = flag::partial) {
  return {{values, entire<T>(), entire<T>(), entire<T>()}, flags};
}
template <class T>
Flagged<T> nowhere() {
  return with_gaps(entire<T>(), flag::undefined);
}

/// But for poles. An irrational end is rounded outward and left out.
template <class T>
struct Domain {
  Range<T> closure = entire<T>();
  bool holds_lo = true;
  bool holds_hi = true;
};

template <class T>
Domain<T> domain_of(Special function) {
  const T infinity = Format<T>::infinity();
  switch (function) {
    case Special::ln_gamma:
    case Special::cos_integral:
    case Special::cosh_integral:
    case Special::bessel_y:
    case Special::bessel_k: return {{T(0), infinity}, false};
    case Special::log_integral: return {{T(0), infinity}};
    case Special::erf_inverse: return {{T(-1), T(1)}, false, false};
    case Special::elliptic_k: return {{-infinity, T(1)}, true, false};
    case Special::elliptic_e: return {{-infinity, T(1)}};
    case Special::lambert_w: return {{rounded_to<T>(lambert_branch_point()).lo, infinity}, false};
    case Special::lambert_w_lower: return {{rounded_to<T>(lambert_branch_point()).lo, T(0)}, false, false};
    default: return {};
  }
}

/// The whole numbers in `x` that are poles. It is empty if lo > hi.
template <class T>
Range<T> poles_in(Special function, const Range<T>& x) {
  if (function == Special::digamma) return {integer_up(x.lo), minimum(T(0), integer_down(x.hi))};
  if (function == Special::exp_integral) return intersect(x, exactly(T(0)));
  if (function == Special::log_integral || function == Special::zeta) return intersect(x, exactly(T(1)));
  return {T(1), T(0)};
}

template <class T>
Flagged<T> on_domain(Special function, const Range<T>& order, const Range<T>& x, const Domain<T>& domain,
                     Fork& fork) {
  const Range<T> inside = intersect(x, domain.closure);
  const bool on_open_end = (!domain.holds_lo && inside.lo == domain.closure.lo) ||
                           (!domain.holds_hi && inside.hi == domain.closure.hi);
  if (inside.lo > inside.hi || (on_open_end && is_point(inside))) return nowhere<T>();
  const Range<T> poles = poles_in(function, inside);
  if (poles.lo > poles.hi) {
    const Trace<T> f = trace(function, order, inside);
    return on_open_end || inside.lo > x.lo || inside.hi < x.hi ? with_gaps(f.values) : Flagged<T>{f, 0};
  }
  if (is_point(inside)) return nowhere<T>();
  if (poles.lo < poles.hi) return with_gaps(entire<T>());
  if (poles.lo == inside.lo || poles.lo == inside.hi) return with_gaps(trace(function, order, inside).values);
  const Range<T> left = trace<T>(function, order, {inside.lo, poles.lo}).values;
  const Range<T> right = trace<T>(function, order, {poles.lo, inside.hi}).values;
  if (left.hi < right.lo) return with_gaps(either(left, right, fork));
  return with_gaps(right.hi < left.lo ? either(right, left, fork) : hull(left, right));
}

/// J or I of one whole order, which is even or odd as the order is.
template <class T>
Trace<T> of_whole_order(Special function, const T& order, const Range<T>& x) {
  const T zero(0);
  const T half = mul_up(order, T(0.5F));
  const T parity(integer_down(half) == half ? 1 : -1);
  const T sign = order < zero && function == Special::bessel_j ? parity : T(1);
  const auto side = [&](const T& factor, const T& from, const T& to) {
    const Trace<T> f = trace<T>(function, exactly(magnitude(order)), {maximum(zero, from), to});
    return factor > zero ? f : exactly(factor) * f;
  };
  if (x.lo >= zero) return side(sign, x.lo, x.hi);
  const Trace<T> left = mirrored(side(mul_up(sign, parity), -x.hi, -x.lo));
  return x.hi <= zero ? left : joined(left, side(sign, zero, x.hi));
}

/// J, I and the incomplete Gamma function have values at x <= 0 for whole orders alone.
template <class T>
Flagged<T> with_whole_orders(Special function, const Range<T>& order, const Range<T>& x, Fork& fork) {
  const T zero(0);
  const bool gamma = function == Special::gamma_upper;
  const Range<T> wholes{maximum(integer_up(order.lo), gamma ? T(1) : order.lo), integer_down(order.hi)};
  const auto of_one_order = [&](const Range<T>& part) {
    return gamma ? trace(function, wholes, part) : of_whole_order(function, wholes.lo, part);
  };
  if (is_point(order) && is_point(wholes)) return {of_one_order(x), 0};
  const Flagged<T> right = on_domain<T>(function, order, x, {{zero, Format<T>::infinity()}, false}, fork);
  if (x.lo > zero || wholes.lo > wholes.hi) return right;

  const Range<T> part{x.lo, minimum(zero, x.hi)};
  Range<T> left = entire<T>();
  if (is_point(wholes)) {
    left = of_one_order(part).values;
  } else if (!gamma) {
    left = trace(function, sizes(wholes), -part).values;
    left = hull(left, -left);
  }
  return with_gaps(right.flags == flag::undefined ? left : hull(left, right.trace.values));
}

template <class T>
Flagged<T> enclose(Special function, const Range<T>& order, const Range<T>& x, Fork& fork) {
  const T zero(0);
  switch (function) {
    case Special::gamma_upper:
    case Special::bessel_j:
    case Special::bessel_i: return with_whole_orders(function, order, x, fork);
    case Special::exp_integral_n: {
      Flagged<T> f = on_domain<T>(function, order, x, {{zero, Format<T>::infinity()}, order.hi > T(1)}, fork);
      return x.lo <= zero && order.lo <= T(1) ? with_gaps(f.trace.values, f.flags | flag::partial) : f;
    }
    default:
      return on_domain(function, has_order(function) ? order : exactly(zero), x, domain_of<T>(function),
                       fork);
  }
}

/// binary32 is worked out in binary64.
template <class T>
Flagged<T> enclose_in_type(Special function, const Interval<T>& order, const Interval<T>& x, Fork& fork) {
  using Wide = std::conditional_t<Native<T>, double, T>;
  const std::uint32_t flags = x.flags | (has_order(function) ? order.flags : 0);
  if ((flags & flag::nowhere) != 0) return with_gaps(entire<T>(), flags);
  const auto [f, own_flags] =
      enclose<Wide>(function, {Wide(order.lo), Wide(order.hi)}, {Wide(x.lo), Wide(x.hi)}, fork);
  return {
      {rounded_to<T>(f.values), rounded_to<T>(f.at_lo), rounded_to<T>(f.at_hi), rounded_to<T>(f.curvature)},
      flags | own_flags};
}

Interval<Rational> enclose_exactly(Special function, const Interval<Rational>& order,
                                   const Interval<Rational>& x, Fork& fork) {
  const Interval<Float128> value = [&] {
    const Interval<Float128> long_order{to_float128(order), order.flags};
    const Interval<Float128> long_x{to_float128(x), x.flags};
    const UpwardRounding rounding;
    return apply_special(function, long_order, long_x, fork);
  }();
  if (is_point(order) && is_point(x) && (value.flags & flag::partial) == 0) {
    if (const auto fraction = fraction_at(function, order.lo.exact(), x.lo.exact()))
      return {certiplot::enclose(*fraction, *fraction), value.flags};
  }
  return {to_rational(value), value.flags};
}

}  // namespace
}  // namespace special

template <class T>
Interval<T> apply_special(Special function, const Interval<T>& order, const Interval<T>& x, Fork& fork) {
  if constexpr (std::same_as<T, Rational>) {
    return special::enclose_exactly(function, order, x, fork);
  } else {
    if (is_complex_zeta(function)) return special::enclose_complex_zeta(function, order, x, fork);
    const auto [f, flags] = special::enclose_in_type(function, order, x, fork);
    return {f.values, flags};
  }
}

/// The plane follows x alone. It holds for each order in the range.
template <class T>
Form<T> apply_special(Special function, const Form<T>& order, const Form<T>& x, Fork& fork) {
  if (is_complex_zeta(function)) return special::enclose_complex_zeta(function, order, x, fork);
  const auto [f, flags] = special::enclose_in_type<T>(function, order, x, fork);
  return along_chord<T>(x, {f.values, flags}, f.at_lo, f.at_hi, f.curvature);
}

template Interval<Rational> apply_special(Special, const Interval<Rational>&, const Interval<Rational>&,
                                          Fork&);
template Interval<float> apply_special(Special, const Interval<float>&, const Interval<float>&, Fork&);
template Interval<double> apply_special(Special, const Interval<double>&, const Interval<double>&, Fork&);
template Interval<Float128> apply_special(Special, const Interval<Float128>&, const Interval<Float128>&,
                                          Fork&);
template Form<float> apply_special(Special, const Form<float>&, const Form<float>&, Fork&);
template Form<double> apply_special(Special, const Form<double>&, const Form<double>&, Fork&);
template Form<Float128> apply_special(Special, const Form<Float128>&, const Form<Float128>&, Fork&);

}  // namespace certiplot
