// What a processor must offer to plot: the one interface that the programs see.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "base/result.hpp"
#include "compile/compile.hpp"
#include "grid/effort.hpp"
#include "grid/verdict_map.hpp"
#include "grid/window.hpp"
#include "render/cause.hpp"

namespace certiplot {

/// Images are proven in bands of this many rows, so plotting band by band gives the whole image's verdicts.
int band_height(Size size);

struct PlotRequest {
  std::shared_ptr<const Program> program;
  Window window;
  Size size;
  /// Plots only the band with this number, counted from the top; the map then has that band's rows.
  std::optional<int> band;
  int effort = default_effort;
  std::optional<std::chrono::duration<double>> timeout;
  std::stop_token stop;
  /// Keeps a pack_origin byte for each pixel.
  bool record_origins = false;
  /// Called on the plotting thread between rounds that leave work. It may read the map, which is sound
  /// at every stage.
  std::function<void()> on_progress;
};

struct PlotReport {
  double milliseconds = 0;
  bool timed_out = false;
  bool cancelled = false;
  /// The precision that the window's coordinates call for; single pixels may have gone higher.
  Precision precision = Precision::binary32;
  /// Pixels are too small to tell apart, so all were left undecided. See max_zoom_bits; a curve has 128.
  bool beyond_precision = false;
  Causes causes;
  /// Boxes and points evaluated, indexed by Precision.
  std::array<std::uint64_t, 4> evaluations{};
};

/// A back end holds one map, that of its latest plot. Use it from one thread at a time.
class Backend {
 public:
  virtual ~Backend() = default;

  /// "cpu" or "cuda".
  [[nodiscard]] virtual std::string name() const = 0;
  /// The hardware, for people: "8 threads", "NVIDIA H100".
  [[nodiscard]] virtual std::string description() const = 0;

  /// Returns once the verdicts are in this back end's memory. Stopping early leaves pixels undecided.
  virtual Result<PlotReport> plot(const PlotRequest& request) = 0;

  /// That of the latest request, with any tables that were made for its window; or null.
  [[nodiscard]] virtual std::shared_ptr<const Program> program() const { return nullptr; }
  virtual Result<VerdictMap> map() = 0;
  /// Empty unless the request asked to record them.
  virtual Result<std::vector<std::uint8_t>> origins() = 0;
  /// Computed where the map lies.
  virtual Result<Tally> tally() = 0;
};

}  // namespace certiplot
