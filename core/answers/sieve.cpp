#include "answers/sieve.hpp"

#include <array>
#include <cmath>

#include "answers/cost.hpp"
#include "base/thread_pool.hpp"
#include "compile/compile.hpp"
#include "cuda/evaluate_values.hpp"
#include "device/gpu.hpp"
#include "tape/value.hpp"

namespace certiplot::answers {
namespace {

using Enclosure = DecoratedInterval<double>;
using Cell = std::array<Enclosure, 2>;
using Sides = std::array<Interval<double>, 2>;

struct Costed {
  std::shared_ptr<const Program> program;
  /// Of one evaluation, and at least 1.
  std::size_t work;
};
using Programs = std::vector<Costed>;

/// Cells stay so much wider than a number's last place that their edges are exact, and rounding is slight.
constexpr int finest_binade = -44;
/// By the time that this share of a side is left, cells are far smaller than the gaps between solutions, and
/// Newton's method works at its first try. Set by sin(x^2) = 0, and the SIAM function's critical points.
constexpr std::array<double, 2> final_share{0x1p-12, 0x1p-16};
/// A round of so few cells costs less than one step in Arb, so those go on.
constexpr std::size_t cheap_cells = 8;
/// On a line, so many cells end the halving at this share. Either they are many roots, which Newton's steps
/// narrow faster, or the flat stretch of a multiple one, which only Arb gets to the end of.
constexpr std::size_t many_cells = 1024;
constexpr double early_share = 0x1p-7;
/// Newton's steps in binary64 repay the compiling of their slopes from this many boxes on.
constexpr std::size_t many_boxes = 32;
/// Threads and the GPU are worth their start from this much work on, in units of Program::typical_cost.
constexpr std::size_t thread_work = 1 << 14;
constexpr std::size_t gpu_work = 1 << 19;
constexpr std::size_t running_gpu_work = 1 << 16;
/// A round may cost this much, which is a second or two of one thread.
constexpr std::size_t most_round_work = 1 << 28;

bool has_ready_gpu() {
  static const bool ready = [] {
    const GpuFacts facts = gather_gpu_facts();
    return facts.usable() && !facts.must_compile();
  }();
  return ready;
}

/// Nothing is known of the cells that are left when the goal's token is set.
std::vector<Enclosure> enclose_all(const Costed& term, const std::vector<Cell>& cells, const Goal& goal,
                                   GpuValues& gpu) {
  const Program& program = *term.program;
  if (goal.on_gpu && cells.size() * term.work >= (gpu.has_started() ? running_gpu_work : gpu_work) &&
      !has_special_functions(program) && has_ready_gpu()) {
    if (auto values = gpu.evaluate(program, cells)) return std::move(*values);
  }
  std::vector<Enclosure> values(cells.size(), {entire<double>(), decoration::broken});
  const std::size_t share = std::max<std::size_t>(thread_work / term.work, 1);
  share_work((cells.size() + share - 1) / share, goal.threads, [&](WorkItems& items) {
    for (auto item = items.next(); item && !goal.stop.stop_requested(); item = items.next()) {
      const std::size_t first = *item * share;
      evaluate_values(program, std::span(cells).subspan(first, std::min(share, cells.size() - first)),
                      std::span(values).subspan(first));
    }
  });
  return values;
}

/// J⁻¹ f by Cramer's rule, for one box of the lists in Sieve::narrowed. Needs upward rounding.
std::optional<Sides> newton_shifts(const std::vector<std::vector<Enclosure>>& found, std::size_t box,
                                   std::size_t count) {
  for (const std::vector<Enclosure>& values : found) {
    if ((values[box].decoration & decoration::broken) != 0 || !is_finite(mag(values[box])))
      return std::nullopt;
  }
  const auto at = [&](std::size_t index) -> const Interval<double>& { return found[index][box]; };
  const Interval<double> determinant = count == 1 ? at(0) : at(0) * at(3) - at(1) * at(2);
  if (holds_zero(determinant) || !is_finite(mag(determinant))) return std::nullopt;
  if (count == 1) return Sides{at(1) / determinant, {}};
  return Sides{(at(4) * at(3) - at(1) * at(5)) / determinant, (at(0) * at(5) - at(4) * at(2)) / determinant};
}

class Sieve {
 public:
  Sieve(const ir::Graph& graph, const Sifting& sifting, const Box& range, const Goal& goal)
      : graph_(graph), sifting_(sifting), range_(range), goal_(goal) {}

