// Restates comparisons as equivalent ones that signs can decide.
#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "rewrite/fractions.hpp"
#include "rewrite/passes.hpp"

namespace certiplot::rewrite {
namespace {

/// angle op eighths * pi / 4, for an angle above -pi and at most pi. Within half a radian of that direction,
/// the side of its line decides.
NodeId against_direction(Algebra& graph, Operator op, NodeId angle, long eighths) {
  if (eighths <= -4) return Algebra::no;
  if (eighths > 4) return op == Operator::equal ? Algebra::no : Algebra::yes;
  if (eighths == 4 && op == Operator::less_equal) return Algebra::yes;

  constexpr std::array cosines{1, 1, 0, -1, -1, -1, 0, 1};
  const LinearSum across{{{graph[angle].first(), cosines[(eighths + 8) % 8]},
                          {graph[angle].last(), -cosines[(eighths + 6) % 8]}},
                         0};
  const NodeId by_side = graph.make(op, {graph.rebuild(across), graph.number(0)});
  const auto is_before = [&](double offset) {
    return graph.make(Operator::less, {angle, graph.number(0.78125 * static_cast<double>(eighths) + offset)});
  };
  const NodeId near = graph.both(by_side, is_before(0.5));
  return op == Operator::equal ? graph.both(near, graph.opposite(is_before(-0.5)))
                               : graph.one_of(near, is_before(-0.5));
}

/// No enclosure of pi could decide an angle on the axes and diagonals.
/// This is `sum op 0` with no pi in it, if the sum is a multiple of atan2(y, x) less one of pi / 4. It may be
/// true where the angle is undefined.
Rewritten compare_angle(Algebra& graph, Operator op, const LinearSum& sum) {
  const auto is_angle = [&graph](const auto& part) { return graph[part.first].op == Operator::atan2; };
  if (sum.constant != 0 || std::ranges::count_if(sum.parts, is_angle) != 1) return std::nullopt;
  const auto angle = std::ranges::find_if(sum.parts, is_angle);
  mpq_class eighths;
  for (const auto& [term, coefficient] : sum.parts) {
    if (term == angle->first) continue;
    const std::optional<PiMultiple> multiple = graph.pi_multiple(term);
    if (!multiple || multiple->power != 1) return std::nullopt;
    eighths -= 4 * multiple->factor * coefficient / angle->second;
  }
  if (eighths == 0 || eighths.get_den() != 1 || !eighths.get_num().fits_slong_p()) return std::nullopt;

  const bool reversed = angle->second < 0 && op != Operator::equal;
  const Operator opposite = op == Operator::less ? Operator::less_equal : Operator::less;
  const NodeId holds =
      against_direction(graph, reversed ? opposite : op, angle->first, eighths.get_num().get_si());
  return reversed ? graph.opposite(holds) : holds;
}

/// Past these a comparison stays as written. They keep the stack, and the time to compile, bounded.
constexpr int deepest_restatement = 40;
constexpr long most_restatements = 100'000;
/// A rule that copies a side does so only for one of at most this many operations.
constexpr std::size_t longest_copied_side = 200;
/// Splitting into cases is for short formulas.
constexpr std::size_t most_kinks = 4;
constexpr std::size_t most_nodes_with_cases = 2000;

/// Every result is true at exactly the points where the comparison is, so it is false where a side is
/// undefined.
class Comparisons {
 public:
  explicit Comparisons(Algebra& graph) : graph_(graph), fractions_(graph) {}

  /// `op` is equal, less or less_equal.
  NodeId compare(Operator op, NodeId a, NodeId b) {
    const std::tuple key{op, a, b};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    if (depth_ >= deepest_restatement || --attempts_left_ < 0) return graph_.make(op, {a, b});
    known_[key] = graph_.make(op, {a, b});  // A rule that leads back here stops.
    ++depth_;
    const Rewritten better = restate(op, a, b);
    --depth_;
    const bool guarded = !std::exchange(implies_domain_, false);
    if (better)
      known_[key] = guarded ? graph_.both(*better, graph_.both(graph_.domain(a), graph_.domain(b))) : *better;
    return known_[key];
  }

