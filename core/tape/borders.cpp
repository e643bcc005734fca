#include "tape/borders.hpp"

#include <algorithm>

#include "tape/algebra.hpp"

namespace certiplot {
namespace {

/// Bounds the time to compile. Those past it are proven without this help.
constexpr std::size_t most_comparisons = 8192;

std::vector<TermId> comparisons_under(const Graph& graph, TermId root) {
  std::vector<TermId> found;
  std::vector<bool> used(root + 1);
  used[root] = true;
  for (TermId id = root; id > Graph::last_variable && found.size() < most_comparisons; --id) {
    if (!used[id] || graph.operand_count(id) == 0) continue;
    const Term term = graph[id];
    used[term.a] = true;
    if (graph.operand_count(id) == 2) used[term.b] = true;
    if (gives_truth(term.op) && term.op <= Op::less_equal && (term.axes & axis_parameter) == 0)
      found.push_back(id);
  }
  return found;
}

/// The comparison's left side less its right is a multiple of its family's function less `level`.
struct Member {
  TermId comparison;
  mpq_class level;
  bool rising;
};

}  // namespace

std::unordered_map<TermId, Border> find_borders(Graph& graph, TermId root) {
  const std::vector<TermId> comparisons = comparisons_under(graph, root);
  if (comparisons.size() < 2) return {};
  Algebra algebra(graph);
  std::map<decltype(LinearSum::parts), std::vector<Member>> families;
  for (const TermId id : comparisons) {
    LinearSum sum = algebra.difference(graph[id].a, graph[id].b);
    if (sum.parts.empty()) continue;
    const mpq_class factor = sum.parts.front().second;
    for (auto& part : sum.parts) part.second /= factor;
    families[std::move(sum.parts)].push_back({id, -sum.constant / factor, factor > 0});
  }

  std::unordered_map<TermId, Border> borders;
  int family = 0;
  for (auto& [function, members] : families) {
    if (members.size() < 2) continue;
    ++family;
    std::ranges::sort(members, [](const Member& a, const Member& b) { return a.level < b.level; });
    int rank = 0;
    for (std::size_t index = 0; index < members.size(); ++index) {
      const Member& member = members[index];
      rank += index == 0 || member.level != members[index - 1].level ? 1 : 0;
      borders[member.comparison] = {static_cast<std::int16_t>(family),
                                    static_cast<std::int16_t>(member.rising ? rank : -rank)};
    }
  }
  return borders;
}

}  // namespace certiplot
