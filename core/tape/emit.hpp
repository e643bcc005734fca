// Orders a graph's terms, gives them slots, and packs them.
#pragma once

#include <optional>
#include <span>

#include "base/result.hpp"
#include "tape/graph.hpp"
#include "tape/program.hpp"

namespace certiplot {

/// If the root depends on parameters, the program holds where some of them in `parameters` make it true.
Result<Program> emit(Graph& graph, TermId root, const ParameterBox& parameters = {});

/// Terms that are computed together, and the slots in which they are left.
struct Outputs {
  std::array<TermId, 4> terms;
  std::array<std::uint16_t, 4> slots{};
};

/// A clause for each set of outputs, whose slots it fills in. It is no relation, and always has parameters.
Result<Program> emit_outputs(const Graph& graph, std::span<Outputs> sets);

}  // namespace certiplot
