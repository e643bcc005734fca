#include "tape/lower.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formula/limits.hpp"
#include "interval/exponential.hpp"
#include "tape/comparisons.hpp"

namespace certiplot {
namespace {

using formula::Node;
using formula::Operator;

constexpr std::size_t max_ranked_items = 500;
constexpr std::size_t max_terms = 6 * formula::max_operations;

std::optional<Function> function_of(Operator op) {
  static const std::map<Operator, Function> functions{
      {Operator::cbrt, Function::cbrt},   {Operator::exp, Function::exp},
      {Operator::ln, Function::ln},       {Operator::log2, Function::log2},
      {Operator::log10, Function::log10}, {Operator::sin, Function::sin},
      {Operator::cos, Function::cos},     {Operator::tan, Function::tan},
      {Operator::sinc, Function::sinc},   {Operator::asin, Function::asin},
      {Operator::acos, Function::acos},   {Operator::atan, Function::atan},
      {Operator::sinh, Function::sinh},   {Operator::cosh, Function::cosh},
      {Operator::tanh, Function::tanh},   {Operator::asinh, Function::asinh},
      {Operator::acosh, Function::acosh}, {Operator::atanh, Function::atanh}};
  const auto found = functions.find(op);
  return found != functions.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::pair<Op, int>> operation_of(Operator op) {
  const auto stepping = [](Step kind) { return std::pair{Op::step, static_cast<int>(kind)}; };
  static const std::map<Operator, std::pair<Op, int>> operations{
      {Operator::negate, {Op::negate, 0}},
      {Operator::abs, {Op::absolute, 0}},
      {Operator::sqrt, {Op::square_root, 0}},
      {Operator::sgn, stepping(Step::sgn)},
      {Operator::floor, stepping(Step::floor)},
      {Operator::ceil, stepping(Step::ceil)},
      {Operator::trunc, stepping(Step::trunc)},
      {Operator::round, stepping(Step::round)},
      {Operator::add, {Op::add, 0}},
      {Operator::subtract, {Op::subtract, 0}},

      {Operator::min, {Op::min, 0}},
      {Operator::max, {Op::max, 0}},
      {Operator::gcd, {Op::gcd, 0}},
      {Operator::hypot, {Op::hypot, 0}},
      {Operator::atan2, {Op::atan2, 0}},
      {Operator::logical_and, {Op::logical_and, 0}},
      {Operator::logical_or, {Op::logical_or, 0}},
      {Operator::logical_not, {Op::logical_not, 0}}};
  const auto found = operations.find(op);
  return found != operations.end() ? std::optional(found->second) : std::nullopt;
}

class Lowering {
 public:
  Lowering(const formula::Expression& expression, const CompileOptions& options, Graph& graph)
      : expression_(expression), options_(options), graph_(graph) {}

  Result<std::vector<Guarded>> run(std::span<const formula::NodeId> roots) {
    std::vector<bool> needed(std::ranges::max(roots) + 1);
    std::vector<bool> varies(needed.size());
    for (const formula::NodeId root : roots) needed[root] = true;
    for (std::size_t id = needed.size(); id-- > 0;) {
      for (const auto operand : expression_.nodes[id].operands)
        needed[operand] = needed[operand] || needed[id];
    }
    values_.resize(needed.size(), {Graph::no});
    for (std::size_t id = 0; id < needed.size(); ++id) {
      if (!needed[id]) continue;
      const Node& node = expression_.nodes[id];
      if (node.operands.size() > max_ranked_items + 1) {
        return fail(Fault::bad_input, fmt::format("a ranked list has at most {} items", max_ranked_items),
                    node.span);
      }
      varies[id] = node.op == Operator::x || node.op == Operator::y || parameter_of(node.op) ||
                   std::ranges::any_of(node.operands, [&](auto operand) { return varies[operand]; });
      guard_ = Graph::yes;
      const TermId term = lower_node(node, !node.operands.empty() && !varies[node.operands.back()]);
      values_[id] = {term, guard_};
      if (graph_.size() > max_terms) {
        return fail(Fault::bad_input,
                    fmt::format("the formula expands to more than {} operations", max_terms), node.span);
      }
    }
    std::vector<Guarded> results;
    for (const formula::NodeId root : roots) results.push_back(values_[root]);
    return results;
  }

 private:
  /// An operand's term. Its guard joins that of the node being lowered.
  TermId take(const Node& node, std::size_t index) {
    require(values_[node.operands[index]].guard);
    return values_[node.operands[index]].term;
  }
  void require(TermId condition) { guard_ = graph_.both(guard_, condition); }

  TermId number(const mpq_class& value) { return graph_.number(value); }
  TermId undefined() { return graph_.make(Op::divide, number(0), number(0)); }
  TermId branch(TermId condition, TermId then, TermId otherwise) {
    return graph_.make(Op::choose, graph_.make(Op::guard, then, condition), otherwise);
  }

  TermId variable(TermId axis, bool logarithmic) {
    return logarithmic ? graph_.make(Op::power, number(10), axis) : axis;
  }

  TermId divide(TermId a, TermId b) {
    const std::optional<Guarded> shorter = options_.rewrite ? fractions_.cancel(a, b) : std::nullopt;
    if (!shorter) return algebra_.divide(a, b);
    require(shorter->guard);
    return shorter->term;
  }

  /// a ln a, which tends to 0 with a. It lies between -0.74 sqrt a and a^2, where its factors tell nothing.
  TermId times_own_logarithm(TermId a) {
    const auto up_to = [this](TermId bound, float factor) {
      const Range<Rational> factors = hull(exactly(Rational()), exactly(Rational(factor)));
      return graph_.make(Op::multiply, bound, graph_.enclosed({factors, 0}, false));
    };
    const TermId bounds = graph_.make(Op::add, up_to(graph_.make(Op::square_root, a), -0.74F),
                                      up_to(graph_.make(Op::square, a), 1));
    return graph_.make(Op::meet, graph_.make(Op::multiply, a, graph_.make(Function::ln, a)), bounds);
  }

  TermId multiply(TermId a, TermId b) {
    const TermId factor = graph_[a].op == Op::negate ? graph_[a].a : a;
    if (!options_.rewrite || !graph_.is(b, Function::ln) || graph_[b].a != factor)
      return algebra_.multiply(a, b);
    require(graph_.domain(b));
    return factor == a ? times_own_logarithm(a) : algebra_.negate(times_own_logarithm(factor));
  }

  TermId compare(Op op, TermId a, TermId b) {
    const TermId holds = options_.rewrite ? comparisons_.compare(op, a, b) : graph_.make(op, a, b);
    return graph_.both(holds, std::exchange(guard_, Graph::yes));
  }

  TermId exp(TermId a) {
    if (!options_.rewrite || !graph_.is(a, Function::ln)) return algebra_.apply(Function::exp, a);
    require(graph_.domain(a));
    return graph_[a].a;
  }

  TermId whole_power(TermId base, int n) {
    if (options_.rewrite && n % 2 == 0) {
      if (const std::optional<TermId> inside = graph_.radicand(base)) {
        require(graph_.domain(base));
        return algebra_.raise(*inside, n / 2);
      }
    }
    return algebra_.raise(base, n);
  }

  /// A negative base has the constant rational powers with an odd denominator, besides the whole ones.
  TermId power(TermId base, TermId exponent, bool constant_exponent) {
    if (base == e_) return exp(exponent);
    const std::optional<mpq_class> r = graph_.fraction(exponent);
    if (r && *r != 0 && abs(r->get_num()) <= at_point::max_whole_power &&
        (r->get_den() == 1 || constant_exponent)) {
      const auto n = static_cast<int>(r->get_num().get_si());
      if (r->get_den() == 1) return whole_power(base, n);
      if (r->get_den() == 2) return algebra_.raise(algebra_.make(Op::square_root, base, base, 0), n);
      if (r->get_den() == 3) return algebra_.raise(algebra_.apply(Function::cbrt, base), n);
    }
    const TermId plain = graph_.make(Op::power, base, exponent);
    if (options_.rewrite && base == exponent && !constant_exponent) {
      require(graph_.opposite(graph_.make(Op::equal, base, number(0))));
      return branch(graph_.make(Op::less_equal, base, number(-1)), plain,
                    graph_.make(Function::exp, times_own_logarithm(base)));
    }
    if (!constant_exponent || graph_[base].bounds.lo >= 0 || graph_.is_irrational(exponent)) return plain;
    const TermId size = graph_.make(Op::power, algebra_.absolute(base), exponent);
    if (!r) {
      // Whether the exponent is such a fraction is unknown, and so is the value left of zero.
      const TermId unknown = graph_.enclosed({{Rational(-1), Rational(1)}, flag::partial}, false);
      return branch(graph_.make(Op::less, base, number(0)), graph_.make(Op::multiply, size, unknown), size);
    }
    if (r->get_den() % 2 == 0 || r->get_den() == 1) return plain;
    return r->get_num() % 2 == 0 ? size : algebra_.multiply(graph_.make(Step::sgn, base), size);
  }

  TermId logarithm(TermId base, TermId value) {
    if (graph_.fraction(base) == 2) return algebra_.apply(Function::log2, value);
    if (graph_.fraction(base) == 10) return algebra_.apply(Function::log10, value);
    const TermId top = algebra_.apply(Function::ln, value);
    if (base == e_) return top;
    const TermId ratio = algebra_.divide(top, algebra_.apply(Function::ln, base));
    const TermId nearest = graph_.make(Step::round, ratio);
    const bool exact =
        graph_.fraction(nearest) && graph_.fraction(value) && graph_.make(Op::power, base, nearest) == value;
    return exact ? nearest : ratio;
  }

  /// Left of zero, by the reflection formula.
  TermId gamma(TermId a) {
    const TermId right = graph_.make(Function::gamma, a);
    if (graph_[a].bounds.lo >= 0) return right;
    const TermId mirrored = graph_.make(Function::gamma, algebra_.subtract(number(1), a));
    const TermId left =
        algebra_.divide(graph_.pi(), algebra_.multiply(graph_.make(Function::sin_pi, a), mirrored));
    return branch(graph_.make(Op::less, number(0), a), right, left);
  }

  /// Sorts by insertion, with min and max. Each sorted place depends on every item, and so has their domain.
  TermId ranked(const Node& node) {
    const bool rising = node.op == Operator::ranked_min;
    std::vector<TermId> sorted;
    for (std::size_t index = 0; index + 1 < node.operands.size(); ++index) {
      TermId item = take(node, index);
      for (TermId& place : sorted) {
        const TermId earlier = graph_.make(rising ? Op::min : Op::max, place, item);
        item = graph_.make(rising ? Op::max : Op::min, place, item);
        place = earlier;
      }
      sorted.push_back(item);
    }
    const TermId rank = take(node, sorted.size());
    TermId result = undefined();
    for (std::size_t index = 0; index < sorted.size(); ++index) {
      result = branch(graph_.make(Op::equal, rank, number(index + 1)), sorted[index], result);
    }
    return result;
  }

  /// Only the chosen branch's guard counts.
  TermId choose(const Node& node) {
    const TermId condition = take(node, 0);
    const Guarded then = values_[node.operands[1]];
    const Guarded otherwise = values_[node.operands[2]];
    require(graph_.one_of(graph_.opposite(condition), then.guard));
    require(graph_.one_of(condition, otherwise.guard));
    return branch(condition, then.term, otherwise.term);
  }

  TermId leaf(const Node& node) {
    if (node.op == Operator::number) return number(expression_.numbers[node.index]);
    if (node.op == Operator::x) return variable(Graph::x, options_.log_x);
    if (node.op == Operator::y) return variable(Graph::y, options_.log_y);
    if (const auto index = parameter_of(node.op)) return first_parameter_slot + *index;
    if (node.op != Operator::constant) return node.op == Operator::pi ? graph_.pi() : e_;
    const formula::NamedNumber& named = expression_.constants[node.index];
    const auto moved = options_.overrides.find(named.name);
    return number(moved != options_.overrides.end() ? moved->second : named.value);
  }

  TermId lower_node(const Node& node, bool last_is_constant) {
    if (node.operands.empty()) return leaf(node);
    if (node.op == Operator::choose) return choose(node);
    if (node.op == Operator::ranked_min || node.op == Operator::ranked_max) return ranked(node);
    const TermId a = take(node, 0);
    const TermId b = take(node, node.operands.size() - 1);
    if (node.op == Operator::ln && a == e_) return number(1);
    if (node.op == Operator::exp) return exp(a);
    if (const auto function = function_of(node.op)) return algebra_.apply(*function, a);
    if (const auto operation = operation_of(node.op))
      return algebra_.make(operation->first, a, b, operation->second);
    switch (node.op) {
      case Operator::sec:
      case Operator::csc:
        return algebra_.divide(number(1),
                               algebra_.apply(node.op == Operator::sec ? Function::cos : Function::sin, a));
      case Operator::cot: {
        const TermId cosine = algebra_.apply(Function::cos, a);
        return algebra_.divide(cosine, algebra_.apply(Function::sin, a));
      }
      case Operator::gamma: return gamma(a);
      case Operator::multiply: return multiply(a, b);
      case Operator::divide: return divide(a, b);
      case Operator::power: return power(a, b, last_is_constant);
      case Operator::mod: return algebra_.mod(a, b);
      case Operator::lcm: {
        const TermId divisor = graph_.make(Op::gcd, a, b);
        const TermId multiple = algebra_.divide(algebra_.absolute(algebra_.multiply(a, b)), divisor);
        return branch(graph_.make(Op::equal, algebra_.multiply(a, b), number(0)),
                      graph_.make(Op::min, divisor, number(0)), multiple);
      }
      case Operator::log: return logarithm(a, b);
      case Operator::not_equal: {
        const TermId guard = std::exchange(guard_, Graph::yes);
        const TermId differs = graph_.opposite(compare(Op::equal, a, b));
        return graph_.join_all(Op::logical_and, {differs, graph_.domain(a), graph_.domain(b), guard});
      }
      case Operator::greater:
      case Operator::greater_equal:
        return compare(node.op == Operator::greater ? Op::less : Op::less_equal, b, a);
      default:
        return compare(
            node.op == Operator::equal ? Op::equal : (node.op == Operator::less ? Op::less : Op::less_equal),
            a, b);
    }
  }

  const formula::Expression& expression_;
  const CompileOptions& options_;
  Graph& graph_;
  Algebra algebra_{graph_};
  Fractions fractions_{algebra_};
  Comparisons comparisons_{algebra_, fractions_};
  TermId e_ = graph_.make(Function::exp, graph_.number(1));
  std::vector<Guarded> values_;
  TermId guard_ = Graph::yes;
};

}  // namespace

std::optional<int> parameter_of(Operator op) {
  constexpr std::array<Operator, parameter::count> leaves{Operator::t, Operator::r, Operator::m, Operator::n,
                                                          Operator::theta};
  const auto* const found = std::ranges::find(leaves, op);
  return found != leaves.end() ? std::optional<int>(found - leaves.begin()) : std::nullopt;
}

Result<std::vector<Guarded>> lower(const formula::Expression& expression,
                                   std::span<const formula::NodeId> roots, const CompileOptions& options,
                                   Graph& graph) {
  return Lowering(expression, options, graph).run(roots);
}

}  // namespace certiplot
