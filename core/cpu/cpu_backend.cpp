#include "cpu/cpu_backend.hpp"

#include "base/thread_pool.hpp"
#include "cpu/stages.hpp"
#include "render/host_prover.hpp"

namespace certiplot {
namespace {

/// Rows take memory once a patch reaches them, so the rest of an interrupted plot costs nothing.
class CpuBackend final : public Backend, StageRunner {
 public:
  CpuBackend(int threads, Vectors most) : threads_(thread_count(threads)), vectors_(find_vector_unit(most)) {}

  [[nodiscard]] std::string name() const override { return "cpu"; }
  [[nodiscard]] std::string description() const override {
    return std::to_string(threads_) + (threads_ == 1 ? " thread" : " threads") +
           (vectors_ != nullptr ? std::string(", ") + vectors_->name : "");
  }

  Result<PlotReport> plot(const PlotRequest& request) override { return plot_in_stages(request, *this); }
  [[nodiscard]] std::shared_ptr<const Program> program() const override { return program_; }
  Result<VerdictMap> map() override {
    return VerdictMap{size_, completed(reached_.pixels, Verdict::undecided)};
  }
  Result<std::vector<std::uint8_t>> origins() override {
    return has_origins_ ? completed<std::uint8_t>(origins_, 0) : std::vector<std::uint8_t>();
  }
  Result<Tally> tally() override {
    return certiplot::tally(reached_, first_row_) +=
           undecided_tally(size_.width, first_row_ + reached_.size.height, first_row_ + size_.height);
  }

 private:
  [[nodiscard]] std::size_t pixels_in(int rows) const { return static_cast<std::size_t>(size_.width) * rows; }

  template <class Byte>
  [[nodiscard]] std::vector<Byte> completed(const std::vector<Byte>& bytes, Byte rest) const {
    std::vector<Byte> all(bytes.data(), bytes.data() + pixels_in(reached_.size.height));
    all.resize(pixels_in(size_.height), rest);
    return all;
  }

  [[nodiscard]] bool searches_side_by_side() const override { return false; }

  Result<void> begin(const PlotRequest& request, Size size, int first_row) override {
    program_ = request.program;
    size_ = size;
    reached_.size = {size.width, 0};
    first_row_ = first_row;
    has_origins_ = request.record_origins;
    // The map may be read between the patches of a band, when the later ones must not show an earlier plot.
    if (request.on_progress && size.width > max_patch_side) reached_.pixels.clear();
    try {
      reached_.pixels.reserve(pixels_in(size.height));
      origins_.reserve(has_origins_ ? pixels_in(size.height) : 0);
    } catch (const std::bad_alloc&) {
      size_ = {0, 0};
      return fail(Fault::unavailable, "there is not enough memory for a map of this size");
    }
    return {};
  }

  MapView reach(const Patch& patch) {
    reached_.size.height = patch.row - first_row_ + patch.size.height;
    const std::size_t pixels = pixels_in(reached_.size.height);
    if (reached_.pixels.size() < pixels) reached_.pixels.resize(pixels, Verdict::undecided);
    if (has_origins_ && origins_.size() < pixels) origins_.resize(pixels);
    const MapView whole{reached_.pixels.data(), has_origins_ ? origins_.data() : nullptr, pixels_in(1)};
    return whole.from(patch.column, patch.row - first_row_);
  }

  Result<Traced> trace(const Job& job, Precision base) override {
    return trace_on_host(job, base, reach(job.patch), {threads_, vectors_});
  }

  Result<void> revise(const Job& job, const std::function<void(const MapView&)>& change) override {
    change(reach(job.patch));
    return {};
  }

  ValueRunner value_runner() override { return {threads_}; }

  Result<void> skip(const Patch& patch) override {
    constexpr Tile everything{.level = highest_set_bit(max_patch_side)};
    if (patch.row - first_row_ < reached_.size.height)
      paint_tile(reach(patch), patch.size, everything, Verdict::undecided, 0);
    return {};
  }

  Result<void> run(const Job& job, std::span<const Stage> stages, std::span<StageCounts> counts) override {
    const MapView view = reach(job.patch);
    live_clauses_.resize(job.live_words());
    for (std::size_t index = 0; index < stages.size(); ++index) {
      const Stage& stage = stages[index];
      if (stage.kind == Stage::subdivide) {
        subdivide(job, {stage.precision, view, live_clauses_.data()}, {threads_, vectors_}, queue_,
                  counts[index]);
        continue;
      }
      for (const Outcome& outcome :
           search_queue(job, stage, queue_, live_clauses_.data(), {threads_, vectors_}, counts[index]))
        paint_tile(view, job.patch.size, outcome.pixel, outcome.verdict, pack_origin(stage.precision, 0));
    }
    return {};
  }

  int threads_;
  const VectorUnit* vectors_;
  std::shared_ptr<const Program> program_;
  Size size_{0, 0};
  VerdictMap reached_;  ///< The top rows. Its pixels may go on past them, with those of an earlier plot.
  bool has_origins_ = false;
  std::vector<std::uint8_t> origins_;
  int first_row_ = 0;
  std::vector<std::uint64_t> queue_;
  std::vector<std::uint32_t> live_clauses_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(int threads, Vectors most) {
  return std::make_unique<CpuBackend>(threads, most);
}

}  // namespace certiplot
