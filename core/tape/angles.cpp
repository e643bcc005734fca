#include "tape/angles.hpp"

#include <algorithm>
#include <array>

namespace certiplot {
namespace {

/// angle op eighths * pi / 4, for an angle above -pi and at most pi. Within half a radian of that direction,
/// the side of its line decides.
TermId against_direction(Algebra& algebra, Op op, TermId angle, long eighths) {
  Graph& graph = algebra.graph;
  if (eighths <= -4) return Graph::no;
  if (eighths > 4) return op == Op::equal ? Graph::no : Graph::yes;
  if (eighths == 4 && op == Op::less_equal) return Graph::yes;

  constexpr std::array cosines{1, 1, 0, -1, -1, -1, 0, 1};
  const LinearSum across{
      {{graph[angle].a, cosines[(eighths + 8) % 8]}, {graph[angle].b, -cosines[(eighths + 6) % 8]}}, 0};
  const TermId by_side = graph.make(op, algebra.rebuild(across), graph.number(0));
  const auto is_before = [&](double offset) {
    return graph.make(Op::less, angle, graph.number(0.78125 * static_cast<double>(eighths) + offset));
  };
  const TermId near = graph.both(by_side, is_before(0.5));
  return op == Op::equal ? graph.both(near, graph.opposite(is_before(-0.5)))
                         : graph.one_of(near, is_before(-0.5));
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
  if (eighths == 0 || eighths.get_den() != 1 || !eighths.get_num().fits_slong_p()) return std::nullopt;

  const bool reversed = angle->second < 0 && op != Op::equal;
  const Op opposite = op == Op::less ? Op::less_equal : Op::less;
  const TermId holds =
      against_direction(algebra, reversed ? opposite : op, angle->first, eighths.get_num().get_si());
  return reversed ? graph.opposite(holds) : holds;
}

}  // namespace certiplot
