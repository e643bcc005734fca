#include "symbolic/cell.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tape/truth_word.hpp"
#include "tape/value.hpp"

namespace certiplot::symbolic {
namespace {

using rewrite::Enclosures;
using rewrite::Factor;
using rewrite::Pivot;

constexpr unsigned negative = 1;
constexpr unsigned zero = 2;
constexpr unsigned positive = 4;
constexpr unsigned nonzero = negative | positive;
constexpr unsigned any_sign = nonzero | zero;

/// Derivatives and undone functions inside each other. It allows a contact of about the fifth order.
constexpr int deepest_argument = 12;
/// A normal form may hold absolute values that the cell resolves, after which it is taken once more.
constexpr int most_expansions = 2;

bool only_has(unsigned signs, unsigned allowed) { return (signs & ~allowed) == 0; }
bool is_strict(unsigned signs) { return signs == negative || signs == positive; }
unsigned flipped(unsigned a) { return (a & zero) | (a & negative) << 2 | (a & positive) >> 2; }

unsigned signs_of_product(unsigned a, unsigned b) {
  return (a & zero) | ((a & positive) != 0 ? b : 0) | ((a & negative) != 0 ? flipped(b) : 0);
}

unsigned signs_of_sum(unsigned a, unsigned b) {
  return ((a | b) & nonzero) == nonzero ? any_sign : ((a | b) & nonzero) | (a & b & zero);
}

/// Those of the left side less the right for which it holds.
unsigned signs_for(Comparison op) {
  switch (op) {
    case Comparison::equal: return zero;
    case Comparison::not_equal: return nonzero;
    case Comparison::less: return negative;
    case Comparison::less_equal: return negative | zero;
    case Comparison::greater: return positive;
    case Comparison::greater_equal: return positive | zero;
  }
  __builtin_unreachable();
}

/// Of a power of a power, as far as signs go: its own sign, and whether it is even.
int nested(int a, int b) { return ((a < 0) != (b < 0) ? -1 : 1) * (a % 2 == 0 || b % 2 == 0 ? 2 : 1); }

template <class T>
unsigned signs_in(const DecoratedInterval<T>& range) {
  if (is_undefined(range)) return any_sign;
  return (range.lo < T(0) ? negative : 0) | (holds_zero(range) ? zero : 0) | (range.hi > T(0) ? positive : 0);
}

Enclosures::Box box_of(const rewrite::Algebra& graph, const std::vector<Span>& spans) {
  Enclosures::Box box;
  for (const Span& span : spans) box[span.variable] = closure_of(graph, span);
  return box;
}

}  // namespace

Interval<double> closure_of(const rewrite::Algebra& graph, const Span& span) {
  return {graph.bounds(span.low).lo, graph.bounds(span.high).hi};
}

Cell::Cell(Workspace& workspace, std::vector<Span> spans)
    : workspace_(workspace),
      graph_(workspace.graph),
      spans_(std::move(spans)),
      nowhere_(graph_.make(Operator::undefined)),
      closure_(graph_, box_of(graph_, spans_), workspace.work_left),
      sides_(spans_.size()) {}

// Truth values.

/// At the points where the `balanced` comparisons have equal sides.
std::optional<bool> Cell::truth(NodeId id, const std::set<NodeId>& balanced, Truths& known) {
  if (const std::uint32_t word = closure_.of(id).decoration; !is_open(word)) return word == truth::always;
  if (const auto found = known.find(id); found != known.end()) return found->second;
  const Node& node = graph_[id];
  std::optional<bool> result;
  if (is_join(node.op)) {
    const bool decisive = node.op == Operator::logical_or;
    const std::optional<bool> first = truth(node.first(), balanced, known);
    const std::optional<bool> second = first == decisive ? first : truth(node.last(), balanced, known);
    if (second == decisive || second == first) result = second;
  } else if (node.op == Operator::logical_not) {
    if (const std::optional<bool> inner = truth(node.first(), balanced, known)) result = !*inner;
  } else if (node.op == Operator::defined) {
    if (const Rewritten term = resolve(node.first())) result = *term != nowhere_;
  } else if (is_comparison(node.op)) {
    const Signs holds = signs_for(static_cast<Comparison>(node.op));
    const Rewritten difference = difference_in(id);
    const Signs taken = balanced.contains(id) ? zero : (is_term(difference) ? signs(*difference) : any_sign);
    if (only_has(taken, holds)) result = true;
    if (difference == nowhere_ || (taken & holds) == 0) result = false;
  }
  return known[id] = result;
}

Rewritten Cell::difference_in(NodeId comparison) {
  const Rewritten left = resolve(graph_[comparison].first());
  const Rewritten right = left == nowhere_ ? left : resolve(graph_[comparison].last());
  if (!is_term(left) || !is_term(right)) return right == nowhere_ ? right : std::nullopt;
  return graph_.subtract(*left, *right);
}

/// The cell is connected, so a continuous factor with both signs is zero at some point. There each comparison
/// that has the factor is balanced, even one that only touches zero, and the others are as they are
/// throughout.
std::optional<Variables> Cell::solved_along(NodeId relation, Variables wanted) {
  if (spans_.empty() || truth(relation).has_value()) return std::nullopt;
  std::vector<NodeId> terms;
  std::vector<NodeId> owners;
  std::map<NodeId, std::set<NodeId>> balanced_by;
  for (const auto& [id, known] : Truths(truths_)) {
    const Rewritten difference = !known && is_comparison(graph_[id].op) ? difference_in(id) : std::nullopt;
    if (!is_term(difference) || workspace_.is_spent()) continue;
    // The whole counts too, since a factor that has lost a function may have no value on a side.
    balanced_by[*difference].insert(id);
    for (const Factor& factor : factors_of(*difference)) {
      if (graph_[factor.node].uses == 0 || (enclosed_signs(factor.node) & zero) == 0) continue;
      terms.push_back(factor.node);
      owners.push_back(id);
      balanced_by[factor.node].insert(id);
    }
  }
  const auto by_one_factor = [&] {
    std::optional<Variables> best;
    for (const auto& [factor, balanced] : balanced_by) {
      Truths known;
      if (truth(relation, balanced, known) == true) best = std::max(best, zero_along(factor, wanted));
      if (best && (wanted == 0 || (*best & wanted) != 0)) break;
    }
    return best;
  };
  if (const std::optional<Variables> along = by_one_factor()) return along;
  // Only one reading of them all shows which factors they share.
  const auto* const products =
      terms.empty() || owners.front() == owners.back() ? nullptr : workspace_.factored(terms);
  for (std::size_t index = 0; products != nullptr && index < terms.size(); ++index) {
    for (const Factor& factor : (*products)[index].factors) balanced_by[factor.node].insert(owners[index]);
  }
  return products != nullptr ? by_one_factor() : std::nullopt;
}

// Domains and cases.

Rewritten Cell::unsettled(NodeId cause) {
  blamed |= graph_[cause].uses;
  return std::nullopt;
}

Rewritten Cell::where(NodeId a, Signs allowed, NodeId term) {
  const Signs taken = signs(a);
  if ((taken & allowed) == 0) return nowhere_;
  return only_has(taken, allowed) ? Rewritten(term) : unsettled(a);
}

Rewritten Cell::resolve(NodeId id) {
  if (graph_.is_constant(id) && is_undefined(graph_.constant(id))) return nowhere_;
  if (is_any(graph_[id].op, Operator::number, Operator::pi) || is<Family::variable>(graph_[id].op)) return id;
  if (const auto found = resolved_.find(id); found != resolved_.end()) return found->second;
  Node node = graph_.definition(id);
  --workspace_.work_left;
  if (workspace_.is_spent() || node.operands.empty() || is<Family::structure, Family::binder>(node.op) ||
      node.op == Operator::meet)
    return std::nullopt;

  Rewritten result;
  if (node.op == Operator::select) {
    const Node& marked = graph_[node.first()];
    const std::optional<bool> holds = truth(marked.last());
    result = holds ? resolve(*holds ? marked.first() : node.last()) : unsettled(marked.last());
  } else {
    bool known = true;
    for (NodeId& operand : node.operands) {
      const Rewritten term = resolve(operand);
      if (term == nowhere_) return resolved_[id] = nowhere_;
      known = known && term.has_value();
      operand = term.value_or(operand);
    }
    if (known) result = resolve_operation(node);
  }
  return resolved_[id] = result;
}

/// Its operands are resolved.
Rewritten Cell::resolve_operation(const Node& node) {
  const Operator op = node.op;
  const NodeId a = node.first();
  const NodeId b = node.last();
  if (is<Family::function>(op)) return resolve_function(static_cast<Function>(op), a);
  if (is<Family::step>(op)) return resolve_step(static_cast<Step>(op), a);
  if (op == Operator::pow) return resolve_power(a, b);
  if (op == Operator::atan2) return resolve_angle(a, b);
  if (op == Operator::within) return a;

  const NodeId same = graph_.build(node);
  if (op == Operator::divide || rewrite::exponent_of(node) < 0) return where(b, nonzero, same);
  if (op == Operator::sqrt) return signs(a) == zero ? graph_.number(0) : where(a, zero | positive, same);
  if (is_any(op, Operator::abs, Operator::min, Operator::max)) {
    const NodeId other = op == Operator::abs ? graph_.negate(a) : b;
    const NodeId gap = op == Operator::abs ? a : graph_.subtract(a, b);
    const Signs taken = signs(gap);
    if ((taken & nonzero) != nonzero)
      return only_has(taken, zero | positive) == (op != Operator::min) ? a : other;
    unsettled(gap);
    return same;
  }
  if (rewrite::is_rational(op) || op == Operator::hypot || graph_.fraction(same)) return same;
  const DecoratedInterval<double> range = closure_.of(same);
  if (is_undefined(range)) return nowhere_;
  const bool smooth = is<Family::special>(op) && (range.decoration & decoration::broken) == 0;
  return smooth ? Rewritten(same) : unsettled(same);
}

Rewritten Cell::resolve_function(Function op, NodeId a) {
  const NodeId same = graph_.apply(static_cast<Operator>(op), a);
  const NodeId one = graph_.number(1);
  const auto room_in_unit = [&] {
    const NodeId below = graph_.subtract(one, a);
    return graph_.multiply(below, graph_.add(one, a));
  };
  switch (op) {
    case Function::tan: return where(graph_.apply(Operator::cos, a), nonzero, same);
    case Function::sinc:
      if (signs(a) == zero) return one;
      return only_has(signs(a), nonzero) ? graph_.divide(graph_.apply(Operator::sin, a), a) : same;
    case Function::asin:
    case Function::acos: return where(room_in_unit(), zero | positive, same);
    case Function::atanh: return where(room_in_unit(), positive, same);
    case Function::acosh: return where(graph_.subtract(a, one), zero | positive, same);
    case Function::ln:
    case Function::log2:
    case Function::log10:
    case Function::gamma_positive: return where(a, positive, same);
    case Function::sin:
    case Function::cos:
    case Function::sin_pi:
    case Function::cos_pi:
    case Function::atan:
    case Function::sinh:
    case Function::cosh:
    case Function::tanh:
    case Function::asinh:
    case Function::cbrt:
    case Function::exp: break;
  }
  return same;
}

Rewritten Cell::floor_of(NodeId a) {
  const Interval<double> range = closure_.of(a);
  constexpr double largest_exact = 0x1p50;
  if (!(range.hi - range.lo <= 2 && mag(range) < largest_exact)) return unsettled(a);
  const auto reaches = [&](long whole) { return signs(graph_.subtract(a, graph_.number(whole))); };
  for (auto whole = static_cast<long>(std::floor(range.lo)); static_cast<double>(whole) <= range.hi;
       ++whole) {
    if (only_has(reaches(whole), zero | positive) && reaches(whole + 1) == negative)
      return graph_.number(whole);
  }
  return unsettled(a);
}

Rewritten Cell::resolve_step(Step op, NodeId a) {
  // The step of -a, negated.
  bool mirrored = op == Step::ceil;
  switch (op) {
    case Step::floor:
    case Step::ceil: break;
    case Step::sgn:
      if (!std::has_single_bit(signs(a))) return unsettled(a);
      return graph_.number(std::countr_zero(signs(a)) - 1);
    case Step::trunc:
    case Step::round: {
      const DecoratedInterval<double> range = closure_.of(graph_.apply(static_cast<Operator>(op), a));
      if (is_point(range) && is_finite(range.lo)) return graph_.number(range.lo);
      if ((signs(a) & nonzero) == nonzero) return unsettled(a);
      mirrored = (signs(a) & negative) != 0;
    }
  }
  const NodeId size = mirrored ? graph_.negate(a) : a;
  const Rewritten whole = floor_of(op == Step::round ? graph_.add(size, graph_.number({1, 2})) : size);
  return whole && mirrored ? graph_.negate(*whole) : whole;
}

/// A power that stays one has a constant exponent, and a base that is positive, or zero with a positive
/// exponent.
Rewritten Cell::resolve_power(NodeId base, NodeId exponent) {
  const NodeId same = graph_.build({Operator::pow, {base, exponent}});
  const std::optional<mpq_class> fraction = graph_.fraction(exponent);
  if (fraction && *fraction != 0 && graph_[same].op != Operator::pow && fraction->get_den() == 1 &&
      !graph_.is_constant(same))
    return *fraction > 0 ? Rewritten(same) : where(base, nonzero, same);
  const Signs taken = signs(base);
  if (taken == zero) return where(exponent, positive, graph_.number(0));
  if (taken == positive)
    return fraction
               ? same
               : graph_.apply(Operator::exp, graph_.multiply(graph_.apply(Operator::ln, base), exponent));
  if (taken == (zero | positive) && graph_[exponent].uses == 0 && signs(exponent) == positive) return same;
  if (taken != negative) return unsettled(base);

  const Rewritten whole = floor_of(exponent);
  if (!whole) return std::nullopt;
  const NodeId size = graph_.build({Operator::pow, {graph_.negate(base), *whole}});
  const bool odd = graph_.fraction(*whole)->get_num() % 2 != 0;
  return where(graph_.subtract(exponent, *whole), zero, odd ? graph_.negate(size) : size);
}

Rewritten Cell::resolve_angle(NodeId y, NodeId x) {
  const auto quarters = [&](int count) {
    return graph_.multiply(graph_.number(mpq_class(count) / 2), graph_.pi());
  };
  const auto slope = [&](NodeId rise, NodeId run) {
    return graph_.apply(Operator::atan, graph_.divide(rise, run));
  };
  const Signs across = signs(x);
  if (across == positive) return slope(y, x);
  const Signs up = signs(y);
  if (is_strict(up)) {
    const NodeId upright = quarters(up == positive ? 1 : -1);
    return graph_.subtract(upright, slope(x, y));
  }
  if (across == negative && only_has(up, zero | positive)) {
    const NodeId leftward = quarters(2);
    return graph_.add(leftward, slope(y, x));
  }
  return across == zero && up == zero ? Rewritten(nowhere_) : unsettled(y);
}

// Signs.

Cell::Signs Cell::enclosed_signs(NodeId term) {
  return graph_.is_constant(term) ? signs_in(graph_.constant(term)) : signs_in(closure_.of(term));
}

/// A term that is defined at a corner is continuous up to it, and so has that corner's sign inside too.
bool Cell::changes_sign(NodeId term) {
  if (graph_[term].uses == 0) return false;
  const unsigned corners = 1U << spans_.size();
  for (unsigned place = samples_.size(); place <= corners; ++place) {
    Enclosures::Box point;
    for (std::size_t index = 0; index < spans_.size(); ++index) {
      const Span& span = spans_[index];
      const Interval<double> inside{graph_.bounds(span.low).hi, graph_.bounds(span.high).lo};
      const bool bounded = span.low != nowhere_ && span.high != nowhere_;
      const NodeId end = (place >> index & 1) != 0 ? span.high : span.low;
      point[span.variable] = graph_.bounds(end);
      if (place == corners && bounded && inside.lo < inside.hi)
        point[span.variable] = exactly(std::clamp(0.59 * inside.lo + 0.41 * inside.hi, inside.lo, inside.hi));
      if (end == nowhere_) point[span.variable] = closure_of(graph_, span);
    }
    samples_.emplace_back(graph_, std::move(point), workspace_.work_left);
  }
  Signs seen = 0;
  return std::ranges::any_of(samples_, [&](Enclosures& sample) {
    const DecoratedInterval<double> value = sample.of(term);
    if ((value.decoration & decoration::partial) == 0 && is_strict(signs_in(value))) seen |= signs_in(value);
    return seen == nonzero;
  });
}

/// Any sign, unless the term is defined throughout that side. It is then continuous up to it.
Cell::Signs Cell::signs_on_side(NodeId term, std::size_t span, NodeId end) {
  if (end == nowhere_) return any_sign;
  Cell& side = side_across(span);
  const Rewritten there = side.resolve(workspace_.with_value(term, spans_[span].variable, end));
  return is_term(there) ? side.signs(*there) : any_sign;
}

/// With one sign on a side and the other on the opposite one, the term has a zero on each segment between
/// them. That holds however close to a side it lies, as along an asymptote.
std::optional<Variables> Cell::zero_along(NodeId term, Variables wanted) {
  const bool somewhere = changes_sign(term);
  if (somewhere && wanted == 0) return 0;
  for (std::size_t index = spans_.size(); index-- > 0;) {
    const Span span = spans_[index];
    const Variables across = only(span.variable);
    if ((graph_[term].uses & across) == 0 || (somewhere && (wanted & ~across) == 0)) continue;
    const Signs first = workspace_.is_spent() ? any_sign : signs_on_side(term, index, span.low);
    if (is_strict(first) && signs_on_side(term, index, span.high) == flipped(first))
      return every_variable & ~across;
  }
  return somewhere ? std::optional<Variables>(0) : std::nullopt;
}

/// A function that is strictly monotone on all reals reaches neither of its bounds, as erf never reaches 1.
bool Cell::never_equals(NodeId term, const mpq_class& value) {
  const Node& node = graph_.definition(term);
  if (node.op == Operator::negate) return never_equals(node.first(), -value);
  if (is_any(node.op, Operator::add, Operator::subtract)) {
    const int sign = node.op == Operator::add ? 1 : -1;
    if (const auto shift = graph_.fraction(node.last()))
      return never_equals(node.first(), value - sign * *shift);
    if (const auto shift = graph_.fraction(node.first()))
      return never_equals(node.last(), sign * (value - *shift));
  }
  constexpr auto monotone = trait::increasing | trait::decreasing;
  if (!has<monotone>(node.op) || !is_total(node.op)) return false;
  const DecoratedInterval<double> all{entire<double>(), 0};
  const DecoratedInterval<double> range = calculate_once(node.op, 0, all, all);
  return (is_finite(range.lo) && value <= range.lo) || (is_finite(range.hi) && value >= range.hi);
}

Cell::Signs Cell::signs(NodeId term) {
  const Signs rough = enclosed_signs(term);
  if (std::has_single_bit(rough)) return rough;
  if (is_strict(rough & nonzero) && never_equals(term, 0)) return rough & nonzero;
  // An argument that leads back here gets the rough answer.
  const auto [entry, fresh] = signs_.try_emplace(term, rough);
  if (!fresh || depth_ >= deepest_argument || workspace_.is_spent() || changes_sign(term))
    return entry->second;
  ++depth_;
  Signs product = positive;
  for (const Factor& factor : Factors(factors_of(term))) {
    Signs own = signs_of_factor(factor) & (factor.exponent < 0 ? nonzero : any_sign);
    if (factor.exponent % 2 == 0) own = (own & zero) | ((own & nonzero) != 0 ? positive : 0);
    product = signs_of_product(product, own);
  }
  --depth_;
  return entry->second = rough & product;
}

const Cell::Factors& Cell::factors_of(NodeId term) {
  if (!factors_.contains(term)) {
    Factors found;
    collect(term, 1, found, most_expansions);
    factors_[term] = std::move(found);
  }
  return factors_[term];
}

/// Goes through products, and through functions that keep the sign of their argument or of that less 1.
void Cell::collect(NodeId term, int exponent, Factors& found, int expansions) {
  const Node& node = graph_.definition(term);
  const Operator op = node.op;
  --workspace_.work_left;
  if (node.operands.empty() || workspace_.is_spent() || std::has_single_bit(enclosed_signs(term)))
    return found.push_back({term, exponent});
  const NodeId a = node.first();
  const auto go = [&](NodeId part, int power) { collect(part, nested(exponent, power), found, expansions); };
  if (has<trait::positive>(op)) return;
  if (op == Operator::negate || (has<trait::zero_at_1>(op) && has<trait::decreasing>(op)))
    found.push_back({graph_.number(-1), exponent});
  if (has<trait::zero_at_1>(op)) return go(graph_.subtract(a, graph_.number(1)), 1);
  if (is_any(op, Operator::multiply, Operator::scale, Operator::divide)) {
    go(a, 1);
    return go(node.last(), op == Operator::divide ? -1 : 1);
  }
  if (op == Operator::abs) return go(a, 2);
  if (is_any(op, Operator::negate, Operator::square, Operator::whole_power, Operator::sqrt, Operator::pow) ||
      (has<trait::zero_at_0>(op) && has<trait::increasing>(op)))
    return go(a, rewrite::exponent_of(node));
  const bool is_wave = has<trait::wave>(op) && graph_[term].uses != 0;
  if (expansions == 0 || is_wave) return found.push_back({term, exponent});
  expand(term, exponent, found, expansions);
}

void Cell::expand(NodeId term, int exponent, Factors& found, int expansions) {
  const std::vector<rewrite::Product>* const products = workspace_.factored({term});
  if (products == nullptr) return found.push_back({term, exponent});
  found.push_back({graph_.number(sgn(products->front().constant)), exponent});
  for (Factor factor : products->front().factors) {
    factor.exponent = nested(exponent, factor.exponent);
    if (std::has_single_bit(enclosed_signs(factor.node))) {
      found.push_back(factor);
    } else if (const Rewritten plain = expansions > 1 ? resolve(factor.node) : std::nullopt;
               is_term(plain) && *plain != factor.node) {
      collect(*plain, factor.exponent, found, expansions - 1);
    } else if (!factor.pivot) {
      collect(factor.node, factor.exponent, found, 0);
    } else if (!undo(factor, found)) {
      found.push_back(factor);
    }
  }
}

/// Puts for a factor one of the same sign that has lost a function.
bool Cell::undo(const Factor& factor, Factors& found) {
  if (depth_ >= deepest_argument) return false;
  const Pivot& pivot = *factor.pivot;
  Signs outer = enclosed_signs(pivot.coefficient);
  NodeId inner = graph_.number(1);
  switch (pivot.kind) {
    case Pivot::logarithm:
      // A derivative does away with it sooner.
      if (graph_[factor.node].uses != 0) return false;
      [[fallthrough]];
    case Pivot::logarithms:
      // A sum has the sign of e^sum - 1.
      outer = positive;
      inner = graph_.subtract(graph_.apply(Operator::exp, factor.node), inner);
      break;
    case Pivot::angle: {
      // An angle of less than half a turn has the sign of its sine.
      if (!graph_.fraction(pivot.coefficient)) return false;
      const NodeId angle = graph_.divide(factor.node, pivot.coefficient);
      const DecoratedInterval<double> range = closure_.of(angle);
      if (is_undefined(range) || !(mag(range) < 3.14)) return false;
      inner = graph_.apply(Operator::sin, angle);
      break;
    }
    case Pivot::exponential:
    case Pivot::root: {
      // For positive A and B, A - B has the sign of ln A - ln B, and of A^n - B^n.
      const NodeId part = graph_.multiply(pivot.coefficient, pivot.power);
      ++depth_;
      outer = signs(pivot.rest);
      const Signs other = is_strict(outer) ? signs(part) : any_sign;
      --depth_;
      if (is_strict(outer) && only_has(other, outer | zero)) break;
      if (!is_strict(outer) || !only_has(other, flipped(outer) | (pivot.kind == Pivot::root ? zero : 0)))
        return false;
      const auto undone = [&](NodeId side, bool negated) {
        const NodeId size = negated ? graph_.negate(side) : side;
        return pivot.kind == Pivot::root ? graph_.raise(size, pivot.degree)
                                         : graph_.apply(Operator::ln, size);
      };
      const NodeId first = undone(pivot.rest, outer == negative);
      inner = graph_.subtract(first, undone(part, outer == positive));
    }
  }
  if (!is_strict(outer) || workspace_.factored({inner}) == nullptr) return false;
  found.push_back({graph_.number(outer == positive ? 1 : -1), factor.exponent});
  ++depth_;
  expand(inner, factor.exponent, found, most_expansions);
  --depth_;
  return true;
}

Cell::Signs Cell::signs_of_factor(const Factor& factor) {
  Signs known = enclosed_signs(factor.node);
  // Over its coefficient, a logarithm or an angle is gone after one derivative.
  if (const std::optional<Pivot>& pivot = factor.pivot;
      !std::has_single_bit(known) && pivot && pivot->kind <= Pivot::angle &&
      graph_[pivot->coefficient].uses != 0 && is_strict(signs(pivot->coefficient))) {
    const NodeId alone = graph_.add(pivot->power, graph_.divide(pivot->rest, pivot->coefficient));
    known &= signs_of_product(signs(pivot->coefficient), signs_by_slopes(alone));
  }
  return std::has_single_bit(known) ? known : known & signs_by_slopes(factor.node);
}

/// By the mean value theorem, a value is that on a side of the cell plus a positive multiple of a derivative
/// between the two.
Cell::Signs Cell::signs_by_slopes(NodeId term) {
  const auto [entry, fresh] = signs_by_slopes_.try_emplace(term, enclosed_signs(term));
  Signs& known = entry->second;
  if (!fresh || std::has_single_bit(known) || changes_sign(term)) return known;
  for (std::size_t index = spans_.size(); index-- > 0;) {
    const Span span = spans_[index];
    if ((graph_[term].uses & only(span.variable)) == 0 || workspace_.is_spent()) continue;
    const Rewritten written = workspace_.derivative(term, span.variable);
    const Rewritten slope = written ? resolve(*written) : std::nullopt;
    const Signs rise = is_term(slope) ? signs(*slope) : any_sign;
    for (const NodeId end : {span.low, span.high}) {
      if ((rise & nonzero) == nonzero) break;
      known &= signs_of_sum(signs_on_side(term, index, end), end == span.low ? rise : flipped(rise));
      if (std::has_single_bit(known)) return known;
    }
  }
  return known;
}

/// It serves both ends of the span, since the variable's value is put into the term.
Cell& Cell::side_across(std::size_t span) {
  if (!sides_[span]) {
    std::vector<Span> others = spans_;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(span));
    sides_[span] = std::make_unique<Cell>(workspace_, std::move(others));
  }
  return *sides_[span];
}

}  // namespace certiplot::symbolic
