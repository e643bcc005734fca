// Traces a formula's curves in rounds. Their order and their budget are the same on every back end.
#pragma once

#include "prove/tracer.hpp"
#include "render/staged_plot.hpp"
#include "tape/program.hpp"

namespace certiplot {

struct RoundCounts {
  std::uint32_t left = 0;  ///< Pieces.
  std::uint64_t rough_evaluations = 0;
  std::uint64_t fine_evaluations = 0;
  std::uint64_t work = 0;
  Losses lost;
  std::uint32_t fine_left = 0;  ///< Among those that are left. Only a runner with a width counts them.

  RoundCounts& operator+=(const RoundCounts& more) {
    return *this = {left + more.left,
                    rough_evaluations + more.rough_evaluations,
                    fine_evaluations + more.fine_evaluations,
                    work + more.work,
                    {lost.any || more.lost.any, hull(lost.unpainted, more.lost.unpainted)},
                    fine_left + more.fine_left};
  }
};

/// What a back end supplies. It holds the pieces that are left.
template <class T>
class RoundRunner {
 public:
  virtual ~RoundRunner() = default;

  /// How many parts take about as long as one.
  [[nodiscard]] virtual std::uint64_t width() const { return 1; }

  virtual void start(const PixelBox& clip, const std::vector<Piece<T>>& pieces) = 0;
  /// Evaluates the 2^cuts parts of each piece, and then sifts them.
  virtual Result<RoundCounts> advance(int cuts) = 0;
  virtual Result<RoundCounts> give_up() = 0;
  virtual Result<void> paint_undecided(const PixelBox& box) = 0;
};

/// Adds the curves to the patch's map, which is then sound even if the job was interrupted. With
/// binary32 as the window's `base` precision, pieces start in that.
template <class T>
Result<Traced> trace_in_rounds(const Job& job, Precision base, RoundRunner<T>& runner);

template <class T>
CurveScene<T> curve_scene(const Job& job, const MapView& map) {
  const Curves& curves = *job.program().curves;
  return {job.tape<T>(curves.program),
          curves.slots.data(),
          job.axes.x.in<T>(job.patch.column),
          job.axes.y.in<T>(job.patch.row),
          {},
          {map}};
}

}  // namespace certiplot
