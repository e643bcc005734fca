// Builds terms with the simplifications that change neither a value nor a domain.
#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "tape/graph.hpp"

namespace certiplot {

/// A number that is `term` where `guard` is true, and undefined elsewhere. Simplifying may widen a term's
/// domain, as from x / x to 1, and the guard keeps what was lost.
struct Guarded {
  TermId term;
  TermId guard = Graph::yes;
};

/// constant + the sum of coefficient * term, with each term once.
struct LinearSum {
  std::vector<std::pair<TermId, mpq_class>> parts;
  mpq_class constant;
  bool combined = false;  ///< Like terms met on the way, so this differs from how it was written.
};

/// Each result is equal to the plain operation's, and has the same domain.
class Algebra {
 public:
  explicit Algebra(Graph& terms) : graph(terms) {}

  TermId negate(TermId a);
  TermId add(TermId a, TermId b);
  TermId subtract(TermId a, TermId b);
  TermId multiply(TermId a, TermId b);
  TermId divide(TermId a, TermId b);
  TermId absolute(TermId a);
  TermId raise(TermId a, int n);
  TermId apply(Function function, TermId a);
  TermId mod(TermId a, TermId b);
  /// The `a` of a term that `mod` made.
  [[nodiscard]] std::optional<TermId> dividend_of(TermId remainder) const;
  /// Any operation, through the above where they apply.
  TermId make(Op op, TermId a, TermId b, int parameter);

  /// a - b, opened through sums and multiples. Cancelled terms are gone, and their domains with them.
  LinearSum difference(TermId a, TermId b);
  TermId rebuild(const LinearSum& sum);

  /// The operations within a term that depend on any of the axes, if they are few.
  [[nodiscard]] std::optional<std::set<TermId>> parts_along(TermId term, std::uint8_t axes) const;
  /// The term with `replacement` for a part that is not constant, if it is short.
  std::optional<TermId> replace(TermId term, TermId part, TermId replacement);

  Graph& graph;

 private:
  [[nodiscard]] bool equals(TermId id, int value) const;
  std::optional<TermId> over_pi(TermId a, int depth);

  std::map<TermId, TermId> dividends_;
};

}  // namespace certiplot
