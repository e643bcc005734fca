// Runs a clause of a tape on up to sixteen boxes at once.
#pragma once

#include <span>
#include <vector>

#include "lanes/block.hpp"
#include "tape/program.hpp"

namespace certiplot {

/// Whether lanes can take the same way through its instructions, and their slots fit the cache.
bool suits_lanes(const Program& program);

/// T is float or double. Its thread must hold an UpwardRounding.
template <class T>
class BlockEvaluator {
 public:
  BlockEvaluator(const VectorUnit& unit, const Tape<T>& tape, int slot_count)
      : slots(slot_count), unit_(unit), tape_(tape) {}

  std::vector<Block<T>> slots;

  /// As `evaluate`, with a Run for each lane in use. None of them takes note of choices.
  template <class V>
  int evaluate(Clause clause, std::span<Run* const> runs);

 private:
  [[nodiscard]] BlockOperand<T> operand(std::uint32_t index) const;

  const VectorUnit& unit_;
  Tape<T> tape_;
};

}  // namespace certiplot
