#include "cuda/cuda_backend.hpp"

#include "device/gpu.hpp"

#ifndef CERTIPLOT_HAS_CUDA
namespace certiplot {

Result<std::unique_ptr<CudaBackend>> make_cuda_backend(int /*threads*/) { return fail(find_gpu().error()); }
bool driver_is_compiling(std::chrono::milliseconds /*wait*/) { return false; }
void exit_if_driver_is_compiling(int /*status*/) {}

}  // namespace certiplot
#else
#include <future>

#include "bits/goldilocks.hpp"
#include "cpu/cpu_backend.hpp"
#include "cuda/device_rounds.hpp"
#include "cuda/device_stages.hpp"
#include "tape/program.hpp"

namespace certiplot {
namespace {

/// The runtime loads a kernel when it is first asked about, and the driver then compiles it if it must.
template <class... Kernels>
cudaError_t load_kernels(Kernels... kernels) {
  cudaFuncAttributes attributes{};
  for (const void* kernel : {reinterpret_cast<const void*>(kernels)...}) {
    if (const cudaError_t status = cudaFuncGetAttributes(&attributes, kernel); status != cudaSuccess)
      return status;
  }
  return cudaSuccess;
}

/// The driver compiles a whole file at a time, so this names a kernel of each.
cudaError_t load_all_kernels() {
  constexpr KernelVariant any = KernelVariant::functions;
  return load_kernels(kernel_in<float>(any), kernel_in<double>(any), kernel_in<Float128>(any),
                      special_kernel(), sift_parts, tally_map);
}

std::shared_future<cudaError_t> compiling;

bool is_compiling_after(std::chrono::milliseconds wait) {
  return compiling.valid() && compiling.wait_for(wait) == std::future_status::timeout;
}

class DeviceBackend final : public CudaBackend, StageRunner {
 public:
  DeviceBackend(std::string name, int threads) : name_(std::move(name)), threads_(threads) {
    stream_.note(cudaDeviceGetAttribute(&gpu_.multiprocessors, cudaDevAttrMultiProcessorCount, 0),
                 "asking about the GPU");
  }

  /// Fails on a GPU that this build has no code for. A driver that must compile does all of it now.
  Result<void> start(bool compiles) {
    stream_.note(compiles ? load_all_kernels() : load_kernels(kernel_in<float>(KernelVariant::plain)),
                 "loading its kernels");
    return stream_.wait();
  }

  [[nodiscard]] std::string name() const override { return "cuda"; }
  [[nodiscard]] std::string description() const override { return name_; }
  [[nodiscard]] int device() const override { return 0; }

  Result<PlotReport> plot(const PlotRequest& request) override {
    const auto start = std::chrono::steady_clock::now();
    Result<PlotReport> report = plot_in_stages(request, *this);
    if (std::exchange(too_deep_, false)) {
      PlotRequest again = request;
      if (again.timeout) *again.timeout -= std::chrono::steady_clock::now() - start;
      report = plot_on_host(again);
    }
    return report;
  }

  [[nodiscard]] std::shared_ptr<const Program> program() const override { return program_; }
  Result<VerdictMap> map() override {
    return download(map_.verdicts).map([this](std::vector<Verdict> pixels) {
      return VerdictMap{size_, std::move(pixels)};
    });
  }
  Result<std::vector<std::uint8_t>> origins() override { return download(map_.origins); }

  Result<Tally> tally() override {
    DeviceTally sums{};
    MapLaunch launch = map_launch();
    launch.tally = tally_.upload(stream_, {&sums, 1});
    stream_.launch("counting verdicts", tally_map, blocks(), block_size, 0, launch);
    stream_.copy(&sums, launch.tally, 1);
    return stream_.wait().map([&] {
      return Tally{sums.empty, sums.solution, sums.full, pixels() - sums.empty - sums.solution - sums.full,
                   goldilocks_reduce((UInt128(sums.fingerprint_high) << 32) + sums.fingerprint_low)};
    });
  }

