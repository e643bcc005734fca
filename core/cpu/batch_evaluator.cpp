#include "cpu/batch_evaluator.hpp"

namespace certiplot {

std::span<Run* const> BatchEvaluator::place(std::span<const Tile> tiles) {
  std::array<float, block_lanes> columns{};
  std::array<float, block_lanes> rows{};
  for (std::size_t lane = 0; lane < tiles.size(); ++lane) {
    columns[lane] = static_cast<float>(tiles[lane].x - scene_.x.anchor);
    rows[lane] = static_cast<float>(tiles[lane].y - scene_.y.anchor);
    places_[lane] = &(runs_[lane] = Run());
  }
  const auto side = static_cast<float>(1 << tiles.front().level);
  unit_.place(scene_.x, columns.data(), side, true, blocks_.slots[slot_x]);
  unit_.place(scene_.y, rows.data(), side, false, blocks_.slots[slot_y]);
  return std::span(places_).first(tiles.size());
}

LaneSet BatchEvaluator::not_neutral(const Block<float>& truths) const {
  // With a table of bits, the loop is a few vector instructions.
  static constexpr auto bits = [] {
    std::array<LaneSet, block_lanes> each{};
    for (int lane = 0; lane < block_lanes; ++lane) each[lane] = 1U << lane;
    return each;
  }();
  const std::uint32_t word = neutral();
  LaneSet lanes = 0;
  for (int lane = 0; lane < block_lanes; ++lane)
    lanes |= bits[lane] & -LaneSet{truths.decoration[lane] != word};
  return lanes;
}

LaneSet BatchEvaluator::matters(std::span<const Tile> tiles, int clause) {
  const int slot = blocks_.evaluate<DecoratedInterval<float>>(scene_.tape.clauses[clause], place(tiles));
  return not_neutral(blocks_.slots[slot]);
}

LaneSet BatchEvaluator::evaluate_boxes(std::span<Tile> tiles, Strip* strips) {
  const std::span<Run* const> runs = place(tiles);
  const int lanes = static_cast<int>(tiles.size());
  std::array<std::uint32_t, block_lanes> ruled_out{};
  std::array<AffineForm<float>, block_lanes> values;
  Tile common = tiles.front();
  for (int lane = 0; lane < lanes; ++lane) {
    common.state &= tiles[lane].state;
    ruled_out[lane] = all_groups;
    values[lane] = {{{}, neutral()}, {}};
  }
  LaneSet unsettled = (1U << lanes) - 1;
  for_live_clauses(scene_, common, [&](const Clause& clause, std::uint32_t group) {
    const Block<float>& result = blocks_.slots[blocks_.evaluate<AffineForm<float>>(clause, runs)];
    for (LaneSet left = not_neutral(result) & unsettled; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      if ((tiles[lane].state & group) != 0) continue;
      ruled_out[lane] &= ~group;
      values[lane] = join(scene_.tape.conjunctive, values[lane], result.get<AffineForm<float>>(lane));
      if (!is_open(values[lane].decoration)) unsettled &= ~(1U << lane);
    }
    return unsettled != 0;
  });
  LaneSet branching = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    strips[lane] = strip_of(values[lane]);
    if (!is_open(strips[lane].word)) continue;
    tiles[lane].state |= ruled_out[lane];
    branching |= bits_if(runs_[lane].path.had_chance(), 1U << lane);
  }
  return branching;
}

}  // namespace certiplot
