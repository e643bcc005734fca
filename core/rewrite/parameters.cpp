// Restates a relation with parameters as a union of parts that are quick to prove.
#include <algorithm>

#include "rewrite/cases.hpp"

namespace certiplot::rewrite {
namespace {

constexpr std::array real_parameters{Operator::t, Operator::angle};
constexpr std::array whole_parameters{Operator::n, Operator::m, Operator::turns};

/// A relation is split into at most this many cases, of about this many nodes in all. Each case is compiled
/// and evaluated, so past these a search over the parameter is quicker.
constexpr std::size_t most_cases = 512;
constexpr std::size_t most_case_nodes = 200'000;

bool is_empty(const Ranges& ranges) {
  return std::ranges::any_of(ranges, [](const auto& entry) { return entry.second.lo > entry.second.hi; });
}

/// `room` is the number of cases that a case may still become.
class Binder {
 public:
  explicit Binder(Formula& formula) : graph_(formula.graph), namings_(formula.namings) {}

  NodeId run(NodeId root) {
    const std::size_t room = std::min(most_cases, most_case_nodes / graph_.size());
    // The members of a list are cases however many they are, since they are written out already.
    std::vector<NodeId> members = graph_.leaves(Operator::logical_or, root);
    if (members.size() <= room || !share_little(members)) members = {root};
    for (const NodeId member : members)
      split({graph_.leaves(Operator::logical_and, member), {}}, members.size() == 1 ? room : 1);
    curves_.push_back(bound(graph_.join(Operator::logical_or, relations_), shared_ranges_));
    return graph_.join(Operator::logical_or, curves_);
  }

 private:
  [[nodiscard]] bool uses(std::span<const NodeId> ids, Operator variable) const {
    return (graph_.uses(ids) & only(variable)) != 0;
  }

  /// Whether copies of what they share would not make the graph much larger.
  [[nodiscard]] bool share_little(const std::vector<NodeId>& members) const {
    std::size_t nodes = 0;
    return std::ranges::all_of(members, [&](NodeId member) {
      nodes += graph_.users_of(every_variable, {&member, 1}).size();
      return nodes <= most_case_nodes + 4 * std::size_t{graph_.size()};
    });
  }

  /// Each side of an `or` may choose its own parameters.
  void split(Case part, std::size_t room) {
    for (std::size_t index = 0; index < part.conditions.size(); ++index) {
      const NodeId condition = part.conditions[index];
      if (graph_[condition].op != Operator::logical_or || (graph_[condition].uses & any_parameter) == 0)
        continue;
      const std::vector<NodeId> sides = graph_.leaves(Operator::logical_or, condition);
      if (sides.size() > room) continue;
      part.conditions.erase(part.conditions.begin() + static_cast<std::ptrdiff_t>(index));
      for (const NodeId side : sides) {
        Case next = part;
        std::ranges::copy(graph_.leaves(Operator::logical_and, side), std::back_inserter(next.conditions));
        split(std::move(next), room / std::max<std::size_t>(sides.size(), 2));
      }
      return;
    }
    eliminate_real(part, Operator::t);
    const std::vector<Case> cases = without_polar(graph_, part);
    for (const Case& next : cases) resolve(next, room / cases.size());
  }

  void eliminate_real(Case& part, Operator variable) {
    if (const auto solved = solve(graph_, part.conditions, variable))
      eliminate(graph_, part.conditions, variable, *solved);
    eliminate_quadratic(graph_, part.conditions, variable);
  }

  /// If any integer solves the equation, the one nearest to its real solution does.
  void eliminate_whole(Case& part, Operator variable, Variables excluded) {
    const std::optional<Solved> solved = solve(graph_, part.conditions, variable, excluded);
    if (!solved) return;
    if (graph_.is_whole(solved->value)) return eliminate(graph_, part.conditions, variable, *solved);
    const NodeId nearest = graph_.apply(Operator::round, solved->value);
    part.conditions[solved->index] = graph_.make(Operator::equal, {solved->value, nearest});
    graph_.replace(part.conditions, {{graph_.make(variable), nearest}});
  }

  void resolve(Case part, std::size_t room) {
    for (const Operator variable : real_parameters) eliminate_real(part, variable);
    // A curve must keep x and y apart from its parameters.
    const bool is_curve = uses(part.conditions, Operator::t) && as_curve(part);
    for (const Operator variable : whole_parameters)
      eliminate_whole(part, variable, is_curve ? any_coordinate : 0);

    Ranges ranges;
    Rational combinations(1);
    for (const Operator variable : whole_parameters) {
      if (!uses(part.conditions, variable)) continue;
      const Limits& limits = ranges[variable] = confine(graph_, part.conditions, variable).limits;
      combinations = mul_up(combinations, add_up(width(limits), Rational(1)));
    }
    if (is_empty(ranges) || std::ranges::count(part.conditions, Algebra::no) > 0) return;
    if ((graph_.uses(part.conditions) & any_parameter) == 0) return add_relation(part, {});
    if (!ranges.empty() && combinations <= Rational(static_cast<int>(room)))
      return enumerate(part, ranges.begin()->first, ranges.begin()->second, room);
    if (auto curve = as_curve(part))
      return add_curve(std::move(curve->first), curve->second, std::move(ranges));
    for (const Operator variable : real_parameters) {
      if (uses(part.conditions, variable)) ranges[variable] = confine_real(graph_, part, variable);
    }
    add_relation(part, ranges);
  }

