// What the threads of a warp do together. All 32 must make each call.
#pragma once

#include "cuda/kernels.hpp"

namespace certiplot {

inline constexpr unsigned whole_warp = ~0U;

__device__ inline int lane() { return static_cast<int>(threadIdx.x % warp_size); }
__device__ inline std::uint32_t thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ inline std::uint32_t threads_in_grid() { return gridDim.x * blockDim.x; }

extern __shared__ uint4 shared_slots[];  // NOLINT(bugprone-dynamic-static-initializers)

/// A thread's, among those of all threads; or with null, among those of its block in shared memory.
template <class T>
__device__ inline Slots<AffineForm<T>> slots_at(void* all) {
  if (all == nullptr)
    return {reinterpret_cast<AffineForm<T>*>(shared_slots) + threadIdx.x, static_cast<int>(blockDim.x)};
  return {static_cast<AffineForm<T>*>(all) + thread_number(), static_cast<int>(threads_in_grid())};
}

template <class Number>
__device__ inline Number warp_sum(Number value) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2)
    value += __shfl_xor_sync(whole_warp, value, distance);
  return value;
}

/// Takes `count` places of a queue for each thread, with one atomic addition, and returns the thread's first.
__device__ inline std::uint32_t reserve(std::uint32_t* length, std::uint32_t count) {
  if (__ballot_sync(whole_warp, count > 0) == 0) return 0;
  std::uint32_t through = count;
  for (int distance = 1; distance < warp_size; distance *= 2) {
    const std::uint32_t earlier = __shfl_up_sync(whole_warp, through, distance);
    if (lane() >= distance) through += earlier;
  }
  const std::uint32_t start = lane() == warp_size - 1 ? atomicAdd(length, through) : 0;
  return __shfl_sync(whole_warp, start, warp_size - 1) + through - count;
}

/// The team that search.hpp asks for: a whole warp, or an aligned part of one.
class WarpTeam {
 public:
  const int width;

  __device__ explicit WarpTeam(int threads)
      : width(threads),
        rank_(lane() % threads),
        mask_(whole_warp >> (warp_size - threads) << (lane() - rank_)) {}

  [[nodiscard]] __device__ bool leads() const { return rank_ == 0; }

  template <class Action>
  __device__ Votes each(int count, Action act) const {
    const std::uint32_t result = rank_ < count ? act(rank_) : 0;
    Votes votes;
    for (std::size_t bit = 0; bit < votes.with.size(); ++bit) {
      votes.with[bit] = __ballot_sync(mask_, (result >> bit & 1) != 0) >> (lane() - rank_);
    }
    return votes;
  }

  __device__ int keep(std::uint32_t keepers, const OpenCell& cell, OpenCell* list, int count,
                      int capacity) const {
    const int place = count + __popc(keepers & ((1U << rank_) - 1));
    if ((keepers >> rank_ & 1) != 0 && place < capacity) list[place] = cell;
    __syncwarp(mask_);
    return count + __popc(keepers);
  }

  __device__ void share_memory() const { __syncwarp(mask_); }

  [[nodiscard]] __device__ std::uint32_t total(std::uint32_t value) const {
    for (int distance = width / 2; distance > 0; distance /= 2)
      value += __shfl_xor_sync(mask_, value, distance);
    return value;
  }

  __device__ static void note(Rule /*rule*/, const Cell& /*cell*/, int /*probe*/) {}

 private:
  int rank_;
  unsigned mask_;
};

}  // namespace certiplot
