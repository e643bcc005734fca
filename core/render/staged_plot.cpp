#include "render/staged_plot.hpp"

#include <algorithm>

#include "base/deadline.hpp"
#include "render/host_prover.hpp"
#include "render/reasoning.hpp"

namespace certiplot {
namespace {

/// Shares out work. Every figure follows from the request and from counts, and none from a clock.
class Budget {
 public:
  explicit Budget(const Job& job)
      : cost_(job.program().typical_cost + tuning::evaluation_overhead + loop_work_of(job.program())),
        long_cost_(cost_ + (job.program().loops ? job.program().loops->work_without_tables : 0) -
                   loop_work_of(job.program())),
        effort_(job.request.effort),
        deep_(job.program().is_deep()),
        is_shallow_(!deep_ && job.axes.precision() <= Precision::binary64),
        has_loops_(loop_work_of(job.program()) > 0),
        solutions_have_area_(job.program().solutions_have_area) {
    const std::uint64_t pixels = static_cast<std::uint64_t>(job.patch.size.width) * job.patch.size.height;
    const std::uint64_t for_loops =
        pixels * tuning::least_depth *
        std::min<std::uint64_t>(loop_work_of(job.program()), tuning::most_extra_loop_work);
    left_ = at_effort((tuning::search_work * std::max<std::uint64_t>(pixels, 1 << 20) >> 20) + for_loops,
                      effort_);
  }

  /// A search of up to `evaluations` a pixel, with at most 1 / `parts` of the work that is left.
  [[nodiscard]] Stage search(Stage::Kind kind, Precision precision, std::uint64_t evaluations,
                             int parts = tuning::first_search_parts) const {
    const std::uint64_t cost = precision > Precision::binary64 ? long_cost_ : cost_;
    const std::uint64_t work =
        std::max(std::min(evaluations * cost, tuning::most_work_in_pixel / slowness(precision)), cost);
    const std::uint64_t for_full =
        std::min<std::uint64_t>(tuning::least_depth * cost << effort_, tuning::most_work_in_pixel);
    return {kind,
            precision,
            {static_cast<std::uint32_t>(work), static_cast<std::uint32_t>(for_full),
             precision == Precision::exact, solutions_have_area_},
            left_ / parts / slowness(precision),
            static_cast<std::uint32_t>(std::min(work, tuning::least_depth * cost))};
  }

  /// The most evaluations that one pixel gets.
  [[nodiscard]] std::uint64_t deepest(Precision precision) const {
    return (deep_ ? tuning::crowd_depth : tuning::deepest[static_cast<int>(precision)]) << 2 * effort_;
  }

  /// The part of a depth that a slow precision tries first.
  [[nodiscard]] std::uint64_t first_part_of(std::uint64_t depth) const {
    if (!is_shallow_ || has_loops_) return depth;
    return std::min(depth,
                    std::max(at_effort(tuning::most_slow_work, effort_) / long_cost_, tuning::shallow_depth));
  }

  void spend(const Stage& stage, const StageCounts& counts) {
    left_ -= std::min<std::uint64_t>(
        left_, (counts.work + tuning::evaluation_overhead * counts.evaluations) * slowness(stage.precision));
  }

 private:
  [[nodiscard]] std::uint64_t slowness(Precision precision) const {
    if (deep_) return tuning::deep_slowness;
    return precision == Precision::exact && has_loops_ ? tuning::exact_loop_slowness
                                                       : tuning::slowness[static_cast<int>(precision)];
  }

