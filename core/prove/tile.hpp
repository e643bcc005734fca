// A square of pixels that waits in a queue: four 16-bit lanes in a 64-bit word.
//
//   bit 63        47        31        15        0
//       | state   | level   | y       | x       |
#pragma once

#include <cstdint>

#include "bits/align.hpp"
#include "bits/lanes.hpp"
#include "grid/verdict.hpp"

namespace certiplot {

/// The bits of a tile's state.
namespace tile_state {
inline constexpr std::uint16_t found_true = 1;         ///< Some point of it is proven to be a solution.
inline constexpr std::uint16_t found_false = 2;        ///< Some point is proven not to be.
inline constexpr std::uint16_t precision_limited = 4;  ///< The latest search was stopped by its precision.
/// The clauses that live in its region are dealt in turn into groups. A set bit says that a group is ruled
/// out. A tape with parameters has one clause, and keeps a SectionGap in these bits.
inline constexpr int groups_shift = 3;
inline constexpr int groups = 13;
inline constexpr std::uint16_t found_both = found_true | found_false;
}  // namespace tile_state

struct Tile {
  enum Lane { x_lane, y_lane, level_lane, state_lane };

  std::uint16_t x = 0;  ///< Of its top left pixel, within the patch that is being plotted.
  std::uint16_t y = 0;
  std::uint16_t level = 0;  ///< It is 2^level pixels wide.
  std::uint16_t state = 0;
};

/// Regions have a list of live clauses each. Every tile below one splits four by four, down to pixels.
inline constexpr int region_level = 6;
inline constexpr int region_side = 1 << region_level;
inline constexpr int level_step = 2;
inline constexpr int children_per_tile = 16;

CERTIPLOT_INLINE constexpr std::uint64_t pack(const Tile& tile) {
  return pack_lanes<std::uint16_t>({tile.x, tile.y, tile.level, tile.state});
}

CERTIPLOT_INLINE constexpr Tile unpack_tile(std::uint64_t word) {
  const auto lanes = unpack_lanes<std::uint16_t>(word);
  return {lanes[Tile::x_lane], lanes[Tile::y_lane], lanes[Tile::level_lane], lanes[Tile::state_lane]};
}

/// Of those on a level that cover a patch so wide, row by row.
CERTIPLOT_INLINE constexpr Tile tile_number(std::uint32_t number, int level, int width) {
  const std::uint32_t across = divide_rounding_up(width, 1 << level);
  return {static_cast<std::uint16_t>(number % across << level),
          static_cast<std::uint16_t>(number / across << level), static_cast<std::uint16_t>(level)};
}

/// Row by row. A child keeps what was ruled out, and none of the findings.
CERTIPLOT_INLINE constexpr Tile child_of(const Tile& parent, int index) {
  const int level = parent.level - level_step;
  return {static_cast<std::uint16_t>(parent.x + (index % 4 << level)),
          static_cast<std::uint16_t>(parent.y + (index / 4 << level)), static_cast<std::uint16_t>(level),
          static_cast<std::uint16_t>(parent.state & ~0U << tile_state::groups_shift)};
}

/// A pixel after some work on it. Unless it is finished, it waits for the next round.
struct Outcome {
  Tile pixel;
  Verdict verdict;
  bool finished;
};

}  // namespace certiplot
