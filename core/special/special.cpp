#include "special/special.hpp"

#include "interval/rational.hpp"
#include "special/apply_directly.hpp"
#include "special/memo.hpp"
#include "special/pieces.hpp"

// Last, because FLINT defines `ulong` as a macro.
#include "interval/rational_balls.hpp"

namespace certiplot {
namespace special {
namespace {

DecoratedInterval<Rational> enclose_exactly(Special function, const DecoratedInterval<Rational>& order,
                                            const DecoratedInterval<Rational>& x, BranchPath& path) {
  const DecoratedInterval<Float128> value = [&] {
    const DecoratedInterval<Float128> long_order{to_float128(order), order.decoration};
    const DecoratedInterval<Float128> long_x{to_float128(x), x.decoration};
    const UpwardRounding rounding;
    return apply_special(function, long_order, long_x, path);
  }();
  if (is_point(order) && is_point(x) && (value.decoration & decoration::partial) == 0) {
    if (const auto fraction = fraction_at(function, order.lo.exact(), x.lo.exact()))
      return {certiplot::enclose(*fraction, *fraction), value.decoration};
  }
  return {to_rational(value), value.decoration};
}

/// With more than 128 bits, Arb gives the values at the ends, and 128 bits still bound the second derivative.
std::optional<Trace<Rational>> sharp_trace(Special function, const DecoratedInterval<Rational>& order,
                                           const DecoratedInterval<Rational>& x,
                                           const DecoratedInterval<Rational>& rough) {
  const bool ordered = has<trait::has_order>(function);
  if (Rational::bits() == Rational::usual_bits || is_complex_zeta(function) ||
      (ordered && !is_point(order)) || (rough.decoration & decoration::partial) != 0 || is_point(rough)) {
    return std::nullopt;
  }
  const Rational n = ordered ? order.lo : Rational();
  Trace<Rational> f{rough, value_at(function, n, x.lo), {}, entire<Rational>()};
  f.at_hi = is_point(x) ? f.at_lo : value_at(function, n, x.hi);
  if (!is_point(x)) {
    const Interval<Float128> long_order = to_float128(exactly(n));
    const Interval<Float128> long_x = to_float128(x);
    const UpwardRounding rounding;
    BranchPath none;
    const Flagged<Float128> found = enclose<Pieces>(function, long_order, long_x, none);
    if (found.decoration == 0) f.curvature = to_rational(found.trace.curvature);
  }
  f.values = intersect(between_ends(x, f.at_lo, f.at_hi, f.curvature), rough);
  return f;
}

/// Arb needs new pieces for each order, and for each square of zeta's plane. On a box that is not tiny, their
/// digits would be lost on its thickness. But on the right, zeta's first digits are those of 1.
bool needs_few_digits(Special function, const Interval<double>& order, const Interval<double>& x) {
  constexpr double tiny = 0x1p-16;
  constexpr double far = 100;
  constexpr double right = 12;
  if (is_complex_zeta(function))
    return std::max(width(order), width(x)) > tiny && order.hi < right && std::max(mag(order), mag(x)) < far;
  return is_bessel(function) && width(order) > tiny && mag(x) > tiny && std::max(mag(order), mag(x)) < far;
}

template <class V>
V apply(Special function, const V& order, const V& x, BranchPath& path) {
  using T = decltype(V::lo);
  if constexpr (std::same_as<T, float>) {
    return apply_directly(function, order, x, path);
  } else {
    if constexpr (std::same_as<T, double>) {
      if (needs_few_digits(function, order, x)) return apply_directly(function, order, x, path);
    } else if (is_complex_zeta(function) && is_point(order) && is_point(x) && x.lo != T(0)) {
      return form_of<V>(zeta_part_at(function, order.lo, x.lo), order.decoration | x.decoration);
    }
    return is_complex_zeta(function) ? complex_value<Pieces>(function, order, x, path)
                                     : real_value<Pieces>(function, order, x, path);
  }
}

}  // namespace
}  // namespace special

void forget_special_tables() { ++special::generation; }

template <class T>
DecoratedInterval<T> apply_special(Special function, const DecoratedInterval<T>& order,
                                   const DecoratedInterval<T>& x, BranchPath& path) {
  if constexpr (std::same_as<T, Rational>) {
    const DecoratedInterval<T> rough = special::enclose_exactly(function, order, x, path);
    const auto f = special::sharp_trace(function, order, x, rough);
    return f ? DecoratedInterval<T>{f->values, rough.decoration} : rough;
  } else {
    return special::apply(function, order, x, path);
  }
}

template <class T>
AffineForm<T> apply_special(Special function, const AffineForm<T>& order, const AffineForm<T>& x,
                            BranchPath& path) {
  return special::apply(function, order, x, path);
}

template <>
AffineForm<Rational> apply_special(Special function, const AffineForm<Rational>& order,
                                   const AffineForm<Rational>& x, BranchPath& path) {
  const DecoratedInterval<Rational> rough = special::enclose_exactly(function, order, x, path);
  const auto f = special::sharp_trace(function, order, x, rough);
  return f ? along_chord<Rational>(x, {f->values, rough.decoration}, f->at_lo, f->at_hi, f->curvature)
           : flat(rough);
}

template DecoratedInterval<Rational> apply_special(Special, const DecoratedInterval<Rational>&,
                                                   const DecoratedInterval<Rational>&, BranchPath&);
template DecoratedInterval<float> apply_special(Special, const DecoratedInterval<float>&,
                                                const DecoratedInterval<float>&, BranchPath&);
template DecoratedInterval<double> apply_special(Special, const DecoratedInterval<double>&,
                                                 const DecoratedInterval<double>&, BranchPath&);
template DecoratedInterval<Float128> apply_special(Special, const DecoratedInterval<Float128>&,
                                                   const DecoratedInterval<Float128>&, BranchPath&);
template AffineForm<float> apply_special(Special, const AffineForm<float>&, const AffineForm<float>&,
                                         BranchPath&);
template AffineForm<double> apply_special(Special, const AffineForm<double>&, const AffineForm<double>&,
                                          BranchPath&);
template AffineForm<Float128> apply_special(Special, const AffineForm<Float128>&, const AffineForm<Float128>&,
                                            BranchPath&);

}  // namespace certiplot
