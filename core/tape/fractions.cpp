#include "tape/fractions.hpp"

#include <algorithm>
#include <map>

#include "tape/polynomial.hpp"
#include "tape/special_terms.hpp"

namespace certiplot {
namespace {

struct Quotient {
  Polynomial top;
  Polynomial bottom{1};
};

/// One reading of terms as quotients. Whatever is no sum, product or quotient becomes a variable.
class Reader {
 public:
  /// With `expose_zeros`, functions that vanish with their argument are read as its multiples.
  Reader(Algebra& algebra, long& work_left, bool expose_zeros)
      : algebra_(algebra), graph_(algebra.graph), work_left_(work_left), expose_zeros_(expose_zeros) {}

  bool failed = false;
  bool cancelled = false;

  Quotient read(TermId id) {
    if (const auto found = known_.find(id); found != known_.end()) return found->second;
    if (failed || ++steps_ > 400 || --work_left_ < 0) return give_up();
    return known_[id] = open(id);
  }

  /// Given s = sqrt(k t + c), reads t as (s^2 - c) / k from now on, which holds wherever s is defined.
  void read_through_root(TermId root) {
    const LinearSum radicand = algebra_.difference(graph_[root].a, graph_.number(0));
    if (radicand.parts.size() != 1) return;
    const Polynomial s = variable(root).top;
    const auto& [t, k] = radicand.parts.front();
    known_[t] = {(s * s + Polynomial(-radicand.constant)) * Polynomial(1 / k)};
  }

  Polynomial product(const Polynomial& a, const Polynomial& b) {
    work_left_ -= 1 + a.length() * b.length() / 16;
    const bool fits =
        a.length() * b.length() <= 4000 && a.degree() + b.degree() <= 32 && a.bits() + b.bits() <= 2000;
    return fits && !failed ? a * b : give_up().top;
  }

  /// The same polynomial, as a product of powers.
  TermId write(const Polynomial& polynomial, bool* repeats = nullptr) {
    work_left_ -= 50 + polynomial.length();
    const std::optional<Polynomial::Factors> found = polynomial.square_free();
    if (!found) return write_sum(polynomial);
    TermId result = graph_.number(1);
    for (const auto& [factor, multiplicity] : found->factors) {
      if (repeats != nullptr && multiplicity > 1 && polynomial.length() > 1) *repeats = true;
      result = algebra_.multiply(result, algebra_.raise(write_sum(factor), multiplicity));
    }
    return algebra_.multiply(result, graph_.number(found->constant));
  }

  /// Whether some part of what was read has no bearing on this quotient.
  [[nodiscard]] bool lost_variable(const Quotient& quotient) const {
    std::vector<bool> used(variables_.size());
    for (const Polynomial& side : {quotient.top, quotient.bottom}) {
      for (const Polynomial::Monomial& monomial : side.monomials()) {
        for (std::size_t index = 0; index < used.size(); ++index)
          used[index] = used[index] || monomial.exponents[index] > 0;
      }
    }
    return std::ranges::count(used, false) > 0;
  }

 private:
  Quotient give_up() {
    failed = true;
    return {Polynomial(1)};
  }

  Quotient variable(TermId id) {
    const auto index = std::ranges::find(variables_, id) - variables_.begin();
    if (index == Polynomial::variables) return give_up();
    if (index == std::ssize(variables_)) variables_.push_back(id);
    return {Polynomial::variable(static_cast<int>(index))};
  }

  Quotient lowest(const Polynomial& top, const Polynomial& bottom) {
    if (bottom.is_zero() || failed) return give_up();
    if (bottom.is_constant()) return {top / bottom};
    work_left_ -= 50 + top.length() + bottom.length();
    const Polynomial common = gcd(top, bottom);
    cancelled = cancelled || !common.is_constant();
    return {top / common, bottom / common};
  }

  Quotient times(const Quotient& a, const Quotient& b) {
    return lowest(product(a.top, b.top), product(a.bottom, b.bottom));
  }

  Quotient plus(const Quotient& a, const Quotient& b) {
    const Polynomial shared = gcd(a.bottom, b.bottom);
    return lowest(product(a.top, b.bottom / shared) + product(b.top, a.bottom / shared),
                  product(a.bottom, b.bottom / shared));
  }