  /// False if binary64 cannot serve.
  bool start() {
    Cell whole{};
    for (std::size_t side = 0; side < range_.size(); ++side) {
      constexpr long widest_binade = 900;
      constexpr int first_halvings = 4;
      const long width = -depth_in(range_[side], {0, 1});
      if (std::labs(width) > widest_binade) return false;
      steps_[side] = std::ldexp(1.0, static_cast<int>(width) - first_halvings);
      whole[side].lo = std::floor(arf_get_d(range_[side].lo, ARF_RND_FLOOR) / steps_[side]) * steps_[side];
      whole[side].hi = std::ceil(arf_get_d(range_[side].hi, ARF_RND_CEIL) / steps_[side]) * steps_[side];
      finest_[side] = std::ldexp(std::max(-whole[side].lo, whole[side].hi), finest_binade);
      if (steps_[side] < finest_[side]) return false;
    }
    window_.x0 = make_edge(whole[0].lo);
    window_.x1 = make_edge(whole[0].hi);
    if (range_.size() > 1) {
      window_.y0 = make_edge(whole[1].lo);
      window_.y1 = make_edge(whole[1].hi);
    }
    cells_ = {whole};
    cut();
    programs_ = compiled(sifting_.terms);
    return !programs_.empty();
  }

  std::vector<Box> run() {
    std::size_t cost = 1;
    for (const auto& program : programs_) cost += program.work;
    const std::size_t most_cells = std::min(sifting_.most_cells, most_round_work / cost);
    const std::size_t parts = std::size_t{1} << range_.size();
    for (double share_of_cell = 1 / static_cast<double>(cells_.size());;
         share_of_cell /= static_cast<double>(parts)) {
      for (const auto& program : programs_) rule_out(program);
      const double share = static_cast<double>(cells_.size()) * share_of_cell;
      const bool is_crowded = range_.size() == 1 && !sifting_.slopes.empty() && cells_.size() > many_cells;
      const bool is_sparse = share < final_share.at(range_.size() - 1) || (share < early_share && is_crowded);
      if (cells_.empty() || (is_sparse && cells_.size() > cheap_cells) ||
          cells_.size() * parts > most_cells || steps_[0] < finest_[0] || steps_[1] < finest_[1] ||
          goal_.stop.stop_requested())
        break;
      for (double& step : steps_) step /= 2;
      cut();
    }
    const std::vector<Sides> clusters = narrowed(clusters_of(sides_of_cells()));
    std::vector<Box> boxes;
    boxes.reserve(clusters.size());
    for (const Sides& cluster : clusters) {
      Box& box = boxes.emplace_back();
      for (std::size_t side = 0; side < range_.size(); ++side)
        box.push_back({cluster[side].lo, cluster[side].hi});
    }
    return boxes;
  }

 private:
  /// None if one fails.
  [[nodiscard]] Programs compiled(const std::vector<NodeId>& terms) const {
    Programs programs;
    for (const NodeId term : terms) {
      Expression value;
      Substitution names;
      for (std::size_t side = 0; side < range_.size(); ++side)
        names[graph_[sifting_.unknowns[side]].op] = value.make(side == 0 ? Operator::x : Operator::y);
      value.root = value.import(graph_, term, names);
      const auto program = compile_value(value);
      if (!program) return {};
      programs.push_back({*program, 1 + cost_in(**program, window_)});
    }
    return programs;
  }

  [[nodiscard]] std::vector<Sides> sides_of_cells() const {
    std::vector<Sides> all;
    all.reserve(cells_.size());
    for (const Cell& cell : cells_) all.push_back({cell[0], cell[1]});
    return all;
  }

