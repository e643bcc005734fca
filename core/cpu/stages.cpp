#include "cpu/stages.hpp"

#include <algorithm>

#include "base/thread_pool.hpp"
#include "cpu/batch_evaluator.hpp"
#include "cpu/live_clauses.hpp"
#include "cpu/tuning.hpp"
#include "lanes/crew.hpp"
#include "lanes/tuning.hpp"
#include "render/reasoning.hpp"

namespace certiplot {
namespace {

/// One thread's share of the work. It takes a region level by level, to evaluate tiles in batches.
class Descent {
 public:
  Descent(const Subdivision& task, const Job& job, const VectorUnit* vectors, bool in_batches)
      : task_(task), job_(job), vectors_(vectors) {
    if (in_batches) batch_.emplace(*vectors, job.scene<float>(task.live_clauses), job.program().slots);
    prover_ = make_host_prover(job, task.precision, task.live_clauses);
  }

  std::vector<std::uint64_t> queue;
  StageCounts counts;

  /// Its live clauses must have been found.
  void plot_region(Tile region) {
    if (job_.interrupted()) return paint(region, Verdict::undecided);
    const Strip strip = prover_->evaluate_box(region);
    descend(region, strip);
    for (int level = region_level - level_step; level >= 0; level -= level_step) {
      std::vector<Tile>& tiles = waiting_[level / level_step];
      for (std::size_t first = 0; first < tiles.size(); first += block_lanes) {
        evaluate_boxes(
            std::span(tiles).subspan(first, std::min<std::size_t>(block_lanes, tiles.size() - first)));
      }
      tiles.clear();
    }
    prover_->add_counts(counts);
  }

 private:
  void paint(const Tile& tile, Verdict verdict) {
    paint_tile(task_.map, job_.patch.size, tile, verdict, pack_origin(task_.precision, tile.level + 1));
  }

  void evaluate_boxes(std::span<Tile> tiles) {
    std::array<Strip, block_lanes> strips{};
    const bool stopped = job_.interrupted();
    const bool batched = batch_ && !stopped && tiles.size() >= tuning::fewest_lanes;
    const LaneSet known = batched ? ~batch_->evaluate_boxes(tiles, strips.data()) : 0;
    counts.evaluations += batched ? tiles.size() : 0;
    for (std::size_t index = 0; index < tiles.size(); ++index) {
      Tile& tile = tiles[index];
      Strip& strip = strips[index];
      const bool is_known = (known >> index & 1) != 0;
      if (stopped) {
        paint(tile, Verdict::undecided);
      } else if (tile.level > 0) {
        if (!is_known) strip = prover_->evaluate_box(tile);
        descend(tile, strip);
      } else {
        if (is_known) tile.state |= findings_of(strip.word);
        Outcome outcome = conclude(tile, is_known && !is_open(strip.word));
        if (!outcome.finished) outcome = prover_->classify_pixel(tile, is_known ? &strip : nullptr);
        paint(outcome.pixel, outcome.verdict);
        counts.count(outcome);
        if (!outcome.finished) queue.push_back(pack(outcome.pixel));
      }
    }
  }

  /// `strip` holds for the tile, though it may have been found on a greater one.
  void descend(const Tile& tile, const Strip& strip) {
    if (!is_open(strip.word)) return paint(tile, verdict_of(strip.word));
    const bool usable = has_strip(strip.word) && is_thinner_than(strip, tuning::usable_strip);
    const bool sharp =
        usable && is_thinner_than(strip, tuning::sharp_strip / static_cast<float>(1 << tile.level));
    const Verdicts verdicts = judge_children(strip, usable);
    const Size size = job_.patch.size;
    // Those of its pixels that are undecided get painted again.
    const bool paints_rows = tile.level == level_step && task_.map.origins == nullptr &&
                             tile.x + 4 <= size.width && tile.y + 4 <= size.height;
    for (std::size_t row = 0; paints_rows && row < 4; ++row)
      std::copy_n(&verdicts[4 * row], 4, task_.map.verdicts + (tile.y + row) * task_.map.pitch + tile.x);
    for (int index = 0; index < children_per_tile; ++index) {
      const Verdict verdict = verdicts[index];
      if (paints_rows && verdict != Verdict::undecided) continue;
      const Tile child = child_of(tile, index);
      if (child.x >= size.width || child.y >= size.height) continue;
      if (verdict != Verdict::undecided && (verdict != Verdict::solution || child.level == 0)) {
        paint(child, verdict);
      } else if (sharp && child.level > 0) {
        descend(child, strip_of_child(strip, index));
      } else {
        waiting_[child.level / level_step].push_back(child);
      }
    }
  }

  using Verdicts = std::array<Verdict, children_per_tile>;

  [[nodiscard]] Verdicts judge_children(const Strip& strip, bool usable) const {
    if (usable && vectors_ != nullptr) return vectors_->judge_children(strip);
    Verdicts verdicts{};
    for (int index = 0; index < children_per_tile; ++index)
      verdicts[index] = usable ? verdict_of(strip_of_child(strip, index)) : Verdict::undecided;
    return verdicts;
  }

