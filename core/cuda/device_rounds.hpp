// Schedules the rounds of tracing. The pieces stay on the GPU.
#pragma once

#include "cuda/workspace.hpp"
#include "render/tracing.hpp"

namespace certiplot {

class DeviceRounds final : RoundRunner<double> {
 public:
  explicit DeviceRounds(Workspace& gpu) : gpu_(gpu), read_(stream_, 1) {}

  /// As trace_in_rounds, for a map in the GPU's memory.
  Result<Traced> trace(const Job& job, Precision base, const MapView& map) {
    job_ = &job;
    const std::shared_ptr<const Curves>& curves = job.program().curves;
    if (uploaded_ != curves) {
      program_.upload(stream_, curves->program);
      outputs_.upload(stream_, curves->slots);
      stream_.fill(counts_.reserve(stream_, 2), 0, 2 * sizeof(TraceCounts));
      round_.counts = counts_.data();
      round_.next_counts = counts_.data() + 1;
      uploaded_ = curves;
    }
    round_.pieces = gpu_.reserve_list<Piece<double>>(0, tuning::most_pieces);
    round_.parts = gpu_.reserve_list<Piece<double>>(1, tuning::most_pieces);
    rough_scene_ = scene_in<float>(map);
    scene_ = scene_in<double>(map);
    Result<Traced> traced = trace_in_rounds<double>(job, base, *this);
    if (!traced) uploaded_ = nullptr;
    return traced;
  }

 private:
  template <class T>
  CurveScene<T> scene_in(const MapView& map) const {
    CurveScene<T> scene = curve_scene<T>(*job_, map);
    scene.tape = program_.tape<T>(uploaded_->program);
    scene.slots = outputs_.data();
    return scene;
  }

  [[nodiscard]] std::uint64_t width() const override { return tuning::parts_side_by_side; }

  void start(const PixelBox& clip, const std::vector<Piece<double>>& pieces) override {
    scene_.clip = rough_scene_.clip = clip;
    round_.count = static_cast<std::uint32_t>(pieces.size());
    fine_count_ = static_cast<std::uint32_t>(std::ranges::count_if(pieces, &Piece<double>::is_fine));
    stream_.copy(round_.pieces, pieces.data(), pieces.size());
  }

  Result<RoundCounts> advance(int cuts) override {
    round_.cuts = cuts;
    const unsigned blocks = blocks_for(std::size_t{round_.count} << cuts);
    if (fine_count_ < round_.count) evaluate(rough_scene_, blocks);
    if (fine_count_ > 0) evaluate(scene_, blocks);
    stream_.launch("sifting pieces of curves", sift_parts, blocks, warp_size, 0, {scene_, round_, nullptr});
    return read_counts();
  }

  template <class T>
  void evaluate(const CurveScene<T>& scene, unsigned blocks) {
    const Program& program = uploaded_->program;
    const std::size_t warp_bytes = program.slots * sizeof(AffineForm<T>) * warp_size;
    const bool shared = warp_bytes <= tuning::shared_bytes_per_block;
    TraceLaunch<T> launch{scene, round_, nullptr};
    if (!shared) {
      launch.slots = gpu_.slots.reserve(stream_, std::max(tuning::scarce_slot_bytes, warp_bytes));
      blocks = std::clamp<std::size_t>(tuning::scarce_slot_bytes / warp_bytes, 1, blocks);
    }
    gpu_.run_tape(*job_, program, launch.scene.tape, [&] {
      stream_.launch("evaluating pieces of curves",
                     has_special_functions(program) ? special_tracing_kernel<T>() : tracing_kernel<T>(),
                     blocks, warp_size, shared ? warp_bytes : 0, launch);
    });
  }

  Result<RoundCounts> give_up() override {
    stream_.launch("giving up pieces of curves", give_up_pieces, blocks_for(round_.count), warp_size, 0,
                   {scene_, round_, nullptr});
    return read_counts();
  }

  Result<void> paint_undecided(const PixelBox& box) override {
    TraceLaunch<double> launch{scene_, round_, nullptr};
    launch.scene.clip = box;
    stream_.launch("marking undecided pixels", paint_clip_undecided, blocks_for(box.area()), warp_size, 0,
                   launch);
    return stream_.wait();
  }

  /// A block is one warp, so that a few pieces spread over many multiprocessors.
  [[nodiscard]] unsigned blocks_for(std::size_t items) const {
    return std::min(divide_rounding_up(items, warp_size),
                    tuning::tracing_warps_per_multiprocessor * gpu_.multiprocessors);
  }

  Result<RoundCounts> read_counts() {
    stream_.copy(read_.data(), round_.counts, 1);
    std::swap(round_.counts, round_.next_counts);
    return stream_.wait().map([&] {
      const TraceCounts& counts = *read_.data();
      const auto span = [](std::uint32_t first_complement, std::uint32_t end) {
        return PixelSpan{static_cast<std::uint16_t>(~first_complement), static_cast<std::uint16_t>(end)};
      };
      round_.count = counts.left;
      fine_count_ = counts.fine_left;
      const PixelBox lost{span(counts.lost_first_column, counts.lost_end_column),
                          span(counts.lost_first_row, counts.lost_end_row)};
      return RoundCounts{counts.left, counts.rough_evaluations,    counts.fine_evaluations,
                         counts.work, {counts.gave_up != 0, lost}, counts.fine_left};
    });
  }

  Workspace& gpu_;
  Stream& stream_ = gpu_.stream;
  PinnedArray<TraceCounts> read_;
  const Job* job_ = nullptr;
  std::shared_ptr<const Curves> uploaded_;
  DeviceProgram program_;
  DeviceArray<CurveSlots> outputs_;
  DeviceArray<TraceCounts> counts_;  ///< Two, which rounds use in turn.
  CurveScene<float> rough_scene_{};
  CurveScene<double> scene_{};
  Round round_{};
  std::uint32_t fine_count_ = 0;
};

}  // namespace certiplot