  /// Each abs, min and max is one thing or another, by a sign. If some signs make the sides cancel, as they
  /// do for |x + y| and |x| + |y| in two quadrants, no enclosure could show it. This is then the union of all
  /// the cases.
  Rewritten by_kinks(Operator op, NodeId a, NodeId b) {
    if (graph_.size() > most_nodes_with_cases) return std::nullopt;
    std::vector<NodeId> kinks = graph_.users_of(any_coordinate, std::array{a, b});
    std::erase_if(kinks, [&](NodeId id) {
      return graph_[id].levels != 0 || !is_any(graph_[id].op, Operator::abs, Operator::min, Operator::max);
    });
    if (kinks.empty() || kinks.size() > most_kinks) return std::nullopt;
    // In each, the first difference is the comparison's, and no other is positive.
    std::vector<std::vector<LinearSum>> cases(1U << kinks.size());
    for (std::size_t choices = 0; choices < cases.size(); ++choices) {
      Replacements chosen;
      for (std::size_t index = 0; index < kinks.size(); ++index) {
        const Node kink = graph_[kinks[index]];
        std::array options{kink.first(),
                           kink.op == Operator::abs ? graph_.negate(kink.first()) : kink.last()};
        graph_.replace(options, chosen);
        if ((choices >> index & 1) != 0) std::swap(options[0], options[1]);
        chosen[kinks[index]] = options[0];
        if (kink.op != Operator::min) std::swap(options[0], options[1]);
        cases[choices].push_back(graph_.difference(options[0], options[1]));
      }
      std::array sides{a, b};
      graph_.replace(sides, chosen);
      cases[choices].insert(cases[choices].begin(), graph_.difference(sides[0], sides[1]));
    }
    const auto cancels = [](const auto& sums) {
      return sums.front().parts.empty() && sums.front().constant == 0;
    };
    if (std::ranges::none_of(cases, cancels)) return std::nullopt;
    NodeId found = Algebra::no;
    for (const std::vector<LinearSum>& sums : cases) {
      NodeId holds = Algebra::yes;
      for (const LinearSum& sum : sums)
        holds = graph_.both(holds, graph_.build({&sum == sums.data() ? op : Operator::less_equal,
                                                 {graph_.rebuild(sum), number(0)}}));
      found = graph_.one_of(found, holds);
    }
    return graph_.both(found, graph_.both(graph_.domain(a), graph_.domain(b)));
  }

  /// With a varying exponent, a negative base has values on a dense set alone, where no rule finds a
  /// solution. This is true for some of the comparison's solutions: those whose exponent lies on a fine grid
  /// of fractions. That is an equation, so as an alternative it lets them be found.
  NodeId on_grid_of_exponents(NodeId comparison) {
    const std::vector<NodeId> parts = graph_.users_of(any_coordinate, {&comparison, 1});
    const auto is_sign = [this](NodeId id) { return graph_[id].op == Operator::root_sign; };
    if (parts.size() > longest_copied_side || std::ranges::count_if(parts, is_sign) != 1) return Algebra::no;
    const NodeId sign = *std::ranges::find_if(parts, is_sign);
    NodeId found = Algebra::no;
    for (const auto& [value, wave] : {std::pair{1, Operator::sin_pi}, {-1, Operator::cos_pi}}) {
      const NodeId holds = graph_.replaced(comparison, {{sign, number(value)}});
      // Over an odd denominator, the numerator's parity is the sign. A coarse grid is searched sooner.
      for (const int denominator : {135, 675, 6075}) {
        const NodeId half_numerator =
            graph_.multiply(graph_[sign].first(), number(mpq_class(denominator, 2)));
        const NodeId on_grid = graph_.make(Operator::equal, {graph_.make(wave, {half_numerator}), number(0)});
        found = graph_.one_of(found, graph_.both(on_grid, holds));
      }
    }
    return found;
  }

 private:
  NodeId number(const mpq_class& value) { return graph_.number(value); }
  NodeId is_equal(NodeId a, NodeId b) { return compare(Operator::equal, a, b); }
  NodeId is_zero(NodeId a) { return is_equal(a, number(0)); }

  /// The one part of the sum that passes the test, as a comparison of it with the rest.
  struct Isolated {
    NodeId part;
    NodeId other;
    bool on_left;
  };
  template <class Test>
  std::optional<Isolated> isolate(const LinearSum& sum, Test test) {
    const auto passes = [&](const auto& part) { return test(graph_[part.first]); };
    if (std::ranges::count_if(sum.parts, passes) != 1) return std::nullopt;
    const auto& [chosen, coefficient] = *std::ranges::find_if(sum.parts, passes);
    LinearSum rest{{}, -sum.constant / coefficient};
    for (const auto& [id, other] : sum.parts) {
      if (id != chosen) rest.parts.emplace_back(id, -other / coefficient);
    }
    return Isolated{chosen, graph_.rebuild(rest), coefficient > 0};
  }

