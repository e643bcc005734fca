// The special functions without Arb, as instructions of either processor.
#pragma once

#include "special/direct.hpp"
#include "special/enclose.hpp"

namespace certiplot::special {

/// J or Y for orders from 0 up and x > 0, with a plane that follows the order too: between the first order
/// and the last, it keeps near its chord.
template <class T>
CERTIPLOT_OUTLINE AffineForm<T> across_box(Special function, const AffineForm<T>& order,
                                           const AffineForm<T>& x, BranchPath& path) {
  using V = AffineForm<T>;
  const V first = real_value<direct::Source>(function, form_of<V>(exactly(order.lo)), x, path);
  const V last = real_value<direct::Source>(function, form_of<V>(exactly(order.hi)), x, path);
  const Interval<T> length = exactly(order.hi) - exactly(order.lo);
  const V share = scale(subtract(order, form_of<V>(exactly(order.lo))), form_of<V>(exactly(T(1)) / length));
  const double bend = direct::bend_across_orders(function, direct::Range{order.lo, order.hi}, x.lo);
  const Interval<T> sag = rounded_to<T>(within(bend)) * times(T(0.125F), squared(length));
  const V value = add(add(first, multiply(share, subtract(last, first))), form_of<V>(sag));
  const Interval<T> range = x.hi <= order.lo ? Interval<T>{last.lo, first.hi} : hull(first, last) + sag;
  return settle<T>({range, value.decoration}, value.plane);
}

/// V is an AffineForm or a DecoratedInterval, of float or double.
template <class V>
CERTIPLOT_OUTLINE V apply_directly(Special function, const V& order, const V& x, BranchPath& path) {
  if (is_complex_zeta(function)) return complex_value<direct::Source>(function, order, x, path);
  if constexpr (has_plane<V>) {
    const bool varies = (order.plane.du != 0 || order.plane.dv != 0) && !is_point(order) && width(order) <= 1;
    if (is_any(function, Special::bessel_j, Special::bessel_y) && varies && order.lo >= 0 && x.lo > 0)
      return across_box(function, order, x, path);
  }
  return real_value<direct::Source>(function, order, x, path);
}

}  // namespace certiplot::special
