#include "interval/long_numbers.hpp"
// These come after it, since it acts on them.
#include <map>

#include "interval/rational_functions.hpp"
#include "render/host_prover.hpp"

namespace certiplot {
namespace {

/// Long fractions multiply slowly, and a plane has no use for their exactness.
Axis<Rational> in_binary(Axis<Rational> axis) {
  for (Interval<Rational>* range : {&axis.start, &axis.step})
    *range = {range->lo.in_binary(false), range->hi.in_binary(true)};
  return axis;
}

/// Whole tiles and pixels are looked at with planes, and the searches inside a pixel are the exact ones.
class DeepProver final : public HostProver {
 public:
  DeepProver(const Job& job, std::uint32_t* live_clauses)
      : bits_(job.program().bits),
        exact_(make_host_prover_in<Rational>(job, live_clauses)),
        scene_(job.scene<Rational>(live_clauses)),
        slots_(job.program().slots) {
    scene_.x = in_binary(scene_.x);
    scene_.y = in_binary(scene_.y);
  }

  void find_live_clauses(const Tile& tile) override { exact_->find_live_clauses(tile); }
  bool matters(const Tile& tile, int clause) override { return exact_->matters(tile, clause); }

  Strip evaluate_box(Tile& tile) override {
    const Strip strip = tile.level == region_level && scene_.tape.clause_count == 1
                            ? evaluate_region(tile)
                            : prover_.evaluate_box(tile, Cell{});
    const bool is_useful = has_strip(strip.word) && is_thinner_than(strip, 1);
    has_met_strip_ = is_useful || (has_met_strip_ && tile.level < region_level);
    return strip;
  }

  /// So deep a curve is mostly straight, and then one plane serves many regions.
  Strip evaluate_region(Tile& tile) {
    constexpr int level = region_level + 2 * level_step;
    Tile block{round_down_to_multiple(tile.x, 1 << level), round_down_to_multiple(tile.y, 1 << level), level};
    const auto [entry, fresh] = blocks_.try_emplace(pack(block));
    if (fresh) entry->second = prover_.evaluate_box(block, Cell{});
    Strip strip = entry->second;
    if (!is_open(strip.word)) return strip;
    if (!has_strip(strip.word) || !is_thinner_than(strip, tuning::shared_strip))
      return prover_.evaluate_box(tile, Cell{});
    for (int shift = level - level_step; shift >= region_level; shift -= level_step)
      strip = strip_of_child(strip, (tile.y >> shift & 3) * 4 + (tile.x >> shift & 3));
    return strip;
  }

  Strip evaluate_cell(Tile& tile, Cell cell) override { return prover_.evaluate_box(tile, cell); }

  /// Planes cost thrice what intervals do, and are of no use to a formula that is made of steps.
  Outcome classify_pixel(Tile pixel, const Strip* /*known*/) override {
    const Outcome first =
        has_met_strip_ ? Outcome{pixel, Verdict::undecided, false} : exact_->classify_pixel(pixel);
    return first.finished ? first : certiplot::classify_pixel(prover_, pixel);
  }

  Outcome search(Tile pixel, const Stage& stage, Allowance allowance,
                 std::optional<Evidence>* evidence) override {
    return exact_->search(pixel, stage, allowance, evidence);
  }
  std::vector<TraceStep> trace(Tile pixel) override { return exact_->trace(pixel); }
  ExactBox box_of(Tile pixel, Cell cell) override { return exact_->box_of(pixel, cell); }

  void add_counts(StageCounts& counts) override {
    exact_->add_counts(counts);
    counts.evaluations += std::exchange(prover_.evaluations, 0);
    counts.work += std::exchange(prover_.work, 0);
  }

 private:
  WorkingBits bits_;
  UpwardRounding rounding_;  ///< For the strips.
  std::unique_ptr<HostProver> exact_;
  Scene<Rational> scene_;
  std::vector<AffineForm<Rational>> slots_;
  Prover<AffineForm<Rational>> prover_{scene_, {slots_.data(), 1}};
  std::map<std::uint64_t, Strip> blocks_;
  /// One that is thinner than its tile, in the present region.
  bool has_met_strip_ = true;
};

}  // namespace

std::unique_ptr<HostProver> make_deep_prover(const Job& job, std::uint32_t* live_clauses) {
  return std::make_unique<DeepProver>(job, live_clauses);
}

}  // namespace certiplot
