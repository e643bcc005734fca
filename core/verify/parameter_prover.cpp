// The rules of proof for a relation with parameters. Each box hands its parts the ranges of the parameters
// that it could not rule out.
#include <algorithm>
#include <bit>
#include <deque>

#include "verify/cell.hpp"
#include "verify/prover.hpp"

namespace certiplot::verify {
namespace {

using Cells = std::vector<Cell>;

constexpr long most_work_on_a_tile = 1 << 18;

bool contains(const Box& outer, const Box& inner) {
  return outer.left <= inner.left && inner.left + inner.width <= outer.left + outer.width &&
         outer.top <= inner.top && inner.top + inner.height <= outer.top + outer.height;
}

/// Places in a box that are unlikely to lie on an axis or a diagonal.
std::array<Box, 4> spots_in(const Box& box) {
  std::array<Box, 4> spots = quarters_of(box);
  for (Box& spot : spots) spot = {spot.left + spot.width * 37 / 128, spot.top + spot.height * 83 / 128, 0, 0};
  return spots;
}

class ParameterProver final : public Prover {
 public:
  ParameterProver(const std::vector<Clause>& clauses, const Grid& grid)
      : across_(grid.across, grid.precision), down_(grid.down, grid.precision), precision_(grid.precision) {
    clauses_.reserve(clauses.size());
    for (const Clause& clause : clauses) clauses_.emplace_back(clause, across_, down_, grid.precision);
  }

  void start_tile() override {
    path_.clear();
    work_limit_ = work() + most_work_on_a_tile;
  }

  Look look_at(const Box& box, bool may_be_full) override {
    if (work() > work_limit_) return {Truth::unknown, true};
    Cells cells = cells_for(box);
    const Truth truth = refine(cells, box, may_be_full, path_.empty() ? 2048 + 32 * precision_ : 512);
    const bool hopeless =
        std::all_of(cells.begin(), cells.end(), [](const Cell& cell) { return cell.endless; }) &&
        std::any_of(cells.begin(), cells.end(), [&](const Cell& cell) { return spots_left(cell) == 4; });
    path_.push_back({box, std::move(cells)});
    return {truth, hopeless};
  }

  Finding search(const Box& pixel, Truth wanted, Finding expected, int& budget) override {
    Cells cells = cells_for(pixel);
    if (wanted == Truth::never) return find_gap(pixel, std::move(cells), budget);
    // A claim is usually right, and a wrong one far from right, so short searches come first.
    const bool absent = expected == Finding::no_point;
    const int whole = budget;
    const std::pair<Seek, int> searches[] = {{Seek::nothing, absent ? 32 : 0},
                                             {Seek::witness, 12},
                                             {Seek::nothing, absent ? whole : 0},
                                             {Seek::exact_witness, 12},
                                             {Seek::witness, absent ? whole / 4 : whole}};
    for (const auto& [seek, splits] : searches) {
      if (splits == 0) continue;
      const Finding finding = find_solution(pixel, cells, seek, std::min(splits, whole));
      if (finding != Finding::unknown) return finding;
    }
    budget = 0;
    return Finding::unknown;
  }

 private:
  enum class Seek : std::uint8_t { nothing, witness, exact_witness };

  struct Step {
    Box box;
    Cells cells;
  };

  [[nodiscard]] long work() const {
    long sum = 0;
    for (const CellProver& clause : clauses_) sum += clause.work();
    return sum;
  }

  /// At how many of four points of its box the cell is not ruled out.
  long spots_left(Cell cell) {
    const std::array<Box, 4> spots = spots_in(cell.box);
    return std::count_if(spots.begin(), spots.end(), [&](const Box& spot) {
      cell.box = spot;
      return clauses_[cell.clause].look_at(cell).truth != Truth::never;
    });
  }

  /// They hold all values of the parameters that matter to the box.
  Cells cells_for(const Box& box) {
    while (!path_.empty() && !contains(path_.back().box, box)) path_.pop_back();
    if (!path_.empty()) return path_.back().cells;
    Cells cells;
    for (std::size_t clause = 0; clause < clauses_.size(); ++clause) {
      Cell cell = clauses_[clause].whole();
      cell.clause = clause;
      cell.box = box;
      for (const Variable parameter : parameters) set_aside_endless(cell, parameter, cells);
      cells.push_back(std::move(cell));
    }
    std::stable_partition(cells.begin(), cells.end(), [](const Cell& cell) { return !cell.endless; });
    return cells;
  }

  /// Cuts off each end of a range that cannot be ruled out, however far out it starts.
  void set_aside_endless(Cell& cell, Variable parameter, Cells& ends) {
    constexpr double horizon = 64;
    const double gap = is_integer(parameter) ? 1 : 0;
    if (cell[parameter].is_bounded()) return;
    Real far;
    arf_set_si_2exp_si(far, 1, precision_);
    for (const bool upward : {true, false}) {
      Cell end = cell;
      end[parameter] = upward ? Range{far, infinity} : Range{-infinity, -far};
      if (spots_left(end) == 0) continue;
      end[parameter] = upward ? Range{horizon + gap, infinity} : Range{-infinity, -horizon - gap};
      end.endless = true;
      ends.push_back(std::move(end));
      (upward ? cell[parameter].hi : cell[parameter].lo) = upward ? horizon : -horizon;
    }
  }