  std::uint64_t cost_;
  std::uint64_t long_cost_;  ///< In the long types, which have no tables.
  int effort_;
  bool deep_;
  bool is_shallow_;  ///< The window does not call for a slow precision.
  bool has_loops_;   ///< That no table stands for.
  bool solutions_have_area_;
  std::uint64_t left_;
};

Precision next_above(Precision precision) { return static_cast<Precision>(static_cast<int>(precision) + 1); }

/// How many of some pixels a first look settles. They are spread over the patch, which may be a whole image.
int settled_samples(const Job& job, Precision precision) {
  int count = 0;
  for (int index = 0; index < tuning::sampled_pixels; ++index) {
    const auto along = [](int place, int side) {
      return (2 * (place % tuning::sampled_pixels) + 1) * side / (2 * tuning::sampled_pixels);
    };
    Job pixel = job;
    pixel.patch = {job.patch.column + along(index, job.patch.size.width),
                   job.patch.row + along(13 * index, job.patch.size.height),
                   {1, 1}};
    std::vector<std::uint32_t> live(pixel.live_words());
    const std::unique_ptr<HostProver> prover = make_host_prover(pixel, precision, live.data());
    prover->find_live_clauses({});
    count += prover->classify_pixel({}).finished ? 1 : 0;
  }
  return count;
}

/// Whether a formula loses so many digits that a sample of pixels is settled only in the next precision.
bool needs_more_digits(const Job& job, Precision precision) {
  const Precision highest = job.program().loops ? Precision::binary64 : Precision::binary128;
  if (precision >= highest) return false;
  const int before = settled_samples(job, precision);
  if (before + 1 >= tuning::sampled_pixels) return false;
  for (Precision higher = precision; higher < highest;) {
    higher = next_above(higher);
    if (settled_samples(job, higher) > before + 1) return true;
  }
  return false;
}

bool has_operator(const Program& program, bool (*fits)(Operator)) {
  return std::ranges::any_of(program.code,
                             [fits](std::uint64_t word) { return fits(unpack_instruction(word).op); });
}

/// Whether its values at fractions are seldom fractions.
bool has_functions(const Program& program) {
  return has_operator(program, [](Operator op) {
    return is<Family::function, Family::special>(op) ||
           is_any(op, Operator::sqrt, Operator::pow, Operator::hypot, Operator::atan2);
  });
}

class PatchPlot {
 public:
  /// It sets `unfinished` if it leaves any pixel so.
  PatchPlot(const Job& job, StageRunner& runner, PlotReport& report, bool& unfinished)
      : job_(job), runner_(runner), report_(report), unfinished_(unfinished), budget_(job) {}

  Result<void> run(Precision base) {
    // binary32 has the special functions only within their proven ranges.
    if (base == Precision::binary32 && has_special_functions(job_.program()) && !job_.interrupted() &&
        needs_more_digits(job_, base))
      return run(Precision::binary64);
    const Stage subdivision{Stage::subdivide, base};
    auto done = run({&subdivision, 1});
    if (done && left_.overflowed) return run_in_halves(base);
    if (done && base == Precision::exact) return job_.request.effort > 0 ? search_deep() : done;
    if (done && left_.queued > 0 && job_.request.effort > 0 && !job_.interrupted()) done = search_first(base);
    if (!done) return done;
    if (is_suspicious() && !job_.interrupted() && needs_more_digits(job_, base))
      return PatchPlot(job_, runner_, report_, unfinished_).run(next_above(base));
    report_.precision = std::max(report_.precision, base);
    if (job_.request.effort == 0) {
      if (left_.queued > 0) job_.note(Cause::effort);
      return {};
    }

    const Precision middle = std::max(base, Precision::binary64);
    // Fractions decide most single pixels sooner, and signs lean on enclosures in binary64.
    const bool in_fractions = !has_functions(job_.program());
    const bool by_signs = middle == Precision::binary64;
    if (!by_signs || !are_few_touches())
      done = reason(by_signs && !in_fractions ? Stage::reason : Stage::reason_in_bulk);
    if (done && in_fractions && !is_blurred() && !job_.program().parameters)
      done =
          search(Stage::search_limited, Precision::exact, tuning::shallow_depth, 2).map([](std::uint32_t) {});
    if (done && by_signs && are_few_touches()) done = reason_about_last_few();
    if (done) done = deepen(middle);
    if (done && by_signs) done = reason_about_last_few();
    if (done && middle < Precision::binary128)
      done = search_slowly(Stage::search_limited, Precision::binary128, 2);
    if (done)
      done = search_slowly(is_blurred() ? Stage::search_limited : Stage::search_all, Precision::exact, 1);
    unfinished_ = unfinished_ || (left_.queued > 0 && !had_last_reasoning_);
    // No search helps where loops leave even a point in doubt.
    const bool in_vain = is_blurred() && 2 * left_.precision_limited > left_.queued;
    if (left_.queued > 0 && cut_short_ && !in_vain) job_.note(Cause::effort);
    if (left_.queued > 0 && stuck_) job_.note(Cause::no_bound);
    return done;
  }

