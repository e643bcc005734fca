#include "render/tracing.hpp"

#include <algorithm>

namespace certiplot {
namespace {

template <class T>
std::vector<Piece<T>> whole_curves(const Curves& curves, const PixelBox& clip, bool are_fine) {
  std::vector<Piece<T>> pieces;
  for (const ParameterBox& box : curves.ranges) {
    Piece<T> piece{interval_in<T>(box[parameter::t]),         {}, {clip},       {},
                   static_cast<std::uint16_t>(pieces.size()), 0,  Cut::along_t, are_fine};
    std::copy_n(&box[parameter::m], whole_parameters, piece.integers.begin());
    pieces.push_back(piece);
  }
  return pieces;
}

/// The box's halves, across its longer side.
std::array<PixelBox, 2> halves_of(const PixelBox& box) {
  std::array halves{box, box};
  const auto side = box.columns.count() > box.rows.count() ? &PixelBox::columns : &PixelBox::rows;
  (halves[0].*side).end = (halves[1].*side).first = (box.*side).first + (box.*side).count() / 2;
  return halves;
}

template <class T>
class Tracing {
 public:
  Tracing(const Job& job, Precision base, RoundRunner<T>& runner)
      : job_(job),
        runner_(runner),
        curves_(*job.program().curves),
        starts_fine_(base > Precision::binary32 || curves_.program.loops) {
    const std::uint64_t overhead = tuning::evaluation_overhead + loop_work_of(curves_.program);
    for (const Clause& clause : curves_.program.clauses)
      piece_cost_ = std::max<std::uint64_t>(
          piece_cost_, std::uint64_t{tuning::evaluations_per_piece} * (clause.cost + overhead));
    room_ = std::min<std::uint64_t>(
        tuning::most_pieces,
        std::max<std::uint64_t>(tuning::most_work_in_round / piece_cost_, 2 * curves_.ranges.size()));
  }

  Result<Traced> run() {
    const Size size = job_.patch.size;
    std::uint64_t work_left = budget();
    std::vector<PixelBox> clips{
        {{0, static_cast<std::uint16_t>(size.width)}, {0, static_cast<std::uint16_t>(size.height)}}};
    while (!clips.empty()) {
      const std::uint64_t allowed = work_left / clips.size();
      const PixelBox clip = clips.back();
      clips.pop_back();
      work_ = 0;
      const Result<bool> fitted = trace(clip, allowed);
      if (!fitted) return fail(fitted.error());
      if (!*fitted) std::ranges::copy(halves_of(clip), std::back_inserter(clips));
      work_left -= std::min(work_left, work_);
    }
    return traced_;
  }

 private:
  [[nodiscard]] std::uint64_t budget() const {
    const Size size = job_.patch.size;
    const std::uint64_t pixels = std::max(size.width * size.height, tuning::fewest_traced_pixels);
    const std::uint64_t by_area =
        (tuning::tracing_work * pixels >> 20) / (std::same_as<T, double> ? 1 : tuning::float128_tracing_part);
    const std::uint64_t by_length =
        piece_cost_ * tuning::pieces_per_side_pixel * (size.width + size.height + region_side / 2) *
        (1 +
         std::min<std::size_t>(curves_.ranges.size(), tuning::most_paid_curves) / tuning::curves_per_length);
    return std::max(std::max(by_area, by_length) >> 2 * default_effort << 2 * job_.request.effort, by_length);
  }

  /// False if the pieces became too many, and there is work enough for each half of the clip to try again.
  Result<bool> trace(const PixelBox& clip, std::uint64_t allowed) {
    runner_.start(clip, whole_curves<T>(curves_, clip, starts_fine_));
    PixelBox unpainted;
    for (std::uint64_t round = 0, left = curves_.ranges.size(), fine = starts_fine_ ? left : 0; left > 0;
         ++round) {
      int cuts = left <= tuning::few_pieces ? 4 : 2;
      if (round == 0 && left <= tuning::few_curves && clip.area() >= tuning::fewest_traced_pixels) cuts = 8;
      // Threads that would stand idle cut finer, which saves rounds. That stops short of the slow binary64.
      const std::uint64_t idle =
          std::min<std::uint64_t>(runner_.width(), clip.area() / tuning::pixels_per_idle_part);
      while (fine == 0 && left << (cuts + 1) <= idle &&
             work_ + (left << (cuts + 1)) * piece_cost_ <= allowed / 2)
        ++cuts;
      while (cuts > 0 && left << cuts > room_) --cuts;
      // Until a first round, every piece reaches every pixel.
      const bool affordable = round == 0 || work_ + (left << cuts) * piece_cost_ <= allowed;
      const bool goes_on = !job_.interrupted() && round < tuning::most_rounds && affordable;
      if (!affordable) job_.note(Cause::effort);
      if (cuts == 0 && goes_on && clip.area() > 1 && 4 * work_ < allowed) return false;
      const Result<RoundCounts> counts = goes_on && cuts > 0 ? runner_.advance(cuts) : runner_.give_up();
      if (!counts) return fail(counts.error());
      left = counts->left;
      fine = counts->fine_left;
      unpainted = hull(unpainted, counts->lost.unpainted);
      work_ +=
          counts->work + tuning::evaluation_overhead * (counts->rough_evaluations + counts->fine_evaluations);
      traced_ = {traced_.rough_evaluations + counts->rough_evaluations,
                 traced_.fine_evaluations + counts->fine_evaluations, traced_.gave_up || counts->lost.any};
    }
    if (unpainted.area() == 0) return true;
    return runner_.paint_undecided(unpainted).map([] { return true; });
  }

  const Job& job_;
  RoundRunner<T>& runner_;
  const Curves& curves_;
  bool starts_fine_;
  std::uint64_t piece_cost_ = 1;
  std::uint64_t room_ = 0;
  std::uint64_t work_ = 0;
  Traced traced_;
};

}  // namespace

template <class T>
Result<Traced> trace_in_rounds(const Job& job, Precision base, RoundRunner<T>& runner) {
  return Tracing<T>(job, base, runner).run();
}

template Result<Traced> trace_in_rounds(const Job&, Precision, RoundRunner<double>&);
template Result<Traced> trace_in_rounds(const Job&, Precision, RoundRunner<Float128>&);

}  // namespace certiplot
