// Rewrites comparisons into equivalent ones that signs can decide.
#pragma once

#include <map>
#include <tuple>

#include "tape/fractions.hpp"

namespace certiplot {

/// Every result is true at exactly the points where the comparison is, so it is false where a side is
/// undefined. Depth and growth are bounded; past a bound, a comparison stays as written.
class Comparisons {
 public:
  Comparisons(Algebra& algebra, Fractions& fractions)
      : algebra_(algebra), graph_(algebra.graph), fractions_(fractions) {}

  /// `op` is equal, less or less_equal.
  TermId compare(Op op, TermId a, TermId b);

 private:
  /// These may assume that both sides are defined, and give nothing if they have no better form.
  using Rewritten = std::optional<TermId>;
  Rewritten rewrite(Op op, TermId a, TermId b);
  Rewritten by_bounds(Op op, const LinearSum& sum);
  Rewritten by_extremes(Op op, const LinearSum& sum);
  Rewritten by_symmetry(TermId a, TermId b);
  Rewritten by_inverse(const LinearSum& sum);
  Rewritten solve(TermId term, const mpq_class& value);
  Rewritten zeros(TermId term);
  // In special_comparisons.cpp.
  Rewritten special_zeros(TermId term);
  Rewritten by_special(Op op, const LinearSum& sum);
  Rewritten by_tails(Op op, TermId term, TermId other, bool on_left);

  TermId is_zero(TermId term) { return compare(Op::equal, term, graph_.number(0)); }
  /// The sum without one part, divided so that the part stands alone: part = this, where the sum is zero.
  TermId isolate(const LinearSum& sum, std::size_t part);

  Algebra& algebra_;
  Graph& graph_;
  Fractions& fractions_;
  std::map<std::tuple<Op, TermId, TermId>, TermId> known_;
  /// Set by a rewrite, as its last step, if its result is false wherever a side is undefined. A guard would
  /// then only get in the way of a proof at the domain's edge.
  bool implies_domain_ = false;
  int depth_ = 0;
  long attempts_left_ = 100'000;
};

}  // namespace certiplot