  void enumerate(const Case& part, Operator variable, const Limits& limits, std::size_t room) {
    const int count = to_int(width(limits)) + 1;
    for (int step = 0; step < count; ++step) {
      const mpq_class value = limits.lo.exact() + step;
      Case next = part;
      graph_.replace(next.conditions, {{graph_.make(variable), graph_.number(value)}});
      if (variable != Operator::turns)
        next.naming.fixed += ", " + std::string(name_of(variable)) + " = " + value.get_str();
      resolve(std::move(next), room / count);
    }
  }

  /// If equations give x and y in terms of the parameters: the other conditions in such terms, and those two.
  std::optional<std::pair<Case, std::array<NodeId, 2>>> as_curve(Case part) {
    Conditions& conditions = part.conditions;
    std::array point{graph_.make(Operator::x), graph_.make(Operator::y)};
    for (int found = 0; found < 2; ++found) {
      std::optional<Solved> solved;
      Operator axis = Operator::x;
      // An equation with one coordinate goes before one with both.
      for (int attempt = 0; attempt < 4 && !solved; ++attempt) {
        axis = attempt % 2 == 0 ? Operator::x : Operator::y;
        solved = solve(graph_, conditions, axis, attempt < 2 ? any_coordinate & ~only(axis) : 0);
      }
      if (!solved) return std::nullopt;
      eliminate(graph_, conditions, axis, *solved);
      graph_.replace(point, {{graph_.make(axis), solved->value}});
    }
    if (((graph_.uses(conditions) | graph_.uses(point)) & (any_coordinate | only(Variable::angle))) != 0)
      return std::nullopt;
    return std::pair{std::move(part), point};
  }

  NodeId restate_unbounded(NodeId root, const Ranges& ranges) {
    for (const auto& [variable, limits] : ranges) {
      if (!is_bounded(limits)) root = with_asymptotic_forms(graph_, variable, root);
    }
    return root;
  }

  NodeId bound(NodeId body, const Ranges& ranges) {
    const auto end = [this](const Rational& value) {
      return is_finite(value) ? graph_.number(value.exact()) : graph_.make(Operator::undefined);
    };
    for (const auto& [variable, limits] : ranges)
      body = graph_.make(Operator::exists, {graph_.make(variable), end(limits.lo), end(limits.hi), body});
    return body;
  }

  void add_curve(Case part, std::array<NodeId, 2> point, Ranges ranges) {
    if (uses(part.conditions, Operator::t) || uses(point, Operator::t))
      ranges[Operator::t] = confine_real(graph_, part, Operator::t, point);
    const NodeId whole =
        graph_.make(Operator::curve, {point[0], point[1], graph_.join(Operator::logical_and, part.conditions),
                                      clearance_of(graph_, point[0], point[1])});
    const NodeId restated = restate_unbounded(whole, ranges);
    for (Curve& curve : split_turns(graph_, {graph_[restated].operands, std::move(ranges), part.naming})) {
      if (is_empty(curve.ranges)) continue;
      curves_.push_back(bound(graph_.make(Operator::curve, curve.operands, static_cast<int>(namings_.size())),
                              curve.ranges));
      namings_.push_back(std::move(curve.naming));
    }
  }

  /// The relations share their parameters' ranges. More values than suffice do no harm.
  void add_relation(const Case& part, const Ranges& ranges) {
    if (is_empty(ranges)) return;
    relations_.push_back(restate_unbounded(graph_.join(Operator::logical_and, part.conditions), ranges));
    for (const auto& [variable, limits] : ranges) {
      Limits& all = shared_ranges_.try_emplace(variable, limits).first->second;
      all = hull(all, limits);
    }
  }

  Algebra& graph_;
  std::vector<CurveNaming>& namings_;
  std::vector<NodeId> relations_;
  Ranges shared_ranges_;
  std::vector<NodeId> curves_;
};

}  // namespace

void bind_parameters(Formula& formula) {
  if ((formula.graph[formula.root].uses & any_parameter) != 0)
    formula.root = Binder(formula).run(formula.root);
}

}  // namespace certiplot::rewrite