 private:
  [[nodiscard]] std::uint64_t pixels() const {
    return static_cast<std::uint64_t>(job_.patch.size.width) * job_.patch.size.height;
  }

  [[nodiscard]] bool is_suspicious() const { return left_.queued > pixels() / tuning::suspicious_part; }

  /// Where rounding is in the way of most, a curve likely touches the others too, and no search would end.
  [[nodiscard]] bool are_few_touches() const {
    return left_.queued <= tuning::last_few && 2 * left_.precision_limited >= left_.queued;
  }

  /// A series' tail blurs a point as rounding does, but more digits would not help.
  [[nodiscard]] bool is_blurred() const { return job_.program().loops.has_value(); }

  Result<void> reason(Stage::Kind kind) {
    if (left_.queued == 0 || !can_reason(job_)) return {};
    const std::uint64_t credit = job_.program().code.size() > tuning::short_tape
                                     ? tuning::least_early_credit
                                     : std::clamp(left_.queued * tuning::early_credit_for_pixel,
                                                  tuning::least_early_credit, tuning::most_early_credit);
    const Stage stage{kind, Precision::exact, {}, at_effort(credit, job_.request.effort)};
    return run({&stage, 1});
  }

  Result<void> reason_about_last_few() {
    if (left_.queued == 0 || left_.queued > tuning::last_few || !can_reason(job_) ||
        std::exchange(had_last_reasoning_, true))
      return {};
    const Stage stage = last_reasoning(job_);
    return run({&stage, 1});
  }

  [[nodiscard]] std::uint32_t sample_size() const { return tuning::trial_pixels << job_.request.effort; }

  /// Gives one pixel in so many all the work that the stage allows one, and passes the others on.
  Result<void> run_on_sample(Stage stage, std::uint32_t one_in) {
    stage.one_in = one_in;
    stage.total = ~std::uint64_t{0};
    return run({&stage, 1});
  }

  /// The part of a sample that the search finishes, or 1 if the pixels are too few to need one.
  Result<double> trial_of(const Stage& stage, std::uint32_t taken) {
    const std::uint32_t sample = sample_size();
    if (taken <= 4 * sample) return 1.0;
    const std::uint32_t before = left_.queued;
    return run_on_sample(stage, taken / sample).map([&] {
      return static_cast<double>(before - left_.queued) / sample;
    });
  }

  /// One proof settles a row along an asymptote, which a CPU would search pixel by pixel and in vain.
  Result<void> spare_slow_rows(Precision base) {
    const std::uint32_t most = tuning::few_rows * std::max(job_.patch.size.width, job_.patch.size.height);
    const bool is_quick = runner_.searches_side_by_side() && !has_special_functions(job_.program());
    if (is_quick || left_.queued < tuning::pixels_in_long_row || left_.queued > most ||
        !has_functions(job_.program()) || !can_reason(job_))
      return {};
    const Stage trial = budget_.search(Stage::search_all, base, tuning::first_depth);
    return run_on_sample(trial, left_.queued / tuning::sampled_pixels).and_then([&] {
      const bool slow =
          left_.precision_limited >= tuning::blurred_samples ||
          (left_.evaluations / tuning::sampled_pixels >= tuning::slow_depth && !job_.program().parameters);
      return slow ? reason(Stage::reason_in_bulk) : Result<void>{};
    });
  }

  Result<void> search_first(Precision base) {
    const auto first_trial = [&]() -> Result<double> {
      const Precision precision = std::max(base, Precision::binary64);
      return is_suspicious()
                 ? trial_of(budget_.search(Stage::search_all, precision, tuning::second_depth), left_.queued)
                 : 1.0;
    };
    if (auto done = spare_slow_rows(base); !done) return done;
    Result<double> finished = first_trial();
    // An identity is the usual cause of so many hard pixels, and would take all that the searches have.
    if (const std::uint32_t before = left_.queued; finished && *finished < 0.5) {
      if (auto done = reason(Stage::reason_in_bulk); !done) return done;
      if (left_.queued < before) finished = first_trial();
    }
    if (!finished) return fail(finished.error());
    return *finished > 0 && left_.queued > 0 ? run(first_searches(base)) : Result<void>{};
  }

