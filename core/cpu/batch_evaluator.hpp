// Evaluates up to sixteen tiles at once in binary32, with vector instructions.
#pragma once

#include "lanes/block_evaluator.hpp"

namespace certiplot {

/// Its thread must hold an UpwardRounding.
class BatchEvaluator {
 public:
  BatchEvaluator(const VectorUnit& unit, const Scene<float>& scene, int slots)
      : unit_(unit), scene_(scene), blocks_(unit, scene.tape, slots) {}

  /// As HostProver::matters, for tiles of one level. The bits past theirs mean nothing.
  LaneSet matters(std::span<const Tile> tiles, int clause);

  /// As HostProver::evaluate_box, for tiles of one level. Several clauses need them to be in one region. It
  /// follows no branches, and returns the tiles where that might have told more.
  LaneSet evaluate_boxes(std::span<Tile> tiles, Strip* strips);

 private:
  /// Returns the lanes' runs, which are fresh.
  std::span<Run* const> place(std::span<const Tile> tiles);
  [[nodiscard]] LaneSet not_neutral(const Block<float>& truths) const;
  [[nodiscard]] std::uint32_t neutral() const { return neutral_in(scene_.tape.conjunctive); }

  const VectorUnit& unit_;
  Scene<float> scene_;
  BlockEvaluator<float> blocks_;
  std::array<Run, block_lanes> runs_;
  std::array<Run*, block_lanes> places_{};
};

}  // namespace certiplot
