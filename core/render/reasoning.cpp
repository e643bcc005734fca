#include "render/reasoning.hpp"

#include <algorithm>
#include <cstring>

#include "base/thread_pool.hpp"
#include "render/aligned_pixels.hpp"
#include "symbolic/reasoner.hpp"

namespace certiplot {
namespace {

int column_of(const Outcome& one) { return one.pixel.x; }
int row_of(const Outcome& one) { return one.pixel.y; }

/// In microseconds.
struct Purse {
  long credit;  ///< What failures may still take.
  long left;    ///< What all attempts may.

  [[nodiscard]] bool is_empty() const { return std::min(credit, left) < tuning::least_reasoning; }
};

/// Attempts that share their normal forms.
class Attempts {
 public:
  Attempts(const Job& job, Purse start)
      : purse(start),
        job_(job),
        reasoner_(*job.program().source, job.request.window, job.request.size, job.stop) {}

  Purse purse;

  /// For the pixels, which lie in the rectangle of the patch.
  symbolic::Decision decide(symbolic::Rectangle rectangle, std::span<Outcome> pixels) {
    rectangle.column += job_.patch.column;
    rectangle.row += job_.patch.row;
    const long allowed =
        std::min(purse.left, std::max(purse.credit / tuning::attempts_in_credit, tuning::least_reasoning));
    long work_left = allowed;
    const symbolic::Decision decision = reasoner_.decide(rectangle, work_left);
    const long spent = allowed - work_left;
    purse.left -= spent;
    if (decision.verdict == Verdict::undecided) {
      purse.credit -= spent;
      return decision;
    }
    purse.credit +=
        static_cast<long>(std::min(pixels.size(), tuning::many_pixels)) * tuning::reward_for_pixel;
    for (Outcome& one : pixels) one = {one.pixel, decision.verdict, true};
    return decision;
  }

  [[nodiscard]] bool may_go_on() const { return !purse.is_empty() && !job_.interrupted(); }