  Quotient raised(const Quotient& base, int n) {
    Quotient power{Polynomial(1)};
    for (int step = 0; step < std::abs(n); ++step)
      power = {product(power.top, base.top), product(power.bottom, base.bottom)};
    return n > 0 ? power : lowest(power.bottom, power.top);
  }

  /// f(c + d) = f(c) + d s, where the slope s is f' at some point between c and c + d. Away from c, the
  /// quotient itself encloses s better.
  std::optional<Quotient> by_mean_value(TermId id) {
    const Term term = graph_[id];
    const auto function = static_cast<Function>(term.parameter);
    const bool rises_from_zero =
        function == Function::sinh || function == Function::tanh || function == Function::atan;
    if (term.op != Op::function ||
        (function != Function::exp && function != Function::ln && !rises_from_zero))
      return std::nullopt;
    const TermId one = graph_.number(1);
    const TermId d = function == Function::ln ? algebra_.subtract(term.a, one) : term.a;
    const TermId between = graph_.up_to(d);
    const auto inverse = [&](TermId a) { return graph_.make(Op::divide, one, a); };
    TermId derivative = graph_.make(function == Function::exp ? function : Function::cosh, between);
    if (function == Function::tanh) derivative = inverse(algebra_.raise(derivative, 2));
    if (function == Function::atan) derivative = inverse(algebra_.add(one, algebra_.raise(between, 2)));
    if (function == Function::ln) derivative = inverse(algebra_.add(one, between));
    const TermId quotient =
        graph_.make(Op::divide, function == Function::exp ? algebra_.subtract(id, one) : id, d);
    TermId slope = graph_.make(Op::meet, quotient, derivative);
    if (function == Function::ln) {  // Its derivative says little near the edge of its domain.
      const TermId near = graph_.make(Op::less, graph_.number(mpq_class(1, 64)), term.a);
      slope = graph_.branch(near, slope, quotient);
    }
    return plus({Polynomial(function == Function::exp ? 1 : 0)}, times(read(d), variable(slope)));
  }

  /// sin a = a sinc a, tan a = a sinc a / cos a, cos a = 1 - 2 sin^2(a/2), |a| = ±a.
  std::optional<Quotient> exposed(TermId id) {
    const TermId a = graph_[id].a;
    const auto sine = [&](TermId angle) {
      return times(read(angle), variable(graph_.make(Function::sinc, angle)));
    };
    if (graph_[id].op == Op::absolute) {
      const TermId left = graph_.make(Op::less, a, graph_.number(0));
      return times(read(a), variable(graph_.branch(left, graph_.number(-1), graph_.number(1))));
    }
    if (const auto found = slope_from_zero(algebra_, id))
      return times(read(found->factor), variable(found->slope));
    if (graph_.is(id, Function::sin)) return sine(a);
    if (graph_.is(id, Function::sin_pi)) return sine(algebra_.multiply(a, graph_.pi()));
    if (graph_.is(id, Function::tan))
      return times(sine(a), raised(variable(graph_.make(Function::cos, a)), -1));
    if (!graph_.is(id, Function::cos)) return by_mean_value(id);
    const Quotient half = sine(algebra_.multiply(a, graph_.number(mpq_class(1, 2))));
    return plus({Polynomial(1)}, times({Polynomial(-2)}, raised(half, 2)));
  }

  Quotient open(TermId id) {
    if (const auto value = graph_.fraction(id)) return {Polynomial(*value)};
    const Term term = graph_[id];
    switch (term.op) {
      case Op::negate: return times({Polynomial(-1)}, read(term.a));
      case Op::add:
      case Op::subtract:
      case Op::multiply:
      case Op::scale:
      case Op::divide: {
        const Quotient a = read(term.a);
        const Quotient b = read(term.b);
        if (term.op == Op::add || term.op == Op::subtract)
          return plus(a, {term.op == Op::add ? b.top : -b.top, b.bottom});
        return times(a, term.op == Op::divide ? Quotient{b.bottom, b.top} : b);
      }
      case Op::square:
      case Op::whole_power: return raised(read(term.a), term.op == Op::square ? 2 : term.parameter);
      default: {
        if (!expose_zeros_ && graph_.is(id, Function::tan)) {
          const Quotient sine = variable(graph_.make(Function::sin, term.a));
          return times(sine, raised(variable(graph_.make(Function::cos, term.a)), -1));
        }
        const std::optional<Quotient> found = expose_zeros_ ? exposed(id) : std::nullopt;
        return found ? *found : variable(id);
      }
    }
  }

