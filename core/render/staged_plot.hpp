// The order of a plot's stages and the work that each may do, which is the same on every back end.
#pragma once

#include <span>

#include "render/backend.hpp"
#include "render/layout.hpp"
#include "render/stage.hpp"
#include "render/tables.hpp"

namespace certiplot {

/// One patch of one request.
struct Job {
  const PlotRequest& request;
  const ExactAxes& axes;
  Patch patch;
  const StopFlag& stop;
  Causes* causes = nullptr;          ///< Takes note of them, if it is given.
  Companions* companions = nullptr;  ///< Of its tapes.

  [[nodiscard]] Job among(Companions* crew) const { return {request, axes, patch, stop, causes, crew}; }
  void note(Cause cause) const {
    if (causes != nullptr) causes->add(cause);
  }
  [[nodiscard]] const Program& program() const { return *request.program; }
  [[nodiscard]] bool interrupted() const { return stop.is_raised(); }

  [[nodiscard]] std::size_t regions() const {
    return static_cast<std::size_t>(regions_across(patch.size.width)) * regions_across(patch.size.height);
  }
  /// The length of Scene::live_clauses.
  [[nodiscard]] std::size_t live_words() const {
    return regions() * words_per_region(static_cast<int>(program().clauses.size()));
  }

  /// In the host's memory, as are the scenes. It stops when the job is interrupted.
  template <class T>
  [[nodiscard]] Tape<T> tape(const Program& source) const {
    Tape<T> result = source.tape<T>();
    result.stop = &stop;
    result.companions = companions;
    return result;
  }
  template <class T>
  [[nodiscard]] Scene<T> scene(std::uint32_t* live_clauses) const {
    return {tape<T>(program()), axes.x.in<T>(patch.column), axes.y.in<T>(patch.row),
            patch.size.width,   patch.size.height,          live_clauses};
  }
};

/// What tracing did.
struct Traced {
  std::uint64_t rough_evaluations = 0;  ///< In binary32.
  std::uint64_t fine_evaluations = 0;
  bool gave_up = false;  ///< It may have left pixels undecided.
};

/// What a back end supplies.
class StageRunner {
 public:
  virtual ~StageRunner() = default;

  /// Whether thousands of short searches take about as long as one.
  [[nodiscard]] virtual bool searches_side_by_side() const = 0;

  /// Makes room for a map of `size` whose top is the image's row `first_row`.
  virtual Result<void> begin(const PlotRequest& request, Size size, int first_row) = 0;

  /// Runs stages one after another, and fills in their counts. Even when the job is interrupted, a
  /// `subdivide` stage leaves a sound verdict in every pixel of the patch.
  virtual Result<void> run(const Job& job, std::span<const Stage> stages, std::span<StageCounts> counts) = 0;

  /// Adds the program's curves to the patch, as trace_in_rounds does.
  virtual Result<Traced> trace(const Job& job, Precision base) = 0;

  /// Lets the host read and change the patch's map. It need not, if no pixel there is undecided.
  virtual Result<void> revise(const Job& job, const std::function<void(const MapView&)>& change) = 0;

  virtual ValueRunner value_runner() = 0;

  /// Leaves a whole patch undecided.
  virtual Result<void> skip(const Patch& patch) = 0;
};

/// The request's program with more bits, if the window or the formula needs them, and else as it is.
std::shared_ptr<const Program> with_enough_bits(const PlotRequest& request, const StopFlag& stop);

/// Of the first stage, for such a program. Nothing if none will do.
std::optional<Precision> base_precision(const Program& program, const ExactAxes& axes);

Result<PlotReport> plot_in_stages(const PlotRequest& asked, StageRunner& runner);

/// The searches that a pixel would go through if it were the only one left.
std::vector<Stage> stages_for_one_pixel(const Job& job, Precision base);

}  // namespace certiplot
