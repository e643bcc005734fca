#include "plan/confine.hpp"

#include <algorithm>

#include "plan/period.hpp"
#include "plan/rounding.hpp"

namespace certiplot::plan {
namespace {

/// The bound as a multiple of pi, if it is one.
std::optional<mpq_class> in_half_turns(const Draft& draft, const Bound& bound) {
  const std::optional<Simple> value = draft.simple(bound.value);
  const bool suits = value && (value->factor == 0 || value->pi_power == 1) && abs(value->factor) < 0x1p500;
  return suits ? std::optional(value->factor) : std::nullopt;
}

}  // namespace

Confined confine(Solver& solver, Conditions& conditions, Operator variable, bool whole) {
  Limits outer;
  Limits inner;
  std::vector<bool> is_bound(conditions.size());
  for (const Bound& bound : solver.bounds(conditions, variable)) {
    is_bound[bound.index] = true;
    if (bound.upper) {
      outer.hi = std::min(outer.hi, bound.enclosure.hi);
      inner.hi = std::min(inner.hi, bound.enclosure.lo);
    } else {
      outer.lo = std::max(outer.lo, bound.enclosure.lo);
      inner.lo = std::max(inner.lo, bound.enclosure.hi);
    }
  }
  Conditions rest;
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    if (!is_bound[index]) rest.push_back(conditions[index]);
  }

  std::optional<Simple> period = period_of(solver.draft, variable, rest);
  if (period && whole) period = common_multiple(*period, Simple{1});
  if (period && period->pi_power >= 0 && period->pi_power <= 1 &&
      inner.hi - inner.lo > above(roughly(*period))) {
    conditions = rest;
    return {{0, whole ? std::ceil(outward({period->factor - 1}, true)) : outward(*period, true)}, period};
  }
  return {whole ? Limits{std::ceil(outer.lo), std::floor(outer.hi)} : outer, std::nullopt};
}

Limits confine_real(Solver& solver, Case& part, Operator variable, std::span<NodeId> others) {
  Draft& draft = solver.draft;
  Conditions& conditions = part.conditions;
  // No bound is a number, so these stay last.
  conditions.insert(conditions.end(), others.begin(), others.end());
  const Confined confined = confine(solver, conditions, variable, false);
  const std::vector<Bound> bounds = solver.bounds(conditions, variable);
  const bool is_angle = std::ranges::any_of(periods_in(draft, variable, conditions),
                                            [](const auto& entry) { return entry.second.pi_power == 1; });
  // Other bounds would no longer be exact, which matters only where the parameter also stands outside an
  // angle.
  const bool suits_bounds = (!others.empty() && period_of(draft, variable, others)) ||
                            std::ranges::all_of(bounds, [&](const Bound& bound) {
                              return in_half_turns(draft, bound).has_value();
                            });

  Limits limits = confined.limits;
  if (is_angle && suits_bounds && confined.period.value_or(Simple{1, 1}).pi_power == 1) {
    const NodeId leaf = draft.make(variable);
    draft.replace(conditions, {{leaf, draft.make(Operator::multiply, {leaf, draft.make(Operator::pi)})}});
    part.naming.unit = std::numbers::pi;
    limits = confined.period ? Limits{0, outward({confined.period->factor}, true)} : Limits{};
    for (const Bound& bound : bounds) {
      Limits end{below(bound.enclosure.lo / std::numbers::pi), above(bound.enclosure.hi / std::numbers::pi)};
      if (const std::optional<mpq_class> exact = in_half_turns(draft, bound)) {
        std::vector<NodeId> sides{leaf, draft.number(*exact)};
        if (!bound.upper) std::swap(sides[0], sides[1]);
        conditions[bound.index] = draft.make(bound.strict ? Operator::less : Operator::less_equal, sides);
        end = {outward({*exact}, false), outward({*exact}, true)};
      }
      limits = bound.upper ? Limits{limits.lo, std::min(limits.hi, end.hi)}
                           : Limits{std::max(limits.lo, end.lo), limits.hi};
    }
  }
  std::copy(conditions.end() - std::ssize(others), conditions.end(), others.begin());
  conditions.resize(conditions.size() - others.size());
  return limits;
}

}  // namespace certiplot::plan
