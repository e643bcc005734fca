// What exact signs prove of a relation on an open box, an open segment or a point.
#pragma once

#include <memory>
#include <set>

#include "rewrite/enclosures.hpp"
#include "symbolic/workspace.hpp"

namespace certiplot::symbolic {

/// A variable's values between two constants. An end that is Operator::undefined is no limit.
struct Span {
  Operator variable;
  NodeId low;
  NodeId high;
};

/// The closed span, rounded outward.
Interval<double> closure_of(const rewrite::Algebra& graph, const Span& span);

/// The product of some open spans. A node that it is asked about uses no variable but theirs.
class Cell {
 public:
  Cell(Workspace& workspace, std::vector<Span> spans);

  /// If it is the same at every point.
  std::optional<bool> truth(NodeId relation) { return truth(relation, {}, truths_); }
  /// Something, if the relation is proven to hold where some factor of its comparisons changes sign: the
  /// variables for all of whose values it is. It looks for such a proof if they are `wanted`.
  std::optional<Variables> solved_along(NodeId relation, Variables wanted);

  /// The variables of the kinks, jumps and edges of domains that were in the way. No proof rests on it.
  Variables blamed = 0;

 private:
  /// A set that holds the signs that a function takes.
  using Signs = unsigned;
  using Factors = std::vector<rewrite::Factor>;
  using Truths = std::map<NodeId, std::optional<bool>>;

  std::optional<bool> truth(NodeId id, const std::set<NodeId>& balanced, Truths& known);
  Rewritten difference_in(NodeId comparison);

  /// An equal term without steps or cases, which is defined throughout and made of operations that are
  /// continuous on their domains. Or nowhere_, if the term is defined at no point; or nothing.
  Rewritten resolve(NodeId id);
  Rewritten resolve_operation(const Node& node);
  Rewritten resolve_function(Function op, NodeId a);
  Rewritten resolve_step(Step op, NodeId a);
  Rewritten resolve_power(NodeId base, NodeId exponent);
  Rewritten resolve_angle(NodeId y, NodeId x);
  Rewritten floor_of(NodeId a);
  /// The term, where the signs of `a` that are in its domain are `allowed`.
  Rewritten where(NodeId a, Signs allowed, NodeId term);
  Rewritten unsettled(NodeId cause);
  [[nodiscard]] bool is_term(const Rewritten& id) const { return id && *id != nowhere_; }

  // These take resolved terms.
  Signs signs(NodeId term);
  Signs enclosed_signs(NodeId term);
  bool never_equals(NodeId term, const mpq_class& value);
  bool changes_sign(NodeId term);
  std::optional<Variables> zero_along(NodeId term, Variables wanted);
  Signs signs_on_side(NodeId term, std::size_t span, NodeId end);
  /// Their product has the term's sign at every point.
  const Factors& factors_of(NodeId term);
  void collect(NodeId term, int exponent, Factors& found, int expansions);
  void expand(NodeId term, int exponent, Factors& found, int expansions);
  bool undo(const rewrite::Factor& factor, Factors& found);
  Signs signs_of_factor(const rewrite::Factor& factor);
  Signs signs_by_slopes(NodeId term);
  Cell& side_across(std::size_t span);

  Workspace& workspace_;
  rewrite::Algebra& graph_;
  std::vector<Span> spans_;
  NodeId nowhere_;
  int depth_ = 0;
  rewrite::Enclosures closure_;
  std::vector<rewrite::Enclosures> samples_;  ///< The corners, and a point inside.
  std::vector<std::unique_ptr<Cell>> sides_;
  Truths truths_;
  std::map<NodeId, Rewritten> resolved_;
  std::map<NodeId, Signs> signs_;
  std::map<NodeId, Signs> signs_by_slopes_;
  std::map<NodeId, Factors> factors_;
};

}  // namespace certiplot::symbolic