  Result<void> write_texture(cudaArray* texture) override {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = texture;
    MapLaunch launch = map_launch();
    stream_.note(cudaCreateSurfaceObject(&launch.surface, &resource), "opening the texture");
    stream_.launch("writing the texture", write_surface, blocks(), 4 * block_size, 0, launch);
    auto done = stream_.wait();
    cudaDestroySurfaceObject(launch.surface);
    return done;
  }

 private:
  [[nodiscard]] std::size_t pixels() const { return static_cast<std::size_t>(size_.width) * size_.height; }
  [[nodiscard]] MapLaunch map_launch() const {
    return {map_, size_.width, size_.height, first_row_, nullptr, 0};
  }
  [[nodiscard]] unsigned blocks() const { return tuning::blocks_per_multiprocessor * gpu_.multiprocessors; }

  template <class Byte>
  Result<std::vector<Byte>> download(const Byte* rows) {
    std::vector<Byte> bytes(rows != nullptr ? pixels() : 0);
    if (!bytes.empty())
      stream_.copy_rows(bytes.data(), size_.width, rows, map_.pitch, size_.width, size_.height);
    return stream_.wait().map([&] { return std::move(bytes); });
  }

  /// The map is copied to the GPU whenever it may be read.
  Result<PlotReport> plot_on_host(const PlotRequest& request) {
    if (!host_) host_ = make_cpu_backend(threads_);
    PlotRequest inner = request;
    if (request.on_progress) {
      inner.on_progress = [&] {
        if (adopt_host_map(request)) request.on_progress();
      };
    }
    return host_->plot(inner).and_then(
        [&](const PlotReport& report) { return adopt_host_map(request).map([&] { return report; }); });
  }

  Result<void> adopt_host_map(const PlotRequest& request) {
    const VerdictMap map = host_->map().value();
    const std::vector<std::uint8_t> origins = host_->origins().value();
    if (auto begun = begin(request, map.size, patches_of(request.size, request.band).front().row); !begun)
      return begun;
    program_ = host_->program();
    stream_.copy_rows(map_.verdicts, map_.pitch, map.pixels.data(), size_.width, size_.width, size_.height);
    if (!origins.empty())
      stream_.copy_rows(map_.origins, map_.pitch, origins.data(), size_.width, size_.width, size_.height);
    return stream_.wait();
  }

  [[nodiscard]] bool searches_side_by_side() const override { return true; }

  Result<void> begin(const PlotRequest& request, Size size, int first_row) override {
    const std::size_t pitch = *round_up_to_multiple(size.width, region_side);
    const std::size_t bytes =
        *round_up_to_multiple<std::size_t>(pitch * *round_up_to_multiple(size.height, region_side), 1 << 20);
    map_ = {verdicts_.reserve(stream_, bytes),
            request.record_origins ? origins_.reserve(stream_, bytes) : nullptr, pitch};
    size_ = stream_.is_well() ? size : Size{0, 0};
    first_row_ = first_row;
    program_ = request.program;
    // The map may be read between patches, when the later ones must not show an earlier plot.
    if (request.on_progress && patches_of(request.size, request.band).size() > 1) {
      stream_.fill(map_.verdicts, static_cast<std::uint8_t>(Verdict::undecided), bytes);
    }
    return stream_.is_well() ? Result<void>{} : stream_.wait();
  }

  [[nodiscard]] MapView view_of(const Patch& patch) const {
    return map_.from(patch.column, patch.row - first_row_);
  }

  /// Stops the plot, which `plot` then starts again on the CPU.
  auto give_way() {
    too_deep_ = true;
    return fail(Fault::unavailable,
                "the GPU has no fractions, no Arb, and no parameters or loops in 128 bits");
  }

  Result<void> run(const Job& job, std::span<const Stage> stages, std::span<StageCounts> counts) override {
    const Stage& first = stages.front();
    if (job.program().is_deep() ||
        (first.kind == Stage::subdivide && DeviceStages::runs_on_host(job, first, 0)))
      return give_way();
    return stages_.run(job, view_of(job.patch), stages, counts);
  }