  /// This and the rules below may assume that both sides are defined.
  Rewritten restate(Operator op, NodeId a, NodeId b) {
    const LinearSum sum = graph_.difference(a, b);
    if (const Rewritten found = by_bounds(op, sum)) return found;
    if (const Rewritten found = by_extremes(op, sum)) return found;
    if (const Rewritten found = compare_angle(graph_, op, sum)) return found;
    if (op == Operator::equal) {
      if (sum.parts.size() == 1) {
        if (const Rewritten found = solve(sum.parts[0].first, -sum.constant / sum.parts[0].second))
          return found;
        if (const Rewritten found = by_common_multiple(sum)) return found;
      }
      if (const Rewritten found = by_inverse(sum)) return found;
    }
    if (const Rewritten found = by_special(op, sum)) return found;
    // A bound on a variable alone takes one instruction.
    if (op != Operator::equal && sum.parts.size() == 1) {
      if (const auto bound = isolate(sum, [](const Node& node) { return is<Family::variable>(node.op); }))
        return bound->on_left ? graph_.make(op, {bound->part, bound->other})
                              : graph_.make(op, {bound->other, bound->part});
    }
    const NodeId difference = sum.combined ? graph_.rebuild(sum) : graph_.subtract(a, b);
    if (const std::optional<Reduced> reduced = fractions_.reduce(difference)) {
      if (op == Operator::equal && reduced->top != difference) return is_zero(reduced->top);
      return graph_.make(op, {graph_.divide(reduced->top, reduced->bottom), number(0)});
    }
    if (sum.combined) return graph_.make(op, {difference, number(0)});
    // One side alone may be a power that was multiplied out, whose terms would cancel.
    for (const NodeId side : {a, b}) {
      if (const std::optional<Reduced> reduced = fractions_.reduce(side)) {
        const NodeId shorter = graph_.divide(reduced->top, reduced->bottom);
        return side == a ? graph_.make(op, {shorter, b}) : graph_.make(op, {a, shorter});
      }
    }
    return op == Operator::equal ? by_symmetry(a, b, sum) : std::nullopt;
  }

  /// A sum whose least or greatest possible value is zero reaches it only where every part is at its bound.
  /// That turns a sum of squares into a system of equations.
  Rewritten by_bounds(Operator op, const LinearSum& sum) {
    for (const int side : {-1, 1}) {
      const auto bound = [&](const auto& part) {
        const DecoratedInterval<double> bounds = graph_.bounds(part.first);
        return sgn(part.second) == side ? bounds.hi : bounds.lo;
      };
      if (!std::ranges::all_of(sum.parts, [&](const auto& part) { return is_finite(bound(part)); })) continue;
      mpq_class extreme = sum.constant;
      for (const auto& part : sum.parts) extreme += part.second * mpq_class(bound(part));
      if (sgn(extreme) == -side) return side > 0 && op != Operator::equal ? Algebra::yes : Algebra::no;
      if (extreme != 0) continue;
      if (op == (side < 0 ? Operator::less : Operator::less_equal))
        return side < 0 ? Algebra::no : Algebra::yes;
      if (op == Operator::less && !sum.parts.empty()) continue;
      if (op == Operator::equal && sum.parts.size() == 1) continue;
      std::vector<NodeId> conditions;
      conditions.reserve(sum.parts.size());
      for (const auto& part : sum.parts) conditions.push_back(is_equal(part.first, number(bound(part))));
      return graph_.join(Operator::logical_and, conditions);
    }
    return std::nullopt;
  }

  /// max(a, b) < c is a < c and b < c, and so on. Logic has no kinks, and lets whole clauses be skipped.
  Rewritten by_extremes(Operator op, const LinearSum& sum) {
    const auto is_extreme = [](const Node& node) { return is_any(node.op, Operator::min, Operator::max); };
    const std::optional<Isolated> found = op != Operator::equal ? isolate(sum, is_extreme) : std::nullopt;
    if (!found) return std::nullopt;
    const Operator extreme = graph_[found->part].op;
    std::vector<NodeId> conditions;
    for (const NodeId leaf : graph_.leaves(extreme, found->part))
      conditions.push_back(found->on_left ? compare(op, leaf, found->other)
                                          : compare(op, found->other, leaf));
    return graph_.join(
        (extreme == Operator::max) == found->on_left ? Operator::logical_and : Operator::logical_or,
        conditions);
  }

