// Solves comparisons that are linear in a variable, with a constant coefficient.
#pragma once

#include "plan/draft.hpp"
#include "plan/plan.hpp"

namespace certiplot::plan {

/// Conditions that must all hold.
using Conditions = std::vector<NodeId>;

/// Where `value` is defined, the condition at `index` says that the variable is equal to it, or bounded by
/// it. Elsewhere the condition is false.
struct Solved {
  std::size_t index;
  NodeId value;
};

struct Bound : Solved {
  Limits enclosure;
  bool upper;
  bool strict;
};

class Solver {
 public:
  Solver(Draft& nodes, const Enclose& enclose) : draft(nodes), enclose_(enclose) {}

  /// From the first equation that gives the variable in terms of none of `excluded`.
  std::optional<Solved> solve(const Conditions& conditions, Operator variable, Uses excluded = 0);

  /// Puts a real variable's solution in its place. Its equation becomes the solution's domain.
  void eliminate(Conditions& conditions, Operator variable, const Solved& solved);

  /// The inequalities between the variable and a constant.
  std::vector<Bound> bounds(const Conditions& conditions, Operator variable);

  Draft& draft;

 private:
  struct Isolated {
    NodeId value;
    bool rising;  ///< The left side less the right grows with the variable.
  };
  std::optional<Isolated> isolate(NodeId comparison, Operator variable);
  std::optional<Limits> enclose(NodeId constant);

  const Enclose& enclose_;
  std::map<NodeId, std::optional<Limits>> enclosures_;
};

}  // namespace certiplot::plan
