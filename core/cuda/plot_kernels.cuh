// The plotting kernels. They only schedule: every verdict comes from the prover in core/prove.
//
// Whatever is queued has been painted undecided, so the map is sound after every launch.
#pragma once

#include "cuda/warp.cuh"

namespace certiplot {

/// Calls `act(prover, item, real)` for the pass's items. Whole warps make the calls, so not every item is
/// real.
template <KernelVariant R, class T, class Action>
__device__ inline void for_items(const SceneLaunch<T>& launch, std::uint32_t available, Action act) {
  const std::uint32_t last = available < launch.pass.last ? available : launch.pass.last;
  std::uint32_t item = launch.pass.first + thread_number();
  if (item - lane() >= last) return;
  Prover<AffineForm<T>, R> prover(launch.scene, slots_at<T>(launch.pass.slots));
  for (; item - lane() < last; item += threads_in_grid()) act(prover, item, item < last);
  const unsigned long long evaluations = warp_sum(prover.evaluations);
  if (lane() == 0) atomicAdd(&launch.pass.effort->evaluations, evaluations);
}

/// Writes one row of a tile: a Verdict, a word of four, or a uint4 of sixteen.
template <class Row>
__device__ inline void paint_row(const MapView& map, const Tile& tile, int row, Row verdicts, Row origins) {
  const std::size_t place = (tile.y + row) * map.pitch + tile.x;
  *reinterpret_cast<Row*>(map.verdicts + place) = verdicts;
  if (map.origins != nullptr) *reinterpret_cast<Row*>(map.origins + place) = origins;
}

template <class Byte>
__device__ inline std::uint32_t four_of(Byte value) {
  return 0x01010101U * static_cast<std::uint8_t>(value);
}

__device__ inline void paint_pixel(const Pass& pass, const Outcome& outcome, int level) {
  if (outcome.verdict == Verdict::undecided) return;
  paint_row(pass.map, outcome.pixel, 0, static_cast<std::uint8_t>(outcome.verdict),
            pack_origin(pass.stage.precision, level));
}

/// A warp takes one clause in 32 regions, so that its threads run the same instructions.
template <KernelVariant R, class T>
__device__ inline void find_live_clauses(const SceneLaunch<T>& launch) {
  const Scene<T>& scene = launch.scene;
  const std::uint32_t regions = regions_across(scene.width) * regions_across(scene.height);
  const std::uint32_t per_clause = divide_rounding_up(regions, warp_size) * warp_size;
  for_items<R>(launch, ~0U, [&](auto& prover, std::uint32_t item, bool /*real*/) {
    const std::uint32_t region = item % per_clause;
    const auto clause = static_cast<int>(item / per_clause);
    const Tile tile = tile_number(region, region_level, scene.width);
    if (region < regions && prover.matters(tile, clause))
      atomicOr(live_words_of(scene, tile) + clause / 32, 1U << clause % 32);
  });
}

/// There are threads enough to skip the level of whole regions.
inline constexpr int tile_level = region_level - level_step;

__device__ inline void paint_tile_row(const Pass& pass, const Tile& tile, int row, Verdict verdict) {
  const std::uint32_t verdicts = four_of(verdict);
  const std::uint32_t origins = four_of(pack_origin(pass.stage.precision, tile_level + 1));
  paint_row(pass.map, tile, row, uint4{verdicts, verdicts, verdicts, verdicts},
            uint4{origins, origins, origins, origins});
}

__device__ inline void queue_if(bool wanted, const Pass& pass, const Tile& tile) {
  const std::uint32_t place = reserve(&pass.output_counts->queued, wanted ? 1 : 0);
  if (wanted) pass.output[place] = pack(tile);
}

template <KernelVariant R, class T>
__device__ inline void evaluate_tiles(const SceneLaunch<T>& launch) {
  const Pass& pass = launch.pass;
  if (thread_number() < most_passes) pass.next_counts[thread_number()] = {};
  for_items<R>(launch, ~0U, [&](auto& prover, std::uint32_t item, bool real) {
    Tile tile = tile_number(item, tile_level, launch.scene.width);
    const Verdict verdict = real ? verdict_of(prover.evaluate_box(tile, Cell{}).word) : Verdict::empty;
    queue_if(verdict == Verdict::undecided, pass, tile);
    for (int row = 0; real && row < tile_side; ++row) paint_tile_row(pass, tile, row, verdict);
  });
}

/// Half a warp takes a tile. Each thread evaluates one group of its clauses, and paints one row.
template <KernelVariant R, class T>
__device__ inline void evaluate_tiles_by_groups(const SceneLaunch<T>& launch) {
  static_assert(tile_state::groups <= tile_side);
  const Pass& pass = launch.pass;
  if (thread_number() < most_passes) pass.next_counts[thread_number()] = {};
  const bool conjunctive = launch.scene.tape.conjunctive;
  const Verdict neutral = conjunctive ? Verdict::full : Verdict::empty;
  for_items<R>(launch, ~0U, [&](auto& prover, std::uint32_t item, bool real) {
    const int member = lane() % tile_side;
    Tile tile = tile_number(item / tile_side, tile_level, launch.scene.width);
    tile.state = all_groups & ~(1U << (tile_state::groups_shift + member));
    const Verdict own =
        real && member < tile_state::groups ? verdict_of(prover.evaluate_box(tile, Cell{}).word) : neutral;
    if (member > 0) prover.evaluations = 0;  // Together they make one.
    const auto members_with = [&](bool vote) {
      return __ballot_sync(whole_warp, vote) >> (lane() - member) & 0xffff;
    };
    const std::uint32_t open = members_with(own == Verdict::undecided);
    Verdict verdict = open != 0 ? Verdict::undecided : neutral;
    if (members_with(own != Verdict::undecided && own != neutral) != 0)
      verdict = conjunctive ? Verdict::empty : Verdict::full;
    tile.state = all_groups & ~(open << tile_state::groups_shift);
    queue_if(verdict == Verdict::undecided && member == 0, pass, tile);
    if (real) paint_tile_row(pass, tile, member, verdict);
  });
}

/// Evaluates a tile 4 pixels wide, and paints what its truth value or its strip decides. Returns a bit for
/// each pixel that is left.
template <KernelVariant R, class T>
__device__ inline std::uint32_t settle_child(const SceneLaunch<T>& launch, Prover<AffineForm<T>, R>& prover,
                                             Tile& tile) {
  const Strip strip = prover.evaluate_box(tile, Cell{});
  const std::uint32_t origins =
      four_of(pack_origin(launch.pass.stage.precision, is_open(strip.word) ? 1 : tile.level + 1));
  std::uint32_t left = 0;
  for (int row = 0; row < 4; ++row) {
    std::uint32_t verdicts = 0;
    for (int column = 0; column < 4; ++column) {
      const int index = 4 * row + column;
      const Verdict verdict =
          has_strip(strip.word) ? verdict_of(strip_of_child(strip, index)) : verdict_of(strip.word);
      verdicts |= static_cast<std::uint32_t>(verdict) << 8 * column;
      const bool shown = tile.x + column < launch.scene.width && tile.y + row < launch.scene.height;
      left |= bits_if(verdict == Verdict::undecided && shown, 1U << index);
    }
    paint_row(launch.pass.map, tile, row, verdicts, origins);
  }
  return left;
}

template <KernelVariant R, class T>
__device__ inline void evaluate_children(const SceneLaunch<T>& launch) {
  const Pass& pass = launch.pass;
  for_items<R>(launch, pass.input_counts->queued * children_per_tile,
               [&](auto& prover, std::uint32_t item, bool real) {
                 Tile tile;
                 std::uint32_t left = 0;
                 if (real) {
                   tile = child_of(unpack_tile(pass.input[item / children_per_tile]),
                                   static_cast<int>(item % children_per_tile));
                   left = settle_child(launch, prover, tile);
                 }
                 for (std::uint32_t place = reserve(&pass.output_counts->queued, __popc(left));
                      left != 0 && place < tuning::queue_capacity; left &= left - 1) {
                   pass.output[place++] = pack(child_of(tile, __ffs(static_cast<int>(left)) - 1));
                 }
               });
}

template <KernelVariant R, class T>
__device__ inline void classify_pixels(const SceneLaunch<T>& launch) {
  const Pass& pass = launch.pass;
  // Only this task's input can overflow: tiles are few, and no later queue is longer than the one before.
  if (pass.input_counts->queued > tuning::queue_capacity) {
    if (thread_number() == 0) pass.output_counts->overflowed = true;
    return;
  }
  for_items<R>(launch, pass.input_counts->queued, [&](auto& prover, std::uint32_t item, bool real) {
    const Outcome outcome =
        real ? classify_pixel(prover, unpack_tile(pass.input[item])) : Outcome{{}, Verdict::undecided, true};
    paint_pixel(pass, outcome, 1);
    queue_if(!outcome.finished, pass, outcome.pixel);
  });
}

template <KernelVariant R, class T>
__device__ inline void search_pixels(const SceneLaunch<T>& launch) {
  const Pass& pass = launch.pass;
  const std::uint32_t queued = pass.input_counts->queued;
  const std::uint32_t last = queued < pass.last ? queued : pass.last;
  WarpTeam team(team_width(pass.stage, queued));
  const std::uint32_t team_number = thread_number() / team.width;
  const std::uint32_t place_in_warp = lane() / team.width;
  if (pass.first + team_number - place_in_warp >= last) return;

  const Allowance allowance = pass.stage.allowance(queued);
  const int capacity = pass.stage.frontier_capacity();
  const Frontier frontier{pass.frontiers + std::size_t{2} * capacity * team_number, capacity};
  ShortScene<T>* const room = simplifies_in<T> && pass.short_scenes != nullptr
                                  ? static_cast<ShortScene<T>*>(pass.short_scenes) + team_number
                                  : nullptr;
  Prover<AffineForm<T>, R> prover(launch.scene, slots_at<T>(launch.pass.slots));
  unsigned long long work = 0;
  for (std::uint32_t item = pass.first + team_number; item - place_in_warp < last;
       item += threads_in_grid() / team.width) {
    const bool real = item < last;
    Outcome outcome{unpack_tile(real ? pass.input[item] : 0), Verdict::undecided, !real};
    if (real && pass.stage.takes(outcome.pixel, allowance))
      outcome = search_pixel(prover, team, outcome.pixel, allowance, frontier, room);
    work += prover.work;
    prover.work = 0;
    __syncwarp();
    if (!team.leads()) continue;
    paint_pixel(pass, outcome, 0);
    if (outcome.finished) continue;
    pass.output[atomicAdd(&pass.output_counts->queued, 1U)] = pack(outcome.pixel);
    if ((outcome.pixel.state & tile_state::precision_limited) != 0)
      atomicAdd(&pass.output_counts->precision_limited, 1U);
  }
  work = warp_sum(work);
  const unsigned long long evaluations = warp_sum(prover.evaluations);
  if (lane() == 0 && evaluations > 0) {
    atomicAdd(&pass.effort->work, work);
    atomicAdd(&pass.effort->evaluations, evaluations);
  }
}

template <KernelVariant R, class T>
__device__ inline void evaluate_values(const SceneLaunch<T>& launch) {
  const Tape<T>& tape = launch.scene.tape;
  const Slots<AffineForm<T>> slots = slots_at<T>(launch.pass.slots);
  for (std::size_t item = thread_number(); item < launch.pass.last; item += threads_in_grid()) {
    slots[slot_x] = flat(launch.values[2 * item]);
    slots[slot_y] = flat(launch.values[2 * item + 1]);
    Run run;
    launch.values[2 * item] = slots[evaluate < DecoratedInterval<T>,
                                    R == KernelVariant::plain > (tape, tape.clauses[0], slots, run)];
  }
}

/// One kernel does every task, so that all share one copy of the evaluator, in the build and in the GPU's
/// caches. Where numbers are long, more registers keep the stack short.
template <KernelVariant R, class T>
__global__ void __launch_bounds__(block_size, precision_rank<T> == 0 && R != KernelVariant::special ? 4 : 2)
    run_pass(const __grid_constant__ SceneLaunch<T> launch) {
  switch (launch.pass.task) {
    case Task::find_live_clauses: return find_live_clauses<R>(launch);
    case Task::evaluate_tiles: return evaluate_tiles<R>(launch);
    case Task::evaluate_tiles_by_groups: return evaluate_tiles_by_groups<R>(launch);
    case Task::evaluate_children: return evaluate_children<R>(launch);
    case Task::classify_pixels: return classify_pixels<R>(launch);
    case Task::search_pixels: return search_pixels<R>(launch);
    case Task::evaluate_values: return evaluate_values<R>(launch);
  }
}

template <class T>
PlotKernel<T> kernel_in(KernelVariant kernel_variant) {
  if constexpr (std::same_as<T, float>) {
    if (kernel_variant == KernelVariant::special) return special_kernel();
  }
  if constexpr (!std::same_as<T, Float128>) {
    if (kernel_variant == KernelVariant::plain) return run_pass<KernelVariant::plain, T>;
    if (kernel_variant == KernelVariant::parameters) return run_pass<KernelVariant::parameters, T>;
  }
  assert(kernel_variant < KernelVariant::parameters);
  return run_pass<KernelVariant::functions, T>;
}

}  // namespace certiplot