  /// node = value, where the node may only touch the value, or has an inverse.
  Rewritten solve(NodeId id, const mpq_class& value) {
    const Node& node = graph_[id];
    if (node.operands.empty()) return std::nullopt;
    if (value == 0) return zeros(node);
    if (has<trait::wave>(node.op) && abs(value) == 1) {
      // Peaks are a full turn apart, like the zeros of the sine of half the angle from one of them.
      const bool half_turns = is_any(node.op, Operator::sin_pi, Operator::cos_pi);
      const NodeId peak =
          number(has<trait::odd>(node.op) ? mpq_class(value / 2) : mpq_class((1 - value) / 2));
      const NodeId from_peak =
          graph_.subtract(node.first(), half_turns ? peak : graph_.multiply(peak, graph_.pi()));
      const NodeId half = graph_.multiply(from_peak, number(mpq_class(1, 2)));
      return is_zero(graph_.make(half_turns ? Operator::sin_pi : Operator::sin, {half}));
    }
    if (value != 1) return std::nullopt;
    if (exponent_of(node) % 2 == 0) return is_equal(graph_.make(Operator::abs, node.operands), number(1));
    return is_any(node.op, Operator::cosh, Operator::sinc) ? Rewritten(is_zero(node.first())) : std::nullopt;
  }

  /// lcm(a, b) = c holds where c / a and c / b are integers without a common divisor: at the crossings of two
  /// equations. It is lowered as |a b| / gcd(a, b), and as 0 where a b is 0.
  Rewritten by_common_multiple(const LinearSum& sum) {
    const Node& choice = graph_[sum.parts[0].first];
    const mpq_class value = -sum.constant / sum.parts[0].second;
    if (choice.op != Operator::select || value == 0) return std::nullopt;
    const Node& quotient = graph_[choice.last()];
    if (quotient.op != Operator::divide || graph_[quotient.last()].op != Operator::gcd) return std::nullopt;
    const std::vector<NodeId>& pair = graph_[quotient.last()].operands;
    const NodeId product = graph_.multiply(pair[0], pair[1]);
    const NodeId marked =
        graph_.make(Operator::mark, {graph_.make(Operator::min, {quotient.last(), number(0)}),
                                     graph_.make(Operator::equal, {product, number(0)}, not_restated)});
    if (choice.first() != marked || quotient.first() != graph_.absolute(product) ||
        (graph_.is_whole(pair[0]) && graph_.is_whole(pair[1])))
      return std::nullopt;
    NodeId holds = value > 0 ? Algebra::yes : Algebra::no;
    std::vector<NodeId> counts;
    for (const NodeId divisor : pair) {
      const NodeId count = graph_.divide(number(value), divisor);
      counts.push_back(graph_.make(Operator::round, {count}));
      holds = graph_.both(holds, graph_.make(Operator::equal, {count, counts.back()}));
    }
    implies_domain_ = !sum.combined;
    return graph_.both(holds, graph_.make(Operator::equal, {graph_.make(Operator::gcd, counts), number(1)}));
  }

  Rewritten zeros(const Node& node) {
    const NodeId a = node.first();
    const NodeId b = node.last();
    const auto pair = [&](Operator op) { return graph_.make(op, {is_zero(a), is_zero(b)}); };
    if (has<trait::positive>(node.op) || exponent_of(node) < 0) return Algebra::no;
    if (has<trait::zero_at_1>(node.op)) return is_equal(a, number(1));
    if (has<trait::zero_at_0>(node.op) ||
        is_any(node.op, Operator::divide, Operator::pow, Operator::whole_power))
      return is_zero(a);
    if (is_any(node.op, Operator::multiply, Operator::scale)) return pair(Operator::logical_or);
    if (node.op == Operator::meet && graph_[b].op == Operator::divide) return is_zero(b);
    if (node.op == Operator::hypot) return pair(Operator::logical_and);
    if (is_any(node.op, Operator::min, Operator::max) && graph_.bounds(a).lo >= 0 && graph_.bounds(b).lo >= 0)
      return pair(node.op == Operator::min ? Operator::logical_or : Operator::logical_and);
    if (node.op != Operator::within) return std::nullopt;
    // a - b floor(a / b) jumps right at its zeros. With round for floor it has the same ones, and crosses.
    const NodeId dividend = node.operands[1];
    return is_equal(dividend, graph_.multiply(graph_.make(Operator::round, {graph_.divide(dividend, b)}), b));
  }

