// The special functions over intervals and forms, on the CPU: directly in binary32, and else from Arb.
//
// A result depends on the arguments alone. Each thread keeps a bounded table of what Arb has given it, which
// changes only the time that a call takes.
#pragma once

#include "interval/affine_form.hpp"
#include "ops/operator.hpp"

namespace certiplot {

class Rational;

/// T is float, double or Float128, and the thread must round upward; or Rational, in any rounding mode, which
/// is exact where the value is known to be a fraction. A function that has no order ignores it.
template <class T>
DecoratedInterval<T> apply_special(Special function, const DecoratedInterval<T>& order,
                                   const DecoratedInterval<T>& x, BranchPath& path);
template <class T>
AffineForm<T> apply_special(Special function, const AffineForm<T>& order, const AffineForm<T>& x,
                            BranchPath& path);

template <>
AffineForm<Rational> apply_special(Special function, const AffineForm<Rational>& order,
                                   const AffineForm<Rational>& x, BranchPath& path);

/// Makes every thread start again with an empty table, so that a timing owes nothing to earlier plots.
void forget_special_tables();

}  // namespace certiplot