  Result<Traced> trace(const Job& job, Precision base) override {
    // So deep a window shows a few short arcs, which are not worth a kernel in 128 bits and its stack.
    const bool has_special = has_special_functions(job.program().curves->program);
    if (base > (has_special ? Precision::binary32 : Precision::binary64)) return give_way();
    const Result<Traced> traced = rounds_.trace(job, base, view_of(job.patch));
    // Arb has more digits, and no limits.
    return traced && traced->gave_up && has_special && !job.interrupted() ? give_way() : traced;
  }

  Result<void> revise(const Job& job, const std::function<void(const MapView&)>& change) override {
    const Result<Tally> counts = tally();
    if (!counts || counts->undecided == 0) return counts.map([](const Tally&) {});
    const MapView view = view_of(job.patch);
    const std::size_t width = job.patch.size.width;
    const std::size_t height = job.patch.size.height;
    std::vector<Verdict> verdicts(width * height);
    std::vector<std::uint8_t> origins(view.origins != nullptr ? width * height : 0);
    const MapView copy{verdicts.data(), origins.empty() ? nullptr : origins.data(), width};
    const auto move = [&](const MapView& to, const MapView& from) {
      stream_.copy_rows(to.verdicts, to.pitch, from.verdicts, from.pitch, width, height);
      if (to.origins != nullptr)
        stream_.copy_rows(to.origins, to.pitch, from.origins, from.pitch, width, height);
      return stream_.wait();
    };
    if (auto done = move(copy, view); !done) return done;
    change(copy);
    return move(view, copy);
  }

  ValueRunner value_runner() override {
    return {threads_, [this](const Program& program, const Values& boxes) {
              return values_.evaluate<double>(program, boxes);
            }};
  }

  Result<void> skip(const Patch& patch) override {
    const MapView view = view_of(patch);
    stream_.fill_rows(view.verdicts, static_cast<std::uint8_t>(Verdict::undecided), view.pitch,
                      patch.size.width, patch.size.height);
    if (view.origins != nullptr)
      stream_.fill_rows(view.origins, 0, view.pitch, patch.size.width, patch.size.height);
    return stream_.wait();
  }

  std::string name_;
  int threads_;
  Workspace gpu_;
  Stream& stream_ = gpu_.stream;
  DeviceStages stages_{gpu_, threads_};
  DeviceRounds rounds_{gpu_};
  DeviceValues values_{gpu_};
  std::unique_ptr<Backend> host_;
  DeviceArray<Verdict> verdicts_;
  DeviceArray<std::uint8_t> origins_;
  DeviceArray<DeviceTally> tally_;
  std::shared_ptr<const Program> program_;
  MapView map_{};
  Size size_{0, 0};
  int first_row_ = 0;
  bool too_deep_ = false;
};

}  // namespace

Result<std::unique_ptr<CudaBackend>> make_cuda_backend(int threads) {
  const GpuFacts facts = gather_gpu_facts();
  return facts.usable().and_then([&](const std::string& name) {
    auto backend = std::make_unique<DeviceBackend>(name, threads);
    return backend->start(facts.must_compile()).map([&] {
      return std::unique_ptr<CudaBackend>(std::move(backend));
    });
  });
}

bool driver_is_compiling(std::chrono::milliseconds wait) {
  static std::once_flag started;
  std::call_once(started, [] {
    const GpuFacts facts = gather_gpu_facts();
    // Making the context may take long too, and must not count as compiling.
    if (!facts.usable() || !facts.must_compile() || cudaFree(nullptr) != cudaSuccess) return;
    compiling = std::async(std::launch::async, load_all_kernels);
  });
  return is_compiling_after(wait);
}

void exit_if_driver_is_compiling(int status) {
  if (!is_compiling_after({})) return;
  std::fflush(nullptr);
  std::_Exit(status);
}

}  // namespace certiplot
#endif
