#include "plan/spirals.hpp"

#include <algorithm>
#include <array>

#include "plan/period.hpp"
#include "plan/rounding.hpp"

namespace certiplot::plan {
namespace {

using enum Operator;

/// For each sine or cosine that is a factor of the number, the size of what it is multiplied by.
std::map<NodeId, NodeId> amplitudes_in(Draft& draft, NodeId id, int depth) {
  const Operator op = draft.op(id);
  if (op == Operator::sin || op == Operator::cos) return {{id, draft.number(1)}};
  if (depth == 0 || (op != negate && op != multiply && op != divide)) return {};
  const std::vector<NodeId> operands = draft.operands(id);
  std::map<NodeId, NodeId> found;
  for (std::size_t side = 0; side < (op == multiply ? 2U : 1U); ++side) {
    for (const auto& [wave, amplitude] : amplitudes_in(draft, operands[side], depth - 1))
      found[wave] = op == negate
                        ? amplitude
                        : draft.make(op, {amplitude, draft.make(Operator::abs, {operands[1 - side]})});
  }
  return found;
}

}  // namespace

NodeId clearance_of(Draft& draft, NodeId x, NodeId y) {
  constexpr int depth = 6;
  const std::map<NodeId, NodeId> in_y = amplitudes_in(draft, y, depth);
  for (const auto& [wave, amplitude] : amplitudes_in(draft, x, depth)) {
    const auto twin = in_y.find(
        draft.make(draft.op(wave) == Operator::sin ? Operator::cos : Operator::sin, draft.operands(wave)));
    // One of a sine and its cosine is at least 0.7 in size.
    if (twin != in_y.end())
      return draft.make(multiply,
                        {draft.make(min, {amplitude, twin->second}), draft.number(mpq_class(7, 10))});
  }
  return draft.number(0);
}

std::vector<Curve> split_turns(Draft& draft, const Curve& curve) {
  constexpr double near_turns = 8;
  constexpr double many_turns = 1 << 20;
  if (!curve.ranges.contains(t) || curve.ranges.contains(theta)) return {curve};
  const Limits all = curve.ranges.at(t);
  std::optional<Simple> period;
  Replacements replacements;
  for (const auto& [id, own] : periods_in(draft, t, curve.nodes)) {
    const std::optional<Simple> shared = period ? common_multiple(*period, own) : own;
    if (!shared || shared->pi_power < 0 || shared->pi_power > 1) continue;
    period = shared;
    replacements[id] = id;
  }
  const double length = period ? roughly(*period) : 0;
  if (!(length > 0 && all.hi - all.lo > many_turns * length)) return {curve};

  NodeId shift = draft.make(multiply, {draft.make(theta), draft.number(period->factor)});
  if (period->pi_power == 1) shift = draft.make(multiply, {shift, draft.make(pi)});
  replacements[draft.make(t)] = draft.make(add, {draft.make(t), shift});
  Curve far = curve;
  draft.replace(far.nodes, std::move(replacements));
  far.ranges[t] = {0, outward(*period, true)};
  far.naming.period = length;

  const Limits turns{std::floor(below(all.lo / length)), std::floor(above(all.hi / length))};
  std::vector<Curve> parts{curve, far, far};
  parts[0].ranges[t] = {std::max(all.lo, below(-near_turns * length)),
                        std::min(all.hi, above(near_turns * length))};
  parts[1].ranges[theta] = {turns.lo, std::min(turns.hi, -near_turns - 1)};
  parts[2].ranges[theta] = {std::max(turns.lo, near_turns), turns.hi};
  return parts;
}

}  // namespace certiplot::plan
