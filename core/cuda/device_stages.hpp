// Schedules a plot's stages. Their queues stay on the GPU.
#pragma once

#include "cpu/stages.hpp"
#include "cuda/workspace.hpp"

namespace certiplot {

/// The queues' lengths stay there too, so the host need not wait between stages.
class DeviceStages {
 public:
  /// `threads` serve the stages that run on the host.
  DeviceStages(Workspace& gpu, int threads)
      : gpu_(gpu), cores_{threads, find_vector_unit()}, host_counts_(stream_, most_passes) {
    counts_.reserve(stream_, std::size_t{2} * most_passes);
  }

  /// As StageRunner::run.
  Result<void> run(const Job& job, const MapView& map, std::span<const Stage> stages,
                   std::span<StageCounts> counts) {
    // With parameters a stage takes far longer than a wait, after which the rest may be few enough for the
    // host.
    if (job.program().parameters && stages.size() > 1)
      return run(job, map, stages.first(1), counts.first(1)).and_then([&] {
        return run(job, map, stages.subspan(1), counts.subspan(1));
      });
    Result<void> done;
    std::size_t index = 0;
    for (; done && index < stages.size() && !runs_on_host(job, stages[index], most_queued_); ++index) {
      const Stage& stage = stages[index];
      done = stage.precision == Precision::binary32   ? run_in<float>(job, map, stage)
             : stage.precision == Precision::binary64 ? run_in<double>(job, map, stage)
                                                      : run_in<Float128>(job, map, stage);
    }
    if (done && index > 0) done = read_counts(counts.first(index));
    for (; done && index < stages.size(); ++index)
      done = search_on_host(job, map, stages[index], counts[index]);
    if (!done) {
      uploaded_ = nullptr;
      next_bank_clear_ = false;
    }
    return done;
  }

  /// The GPU has no exact fractions, no Arb, and no parameters or loops in 128 bits.
  static bool runs_on_host(const Job& job, const Stage& stage, std::uint64_t queued) {
    if (stage.precision == Precision::exact) return true;
    if (has_special_functions(job.program())) return stage.precision > Precision::binary32;
    const bool are_few = stage.kind != Stage::subdivide && queued <= tuning::few_slow_searches;
    if (stage.precision == Precision::binary128) return are_few || !fits_float128_kernel(job.program());
    return are_few && job.program().parameters;
  }

 private:
  /// A task, and what bounds the time of one launch.
  struct SlicedTask {
    const char* activity;
    Task task;
    std::uint64_t most_items;
    std::uint64_t work_per_item;
    std::uint32_t items_per_entry;  ///< Of the input queue; 0 if there is none.
  };

  template <class T>
  static std::uint64_t work_per_launch(const Program& program) {
    const std::size_t threads = tuning::scarce_slot_bytes / (program.slots * sizeof(AffineForm<T>));
    return tuning::launch_work[precision_rank<T>] / tuning::enough_threads *
           std::clamp<std::size_t>(threads, 1, tuning::enough_threads);
  }

  /// Points a pass at the latest queue and at a fresh one, which becomes the latest.
  Pass advanced(Pass pass) {
    assert(passes_ + 1 < most_passes);
    pass.input = queues_[passes_ % 2];
    pass.input_counts = counts_of(passes_++);
    pass.output = queues_[passes_ % 2];
    pass.output_counts = counts_of(passes_);
    return pass;
  }