  const Subdivision& task_;
  const Job& job_;
  const VectorUnit* vectors_;
  std::optional<BatchEvaluator> batch_;
  std::unique_ptr<HostProver> prover_;
  std::array<std::vector<Tile>, region_level / level_step> waiting_;
};

/// The long types have no vectors.
CrewPlan plan_for(const Job& job, Precision precision, const VectorUnit* vectors) {
  return {precision <= Precision::binary64 ? vectors : nullptr, job.program(), job.stop};
}

void search_each(const Job& job, const Stage& stage, std::span<Outcome> outcomes, std::uint32_t* live_clauses,
                 Cores cores, StageCounts& counts) {
  const Allowance allowance = stage.allowance(static_cast<std::uint32_t>(outcomes.size()));
  std::vector<std::uint32_t> taken;
  for (std::uint32_t index = 0; index < outcomes.size(); ++index) {
    if (stage.takes(outcomes[index].pixel, allowance)) taken.push_back(index);
  }
  const std::size_t batch = batch_for_crews(taken.size(), cores.threads);
  // Each pixel's short tape is its own.
  const CrewPlan plan =
      plan_for(job, stage.precision, job.program().worth_simplifying ? nullptr : cores.vectors);
  share_among_crews(plan, divide_rounding_up(taken.size(), batch), cores.threads,
                    [&](WorkItems& batches, Companions* companions) {
                      const std::unique_ptr<HostProver> prover =
                          make_host_prover(job.among(companions), stage.precision, live_clauses);
                      StageCounts own;
                      while (const auto taken_batch = batches.next()) {
                        const std::size_t first = *taken_batch * batch;
                        for (const std::uint32_t index :
                             std::span(taken).subspan(first, std::min(batch, taken.size() - first))) {
                          if (!job.interrupted())
                            outcomes[index] = prover->search(outcomes[index].pixel, stage, allowance);
                        }
                        prover->add_counts(own);
                      }
                      const std::lock_guard lock(batches.mutex);
                      counts += own;
                    });
}

}  // namespace

void paint_tile(const MapView& map, Size size, const Tile& tile, Verdict verdict, std::uint8_t origin) {
  // Most tiles are this small, and a length that is known saves a call for each row.
  const auto paint_square = [&](auto side) {
    const MapView corner = map.from(tile.x, tile.y);
    for (int row = 0; row < side; ++row) std::fill_n(corner.verdicts + row * map.pitch, side.value, verdict);
  };
  const int columns = std::min(1 << tile.level, size.width - tile.x);
  if (map.origins == nullptr && columns == 1 << tile.level && tile.y + columns <= size.height) {
    if (columns == 1) return paint_square(std::integral_constant<int, 1>());
    if (columns == 4) return paint_square(std::integral_constant<int, 4>());
    if (columns == 16) return paint_square(std::integral_constant<int, 16>());
  }
  for (int row = tile.y; row < std::min(tile.y + (1 << tile.level), size.height); ++row) {
    const MapView run = map.from(tile.x, row);
    std::fill_n(run.verdicts, columns, verdict);
    if (run.origins != nullptr) std::fill_n(run.origins, columns, origin);
  }
}

void subdivide(const Job& job, const Subdivision& task, Cores cores, std::vector<std::uint64_t>& queue,
               StageCounts& counts) {
  queue.clear();
  // Each tile has its own way through parameters, so those take a crew.
  const bool in_batches = cores.vectors != nullptr && task.precision == Precision::binary32 &&
                          suits_lanes(job.program()) && !job.program().parameters;
  find_live_clauses(job, task, cores.threads, in_batches ? cores.vectors : nullptr);
  const CrewPlan plan = plan_for(job, task.precision, in_batches ? nullptr : cores.vectors);
  share_among_crews(plan, job.regions(), cores.threads, [&](WorkItems& regions, Companions* companions) {
    const Job own = job.among(companions);
    Descent descent(task, own, cores.vectors, in_batches);
    while (const auto region = regions.next())
      descent.plot_region(
          tile_number(static_cast<std::uint32_t>(*region), region_level, job.patch.size.width));
    const std::lock_guard lock(regions.mutex);
    queue.insert(queue.end(), descent.queue.begin(), descent.queue.end());
    counts += descent.counts;
  });
}

std::vector<Outcome> search_queue(const Job& job, const Stage& stage, std::vector<std::uint64_t>& queue,
                                  std::uint32_t* live_clauses, Cores cores, StageCounts& counts) {
  if (job.interrupted()) queue.clear();
  std::vector<Outcome> outcomes;
  outcomes.reserve(queue.size());
  for (const std::uint64_t word : queue) outcomes.push_back({unpack_tile(word), Verdict::undecided, false});
  if (stage.kind >= Stage::reason) {
    reason_about(job, stage, outcomes, cores.threads);
  } else {
    search_each(job, stage, outcomes, live_clauses, cores, counts);
  }
  queue.clear();
  for (const Outcome& outcome : outcomes) {
    counts.count(outcome);
    if (!outcome.finished) queue.push_back(pack(outcome.pixel));
  }
  std::erase_if(outcomes, [](const Outcome& outcome) { return outcome.verdict == Verdict::undecided; });
  return outcomes;
}

}  // namespace certiplot
