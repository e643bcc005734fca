// The kernels that sort out pieces of curves once they are evaluated.
#include "cuda/trace_kernels.cuh"

namespace certiplot {
namespace {

__device__ inline void add_losses(const Round& round, const Losses& losses) {
  if (thread_number() == 0) *round.next_counts = {};
  TraceCounts& counts = *round.counts;
  const PixelBox& lost = losses.unpainted;
  if (losses.any) atomicOr(&counts.gave_up, 1U);
  if (lost.area() == 0) return;
  atomicMax(&counts.lost_end_column, std::uint32_t{lost.columns.end});
  atomicMax(&counts.lost_end_row, std::uint32_t{lost.rows.end});
  atomicMax(&counts.lost_first_column, ~std::uint32_t{lost.columns.first});
  atomicMax(&counts.lost_first_row, ~std::uint32_t{lost.rows.first});
}

}  // namespace

__global__ void sift_parts(const __grid_constant__ TraceLaunch<double> launch) {
  const Round& round = launch.round;
  Losses losses;
  make_pieces(round.counts->evaluated, round.pieces, &round.counts->left,
              [&](std::uint32_t item, Piece<double>& piece) {
                const bool is_left = sift(launch.scene.canvas, piece = round.parts[item], false, losses);
                if (is_left && piece.is_fine) atomicAdd(&round.counts->fine_left, 1U);
                return is_left;
              });
  add_losses(round, losses);
}

__global__ void give_up_pieces(const __grid_constant__ TraceLaunch<double> launch) {
  Losses losses;
  for (std::uint32_t item = thread_number(); item < launch.round.count; item += threads_in_grid())
    sift(launch.scene.canvas, launch.round.pieces[item], true, losses);
  add_losses(launch.round, losses);
}

__global__ void paint_clip_undecided(const __grid_constant__ TraceLaunch<double> launch) {
  const PixelBox& box = launch.scene.clip;
  for (auto index = static_cast<int>(thread_number()); index < box.area();
       index += static_cast<int>(threads_in_grid())) {
    launch.scene.canvas.paint(box.columns.first + index % box.columns.count(),
                              box.rows.first + index / box.columns.count(), Verdict::undecided, 0);
  }
}

}  // namespace certiplot