  NodeId up_to_sign(NodeId a, NodeId b) {
    const NodeId same = is_equal(a, b);
    return graph_.one_of(same, is_equal(a, graph_.negate(b)));
  }

  /// Undoes a function that has a kink or an edge to its domain, or that stands on both sides.
  Rewritten by_inverse(const LinearSum& sum) {
    if (sum.parts.size() == 2 && sum.constant == 0 && sum.parts[0].second == -sum.parts[1].second) {
      const NodeId left = sum.parts[0].first;
      const NodeId right = sum.parts[1].first;
      const Node& f = graph_[left];
      const Node& g = graph_[right];
      if (f.op == g.op && f.index == g.index) {
        if (has < trait::increasing | trait::decreasing > (f.op) ||
            (f.op == Operator::whole_power && f.index % 2 != 0))
          return is_equal(f.first(), g.first());
        if (f.op == Operator::abs || exponent_of(f) % 2 == 0) return up_to_sign(f.first(), g.first());
      }
      // A node comes after its operand, and so before it in the sum.
      if (is_any(f.op, Operator::floor, Operator::ceil, Operator::trunc) && f.first() == right)
        return is_equal(right, graph_.make(Operator::round, {right}));
    }

    const std::optional<Isolated> found = isolate(sum, [this](const Node& node) {
      return node.op == Operator::abs || (node.op == Operator::sqrt && graph_.bounds(node.first()).lo < 0);
    });
    if (!found) return std::nullopt;
    const Node& node = graph_[found->part];
    const NodeId not_negative = compare(Operator::less_equal, number(0), found->other);
    const NodeId undone = node.op == Operator::abs ? up_to_sign(node.first(), found->other)
                                                   : is_equal(node.first(), graph_.raise(found->other, 2));
    implies_domain_ = !sum.combined;
    return graph_.both(undone, not_negative);
  }

  Rewritten by_special(Operator op, const LinearSum& sum) {
    const std::optional<Isolated> found =
        isolate(sum, [](const Node& node) { return is<Family::special>(node.op); });
    if (!found) return std::nullopt;
    const Node& node = graph_[found->part];
    if (is_any(node.op, Operator::erf, Operator::erfc)) return by_tails(op, *found);
    if (node.op == Operator::bessel_j && op == Operator::equal && graph_.fraction(found->other) == 0 &&
        !graph_.is_constant(node.first())) {
      const NodeId holds = bessel_zeros(found->part);
      implies_domain_ = !sum.combined;
      return holds;
    }

    // These are infinitely steep at the ends of their domains, and their inverses are not.
    const bool lambert = is_any(node.op, Operator::lambert_w_upper, Operator::lambert_w_lower);
    if (op != Operator::equal || (!lambert && node.op != Operator::erf_inverse)) return std::nullopt;
    const NodeId w = found->other;
    NodeId undone = is_equal(node.first(), lambert ? graph_.multiply(w, graph_.make(Operator::exp, {w}))
                                                   : graph_.make(Operator::erf, {w}));
    if (lambert) {
      undone = graph_.both(undone, node.op == Operator::lambert_w_upper
                                       ? compare(Operator::less_equal, number(-1), w)
                                       : compare(Operator::less_equal, w, number(-1)));
    }
    implies_domain_ = !sum.combined;
    return undone;
  }

  /// Between x = 0 and x = n >= 0, or 2, J(n, x) is positive (DLMF 10.21.3), but too small to be told from
  /// zero while n varies. At x = 0 it has a value for a whole n alone, which is zero unless n is.
  NodeId bessel_zeros(NodeId id) {
    const NodeId n = graph_[id].first();
    const NodeId x = graph_[id].last();
    const NodeId whole = graph_.make(Operator::equal, {n, graph_.make(Operator::round, {n})});
    const NodeId has_order = graph_.make(Operator::less, {number(mpq_class(1, 2)), graph_.absolute(n)});
    const NodeId at_zero = graph_.join(Operator::logical_and, {is_zero(x), whole, has_order});
    const NodeId beyond = graph_.make(Operator::less, {graph_.make(Operator::max, {n, number(2)}), x});
    const NodeId outside =
        graph_.join(Operator::logical_or, {beyond, graph_.is_negative(n), graph_.is_negative(x)});
    return graph_.one_of(at_zero, graph_.both(graph_.make(Operator::equal, {id, number(0)}), outside));
  }

