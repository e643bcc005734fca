// The kernel that evaluates pieces of curves. It only schedules: every verdict comes from the tracer in
// core/prove.
#pragma once

#include "cuda/warp.cuh"

namespace certiplot {

/// Appends to a queue the pieces that `make` fills in and returns true for.
template <class Make>
__device__ inline void make_pieces(std::uint32_t items, Piece<double>* queue, std::uint32_t* length,
                                   Make make) {
  for (std::uint32_t item = thread_number(); item - lane() < items; item += threads_in_grid()) {
    Piece<double> piece{};
    const bool kept = item < items && make(item, piece);
    const std::uint32_t place = reserve(length, kept ? 1 : 0);
    if (kept) queue[place] = piece;
  }
}

/// A kernel with the special functions is another instance, in another file.
template <class T, bool has_special_functions>
__global__ void __launch_bounds__(warp_size) evaluate_parts(const __grid_constant__ TraceLaunch<T> launch) {
  constexpr bool is_fine = std::same_as<T, double>;
  const Round& round = launch.round;
  Tracer<T> tracer(launch.scene, slots_at<T>(launch.slots));
  make_pieces(round.count << round.cuts, round.parts, &round.counts->evaluated,
              [&](std::uint32_t item, Piece<double>& part) {
                part = round.pieces[item >> round.cuts];
                return part.is_fine == is_fine && keep_part(part, round.cuts, item % (1U << round.cuts)) &&
                       tracer.evaluate_piece(part);
              });
  const auto evaluations = warp_sum<unsigned long long>(tracer.evaluations);
  const auto work = warp_sum<unsigned long long>(tracer.work);
  if (lane() != 0 || evaluations == 0) return;
  atomicAdd(is_fine ? &round.counts->fine_evaluations : &round.counts->rough_evaluations, evaluations);
  atomicAdd(&round.counts->work, work);
}

template <class T>
TraceKernel<T> tracing_kernel() {
  return evaluate_parts<T, false>;
}

}  // namespace certiplot