  /// Splits along one of the variables; they take turns.
  std::optional<Cell> split(Cell& cell, Variables variables) {
    const unsigned turn = cell.splits++;
    const CellProver& clause = clauses_[cell.clause];
    std::vector<Variable> choices;
    for (unsigned rest = variables & clause.free() & ~edges; rest != 0; rest &= rest - 1)
      choices.push_back(static_cast<Variable>(std::countr_zero(rest)));
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (std::optional<Cell> other = clause.split(cell, choices[(turn + i) % choices.size()])) return other;
    }
    return std::nullopt;
  }

  /// Drops the cells that miss the box, and splits those that are too coarse for it.
  Truth refine(Cells& cells, const Box& box, bool may_be_full, long splits) {
    constexpr std::size_t most_kept = 48;
    Cells open(cells.rbegin(), cells.rend());
    for (cells.clear(); !open.empty();) {
      Cell cell = std::move(open.back());
      open.pop_back();
      cell.box = box;
      CellProver& clause = clauses_[cell.clause];
      const CellProver::Outcome outcome = clause.look_at(cell);
      if (outcome.truth == Truth::never) continue;
      if (outcome.truth == Truth::always ? clause.covers_areas() : may_be_full && clause.covers(cell))
        return Truth::always;
      std::optional<Cell> other;
      if (!cell.endless && cells.size() < most_kept && splits > 0) other = split(cell, outcome.coarse);
      if (other) {
        --splits;
        open.push_back(std::move(*other));
      }
      (other ? open : cells).push_back(std::move(cell));
    }
    return cells.empty() ? Truth::never : Truth::unknown;
  }

  /// A witness is most likely in a large box, so the search is breadth first. But it dives into cells that
  /// are too coarse for the pixel, to find one turn among many.
  Finding find_solution(const Box& pixel, const Cells& cells, Seek seek, int budget) {
    constexpr int longest_dive = 16;
    std::deque<Cell> open(cells.begin(), cells.end());
    for (Cell& cell : open) cell.box = pixel;
    bool complete = true;
    std::optional<Cell> sibling;
    for (int steps = 0; !open.empty();) {
      Cell cell = std::move(open.front());
      open.pop_front();
      CellProver& clause = clauses_[cell.clause];
      const CellProver::Outcome outcome = clause.look_at(cell);
      if (sibling)
        open.insert(outcome.truth == Truth::never ? open.begin() : open.end(), std::move(*sibling));
      sibling.reset();
      if (outcome.truth == Truth::never) continue;
      if (outcome.truth == Truth::always) return Finding::some_point;
      if (seek != Seek::nothing && clause.has_witness(cell, seek == Seek::exact_witness))
        return Finding::some_point;
      if (budget == 0) return Finding::unknown;
      --budget;
      sibling = split(cell, outcome.blamed);
      if (!sibling) sibling = split(cell, every_variable);
      if (!sibling && seek == Seek::nothing) return Finding::unknown;
      complete = complete && sibling;
      if (!sibling) continue;
      const bool dives = seek == Seek::nothing || (outcome.coarse != 0 && ++steps % longest_dive != 0);
      open.insert(dives ? open.begin() : open.end(), std::move(cell));
    }
    return complete ? Finding::no_point : Finding::unknown;
  }

  /// Whether some point of the pixel is no solution, for any values of the parameters.
  Finding find_gap(const Box& pixel, Cells cells, int& budget) {
    std::deque<Step> open{{pixel, cells}};
    for (; !open.empty() && budget > 0 && open.front().box.width > narrowest_box; open.pop_front()) {
      Step& step = open.front();
      const long before = work();
      const Truth truth = refine(step.cells, step.box, true, budget);
      budget -= static_cast<int>(std::min<long>(budget, 1 + (work() - before) / 8));
      if (truth == Truth::never) return Finding::some_point;
      if (truth == Truth::always) continue;
      for (const Box& quarter : quarters_of(step.box)) open.push_back({quarter, step.cells});
    }
    if (open.empty()) return Finding::no_point;
    for (const Box& quarter : quarters_of({pixel.left, pixel.top, 2, 2})) {
      if (find_solution({quarter.left, quarter.top, 0, 0}, cells, Seek::nothing, 12) == Finding::no_point)
        return Finding::some_point;
    }
    return Finding::unknown;
  }

  Ruler across_;
  Ruler down_;
  long precision_;
  std::vector<CellProver> clauses_;
  /// The boxes around the one that is being looked at, from the tile inward.
  std::vector<Step> path_;
  long work_limit_ = 0;
};

}  // namespace

std::unique_ptr<Prover> make_parameter_prover(const std::vector<Clause>& clauses, const Grid& grid) {
  return std::make_unique<ParameterProver>(clauses, grid);
}

}  // namespace certiplot::verify
