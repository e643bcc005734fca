// Searches through the ranges of the parameters, for all clauses of a relation. Private to this layer.
#pragma once

#include <vector>

#include "verify/cell.hpp"
#include "verify/prover.hpp"

namespace certiplot::verify {

/// The list for a box holds all values of the parameters that matter to it.
using Cells = std::vector<Cell>;

enum class Seek : std::uint8_t { nothing, witness, exact_witness };

class CellSearch {
 public:
  CellSearch(const std::vector<Clause>& clauses, const Grid& grid);
  CellSearch(const CellSearch&) = delete;
  CellSearch& operator=(const CellSearch&) = delete;

  /// The first list for a box.
  Cells all_cells(const Box& box);

  /// Makes a larger box's list that of `box`: drops the cells that miss it, and splits those that are too
  /// coarse for it. The list is of no use after `always`.
  Truth refine(Cells& cells, const Box& box, bool may_be_full, long splits);

  /// Whether some cell has a solution in the pixel, from at most `budget` splits.
  Finding find_solution(const Box& pixel, const Cells& cells, Seek seek, int budget);

  /// Whether no part of the box is likely to rule the cell out.
  bool is_hopeless(Cell cell, const Box& box);

  /// The evaluations so far.
  [[nodiscard]] long work() const;

 private:
  long spots_left(Cell cell);
  void set_aside_endless(Cell& cell, Variable parameter, Cells& ends);
  std::optional<Cell> split(Cell& cell, Variables variables);

  Ruler across_;
  Ruler down_;
  long precision_;
  std::vector<CellProver> clauses_;
};

}  // namespace certiplot::verify
