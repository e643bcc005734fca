// The operations that call Arb, and so run on the CPU alone.
#pragma once

#include <cstdint>

namespace certiplot {

struct Program;
class Graph;

/// Whether the program or one of its curves has such an operation. A GPU would learn nothing from it.
bool needs_host(const Program& program);

/// What one such term costs to evaluate, in the units of Clause::cost.
std::uint32_t host_cost(const Graph& graph, std::uint32_t term);

}  // namespace certiplot
