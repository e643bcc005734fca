// Lowers powers and logarithms, with the cases in which plain intervals would tell too little.
#pragma once

#include "tape/algebra.hpp"

namespace certiplot {

class Powers {
 public:
  /// Without `rewrite`, nothing is cancelled or restated.
  Powers(Algebra& algebra, bool rewrite) : algebra_(algebra), graph_(algebra.graph), rewrite_(rewrite) {}

  [[nodiscard]] TermId e() const { return e_; }

  Guarded exp(TermId a);
  /// A negative base has the constant rational powers with an odd denominator, besides the whole ones.
  Guarded power(TermId base, TermId exponent, bool constant_exponent);
  /// A negative base has all of them, also where the exponent varies.
  Guarded real_power(TermId base, TermId exponent);
  TermId logarithm(TermId base, TermId value);
  /// It knows that a ln a tends to 0 with a.
  Guarded multiply(TermId a, TermId b);

  /// With a varying exponent, a negative base has values on a dense set alone, where no rule finds a
  /// solution. This is true for some of the solutions of `comparison`: those whose exponent lies on a fine
  /// grid of fractions. That is an equation, so as an alternative it lets them be found.
  TermId on_grid_of_exponents(Op comparison, TermId a, TermId b);

 private:
  Guarded whole_power(TermId base, int n);
  TermId times_own_logarithm(TermId a);
  TermId is_nonzero(TermId a) { return graph_.opposite(graph_.make(Op::equal, a, graph_.number(0))); }
  TermId is_negative(TermId a) { return graph_.make(Op::less, a, graph_.number(0)); }

  Algebra& algebra_;
  Graph& graph_;
  bool rewrite_;
  bool has_root_sign_ = false;
  TermId e_ = graph_.make(Function::exp, graph_.number(1));
};

}  // namespace certiplot
