// Solves comparisons that are linear or quadratic in a variable, with a constant leading coefficient.
#include "rewrite/cases.hpp"

namespace certiplot::rewrite {
namespace {

/// Those of a polynomial in a variable, the constant one first; or none.
using Coefficients = std::vector<NodeId>;

struct PolynomialReader {
  Algebra& graph;
  NodeId variable;
  std::size_t degree;    ///< The highest that it reads.
  int steps_left = 400;  ///< Shared operands are read each time, and this bounds the depth too.

  Coefficients read(NodeId id) {
    if ((graph[id].uses & graph[variable].uses) == 0) return {id};
    if (id == variable) return {graph.number(0), graph.number(1)};
    return --steps_left < 0 ? Coefficients() : open(Node(graph[id]));
  }

  Coefficients open(const Node& node) {
    const bool sum = is_any(node.op, Operator::add, Operator::subtract);
    const bool product = is_any(node.op, Operator::scale, Operator::multiply, Operator::square);
    const bool quotient = node.op == Operator::divide && graph.is_constant(node.last());
    Coefficients a =
        sum || product || quotient || node.op == Operator::negate ? read(node.first()) : Coefficients();
    if (!sum && !product) {
      for (NodeId& each : a)
        each = graph.build({node.op, quotient ? std::vector{each, node.last()} : std::vector{each}});
      return a;
    }
    Coefficients b = a.empty() ? a : read(node.last());
    if (b.empty() || (product && a.size() + b.size() > degree + 2)) return {};
    Coefficients result(sum ? std::max(a.size(), b.size()) : a.size() + b.size() - 1, graph.number(0));
    if (sum) {
      a.resize(result.size(), graph.number(0));
      b.resize(result.size(), graph.number(0));
    }
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (sum) result[i] = graph.build({node.op, {a[i], b[i]}});
      for (std::size_t j = 0; product && j < b.size(); ++j)
        result[i + j] =
            graph.build({Operator::add, {result[i + j], graph.build({Operator::multiply, {a[i], b[j]}})}});
    }
    return result;
  }
};

/// Of the left side less the right, if that has the degree, and its last is a constant other than zero.
Coefficients coefficients_of(Algebra& graph, const Node& comparison, Operator variable, std::size_t degree) {
  if ((comparison.uses & only(variable)) == 0) return {};
  Coefficients found =
      PolynomialReader{graph, graph.make(variable), degree}.open({Operator::subtract, comparison.operands});
  if (found.size() != degree + 1 || !graph.is_constant(found.back())) return {};
  const ExactValue& leading = graph.constant(found.back());
  return leading.decoration != 0 || holds_zero(leading) ? Coefficients() : found;
}

/// The index is the caller's to set. `upper` says that the left side less the right grows with the variable.
std::optional<Bound> isolate(Algebra& graph, const Node& comparison, Operator variable) {
  const Coefficients line = coefficients_of(graph, comparison, variable, 1);
  if (line.empty() || graph[line[0]].op == Operator::guard) return std::nullopt;
  const bool rising = graph.constant(line[1]).lo > Rational();
  const NodeId value =
      rising ? graph.divide(graph.negate(line[0]), line[1]) : graph.divide(line[0], graph.negate(line[1]));
  return Bound{{0, value}, rising};
}

}  // namespace

std::optional<Solved> solve(Algebra& graph, const Conditions& conditions, Operator variable,
                            Variables excluded) {
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    const Node& node = graph[conditions[index]];
    if (node.op != Operator::equal || (node.uses & excluded) != 0) continue;
    if (const auto found = isolate(graph, node, variable)) return Solved{index, found->value};
  }
  return std::nullopt;
}

void eliminate(Algebra& graph, Conditions& conditions, Operator variable, const Solved& solved) {
  conditions[solved.index] = graph.domain(solved.value);
  graph.replace(conditions, {{graph.make(variable), solved.value}});
}

void eliminate_quadratic(Algebra& graph, Conditions& conditions, Operator variable) {
  const auto uses_it = [&](NodeId id) { return (graph[id].uses & only(variable)) != 0; };
  if (std::ranges::count_if(conditions, uses_it) != 1) return;
  NodeId& condition = *std::ranges::find_if(conditions, uses_it);
  const Operator op = graph[condition].op;
  if (!is_any(op, Operator::equal, Operator::less, Operator::less_equal)) return;
  const Coefficients c = coefficients_of(graph, graph[condition], variable, 2);
  if (c.empty()) return;
  const auto times = [&](NodeId a, NodeId b) { return graph.build({Operator::multiply, {a, b}}); };
  const NodeId half = times(c[1], graph.number({1, 2}));
  const NodeId discriminant = graph.build({Operator::subtract, {times(half, half), times(c[0], c[2])}});
  // One that opens downward is negative far out.
  condition =
      op != Operator::equal && graph.constant(c[2]).hi < Rational()
          ? graph.build({Operator::defined, {discriminant}})
          : graph.build({op == Operator::less ? op : Operator::less_equal, {graph.number(0), discriminant}});
}

std::vector<Bound> bounds_on(Algebra& graph, const Conditions& conditions, Operator variable) {
  std::vector<Bound> found;
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    const Node& node = graph[conditions[index]];
    if (!is_any(node.op, Operator::less, Operator::less_equal) || node.uses != only(variable)) continue;
    const std::optional<Bound> bound = isolate(graph, node, variable);
    if (bound && graph.is_constant(bound->value) && graph.constant(bound->value).decoration == 0)
      found.push_back({{index, bound->value}, bound->upper});
  }
  return found;
}

}  // namespace certiplot::rewrite
