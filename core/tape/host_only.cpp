#include "tape/host_only.hpp"

#include <algorithm>

#include "tape/curves.hpp"
#include "tape/graph.hpp"

namespace certiplot {
namespace {

/// Whether neighbouring boxes mostly share the term's value.
bool moves_in_steps(const Graph& graph, TermId id) {
  const auto is_linear = [&graph](const Term& term) {
    return term.op == Op::negate || (term.op >= Op::add && term.op <= Op::divide &&
                                     (graph.is_constant(term.a) || graph.is_constant(term.b)));
  };
  while (is_linear(graph[id])) id = graph.is_constant(graph[id].a) ? graph[id].b : graph[id].a;
  if (id >= first_parameter_slot && id <= Graph::last_variable)
    return is_whole_parameter(static_cast<int>(id - first_parameter_slot));
  return graph.is_constant(id) || graph[id].op == Op::step;
}

}  // namespace

bool needs_host(const Program& program) {
  if (program.curves && needs_host(program.curves->program)) return true;
  return std::ranges::any_of(program.code,
                             [](std::uint64_t word) { return calls_arb(unpack_instruction(word).op); });
}

/// Each new order needs new pieces from Arb.
std::uint32_t host_cost(const Graph& graph, TermId term) {
  if (is_complex_zeta(special_of(graph[term].op, graph[term].parameter))) return 300;
  return graph[term].op == Op::special || moves_in_steps(graph, graph[term].a) ? 60 : 4000;
}

}  // namespace certiplot