  Result<void> run_in_halves(Precision base) {
    Job upper = job_;
    Job lower = job_;
    upper.patch.size.height = *round_up_to_multiple(job_.patch.size.height / 2, region_side);
    lower.patch.row += upper.patch.size.height;
    lower.patch.size.height -= upper.patch.size.height;
    assert(lower.patch.size.height > 0);
    const auto plot = [&](const Job& half) {
      return half.interrupted() ? Result<void>{} : PatchPlot(half, runner_, report_, unfinished_).run(base);
    };
    return plot(upper).and_then([&] { return plot(lower); });
  }

  /// A short search for all the pixels, and a long one for those that are left.
  Result<void> search_deep() {
    for (const std::uint64_t depth :
         {std::uint64_t{tuning::crowd_depth}, budget_.deepest(Precision::exact)}) {
      if (const auto share = search(Stage::search_all, Precision::exact, depth, 1); !share)
        return fail(share.error());
    }
    if (left_.queued > 0) job_.note(Cause::effort);
    return {};
  }

  /// These go out together, which saves a GPU a wait.
  [[nodiscard]] std::vector<Stage> first_searches(Precision base) const {
    const bool few = left_.queued <= std::min(tuning::few_pixels, tuning::few_pixels * pixels() >> 20);
    if (base == Precision::binary32 && few && job_.program().code.size() >= tuning::long_tape)
      return {budget_.search(Stage::search_all, Precision::binary64, tuning::single_depth)};
    const bool crowded = left_.queued > tuning::crowd;
    std::vector stages{
        budget_.search(Stage::search_all, base, crowded ? tuning::crowd_depth : tuning::first_depth)};
    if (crowded) {
      stages.push_back(budget_.search(Stage::search_unlimited, base, tuning::first_depth));
      // Few enough go straight to binary64, even where that is slow.
      stages.back().fewest = base == Precision::binary32 ? tuning::crowd / 2 : 0;
    }
    if (base == Precision::binary32)
      stages.push_back(budget_.search(Stage::search_all, Precision::binary64, tuning::second_depth));
    return stages;
  }

  Result<void> run(std::span<const Stage> stages) {
    std::vector<StageCounts> counts(stages.size());
    if (auto done = runner_.run(job_, stages, counts); !done) return done;
    for (std::size_t index = 0; index < stages.size(); ++index) {
      report_.evaluations[static_cast<int>(stages[index].precision)] += counts[index].evaluations;
      if (stages[index].kind != Stage::subdivide) budget_.spend(stages[index], counts[index]);
    }
    left_ = counts.back();
    // The map is not sound until the curves are in it.
    const bool may_show = job_.request.on_progress && !job_.program().curves;
    if (left_.queued > 0 && may_show && !job_.interrupted()) job_.request.on_progress();
    return {};
  }

  [[nodiscard]] std::uint32_t taken_by(Stage::Kind kind) const {
    if (kind == Stage::search_all) return left_.queued;
    return kind == Stage::search_limited ? left_.precision_limited : left_.queued - left_.precision_limited;
  }

  /// A search for the pixels of its kind alone, unless there are none, their share is below `least_work` or
  /// too small to use, or a trial gets nowhere. Returns each one's share, or 0 if there was no search.
  Result<std::uint32_t> search(Stage::Kind kind, Precision precision, std::uint64_t evaluations, int parts,
                               std::uint32_t least_work = 0) {
    const std::uint32_t taken = taken_by(kind);
    Stage stage = budget_.search(kind, precision, evaluations, parts);
    stage.most.persist = stage.most.persist || (is_blurred() && kind == Stage::search_all);
    const Allowance share = stage.allowance(taken);
    if (taken == 0 || job_.interrupted() || stage.most.work < least_work) return 0;
    // The trial gets what a pixel would with more effort, so that its failure speaks against that too.
    Stage trial = stage;
    trial.most.work = std::min(stage.most.work, tuning::trial_generosity * std::max(share.work, stage.least));
    const Result<double> finished = trial_of(trial, taken);
    if (!finished || *finished == 0) return finished.map([](double) { return 0U; });
    const bool promising = *finished * taken >= tuning::worthwhile_part * left_.queued;
    cut_short_ = cut_short_ || (share.work < stage.most.work && promising);
    if (share.work < std::max(stage.least, least_work) || taken_by(kind) == 0) return 0;
    stage.most = share;
    stage.total = ~std::uint64_t{0};
    return run({&stage, 1}).map([&] { return share.work; });
  }