  /// Far out, erf differs from ±1 by less than any precision shows, and erfc from 2. There the limit is moved
  /// to the other side, and what is left is an erfc, which keeps its digits. The cases overlap, so that a
  /// small box lies inside one.
  Rewritten by_tails(Operator op, const Isolated& sides) {
    const NodeId a = graph_[sides.part].first();
    const NodeId other = sides.other;
    const bool complement = graph_[sides.part].op == Operator::erfc;
    const auto holds = [&](NodeId left, NodeId right) {
      return sides.on_left ? graph_.make(op, {left, right}) : graph_.make(op, {right, left});
    };
    const auto at_most = [this](NodeId left, NodeId right) {
      return graph_.make(Operator::less_equal, {left, right});
    };
    const bool at_top = graph_.fraction(other) == (complement ? 2 : 1);
    if (at_top || graph_.fraction(other) == (complement ? 0 : -1))
      return op != Operator::equal && sides.on_left == at_top ? Algebra::yes : Algebra::no;
    const bool goes_down = graph_.bounds(a).lo < -4;
    const bool goes_up = graph_.bounds(a).hi > 4 && !complement;
    if (!goes_down && !goes_up) return std::nullopt;

    NodeId middle = holds(sides.part, other);
    NodeId tails = Algebra::no;
    if (goes_down) {
      const NodeId tail = graph_.make(Operator::erfc, {graph_.negate(a)});
      const NodeId far = complement ? holds(graph_.subtract(number(2), other), tail)
                                    : holds(tail, graph_.add(other, number(1)));
      middle = graph_.both(middle, at_most(number(-4), a));
      tails = graph_.both(far, at_most(a, number(-3)));
    }
    if (goes_up) {
      const NodeId far = holds(graph_.subtract(number(1), other), graph_.make(Operator::erfc, {a}));
      middle = graph_.both(middle, at_most(a, number(4)));
      tails = graph_.one_of(tails, graph_.both(far, at_most(number(3), a)));
    }
    return graph_.one_of(middle, tails);
  }

  /// An equation such as sin x = sin y holds on a diagonal, which passes through pixels' corners where no
  /// enclosure can show it. Adding the diagonal as an alternative changes no solution.
  Rewritten by_symmetry(NodeId a, NodeId b, const LinearSum& sum) {
    const NodeId plain = graph_.make(Operator::equal, {a, b});
    const auto is_leaf = [this](const auto& part) { return graph_[part.first].operands.empty(); };
    if (graph_[plain].uses != any_coordinate || std::ranges::all_of(sum.parts, is_leaf) ||
        graph_.users_of(only(Variable::y), {&plain, 1}).size() > 2 * longest_copied_side)
      return std::nullopt;
    const NodeId x = graph_.make(Operator::x);
    const NodeId y = graph_.make(Operator::y);
    NodeId result = plain;
    for (const NodeId mirror : {x, graph_.negate(x)}) {
      std::array sides{a, b};
      graph_.replace(sides, {{y, mirror}});
      const LinearSum rest = graph_.difference(sides[0], sides[1]);
      if (rest.parts.empty() && rest.constant == 0)
        result = graph_.one_of(result, graph_.make(Operator::equal, {y, mirror}));
    }
    return result != plain ? Rewritten(result) : std::nullopt;
  }

  Algebra& graph_;
  Fractions fractions_;
  std::map<std::tuple<Operator, NodeId, NodeId>, NodeId> known_;
  /// Set by a rule, as its last step, if its result is false wherever a side is undefined. A guard would then
  /// only get in the way of a proof at the domain's edge.
  bool implies_domain_ = false;
  int depth_ = 0;
  long attempts_left_ = most_restatements;
};

}  // namespace

void restate_comparisons(Formula& formula) {
  Algebra& graph = formula.graph;
  Comparisons comparisons(graph);
  bool met_root_sign = false;
  formula.root = graph.transform(formula.root, [&](const Node& node) -> Rewritten {
    met_root_sign = met_root_sign || node.op == Operator::root_sign;
    if (!is_any(node.op, Operator::equal, Operator::less, Operator::less_equal) || node.index == not_restated)
      return std::nullopt;
    const Rewritten split = comparisons.by_kinks(node.op, node.first(), node.last());
    const NodeId holds = split ? *split : comparisons.compare(node.op, node.first(), node.last());
    if (!met_root_sign) return holds;
    return graph.one_of(holds, comparisons.on_grid_of_exponents(graph.make(node.op, node.operands)));
  });
}

}  // namespace certiplot::rewrite