  /// Takes interval Newton steps on all the boxes at once, which leaves Arb one step of three.
  [[nodiscard]] std::vector<Sides> narrowed(std::vector<Sides> boxes) {
    // Each doubles the bits. A box keeps some, since Arb's step must fit inside it.
    constexpr int most_steps = 4;
    constexpr int kept_binade = -10;
    const std::size_t count = range_.size();
    const Programs slopes = boxes.size() < many_boxes || sifting_.slopes.size() != count * count
                                ? Programs()
                                : compiled(sifting_.slopes);
    if (slopes.empty()) return boxes;
    std::vector<Sides> done;
    for (int step = 0; step < most_steps && !boxes.empty(); ++step) {
      std::vector<Cell> whole(boxes.size());
      std::vector<Cell> centres(boxes.size());
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        for (std::size_t side = 0; side < count; ++side) {
          whole[i][side] = {boxes[i][side], 0};
          centres[i][side] = {exactly((boxes[i][side].lo + boxes[i][side].hi) / 2), 0};
        }
      }
      // The slopes, the values at the centres, and at first those on the boxes, which must be unbroken.
      std::vector<std::vector<Enclosure>> found;
      for (const auto& program : slopes) found.push_back(enclose_all(program, whole, goal_, gpu_));
      for (const auto& program : programs_) found.push_back(enclose_all(program, centres, goal_, gpu_));
      for (const auto& program : step == 0 ? programs_ : Programs())
        found.push_back(enclose_all(program, whole, goal_, gpu_));

      std::vector<Sides> next;
      const UpwardRounding rounding;
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        const std::optional<Sides> shifts = newton_shifts(found, i, count);
        Sides box = boxes[i];
        bool goes_on = shifts.has_value();
        for (std::size_t side = 0; shifts && side < count; ++side) {
          const double kept = std::ldexp(finest_[side], kept_binade);
          box[side] =
              intersect(box[side], centres[i][side] - (*shifts)[side] + Interval<double>{-kept, kept});
          goes_on =
              goes_on && 2 * width(box[side]) < width(boxes[i][side]) && width(box[side]) > finest_[side];
          if (box[side].lo == box[side].hi) box[side] = boxes[i][side];
        }
        if (box[0].lo <= box[0].hi && box[1].lo <= box[1].hi) (goes_on ? next : done).push_back(box);
      }
      boxes = std::move(next);
    }
    boxes.insert(boxes.end(), done.begin(), done.end());
    return boxes;
  }

  /// Into cells of the present steps.
  void cut() {
    for (std::size_t side = 0; side < range_.size(); ++side) {
      std::vector<Cell> parts;
      parts.reserve(2 * cells_.size());
      for (const Cell& cell : cells_) {
        for (Cell part = cell; part[side].lo < cell[side].hi; part[side].lo = part[side].hi) {
          part[side].hi = part[side].lo + steps_[side];
          parts.push_back(part);
        }
      }
      cells_ = std::move(parts);
    }
  }

  void rule_out(const Costed& program) {
    if (sifting_.keeps_least) lower_ceiling(program);
    const std::vector<Enclosure> values = enclose_all(program, cells_, goal_, gpu_);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const Enclosure& value = values[i];
      if (!is_undefined(value) && (sifting_.keeps_least ? value.lo <= ceiling_ : holds_zero(value)))
        cells_[kept++] = cells_[i];
    }
    cells_.resize(kept);
  }

  /// By the values at the cells' middles.
  void lower_ceiling(const Costed& program) {
    std::vector<Cell> middles = cells_;
    for (Cell& middle : middles) {
      for (std::size_t side = 0; side < range_.size(); ++side)
        middle[side].hi = middle[side].lo += steps_[side] / 2;
    }
    for (const Enclosure& value : enclose_all(program, middles, goal_, gpu_)) {
      if ((value.decoration & decoration::partial) == 0) ceiling_ = std::min(ceiling_, value.hi);
    }
  }

  const ir::Graph& graph_;
  const Sifting& sifting_;
  const Box& range_;
  const Goal& goal_;
  Window window_;
  Programs programs_;
  GpuValues gpu_;
  std::vector<Cell> cells_;
  /// The cells' widths, which are powers of two.
  std::array<double, 2> steps_{};
  std::array<double, 2> finest_{};
  /// The least value is no greater.
  double ceiling_ = verify::infinity;
};

}  // namespace

std::vector<Box> sift(const ir::Graph& graph, const Sifting& sifting, const Box& range, const Goal& goal) {
  Sieve sieve(graph, sifting, range, goal);
  const bool has_tape = range.size() == 1 || range.size() == 2;
  return has_tape && sieve.start() ? sieve.run() : std::vector<Box>(1, range);
}

}  // namespace certiplot::answers
