// The kernels, and the one argument that each takes.
#pragma once

#include <cuda_runtime.h>

#include "cuda/tuning.hpp"
#include "prove/tracer.hpp"
#include "render/stage.hpp"

namespace certiplot {

inline constexpr int warp_size = 32;
inline constexpr int block_size = 128;
inline constexpr int tile_side = region_side >> level_step;

/// Each pass over a patch has counts of its own.
inline constexpr int most_passes = 32;

/// The GPU reserves a kernel's stack for every thread that it could run, so the 128-bit kernel does without
/// what would deepen it: short tapes, and parameters.
template <class T>
inline constexpr bool simplifies_in = !std::same_as<T, Float128>;

CERTIPLOT_INLINE int team_width(const Stage& stage, std::uint32_t queued) {
  return queued > tuning::many_searches && stage.frontier_capacity() <= tuning::few_open_cells
             ? tuning::narrow_team
             : warp_size;
}

/// In the order in which a plot runs them.
enum class Task : std::uint8_t {
  find_live_clauses,         ///< An item is a clause and a region. The live bits must be clear.
  evaluate_tiles,            ///< An item is a tile 16 pixels wide.
  evaluate_tiles_by_groups,  ///< In place of that: an item is one of sixteen threads for such a tile.
  evaluate_children,         ///< An item is one of the sixteen children of a queued tile.
  classify_pixels,           ///< An item is a queued pixel.
  search_pixels,             ///< Likewise, and a team of threads takes it.
  evaluate_values,           ///< An item is a box.
};

/// What the plotting kernel works on. It takes the items from `first` to `last`, as far as `input` has them.
struct Pass {
  Task task;
  MapView map;  ///< Padded to whole regions, so that a tile is painted without clipping.
  Stage stage;
  std::uint32_t first;
  std::uint32_t last;
  const std::uint64_t* input;
  const StageCounts* input_counts;
  std::uint64_t* output;
  StageCounts* output_counts;
  StageCounts* next_counts;  ///< The next patch's, which evaluate_tiles clears to save it a call.
  StageCounts* effort;       ///< Takes the evaluations and the work.
  void* slots;               ///< For all threads, or null if they lie in shared memory.
  OpenCell* frontiers;       ///< For all teams.
  void* short_scenes;        ///< Likewise, or null if the tape is not to be simplified.
};

template <class T>
struct SceneLaunch {
  Scene<T> scene;
  Pass pass;
  DecoratedInterval<T>* values;  ///< For evaluate_values: x and y in turn. Each result replaces its x.
};

template <class T>
using PlotKernel = void (*)(SceneLaunch<T>);

/// T is float, double or Float128, and each is compiled in a file of its own.
/// There is none for parameters in 128 bits, and only binary32 has one for special functions.
template <class T>
PlotKernel<T> kernel_in(KernelVariant kernel_variant);
PlotKernel<float> special_kernel();

/// The fingerprint is summed in halves, which cannot overflow.
struct DeviceTally {
  unsigned long long empty, solution, full, fingerprint_low, fingerprint_high;
};

struct MapLaunch {
  MapView map;
  int width;
  int height;
  int first_row;
  DeviceTally* tally;           ///< For tally_map.
  cudaSurfaceObject_t surface;  ///< For write_surface.
};

struct PaintLaunch {
  MapView map;
  const Outcome* outcomes;
  std::size_t count;
  Precision precision;
};

__global__ void tally_map(MapLaunch launch);
__global__ void write_surface(MapLaunch launch);
__global__ void paint_outcomes(PaintLaunch launch);

struct TraceCounts {
  std::uint32_t evaluated;  ///< Parts that touch a pixel.
  std::uint32_t left;       ///< Those of them that must be cut again.
  std::uint32_t fine_left;  ///< Among those.
  std::uint32_t gave_up;    ///< As Losses::any.
  unsigned long long rough_evaluations;
  unsigned long long fine_evaluations;
  unsigned long long work;
  /// The hull of the boxes that were too large to paint: its ends, and the complements of its starts, so that
  /// all four grow from zero.
  std::uint32_t lost_end_column, lost_end_row, lost_first_column, lost_first_row;
};

/// What a round of tracing works on.
struct Round {
  Piece<double>* pieces;
  Piece<double>* parts;
  std::uint32_t count;  ///< Of the pieces.
  int cuts;
  TraceCounts* counts;
  TraceCounts* next_counts;  ///< The next round's, which sifting clears to save it a call.
};

template <class T>
struct TraceLaunch {
  CurveScene<T> scene;
  Round round;
  void* slots;  ///< For all threads, or null if they lie in shared memory.
};

template <class T>
using TraceKernel = void (*)(TraceLaunch<T>);

/// A round goes from the pieces to their parts, with these for the rough ones in float and the fine ones in
/// double.
template <class T>
TraceKernel<T> tracing_kernel();
template <class T>
TraceKernel<T> special_tracing_kernel();
/// Then it goes from the parts to the next pieces.
__global__ void sift_parts(const __grid_constant__ TraceLaunch<double> launch);
__global__ void give_up_pieces(const __grid_constant__ TraceLaunch<double> launch);
__global__ void paint_clip_undecided(const __grid_constant__ TraceLaunch<double> launch);

}  // namespace certiplot
