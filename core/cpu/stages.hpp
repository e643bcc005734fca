// Runs one stage on the CPU's threads. The GPU's exact stages run here too.
#pragma once

#include <vector>

#include "render/host_prover.hpp"

namespace certiplot {

/// As far as the tile lies within a patch of this size.
void paint_tile(const MapView& map, Size size, const Tile& tile, Verdict verdict, std::uint8_t origin);

struct Subdivision {
  Precision precision;
  MapView map;
  std::uint32_t* live_clauses;  ///< Filled in for each region.
};

/// Goes from regions down to pixels. Paints every pixel of the patch, and queues the unfinished ones.
void subdivide(const Job& job, const Subdivision& task, Cores cores, std::vector<std::uint64_t>& queue,
               StageCounts& counts);

/// Searches the queued pixels, and leaves the unfinished ones in the queue. Returns those with a verdict.
std::vector<Outcome> search_queue(const Job& job, const Stage& stage, std::vector<std::uint64_t>& queue,
                                  std::uint32_t* live_clauses, Cores cores, StageCounts& counts);

}  // namespace certiplot
