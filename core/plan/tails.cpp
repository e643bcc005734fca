#include "plan/tails.hpp"

#include <algorithm>
#include <array>

#include "plan/period.hpp"
#include "plan/rounding.hpp"

namespace certiplot::plan {
namespace {

using enum Operator;

constexpr int highest_degree = 64;

std::optional<int> whole_exponent(const Draft& draft, NodeId id) {
  const std::optional<Simple> exponent =
      draft.op(id) == power ? draft.simple(draft.operands(id)[1]) : std::nullopt;
  const bool suits = exponent && exponent->pi_power == 0 && exponent->factor.get_den() == 1 &&
                     exponent->factor >= 1 && exponent->factor <= highest_degree;
  return suits ? std::optional(static_cast<int>(exponent->factor.get_num().get_si())) : std::nullopt;
}

/// The coefficient of each power of the variable. What is no multiple of a power goes with power 0.
using Powers = std::map<int, NodeId>;

std::optional<Powers> powers_of(Draft& draft, NodeId id, const Powers& a, const Powers& b) {
  const Operator op = draft.op(id);
  const auto is_term = [](const Powers& sum) { return sum.size() == 1; };
  Powers result;
  if (op == add || op == subtract || op == negate) {
    if (op != negate) result = a;
    for (const auto& [degree, coefficient] : b) {
      const auto [place, fresh] =
          result.try_emplace(degree, op == add ? coefficient : draft.make(negate, {coefficient}));
      if (!fresh) place->second = draft.make(op, {place->second, coefficient});
    }
  } else if ((op == multiply || (op == divide && b.contains(0))) && is_term(a) && is_term(b)) {
    result[a.begin()->first + b.begin()->first] = draft.make(op, {a.begin()->second, b.begin()->second});
  } else if (const auto exponent = whole_exponent(draft, id); exponent && is_term(a)) {
    result[a.begin()->first * *exponent] = draft.make(op, {a.begin()->second, draft.number(*exponent)});
  }
  return !result.empty() && result.rbegin()->first <= highest_degree ? std::optional(result) : std::nullopt;
}

NodeId by_horner(Draft& draft, NodeId variable, const Powers& powers) {
  NodeId sum = powers.rbegin()->second;
  for (auto term = powers.rbegin(); term != powers.rend();) {
    const int degree = term->first;
    const int gap = degree - (++term != powers.rend() ? term->first : 0);
    if (gap > 0) sum = draft.make(multiply, {sum, draft.make(power, {variable, draft.number(gap)})});
    if (term != powers.rend()) sum = draft.make(add, {sum, term->second});
  }
  return sum;
}

/// Whether a number is a quotient of polynomials in t, with t in a divisor.
bool is_fraction_in_t(const Draft& draft, NodeId root) {
  bool divides = false;
  for (const NodeId id : draft.users_of(set_of(t), {&root, 1})) {
    const Operator op = draft.op(id);
    if (op != t && op != negate && (op < add || op > divide) && !whole_exponent(draft, id)) return false;
    divides = divides || (op == divide && draft.uses(draft.operands(id)[1]) != 0);
  }
  return divides;
}

/// Far out, t is 1 / s for a small s. A fraction is multiplied and divided by s, which has the compiler put
/// it in lowest terms.
std::vector<Curve> split_by_inverse(Draft& draft, const Curve& curve, Limits all) {
  constexpr double near = 16;
  const NodeId s = draft.make(t);
  std::array far{curve.x, curve.y, curve.condition};
  const std::array reduced{is_fraction_in_t(draft, curve.x), is_fraction_in_t(draft, curve.y)};
  if (!reduced[0] && !reduced[1]) return {curve};
  draft.replace(far, {{s, draft.make(divide, {draft.number(1), s})}});
  for (std::size_t axis = 0; axis < reduced.size(); ++axis) {
    if (reduced[axis]) far[axis] = draft.make(divide, {draft.make(multiply, {far[axis], s}), s});
  }
  std::vector<Curve> parts{curve, {far[0], far[1], far[2], curve.ranges, curve.naming}};
  parts[0].ranges[t] = {std::max(all.lo, -near), std::min(all.hi, near)};
  parts[1].ranges[t] = {all.lo < -near ? -1 / near : 0, all.hi > near ? 1 / near : 0};
  parts[1].naming.inverted = true;
  return parts;
}

/// Far out, t runs through one period of the parts that repeat, and theta counts the periods. Their phase can
/// then be narrowed for all far turns at once, which shows that a spiral has left the window.
std::vector<Curve> split_by_turns(Draft& draft, const Curve& curve, Limits all, const Simple& period,
                                  Replacements repeating) {
  constexpr double near_turns = 8;
  const double length = roughly(period);
  NodeId shift = draft.make(multiply, {draft.make(theta), draft.number(period.factor)});
  if (period.pi_power == 1) shift = draft.make(multiply, {shift, draft.make(pi)});
  repeating[draft.make(t)] = draft.make(add, {draft.make(t), shift});
  std::array far{curve.x, curve.y, curve.condition};
  draft.replace(far, std::move(repeating));

  Curve tail{far[0], far[1], far[2], curve.ranges, curve.naming};
  tail.ranges[t] = {0, outward(period, true)};
  tail.naming.period = length;
  const Limits turns{std::floor(below(all.lo / length)), std::floor(above(all.hi / length))};
  std::vector<Curve> parts{curve, tail, tail};
  parts[0].ranges[t] = {std::max(all.lo, below(-near_turns * length)),
                        std::min(all.hi, above(near_turns * length))};
  parts[1].ranges[theta] = {turns.lo, std::min(turns.hi, -near_turns - 1)};
  parts[2].ranges[theta] = {std::max(turns.lo, near_turns), turns.hi};
  return parts;
}

}  // namespace

void nest_powers(Draft& draft, Operator variable, std::span<NodeId> roots) {
  constexpr std::size_t most_nodes = 20'000;
  const std::vector<NodeId> users = draft.users_of(set_of(variable), roots);
  if (users.size() > most_nodes) return;
  std::map<NodeId, Powers> known{{draft.make(variable), {{1, draft.number(1)}}}};
  const auto read = [&](NodeId id) { return known.contains(id) ? known[id] : Powers{{0, id}}; };
  Replacements nested;
  for (const NodeId id : users) {
    const std::vector<NodeId> operands = draft.operands(id);
    const auto powers =
        operands.empty() ? std::nullopt : powers_of(draft, id, read(operands.front()), read(operands.back()));
    if (!powers) continue;
    known[id] = *powers;
    if (powers->size() - powers->count(0) > 1) nested[id] = by_horner(draft, draft.make(variable), *powers);
  }
  draft.replace(roots, std::move(nested));
}

std::vector<Curve> split_tails(Draft& draft, const Curve& curve) {
  constexpr double far = 1 << 20;
  const Limits all = curve.ranges.contains(t) ? curve.ranges.at(t) : Limits{0, 0};
  if (!(all.hi - all.lo > far)) return {curve};

  std::optional<Simple> period;
  Replacements repeating;
  for (const auto& [id, own] : periods_in(draft, t, std::array{curve.x, curve.y, curve.condition})) {
    const std::optional<Simple> shared = period ? common_multiple(*period, own) : own;
    if (!shared || shared->pi_power < 0 || shared->pi_power > 1) continue;
    period = shared;
    repeating[id] = id;
  }
  if (!period) return split_by_inverse(draft, curve, all);
  if (curve.ranges.contains(theta) || !(all.hi - all.lo > far * roughly(*period))) return {curve};
  return split_by_turns(draft, curve, all, *period, std::move(repeating));
}

}  // namespace certiplot::plan