  /// Launches once without waiting if even the worst case is short. Otherwise it asks how long the queue is,
  /// and goes through it in slices.
  template <class T>
  Result<void> run_sliced(const Job& job, const Scene<T>& scene, const SlicedTask& what, Pass pass) {
    const std::uint64_t slice = *round_up_to_multiple<std::uint64_t>(
        work_per_launch<T>(job.program()) / what.work_per_item + 1, block_size);
    std::uint64_t items = what.most_items;
    if (items > slice && what.items_per_entry > 0) {
      stream_.copy(host_counts_.data(), pass.input_counts, 1);
      if (auto done = stream_.wait(); !done) return done;
      items = std::min(items, std::uint64_t{host_counts_.data()->queued} * what.items_per_entry);
    }
    if (items == 0 || (what.items_per_entry > 0 && job.interrupted())) return {};

    pass.task = what.task;
    // The 128-bit kernel's stack stays reserved from its first launch on, and leaves less room for slots.
    if (std::same_as<T, Float128> && !std::exchange(stack_is_deep_, true)) gpu_.slots.release();
    const std::size_t most_slot_bytes = stack_is_deep_ ? tuning::scarce_slot_bytes : tuning::ample_slot_bytes;
    const bool by_warps = what.task == Task::search_pixels;
    const std::size_t slot_bytes = job.program().slots * sizeof(AffineForm<T>);
    const unsigned threads =
        slot_bytes * block_size <= tuning::shared_bytes_per_block ? block_size : warp_size;
    const bool shared = slot_bytes * threads <= tuning::shared_bytes_per_block;
    std::size_t blocks = std::min<std::size_t>(
        divide_rounding_up(std::min(items, slice) * (by_warps ? warp_size : 1), threads),
        gpu_.multiprocessors * tuning::blocks_per_multiprocessor * block_size / threads);
    if (!shared) blocks = std::clamp<std::size_t>(most_slot_bytes / (slot_bytes * threads), 1, blocks);
    if (by_warps) {
      const std::size_t teams = threads / team_width(pass.stage, ~0U);
      const std::size_t scene_bytes =
          simplifies_in<T> && job.program().worth_simplifying ? teams * sizeof(ShortScene<T>) : 0;
      const std::size_t frontier_bytes = teams * 2 * pass.stage.frontier_capacity() * sizeof(OpenCell);
      blocks = std::clamp<std::size_t>(tuning::most_search_bytes / (scene_bytes + frontier_bytes), 1, blocks);
      std::byte* const memory = search_memory_.reserve(stream_, tuning::most_search_bytes);
      pass.short_scenes = scene_bytes > 0 ? memory : nullptr;
      pass.frontiers = reinterpret_cast<OpenCell*>(memory + blocks * scene_bytes);
    }
    pass.slots =
        shared ? nullptr : gpu_.slots.reserve(stream_, std::max(most_slot_bytes, slot_bytes * threads));

    for (std::uint64_t first = 0; first < items; first += slice) {
      if (first > 0) {
        if (auto done = stream_.wait(); !done || job.interrupted()) return done;
      }
      pass.first = static_cast<std::uint32_t>(first);
      pass.last = static_cast<std::uint32_t>(std::min(first + slice, items));
      SceneLaunch<T> launch{scene, pass, nullptr};
      gpu_.run_tape(job, job.program(), launch.scene.tape, [&] {
        stream_.launch(what.activity, kernel_in<T>(job.program().kernel_variant), blocks, threads,
                       shared ? slot_bytes * threads : 0, launch);
      });
    }
    return {};
  }

  template <class T>
  Result<void> subdivide(const Job& job, const Scene<T>& scene, Pass pass) {
    const Size size = job.patch.size;
    const std::uint64_t pixels = static_cast<std::uint64_t>(size.width) * size.height;
    const std::uint64_t tiles = static_cast<std::uint64_t>(divide_rounding_up(size.width, tile_side)) *
                                divide_rounding_up(size.height, tile_side);
    most_queued_ = std::min<std::uint64_t>(pixels, tuning::queue_capacity);
    for (const int index : {0, 1})
      queues_[index] = gpu_.reserve_list<std::uint64_t>(
          index, *round_up_to_multiple<std::uint64_t>(most_queued_, 1 << 20));
    pass.next_counts = counts_of(0);
    bank_ = 1 - bank_;
    if (!next_bank_clear_) stream_.fill(counts_of(0), 0, most_passes * sizeof(StageCounts));
    passes_ = 0;
    pass.effort = counts_of(3);

    const std::uint64_t cost = whole_cost(job.program());
    const std::size_t clauses = job.program().clauses.size();
    const std::uint64_t clause_items =
        clauses > 1 ? clauses * *round_up_to_multiple<std::size_t>(job.regions(), warp_size) : 0;
    if (clauses > 1) stream_.fill(live_clauses_.data(), 0, job.live_words() * sizeof(std::uint32_t));
    const bool by_groups = clauses >= tile_state::groups && tiles <= tuning::few_tiles;
    const std::array tasks{by_groups ? SlicedTask{"evaluating tiles", Task::evaluate_tiles_by_groups,
                                                  tiles * tile_side, cost / tile_side + 1, 0}
                                     : SlicedTask{"evaluating tiles", Task::evaluate_tiles, tiles, cost, 0},
                           SlicedTask{"evaluating small tiles", Task::evaluate_children,
                                      tiles * children_per_tile, cost, children_per_tile},
                           SlicedTask{"evaluating pixels", Task::classify_pixels, most_queued_, cost, 1}};
    // A sliced task may be interrupted before it has painted everything.
    const bool sliced =
        tiles * (cost + tile_side) + clause_items * (cost / clauses + 1) > work_per_launch<T>(job.program());
    next_bank_clear_ = !sliced;
    if (sliced)
      stream_.fill_rows(pass.map.verdicts, static_cast<std::uint8_t>(Verdict::undecided), pass.map.pitch,
                        size.width, size.height);
    auto done = run_sliced(
        job, scene, {"ruling out clauses", Task::find_live_clauses, clause_items, cost / clauses + 1, 0},
        pass);
    for (const SlicedTask& next : tasks) {
      pass = advanced(pass);
      if (done && !(sliced && job.interrupted())) done = run_sliced(job, scene, next, pass);
    }
    return done;
  }