  TermId write_sum(const Polynomial& polynomial) {
    LinearSum sum;
    for (const auto& [coefficient, exponents] : polynomial.monomials()) {
      TermId monomial = graph_.number(1);
      for (std::size_t index = 0; index < variables_.size(); ++index) {
        const auto exponent = static_cast<int>(exponents[index]);
        if (exponent > 0) monomial = algebra_.multiply(monomial, algebra_.raise(variables_[index], exponent));
      }
      sum.parts.emplace_back(monomial, coefficient);
    }
    return algebra_.rebuild(sum);
  }

  Algebra& algebra_;
  Graph& graph_;
  long& work_left_;
  bool expose_zeros_;
  int steps_ = 0;
  std::vector<TermId> variables_;
  std::map<TermId, Quotient> known_;
};

/// The first few hundred terms within the sums and products of some terms, as often as they appear. A tangent
/// counts as a sine and a cosine.
std::vector<TermId> parts_of(Graph& graph, std::vector<TermId> pending) {
  std::vector<TermId> parts;
  while (!pending.empty() && parts.size() < 400) {
    const TermId id = pending.back();
    pending.pop_back();
    if (graph.is_constant(id) && is_point(graph.constant(id))) continue;
    parts.push_back(id);
    const Term term = graph[id];
    if (term.op == Op::negate || term.op == Op::square || term.op == Op::whole_power)
      pending.push_back(term.a);
    if (term.op >= Op::add && term.op <= Op::divide) pending.insert(pending.end(), {term.a, term.b});
    if (graph.is(id, Function::tan))
      parts.insert(parts.end(), {graph.make(Function::sin, term.a), graph.make(Function::cos, term.a)});
  }
  return parts;
}

/// If no part appears twice, nothing cancels or repeats.
bool has_repeated_part(Graph& graph, TermId term) {
  std::vector<TermId> parts = parts_of(graph, {term});
  std::ranges::sort(parts);
  return std::ranges::adjacent_find(parts) != parts.end();
}

}  // namespace

/// Where a and b are defined, b is not zero exactly where neither the common factor nor what is left of the
/// divisor is. The new quotient sees to the second.
std::optional<Guarded> Fractions::cancel(TermId a, TermId b) {
  Graph& graph = algebra_.graph;
  if (!holds_zero(graph[b].bounds) || (graph[a].axes & graph[b].axes) == 0) return std::nullopt;
  for (const bool expose_zeros : {true, false}) {
    Reader reader(algebra_, work_left_, expose_zeros);
    std::vector<TermId> parts = parts_of(graph, {a, b});
    const auto root = std::ranges::find(parts, Op::square_root, [&graph](TermId id) { return graph[id].op; });
    if (!expose_zeros && root != parts.end()) reader.read_through_root(*root);
    const Quotient first = reader.read(a);
    const Quotient second = reader.read(b);
    const Polynomial top = reader.product(first.top, second.bottom);
    const Polynomial bottom = reader.product(first.bottom, second.top);
    if (reader.failed || bottom.is_zero() || top.is_zero()) continue;
    const Polynomial common = gcd(top, bottom);
    if (common.is_constant()) continue;
    const TermId nonzero = graph.opposite(graph.make(Op::equal, reader.write(common), graph.number(0)));
    const TermId guard = graph.both(graph.both(graph.domain(a), graph.domain(b)), nonzero);
    const TermId numerator = reader.write(top / common);
    return Guarded{algebra_.divide(numerator, reader.write(bottom / common)), guard};
  }
  return std::nullopt;
}

std::optional<Reduced> Fractions::reduce(TermId term) {
  if (work_left_ < 0 || !has_repeated_part(algebra_.graph, term)) return std::nullopt;
  Reader reader(algebra_, work_left_, false);
  const Quotient quotient = reader.read(term);
  if (reader.failed || quotient.top.length() > 300) return std::nullopt;
  bool simpler = reader.cancelled || reader.lost_variable(quotient);
  const TermId top = reader.write(quotient.top, &simpler);
  if (!simpler) return std::nullopt;
  return Reduced{top, reader.write(quotient.bottom)};
}

}  // namespace certiplot
