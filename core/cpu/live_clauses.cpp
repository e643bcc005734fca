#include "cpu/live_clauses.hpp"

#include <atomic>

#include "base/thread_pool.hpp"
#include "cpu/batch_evaluator.hpp"
#include "cpu/tuning.hpp"

namespace certiplot {
namespace {

class ClauseMarker {
 public:
  ClauseMarker(const Job& job, const Subdivision& task, const VectorUnit* vectors)
      : job_(job),
        live_clauses_(task.live_clauses),
        prover_(make_host_prover(job, task.precision, task.live_clauses)) {
    if (vectors != nullptr)
      batch_.emplace(*vectors, job.scene<float>(task.live_clauses), job.program().slots);
  }

  /// Sets the clause's bit in those of the tile's regions where it may matter.
  void mark(const Tile& tile, int clause) {
    const Size size = job_.patch.size;
    if (tile.level == region_level) {
      const std::ptrdiff_t word =
          first_live_word(tile, size.width, static_cast<int>(job_.program().clauses.size())) + clause / 32;
      std::atomic_ref(live_clauses_[word]).fetch_or(1U << clause % 32, std::memory_order_relaxed);
      return;
    }
    std::array<Tile, children_per_tile> children;
    std::size_t count = 0;
    for (int index = 0; index < children_per_tile; ++index) {
      const Tile child = child_of(tile, index);
      if (child.x < size.width && child.y < size.height) children[count++] = child;
    }
    const LaneSet in_batch = batch_ ? batch_->matters(std::span(children).first(count), clause) : 0;
    for (std::size_t index = 0; index < count && !job_.interrupted(); ++index) {
      if (batch_ ? (in_batch >> index & 1) != 0 : prover_->matters(children[index], clause))
        mark(children[index], clause);
    }
  }

 private:
  const Job& job_;
  std::uint32_t* live_clauses_;
  std::unique_ptr<HostProver> prover_;
  std::optional<BatchEvaluator> batch_;
};

}  // namespace

void find_live_clauses(const Job& job, const Subdivision& task, int threads, const VectorUnit* vectors) {
  const std::size_t clauses = job.program().clauses.size();
  if (clauses == 1) return;
  std::fill_n(task.live_clauses, job.live_words(), 0);
  // A few clauses may be slow ones, so then the threads share each.
  const Size size = job.patch.size;
  int level = region_level + level_step;
  while (clauses >= tuning::many_clauses && 1 << level < std::max(size.width, size.height))
    level += level_step;
  const std::size_t tiles = std::size_t{1} * divide_rounding_up(size.width, 1 << level) *
                            divide_rounding_up(size.height, 1 << level);
  share_work(clauses * tiles, threads, [&](WorkItems& items) {
    ClauseMarker marker(job, task, vectors);
    while (const auto item = job.interrupted() ? std::nullopt : items.next()) {
      marker.mark(tile_number(static_cast<std::uint32_t>(*item % tiles), level, size.width),
                  static_cast<int>(*item / tiles));
    }
  });
}

}  // namespace certiplot