 private:
  const Job& job_;
  symbolic::Reasoner reasoner_;
};

using Group = std::span<Outcome>;

/// Where to cut pixels that span a rectangle: at a gap between their columns or rows, which keeps lines
/// whole, or else in the middle.
Size first_part_of(Group pixels, const symbolic::Rectangle& around) {
  const Size size = around.size;
  Size part =
      size.width >= size.height ? Size{size.width / 2, size.height} : Size{size.width, size.height / 2};
  // Scattered pixels hold no line that is worth the search.
  if (pixels.size() < tuning::many_pixels || 2 * std::ssize(pixels) < std::min(size.width, size.height))
    return part;
  std::ptrdiff_t best = 0;
  for (const bool across : {true, false}) {
    std::vector<std::ptrdiff_t> counts(across ? size.width : size.height);
    for (const Outcome& one : pixels)
      ++counts[across ? column_of(one) - around.column : row_of(one) - around.row];
    // A gap counts by the pixels on its lesser side, so that the parts are few and even.
    std::ptrdiff_t before = 0;
    for (int place = 0; place < std::ssize(counts); before += counts[place++]) {
      const std::ptrdiff_t merit = counts[place] > 0 ? 0 : std::min(before, std::ssize(pixels) - before);
      if (merit <= best) continue;
      best = merit;
      part = across ? Size{place, size.height} : Size{size.width, place};
    }
  }
  return part;
}

/// Splits pixels until `take` has dealt with the rectangles that they nearly fill, or has told where to cut
/// those. It lists the pixels that are left alone, and worth a proof of their own.
template <class Take>
void split_into_rectangles(Group pixels, std::vector<Outcome*>& singles, Take& take) {
  // A pixel that has its solution is left to the searches, unless it goes with many others.
  const auto has_solution = [](const Outcome& one) {
    return (one.pixel.state & tile_state::found_true) != 0;
  };
  if (pixels.size() < tuning::many_pixels && std::ranges::all_of(pixels, has_solution)) return;
  if (pixels.size() == 1) return singles.push_back(pixels.data());
  const auto extent = [&pixels](auto place_of) {
    const auto [least, most] = std::ranges::minmax(pixels, {}, place_of);
    return std::pair(place_of(least), place_of(most));
  };
  const auto [left, right] = extent(column_of);
  const auto [top, bottom] = extent(row_of);
  const Size size{right - left + 1, bottom - top + 1};
  const std::size_t area = static_cast<std::size_t>(size.width) * size.height;
  const symbolic::Rectangle around{left, top, size};
  std::optional first_part = first_part_of(pixels, around);
  if (pixels.size() >= tuning::fewest_in_rectangle && 4 * pixels.size() >= 3 * area)
    take(around, pixels, first_part);
  if (!first_part) return;
  const Size end{left + first_part->width, top + first_part->height};
  const auto second = std::partition(pixels.begin(), pixels.end(), [&](const Outcome& one) {
    return column_of(one) < end.width && row_of(one) < end.height;
  });
  const std::span rest(second, pixels.end());
  // The larger part goes first, since it earns the most credit.
  std::array parts{pixels.first(pixels.size() - rest.size()), pixels.last(rest.size())};
  if (parts[0].size() < parts[1].size()) std::swap(parts[0], parts[1]);
  for (const Group part : parts) split_into_rectangles(part, singles, take);
}

/// How some items are shared out.
struct Waves {
  long least;   ///< The credit that each task gets.
  long charge;  ///< The purse bears one task for each of this.
  std::size_t largest_batch;
};

/// Runs tasks in waves, side by side, each with its share of the purse. A wave has as many as the purse
/// bears, or some times those that succeeded in the last, and then each takes more items. Returns how many
/// items it took.
std::size_t run_in_waves(const Job& job, Purse& purse, const Waves& plan, std::size_t count, int threads,
                         const std::function<void(std::size_t, Attempts&)>& take) {
  std::size_t done = 0;
  for (long successes = 0; done < count && !purse.is_empty() && !job.interrupted();) {
    const long grown = std::exchange(successes, 0) * tuning::wave_growth;
    const std::size_t batch = std::clamp<std::size_t>(
        std::min<std::size_t>(4 * grown, count - done) / tuning::fewest_batches, 1, plan.largest_batch);
    const long size =
        std::clamp<long>(std::min(std::max(purse.credit / plan.charge, grown), purse.left / plan.least), 1,
                         static_cast<long>(divide_rounding_up(count - done, batch)));
    const Purse share{std::max(purse.credit / size, plan.least), purse.left / size};
    share_work(size, threads, [&](WorkItems& tasks) {
      while (const auto task = tasks.next()) {
        Attempts own(job, share);
        for (std::size_t item = done + *task * batch; item < std::min(done + (*task + 1) * batch, count);
             ++item)
          take(item, own);
        const std::lock_guard lock(tasks.mutex);
        purse = {purse.credit + own.purse.credit - share.credit, purse.left + own.purse.left - share.left};
        successes += own.purse.credit > share.credit ? 1 : 0;
      }
    });
    done = std::min(done + size * batch, count);
  }
  return done;
}

/// Takes whole rectangles of pixels where it can, so that a row along an asymptote, or a region where an
/// identity holds, needs one proof. Returns the single pixels that are left.
std::vector<Outcome*> settle_rectangles(const Job& job, Purse& purse, Group pixels, int threads) {
  std::vector<Outcome*> singles;
  std::vector<Group> groups;
  const auto list = [&](const symbolic::Rectangle& /*rectangle*/, Group group,
                        std::optional<Size>& first_part) {
    groups.push_back(group);
    first_part.reset();
  };
  split_into_rectangles(pixels, singles, list);
  std::ranges::stable_sort(groups, std::greater(), &Group::size);

  std::vector<std::vector<Outcome*>> left(groups.size());
  const auto settle = [&](std::size_t index, Attempts* attempts) {
    const auto decide = [&](const symbolic::Rectangle& rectangle, Group group,
                            std::optional<Size>& first_part) {
      if (attempts != nullptr && attempts->may_go_on()) {
        const symbolic::Decision decision = attempts->decide(rectangle, group);
        first_part =
            decision.verdict == Verdict::undecided ? std::optional(decision.first_part) : std::nullopt;
      } else if (group.size() > tuning::most_unpaid_singles) {
        first_part.reset();
      }
    };
    split_into_rectangles(groups[index], left[index], decide);
  };
  const std::size_t tried =
      run_in_waves(job, purse, {purse.credit, purse.credit, 1}, groups.size(), threads,
                   [&](std::size_t index, Attempts& attempts) { settle(index, &attempts); });
  for (std::size_t index = 0; index < groups.size(); ++index) {
    if (index >= tried) settle(index, nullptr);
    singles.insert(singles.end(), left[index].begin(), left[index].end());
  }
  return singles;
}

void settle_singles(const Job& job, Purse& purse, std::span<Outcome* const> pixels, int threads) {
  // One of a few pixels may need all the credit, and seldom wastes it.
  const long least = std::min(purse.credit, tuning::attempts_in_credit * tuning::credit_for_task);
  const Waves plan{pixels.size() <= tuning::last_few ? purse.credit : least,
                   std::min(purse.credit, tuning::credit_for_task), tuning::most_pixels_in_batch};
  run_in_waves(job, purse, plan, pixels.size(), threads, [&](std::size_t index, Attempts& attempts) {
    Outcome* const one = pixels[index];
    if (attempts.may_go_on()) attempts.decide({column_of(*one), row_of(*one), {1, 1}}, {one, 1});
  });
}

bool has_exact_signs(const Job& job) {
  return job.program().source && !job.program().is_deep() && symbolic::has_exact_edges(job.request.window);
}

}  // namespace

bool can_reason(const Job& job) {
  return job.request.effort > 0 && (job.program().aligned || has_exact_signs(job)) && !job.interrupted();
}

Stage last_reasoning(const Job& job) {
  return {Stage::reason_about_all, Precision::exact, {}, at_effort(tuning::last_credit, job.request.effort)};
}

void reason_about(const Job& job, const Stage& stage, std::span<Outcome> pixels, int threads) {
  pixels = settle_aligned(job, pixels);
  if (pixels.empty() || !has_exact_signs(job)) return;
  const std::uint64_t most = at_effort(tuning::most_reasoning, job.request.effort);
  Purse purse{static_cast<long>(stage.total), static_cast<long>(most)};
  std::vector<Outcome*> singles = settle_rectangles(job, purse, pixels, threads);
  // Rectangles that a curve crosses say nothing against their pixels.
  purse.credit = std::max(purse.credit, static_cast<long>(stage.total));
  if (stage.kind == Stage::reason)
    std::erase_if(singles,
                  [](const Outcome* one) { return (one->pixel.state & tile_state::precision_limited) == 0; });
  if (stage.kind != Stage::reason_in_bulk) settle_singles(job, purse, singles, threads);
  // So much is spent only on successes.
  if (purse.left < tuning::credit_for_task && purse.left < purse.credit) job.note(Cause::effort);
}

void reason_about(const Job& job, const MapView& map, int threads) {
  std::vector<Outcome> pixels;
  for (int row = 0; row < job.patch.size.height && pixels.size() < tuning::most_reasoned_pixels; ++row) {
    const Verdict* const first = map.from(0, row).verdicts;
    const Verdict* const end = first + job.patch.size.width;
    const auto* next = first;
    while ((next = static_cast<const Verdict*>(
                std::memchr(next, static_cast<int>(Verdict::undecided), end - next))) != nullptr) {
      const Tile pixel{static_cast<std::uint16_t>(next++ - first), static_cast<std::uint16_t>(row)};
      pixels.push_back({pixel, Verdict::undecided, false});
    }
  }
  if (pixels.empty()) return;
  reason_about(job, last_reasoning(job), pixels, threads);
  for (const Outcome& one : pixels) {
    if (!one.finished) continue;
    const MapView place = map.from(one.pixel.x, one.pixel.y);
    *place.verdicts = one.verdict;
    if (place.origins != nullptr) *place.origins = pack_origin(Precision::exact, 0);
  }
}

}  // namespace certiplot