  template <class T>
  Result<void> run_in(const Job& job, const MapView& map, const Stage& stage) {
    Pass pass{};
    pass.map = map;
    pass.stage = stage;
    if (uploaded_ != job.request.program) program_.upload(stream_, job.program());
    uploaded_ = job.request.program;
    Scene<T> scene = job.scene<T>(live_clauses_.reserve(stream_, job.live_words()));
    scene.tape = program_.tape<T>(job.program());
    const bool was_on_host = std::exchange(queue_is_on_host_, false);
    if (stage.kind == Stage::subdivide) return subdivide(job, scene, pass);
    if (was_on_host) {
      const StageCounts length{static_cast<std::uint32_t>(host_queue_.size())};
      stream_.copy(queues_[passes_ % 2], host_queue_.data(), host_queue_.size());
      stream_.copy(counts_of(passes_), &length, 1);
    }
    pass = advanced(pass);
    pass.effort = pass.output_counts;
    // The allowances of all pixels together keep within the stage's total. A trial passes most of them on.
    const std::uint64_t work =
        stage.total <= work_per_launch<T>(job.program()) ? 1 : stage.most.work / stage.one_in + 1;
    return run_sliced(job, scene, {"searching inside pixels", Task::search_pixels, most_queued_, work, 1},
                      pass);
  }

  Result<void> search_on_host(const Job& job, const MapView& map, const Stage& stage, StageCounts& counts) {
    if (most_queued_ == 0) return {};
    if (!std::exchange(queue_is_on_host_, true)) {
      host_queue_.resize(most_queued_);
      host_live_clauses_.resize(job.program().clauses.size() > 1 ? job.live_words() : 0);
      stream_.copy(host_queue_.data(), queues_[passes_ % 2], host_queue_.size());
      stream_.copy(host_live_clauses_.data(), live_clauses_.data(), host_live_clauses_.size());
      if (auto done = stream_.wait(); !done) return done;
    }
    const std::vector<Outcome> outcomes =
        search_queue(job, stage, host_queue_, host_live_clauses_.data(), cores_, counts);
    most_queued_ = host_queue_.size();
    if (outcomes.empty()) return {};
    stream_.launch("painting the CPU's verdicts", paint_outcomes, gpu_.multiprocessors, block_size, 0,
                   PaintLaunch{map, outcomes_.upload(stream_, outcomes), outcomes.size(), stage.precision});
    return stream_.wait();
  }

  /// Waits for the latest passes.
  Result<void> read_counts(std::span<StageCounts> latest) {
    stream_.copy(host_counts_.data(), counts_of(passes_ + 1 - static_cast<int>(latest.size())),
                 latest.size());
    auto done = stream_.wait();
    std::copy_n(host_counts_.data(), latest.size(), latest.begin());
    most_queued_ = latest.back().queued;
    return done;
  }

  [[nodiscard]] StageCounts* counts_of(int pass) const {
    return counts_.data() + std::ptrdiff_t{bank_} * most_passes + pass;
  }

  Workspace& gpu_;
  Stream& stream_ = gpu_.stream;
  Cores cores_;
  std::shared_ptr<const Program> uploaded_;
  DeviceProgram program_;
  std::array<std::uint64_t*, 2> queues_{};
  DeviceArray<StageCounts> counts_;  ///< Two banks, which patches use in turn.
  PinnedArray<StageCounts> host_counts_;
  DeviceArray<std::uint32_t> live_clauses_;
  DeviceArray<std::byte> search_memory_;  ///< For short scenes, then frontiers.
  DeviceArray<Outcome> outcomes_;
  /// Between stages on the host, the queue stays there.
  bool queue_is_on_host_ = false;
  std::vector<std::uint64_t> host_queue_;
  std::vector<std::uint32_t> host_live_clauses_;
  int bank_ = 0;
  bool next_bank_clear_ = false;
  bool stack_is_deep_ = false;
  int passes_ = 0;
  std::uint64_t most_queued_ = 0;  ///< What the host knows of the latest queue's length.
};

}  // namespace certiplot
