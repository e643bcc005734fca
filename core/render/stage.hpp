// A stage of a plot, as a back end is asked to run it.
#pragma once

#include "prove/search.hpp"
#include "render/tuning.hpp"

namespace certiplot {

/// The first stage subdivides the patch down to pixels, and queues those that a first look leaves unfinished.
/// Each later one searches inside the queued pixels, and queues those that are still unfinished. `reason`
/// stands for proofs by exact signs, in Precision::exact, with `total` as their credit. They take
/// rectangles of pixels, and single ones where rounding was in the way; or in bulk none, or else all.
struct Stage {
  enum Kind : std::uint8_t {
    subdivide,
    search_all,
    search_limited,
    search_unlimited,
    reason,
    reason_in_bulk,
    reason_about_all
  };

  Kind kind;
  Precision precision;
  Allowance most{};          ///< For one pixel.
  std::uint64_t total = 0;   ///< Work to share among the queued pixels.
  std::uint32_t least = 0;   ///< With a smaller share than this, the pixels are passed on untouched.
  std::uint32_t fewest = 0;  ///< Likewise with fewer pixels than this.
  std::uint32_t one_in = 1;  ///< A trial takes only one pixel in so many, by their places.

  /// It depends on the count alone, so the verdicts do not depend on timing or on the number of threads.
  [[nodiscard]] CERTIPLOT_INLINE Allowance allowance(std::uint32_t queued) const {
    const std::uint64_t share = total / (queued > 0 ? queued : 1);
    Allowance result = most;
    if (share < most.work) result.work = static_cast<std::uint32_t>(share);
    if (queued < fewest) result.work = 0;
    return result;
  }
  [[nodiscard]] CERTIPLOT_INLINE bool takes(const Tile& pixel, const Allowance& share) const {
    const bool precision_limited = (pixel.state & tile_state::precision_limited) != 0;
    const std::uint32_t scattered = (pixel.x * 0x9e3779b1U + pixel.y * 0x7feb352dU) * 0x846ca68bU;
    return share.work >= least && std::uint64_t{scattered} * one_in >> 32 == 0 &&
           (kind == search_all || precision_limited == (kind == search_limited));
  }
  /// Open cells that a search may hold on one level.
  [[nodiscard]] CERTIPLOT_INLINE int frontier_capacity() const {
    const std::uint32_t cells = tuning::fewest_open_cells + most.work / least;
    return static_cast<int>(cells < tuning::most_open_cells ? cells : tuning::most_open_cells);
  }
};

/// What a stage left and did.
struct StageCounts {
  std::uint32_t queued = 0;
  std::uint32_t precision_limited = 0;  ///< Among the queued.
  /// A subdivision had more pixels in doubt than the queue holds. The map is sound, and nothing is queued.
  bool overflowed = false;
  unsigned long long evaluations = 0;
  unsigned long long work = 0;

  CERTIPLOT_INLINE void count(const Outcome& outcome) {
    queued += outcome.finished ? 0 : 1;
    precision_limited +=
        outcome.finished || (outcome.pixel.state & tile_state::precision_limited) == 0 ? 0 : 1;
  }
  StageCounts& operator+=(const StageCounts& more) {
    queued += more.queued;
    precision_limited += more.precision_limited;
    evaluations += more.evaluations;
    work += more.work;
    return *this;
  }
};

}  // namespace certiplot