  /// It goes all the way only if the first part finishes some pixel.
  Result<void> search_slowly(Stage::Kind kind, Precision precision, int parts) {
    const std::uint64_t shallower =
        precision == Precision::exact
            ? std::clamp(left_.queued / tuning::exact_batch, 1U, tuning::exact_least_part)
            : 1;
    const std::uint64_t depth = budget_.deepest(precision) / shallower;
    const std::uint64_t first = budget_.first_part_of(depth);
    const std::uint32_t queued = left_.queued;
    Result<std::uint32_t> share = search(kind, precision, first, parts);
    if (share && first < depth && left_.queued < queued)
      share = search(kind, precision, depth, parts, *share + 1);
    return share.map([](std::uint32_t) {});
  }

  /// Searches again with more work for each pixel, as long as fewer pixels make that affordable.
  Result<void> deepen(Precision precision) {
    const Stage::Kind kind = is_blurred() ? Stage::search_all : Stage::search_unlimited;
    std::uint64_t evaluations = tuning::second_depth;
    for (std::uint32_t round = 0, before = 0; round < tuning::most_deepenings; ++round) {
      evaluations = std::min(evaluations * tuning::deepening, budget_.deepest(precision));
      const std::uint32_t taken = taken_by(kind);
      const std::uint32_t queued = left_.queued;
      const Result<std::uint32_t> share = search(kind, precision, evaluations, 2, 2 * before);
      if (!share) return fail(share.error());
      if (*share == 0) break;
      before = *share;
      const bool gains = queued - left_.queued >= taken / tuning::many_hopeless;
      cut_short_ = gains && taken_by(Stage::search_unlimited) > tuning::worthwhile_part * left_.queued;
      if (!gains && taken_by(kind) == taken) break;
    }
    // At least a trial's sample has shown whether rounding is in the way.
    stuck_ = left_.precision_limited < tuning::worthwhile_part * std::min(left_.queued, sample_size());
    return {};
  }

