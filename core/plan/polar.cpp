#include "plan/polar.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "plan/period.hpp"

namespace certiplot::plan {
namespace {

using enum Operator;

/// radius * wave, arranged so that a divisor can cancel: the line r = 1 / cos theta becomes x = 1.
NodeId times_wave(Draft& draft, NodeId radius, NodeId wave) {
  if (draft.op(radius) != divide) return draft.make(multiply, {radius, wave});
  const std::vector<NodeId> sides = draft.operands(radius);
  return draft.make(divide, {draft.make(multiply, {sides[0], wave}), sides[1]});
}

/// Whether the radius is a wave in theta times what may grow without bound, such as n or theta itself. Its
/// far turns may all pass through the window, so they are better ruled out box by box.
bool returns_without_end(Solver& solver, Conditions conditions, NodeId radius) {
  Draft& draft = solver.draft;
  while (draft.op(radius) == negate || draft.op(radius) == divide) radius = draft.operands(radius)[0];
  bool waves = false;
  Uses growing = 0;
  for (const NodeId factor : draft.leaves(multiply, radius)) {
    const bool repeats = (draft.uses(factor) & set_of(theta)) != 0 && period_of(draft, theta, {&factor, 1});
    waves = waves || repeats;
    if (!repeats && draft.op(factor) != Operator::exp &&
        !(draft.op(factor) == power && draft.uses(draft.operands(factor)[0]) == 0))
      growing |= draft.uses(factor);
  }
  return waves && std::ranges::any_of(std::array{m, n, theta}, [&](Operator variable) {
           if ((growing & set_of(variable)) == 0) return false;
           const Limits limits = confine(solver, conditions, variable, variable != theta).limits;
           return std::isinf(limits.hi - limits.lo);
         });
}

/// If equations leave one real free among r, theta and t: x and y in terms of it, renamed to t.
std::optional<Case> as_parametric(Solver& solver, Case part) {
  Draft& draft = solver.draft;
  Conditions& conditions = part.conditions;
  NodeId radius = draft.make(r);
  NodeId angle = draft.make(theta);
  if (const auto solved = solver.solve(conditions, r, coordinates)) {
    radius = solved->value;
    if (returns_without_end(solver, conditions, radius)) return std::nullopt;
    solver.eliminate(conditions, r, *solved);
  }
  // theta = g(r) is better solved for its turn.
  if (const auto solved = solver.solve(conditions, theta, coordinates | set_of(r))) {
    draft.replace({&radius, 1}, {{angle, solved->value}});
    angle = solved->value;
    solver.eliminate(conditions, theta, *solved);
  }
  conditions.push_back(
      draft.make(equal, {draft.make(x), times_wave(draft, radius, draft.make(cos, {angle}))}));
  conditions.push_back(
      draft.make(equal, {draft.make(y), times_wave(draft, radius, draft.make(sin, {angle}))}));
  const Uses reals = draft.uses(conditions) & set_of(t, r, theta);
  if (std::popcount(reals) > 1) return std::nullopt;
  if (reals == set_of(r) || reals == set_of(theta)) part.naming.name = reals == set_of(r) ? "r" : "θ";
  draft.replace(conditions, {{draft.make(r), draft.make(t)}, {draft.make(theta), draft.make(t)}});
  return part;
}

/// The origin has every angle.
Case at_origin(Draft& draft, Case part) {
  const bool t_is_free = (draft.uses(part.conditions) & set_of(t)) == 0;
  if (t_is_free) part.naming.name = "θ";
  draft.replace(part.conditions,
                {{draft.make(r), draft.number(0)}, {draft.make(theta), draft.make(t_is_free ? t : r)}});
  for (const Operator axis : {x, y})
    part.conditions.push_back(draft.make(equal, {draft.make(axis), draft.number(0)}));
  return part;
}

/// A way to give points an angle, which lies within one half turn of `middle` half turns.
struct Chart {
  NodeId angle;
  int middle;
  NodeId where;
};

/// atan2 jumps on the negative x axis, where no single turn could fill a pixel. A second chart covers it.
std::vector<Chart> charts_for(Draft& draft, const Conditions& conditions) {
  const NodeId usual = draft.make(atan2, {draft.make(y), draft.make(x)});
  std::vector<Chart> charts{
      {usual, 0, draft.make(less, {draft.number(0), draft.make(hypot, {draft.make(x), draft.make(y)})})}};
  if (std::ranges::none_of(conditions, [&](NodeId id) { return draft.op(id) == equal; })) {
    const NodeId left = draft.make(negate, {draft.make(x)});
    const NodeId turned = draft.make(atan2, {draft.make(negate, {draft.make(y)}), left});
    charts.push_back({draft.make(add, {turned, draft.make(pi)}), 1,
                      draft.make(less, {draft.make(Operator::abs, {draft.make(y)}), left})});
  }
  return charts;
}

/// Puts a radius for r, and `angle` plus whole turns for theta, which then counts those. What repeats with
/// each turn does without them, and the cosine, sine and tangent do without the angle.
void put_polar_pair(Draft& draft, Conditions& conditions, NodeId radius, NodeId angle) {
  const NodeId turn = draft.make(theta);
  Replacements first_turn{{draft.make(r), radius},
                          {turn, angle},
                          {draft.make(cos, {turn}), draft.make(divide, {draft.make(x), radius})},
                          {draft.make(sin, {turn}), draft.make(divide, {draft.make(y), radius})},
                          {draft.make(tan, {turn}), draft.make(divide, {draft.make(y), draft.make(x)})}};
  first_turn = draft.follow(conditions, std::move(first_turn));
  const NodeId turns = draft.make(multiply, {draft.make(multiply, {turn, draft.number(2)}), draft.make(pi)});
  Replacements any_turn{{draft.make(r), radius}, {turn, draft.make(add, {angle, turns})}};
  for (const auto& [id, period] : periods_in(draft, theta, conditions)) {
    const Simple count = Simple{2, 1} / period;
    if (count.pi_power == 0 && count.factor.get_den() == 1) any_turn[id] = first_turn.at(id);
  }
  draft.replace(conditions, std::move(any_turn));
}

/// Off the origin, r is the distance or its negative, and theta is the angle plus whole turns, or plus an odd
/// number of half turns.
std::vector<Case> by_turns(Solver& solver, Case part) {
  Draft& draft = solver.draft;
  const NodeId distance = draft.make(hypot, {draft.make(x), draft.make(y)});
  const std::array radii{distance, draft.make(negate, {distance})};
  std::vector<Case> cases;
  if ((draft.uses(part.conditions) & set_of(theta)) == 0) {
    for (const NodeId radius : radii)
      draft.replace(cases.emplace_back(part).conditions, {{draft.make(r), radius}});
    return cases;
  }

  cases.push_back(at_origin(draft, part));
  const NodeId turn = draft.make(theta);
  // Only whole turns lead back to the same point.
  part.conditions.push_back(draft.make(cos, {turn}));
  const Confined angles = confine(solver, part.conditions, theta, false);
  part.conditions.pop_back();
  for (const Chart& chart : charts_for(draft, part.conditions)) {
    for (int side = 0; side < 2; ++side) {
      Conditions& conditions = cases.emplace_back(part).conditions;
      put_polar_pair(draft, conditions, radii[side],
                     side == 0 ? chart.angle : draft.make(add, {chart.angle, draft.make(pi)}));
      conditions.push_back(chart.where);
      // Bounds on the angle bound the turns. The margins far exceed the rounding errors.
      for (const int sign : {-1, 1}) {
        const double end = (sign < 0 ? angles.limits.lo : angles.limits.hi) / std::numbers::pi;
        if (angles.period || !(std::abs(end) < 1e9)) continue;
        const NodeId last = draft.number((end - chart.middle - side + sign * 1.001) / 2);
        conditions.push_back(draft.make(sign < 0 ? greater : less, {turn, last}));
      }
    }
  }
  return cases;
}

}  // namespace

std::vector<Case> without_polar(Solver& solver, const Case& part) {
  const Uses used = solver.draft.uses(part.conditions);
  if ((used & set_of(r, theta)) == 0) return {part};
  if (std::optional<Case> curve = (used & set_of(theta)) != 0 ? as_parametric(solver, part) : std::nullopt)
    return {*curve};
  return by_turns(solver, part);
}

}  // namespace certiplot::plan
