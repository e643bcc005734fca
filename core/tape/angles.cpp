#include "tape/angles.hpp"

#include <algorithm>
#include <array>

namespace certiplot {
namespace {

/// atan2(y, x) op eighths * pi / 4. The angle is above -pi and at most pi.
TermId against_direction(Algebra& algebra, Op op, const Term& angle, long eighths) {
  Graph& graph = algebra.graph;
  if (eighths <= -4) return Graph::no;
  if (eighths > 4) return op == Op::equal ? Graph::no : Graph::yes;
  if (eighths == 4 && op == Op::less_equal) return Graph::yes;

  constexpr std::array cosines{1, 1, 0, -1, -1, -1, 0, 1};
  const int cosine = cosines[(eighths + 8) % 8];
  const int sine = cosines[(eighths + 6) % 8];
  const auto combination = [&](int of_y, int of_x) {
    return algebra.rebuild({{{angle.a, of_y}, {angle.b, of_x}}, 0});
  };
  const TermId zero = graph.number(0);
  // Negative in the half turn before the direction.
  const TermId before = graph.make(op, combination(cosine, -sine), zero);
  const TermId ahead = graph.make(Op::less, zero, combination(sine, cosine));
  // On the negative x axis, where the angle jumps, one branch of the sign serves all comparisons with it.
  const TermId side = graph.make(Step::sgn, angle.a);
  const TermId below = graph.make(Op::less, side, zero);
  if (op == Op::equal) return graph.both(before, ahead);
  if (eighths < 0) return graph.both(below, before);
  if (eighths == 0)
    return op == Op::less ? below : graph.one_of(below, graph.both(graph.make(op, side, zero), ahead));
  const TermId sides = graph.one_of(below, before);
  return eighths == 4 ? graph.one_of(sides, graph.make(Op::less, zero, angle.b)) : sides;
}

}  // namespace

std::optional<TermId> compare_angle(Algebra& algebra, Op op, const LinearSum& sum) {
  Graph& graph = algebra.graph;
  const auto is_angle = [&graph](const auto& part) { return graph[part.first].op == Op::atan2; };
  if (sum.constant != 0 || std::ranges::count_if(sum.parts, is_angle) != 1) return std::nullopt;
  const auto angle = std::ranges::find_if(sum.parts, is_angle);
  mpq_class eighths;
  for (const auto& [term, coefficient] : sum.parts) {
    const std::optional<mpq_class> multiple = graph.multiple_of_pi(term);
    if (term != angle->first && !multiple) return std::nullopt;
    eighths -= 4 * multiple.value_or(0) * coefficient / angle->second;
  }
  if (eighths.get_den() != 1 || !eighths.get_num().fits_slong_p()) return std::nullopt;

  const bool reversed = angle->second < 0 && op != Op::equal;
  const Op opposite = op == Op::less ? Op::less_equal : Op::less;
  const TermId holds =
      against_direction(algebra, reversed ? opposite : op, graph[angle->first], eighths.get_num().get_si());
  return reversed ? graph.opposite(holds) : holds;
}

}  // namespace certiplot