  const Job& job_;
  StageRunner& runner_;
  PlotReport& report_;
  bool& unfinished_;
  Budget budget_;
  StageCounts left_;
  bool had_last_reasoning_ = false;
  bool cut_short_ = false;  ///< More work would have taken some search further, with a chance of success.
  bool stuck_ = false;      ///< Smaller boxes did not decide pixels whose points are no trouble.
};

Result<void> plot_patch(const Job& job, Precision base, StageRunner& runner, PlotReport& report) {
  bool unfinished = false;
  Result<void> done = PatchPlot(job, runner, report, unfinished).run(base);
  if (done && job.program().curves) {
    done = runner.trace(job, base).map([&](const Traced& traced) {
      report.evaluations[static_cast<int>(Precision::binary32)] += traced.rough_evaluations;
      report.evaluations[static_cast<int>(std::max(base, Precision::binary64))] += traced.fine_evaluations;
      unfinished = unfinished || traced.gave_up;
    });
  }
  if (!done || !unfinished || !can_reason(job)) return done;
  return runner.revise(job,
                       [&](const MapView& map) { reason_about(job, map, runner.value_runner().threads); });
}

/// What the formula alone tells of why a search would end in vain.
void add_causes_of(const Program& program, Causes& causes) {
  const auto is_endless = [](const ParameterBox& box) {
    return std::ranges::any_of(
        box, [](const auto& range) { return !is_finite(range.lo) || !is_finite(range.hi); });
  };
  if ((program.parameters && is_endless(*program.parameters)) ||
      (program.curves && std::ranges::any_of(program.curves->ranges, is_endless)))
    causes.add(Cause::far_values);
  if (has_operator(program, [](Operator op) { return is_any(op, Operator::gcd, Operator::root_sign); }))
    causes.add(Cause::dense_solutions);
  if (program.loops && program.loops->take_limits) causes.add(Cause::convergence);
  if (program.loops && program.loops->wanted_work > program.loops->most_work) causes.add(Cause::long_loop);
  if (program.has_derivative) causes.add(Cause::derivative);
}

Result<void> check(const PlotRequest& request) {
  assert(request.program != nullptr);
  if (request.effort < 0 || request.effort > max_effort) {
    return fail(Fault::bad_input, "the effort must be from 0 to " + std::to_string(max_effort));
  }
  return check_size(request.size).and_then([&] { return check_window(request.window); });
}

}  // namespace

std::vector<Stage> stages_for_one_pixel(const Job& job, Precision base) {
  const Budget budget(job);
  std::vector<Stage> stages;
  for (int level = static_cast<int>(base);
       job.request.effort > 0 && level <= static_cast<int>(Precision::exact); ++level) {
    const auto precision = static_cast<Precision>(level);
    stages.push_back(
        budget.search(Stage::search_all, precision,
                      precision == Precision::binary32 ? tuning::first_depth : budget.deepest(precision), 1));
  }
  return stages;
}

std::shared_ptr<const Program> with_enough_bits(const PlotRequest& request, const StopFlag& stop) {
  const Program& program = *request.program;
  const ExactAxes axes(request.window, request.size);
  const std::optional<Precision> base = axes.precision();
  if (!base || !program.with_bits || program.curves) return request.program;
  const int zoom = std::max(axes.x.digits(), axes.y.digits());
  const int digits = program.constant_reach > max_zoom_bits ? zoom : std::max(zoom, program.constant_reach);
  if (digits <= tuning::float128_digits) return request.program;

  // Large constants, or pixels that are small beside 1, may do no harm.
  const Patch image{0, 0, request.size};
  const bool optional = base != Precision::exact;
  if (optional && (program.loops || digits > max_zoom_bits)) return request.program;
  const int before = optional ? settled_samples({request, axes, image, stop}, Precision::binary128) : 0;
  if (before + 1 >= tuning::sampled_pixels) return request.program;
  PlotRequest deep = request;
  deep.program = program.with_bits(2 * std::min(digits, max_zoom_bits) + tuning::spare_bits);
  if (!deep.program || deep.program->curves) return request.program;
  const bool helps = !optional || settled_samples({deep, axes, image, stop}, Precision::exact) > before + 1;
  return helps ? deep.program : request.program;
}

std::optional<Precision> base_precision(const Program& program, const ExactAxes& axes) {
  if (program.is_deep()) return Precision::exact;
  return axes.precision() == Precision::exact ? std::nullopt : axes.precision();
}

Result<PlotReport> plot_in_stages(const PlotRequest& asked, StageRunner& runner) {
  const auto start = std::chrono::steady_clock::now();
  const Deadline deadline(asked.stop, asked.timeout);
  if (auto checked = check(asked); !checked) return fail(checked.error());
  PlotRequest request = asked;
  request.program = with_enough_bits(asked, deadline.flag());
  const auto fitted = fit_to_window(request, deadline.flag(), runner.value_runner());
  if (!fitted) return fail(fitted.error());
  request.program = *fitted;
  const std::vector<Patch> patches = patches_of(request.size, request.band);
  assert(!patches.empty());
  const int rows = patches.back().row + patches.back().size.height - patches.front().row;
  if (auto begun = runner.begin(request, {request.size.width, rows}, patches.front().row); !begun)
    return fail(begun.error());

  const ExactAxes axes(request.window, request.size);
  const std::optional<Precision> base = base_precision(*request.program, axes);
  PlotReport report;
  report.beyond_precision = !base;
  report.precision = base.value_or(Precision::binary128);
  for (const Patch& patch : patches) {
    const Job job{request, axes, patch, deadline.flag(), &report.causes};
    const auto done =
        base && !job.interrupted() ? plot_patch(job, *base, runner, report) : runner.skip(patch);
    if (!done) return fail(done.error());
  }
  const bool interrupted = deadline.flag().is_raised();
  report.cancelled = request.stop.stop_requested();
  report.timed_out = interrupted && !report.cancelled;
  if (report.beyond_precision) report.causes.add(Cause::too_deep);
  if (interrupted) report.causes.add(Cause::timeout);
  add_causes_of(*request.program, report.causes);
  report.milliseconds =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  return report;
}

}  // namespace certiplot
