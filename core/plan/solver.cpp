#include "plan/solver.hpp"

namespace certiplot::plan {
namespace {

/// slope * variable + rest, where a part that is missing is zero.
struct Line {
  std::optional<NodeId> slope;
  std::optional<NodeId> rest;
};

/// Reads sums and constant multiples of one variable.
class LineReader {
 public:
  LineReader(Draft& draft, Operator variable) : draft_(draft), variable_(variable) {}

  std::optional<Line> read(NodeId id) {
    if ((draft_.uses(id) & set_of(variable_)) == 0) return Line{std::nullopt, id};
    if (draft_.op(id) == variable_) return Line{draft_.number(1), std::nullopt};
    if (--steps_left_ < 0) return std::nullopt;
    const Operator op = draft_.op(id);
    const std::vector<NodeId> operands = draft_.operands(id);
    if (op == Operator::add || op == Operator::subtract) return combine(op, operands[0], operands[1]);
    if (op == Operator::negate)
      return apply(operands[0], [&](NodeId part) { return draft_.make(op, {part}); });
    if (op != Operator::multiply && op != Operator::divide) return std::nullopt;
    const bool swapped = op == Operator::multiply && draft_.uses(operands[0]) == 0;
    const NodeId factor = operands[swapped ? 0 : 1];
    if (draft_.uses(factor) != 0) return std::nullopt;
    return apply(operands[swapped ? 1 : 0], [&](NodeId part) { return draft_.make(op, {part, factor}); });
  }

  std::optional<Line> combine(Operator op, NodeId left, NodeId right) {
    const std::optional<Line> a = read(left);
    const std::optional<Line> b = a ? read(right) : std::nullopt;
    if (!b) return std::nullopt;
    const auto join = [&](std::optional<NodeId> first,
                          std::optional<NodeId> second) -> std::optional<NodeId> {
      if (!second) return first;
      if (first) return draft_.make(op, {*first, *second});
      return op == Operator::add ? *second : draft_.make(Operator::negate, {*second});
    };
    const std::optional<NodeId> slope = join(a->slope, b->slope);
    return Line{slope, join(a->rest, b->rest)};
  }

 private:
  template <class Change>
  std::optional<Line> apply(NodeId id, Change change) {
    std::optional<Line> line = read(id);
    if (line && line->slope) line->slope = change(*line->slope);
    if (line && line->rest) line->rest = change(*line->rest);
    return line;
  }

  Draft& draft_;
  Operator variable_;
  int steps_left_ = 400;
};

}  // namespace

std::optional<Limits> Solver::enclose(NodeId constant) {
  if (const auto found = enclosures_.find(constant); found != enclosures_.end()) return found->second;
  // Each enclosure walks the whole draft.
  constexpr std::size_t most_work = 50'000'000;
  if (enclosures_.size() * draft.expression().nodes.size() > most_work) return std::nullopt;
  return enclosures_[constant] = enclose_(draft.expression(), constant);
}

std::optional<Solver::Isolated> Solver::isolate(NodeId comparison, Operator variable) {
  const std::vector<NodeId> sides = draft.operands(comparison);
  const std::optional<Line> line =
      LineReader(draft, variable).combine(Operator::subtract, sides[0], sides[1]);
  if (!line || !line->slope) return std::nullopt;
  const std::optional<Simple> exact = draft.simple(*line->slope);
  int sign = exact ? sgn(exact->factor) : 0;
  if (const std::optional<Limits> slope = exact ? std::nullopt : enclose(*line->slope))
    sign = slope->lo > 0 ? 1 : (slope->hi < 0 ? -1 : 0);
  if (sign == 0) return std::nullopt;
  if (!line->rest) return Isolated{draft.number(0), sign > 0};

  const auto negated = [this](NodeId id) {
    return draft.op(id) == Operator::negate ? draft.operands(id)[0] : draft.make(Operator::negate, {id});
  };
  const NodeId top = sign > 0 ? negated(*line->rest) : *line->rest;
  if (exact && abs(exact->factor) == 1 && exact->pi_power == 0) return Isolated{top, sign > 0};
  return Isolated{draft.make(Operator::divide, {top, sign > 0 ? *line->slope : negated(*line->slope)}),
                  sign > 0};
}

std::optional<Solved> Solver::solve(const Conditions& conditions, Operator variable, Uses excluded) {
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    if (draft.op(conditions[index]) != Operator::equal || (draft.uses(conditions[index]) & excluded) != 0)
      continue;
    if (const auto found = isolate(conditions[index], variable)) return Solved{index, found->value};
  }
  return std::nullopt;
}

void Solver::eliminate(Conditions& conditions, Operator variable, const Solved& solved) {
  conditions[solved.index] = draft.defined(solved.value);
  draft.replace(conditions, {{draft.make(variable), solved.value}});
}

std::vector<Bound> Solver::bounds(const Conditions& conditions, Operator variable) {
  std::vector<Bound> found;
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    const Operator op = draft.op(conditions[index]);
    if (op < Operator::less || op > Operator::greater_equal ||
        draft.uses(conditions[index]) != set_of(variable))
      continue;
    const std::optional<Isolated> isolated = isolate(conditions[index], variable);
    const std::optional<Limits> enclosure = isolated ? enclose(isolated->value) : std::nullopt;
    if (!enclosure) continue;
    found.push_back({{index, isolated->value},
                     *enclosure,
                     isolated->rising == (op <= Operator::less_equal),
                     op == Operator::less || op == Operator::greater});
  }
  return found;
}

}  // namespace certiplot::plan
