// The search inside one pixel, breadth first, by a team of threads.
//
// A team has a `width`, the number of cells that it takes at once, and these calls, made by all its members:
//   each(count, f)                 runs f(i) for i < count <= max(width, 5), and returns Votes on the results
//   keep(mask, cell, list, n, cap) appends the masked members' cells to the n in the list, as far
//                                  as they fit, and returns the count that there would be
//   share_memory()                 lets all members read what one has written
//   total(value)                   the sum over its members
// and any member may call note(rule, cell, probe) with a proof of existence.
#pragma once

#include "prove/prover.hpp"

namespace certiplot {

/// A cell that is still open, and its truth value. Any parts that cover it would be sound.
struct OpenCell {
  Cell cell;
  std::uint32_t word;
};

/// The axes to split a cell along: those that its truth value names, while the cell is not yet a sliver.
CERTIPLOT_INLINE std::uint32_t axes_to_split(const OpenCell& open, std::uint32_t step) {
  const std::uint32_t across = open.cell.u1 - open.cell.u0;
  const std::uint32_t down = open.cell.v1 - open.cell.v0;
  const std::uint32_t possible = bits_if(across > step, axis_x) | bits_if(down > step, axis_y);
  const std::uint32_t hinted = axes_of(open.word);
  const std::uint32_t overdue = bits_if(across >> tuning::sliver_bits > down, axis_x) |
                                bits_if(down >> tuning::sliver_bits > across, axis_y);
  if (across == 0 || down == 0) return possible;
  return (hinted & possible) == 0
             ? 0
             : (hinted | bits_if((open.word & truth::other_axes) != 0, overdue)) & possible;
}

/// One of 4^bits parts of a cell: a grid of them, or slices if only one axis is split.
CERTIPLOT_INLINE Cell part_of(Cell cell, std::uint32_t axes, int bits, std::uint32_t index,
                              std::uint32_t step) {
  const auto slice = [step](std::uint32_t& first, std::uint32_t& last, int count_bits, std::uint32_t which) {
    const std::uint64_t steps = (last - first) / step;
    last = first + static_cast<std::uint32_t>(steps * (which + 1) >> count_bits) * step;
    first += static_cast<std::uint32_t>(steps * which >> count_bits) * step;
  };
  const int u_bits = axes == axis_x ? 2 * bits : (axes == axis_y ? 0 : bits);
  slice(cell.u0, cell.u1, u_bits, index & ((1U << u_bits) - 1));
  slice(cell.v0, cell.v1, 2 * bits - u_bits, index >> u_bits);
  return cell;
}

/// A part with a margin, within its parent. Miranda's test finds no crossing that lies on a cell's border.
CERTIPLOT_INLINE Cell widened(Cell part, const Cell& parent, std::uint32_t step) {
  const auto widen = [step](std::uint32_t& first, std::uint32_t& last, std::uint32_t least,
                            std::uint32_t most) {
    const std::uint32_t margin = (last - first) / tuning::margin_parts & ~(step - 1);
    first = first - least > margin ? first - margin : least;
    last = most - last > margin ? last + margin : most;
  };
  widen(part.u0, part.u1, parent.u0, parent.u1);
  widen(part.v0, part.v1, parent.v0, parent.v1);
  return part;
}

/// A side of the whole pixel. A solution that lies on one alone is within no part that has an area.
CERTIPLOT_INLINE Cell side_of_pixel(int index) {
  const std::uint32_t at = index % 2 == 0 ? 0 : whole_side;
  return index < 2 ? Cell{at, at, 0, whole_side} : Cell{0, whole_side, at, at};
}

/// Bit i of `with[k]` is bit k of the i-th result.
struct Votes {
  std::array<std::uint32_t, 5> with{};
};

/// The bits of a result, after tile_state's found_true and found_false.
namespace vote {
enum : std::uint32_t { found_true, found_false, open, at_most_zero, at_least_zero, given_up = at_most_zero };
}

/// How far to search. Work is in the units of Clause::cost.
struct Allowance {
  std::uint32_t work;
  std::uint32_t work_for_full;  ///< Once a solution is known, for telling whether all points are.
  bool persist;                 ///< No higher precision will follow, so go on where this one blurs.
  bool solutions_have_area;     ///< Of the program.
};

/// Room for two levels of open cells.
struct Frontier {
  OpenCell* cells;
  int capacity;  ///< Of each level.
};

enum class Rule { true_throughout, true_at_corner, true_at_point, change_of_sign, crossing };

CERTIPLOT_INLINE Rule rule_of(std::uint32_t word) {
  if (word == truth::always) return Rule::true_throughout;
  if ((word & truth::true_corners) != 0) return Rule::true_at_corner;
  return witness_equation_of(word) != 0 || has_strip(word) ? Rule::change_of_sign : Rule::crossing;
}

template <class V, KernelVariant R, class Team>
class Search {
 public:
  CERTIPLOT_INLINE Search(Prover<V, R>& prover, Team& team, Tile pixel, Allowance allowance,
                          Frontier frontier)
      : prover_(prover),
        team_(team),
        pixel_(pixel),
        allowance_(allowance),
        capacity_(frontier.capacity),
        open_(frontier.cells),
        next_(frontier.cells + frontier.capacity),
        work_before_(prover.work) {}

  CERTIPLOT_INLINE Outcome run() {
    pixel_.state &= ~tile_state::precision_limited;
    prover_.allow(allowance_.work);
    for (int level = 0; contract_level(level); ++level) {
      if (count_ == 0) {
        if (!dropped_) return conclude(pixel_, true);
        // What is left has no area, and a slow search is not worth telling whether the pixel is full.
        const bool has_solution = (pixel_.state & (tile_state::found_true | tile_state::precision_limited)) ==
                                  tile_state::found_true;
        if (has_solution && allowance_.solutions_have_area && step == 1)
          return {pixel_, Verdict::solution, true};
        pixel_.state |= tile_state::precision_limited;
        break;
      }
      if (!probe_level()) break;
    }
    Outcome outcome = conclude(pixel_, false);
    // With a solution known, it gets one try past binary32, and more only where rounding was in the way. The
    // slower precisions are too slow for that with parameters.
    const bool blurred = (pixel_.state & tile_state::precision_limited) != 0;
    if (step == 1 && outcome.verdict == Verdict::solution)
      outcome.finished = outcome.finished || (blurred ? prover_.has_parameters() : work() >= work_for_full());
    return outcome;
  }

 private:
  static constexpr std::uint32_t step = finest_step<typename Prover<V, R>::T>;

  CERTIPLOT_INLINE std::uint32_t work() { return team_.total(prover_.work - work_before_); }

  /// A wide team splits finer, and so needs more work to get as deep.
  [[nodiscard]] CERTIPLOT_INLINE std::uint32_t work_for_full() const {
    return allowance_.work_for_full * (1 + team_.width / tuning::threads_per_allowance);
  }

  /// Takes in findings, and tells whether to go on.
  CERTIPLOT_INLINE bool absorb(bool found_true, bool found_false) {
    pixel_.state |=
        bits_if(found_true, tile_state::found_true) | bits_if(found_false, tile_state::found_false);
    return (pixel_.state & tile_state::found_both) != tile_state::found_both;
  }

  CERTIPLOT_INLINE bool may_work() {
    std::uint32_t limit = allowance_.work;
    if ((pixel_.state & tile_state::precision_limited) != 0 && !allowance_.persist)
      limit /= tuning::blurred_work_parts;
    if ((pixel_.state & tile_state::found_true) != 0 && work_for_full() < limit) limit = work_for_full();
    return work() <= limit;
  }

  /// Replaces the open cells by those of their parts that stay open. Level 0 is the whole pixel.
  CERTIPLOT_INLINE bool contract_level(int level) {
    const int bits = count_ * 16 <= team_.width ? 2 : 1;  // Split finer while threads would stand idle.
    const int parts = count_ << 2 * bits;
    const bool sides = level == 1 && witness_equation_of(open_[0].word) == 0 && !has_strip(open_[0].word);
    const int total = level == 0 ? 1 : parts + (sides ? 4 : 0);
    int kept = 0;
    for (int first = 0; first < total; first += team_.width) {
      if (level > 0 && !may_work()) return false;
      OpenCell open{};
      const Votes votes =
          team_.each(total - first < team_.width ? total - first : team_.width, [&](int index) {
            if (level > 0 && !take_part(first + index, parts, bits, open.cell)) return 1U << vote::given_up;
            Tile looked = pixel_;
            open.word = prover_.contract(looked, open.cell);
            if ((open.word & truth::true_somewhere) != 0) team_.note(rule_of(open.word), open.cell, -1);
            return (looked.state & tile_state::found_both) | bits_if(is_open(open.word), 1U << vote::open);
          });
      if (!absorb(votes.with[vote::found_true] != 0, votes.with[vote::found_false] != 0)) return false;
      kept = team_.keep(votes.with[vote::open], open, next_, kept, capacity_);
      dropped_ = dropped_ || votes.with[vote::given_up] != 0 || kept > capacity_;
      kept = kept > capacity_ ? capacity_ : kept;
    }
    OpenCell* const previous = open_;
    open_ = next_;
    next_ = previous;
    count_ = kept;
    return true;
  }

  /// False for the parts of a cell that is too small to split.
  CERTIPLOT_INLINE bool take_part(int index, int parts, int bits, Cell& cell) const {
    if (index >= parts) {
      cell = side_of_pixel(index - parts);
      return true;
    }
    const OpenCell parent = open_[index >> 2 * bits];
    const std::uint32_t axes = axes_to_split(parent, step);
    if (axes != 0) cell = part_of(parent.cell, axes, bits, index & ((1 << 2 * bits) - 1), step);
    if ((parent.word & truth::borders_meet) != 0) cell = widened(cell, parent.cell, step);
    return axes != 0;
  }

  /// A solution is a probe where the relation holds, or lies between two where a cell's witness equation has
  /// opposite signs. A probe that stays open shows that this precision cannot refute the pixel.
  CERTIPLOT_INLINE bool probe_level() {
    const int batch = team_.width < probes_per_cell ? 1 : team_.width / probes_per_cell;
    for (int first = 0; first < count_; first += batch) {
      if (first > 0 && !may_work()) return false;
      const int cells = count_ - first < batch ? count_ - first : batch;
      const Votes votes = team_.each(cells * probes_per_cell, [&](int index) {
        const OpenCell open = open_[first + index / probes_per_cell];
        Run run{BranchPath(), witness_equation_of(open.word)};
        const std::uint32_t word = prover_.probe(pixel_, open.cell, index % probes_per_cell, run);
        if (word == truth::always) team_.note(Rule::true_at_point, open.cell, index % probes_per_cell);
        return findings_of(word) | bits_if(is_open(word), 1U << vote::open) |
               run.watched_sign << vote::at_most_zero;
      });
      bool crosses = false;
      for (int cell = 0; cell < cells && !crosses; ++cell) {
        const std::uint32_t own = ((1U << probes_per_cell) - 1) << cell * probes_per_cell;
        crosses = (votes.with[vote::at_most_zero] & own) != 0 && (votes.with[vote::at_least_zero] & own) != 0;
        if (crosses) team_.note(Rule::change_of_sign, open_[first + cell].cell, -1);
      }
      pixel_.state |= bits_if(votes.with[vote::open] != 0, tile_state::precision_limited);
      if (!absorb(crosses || votes.with[vote::found_true] != 0, votes.with[vote::found_false] != 0))
        return false;
    }
    return true;
  }

  Prover<V, R>& prover_;
  Team& team_;
  Tile pixel_;
  Allowance allowance_;
  int capacity_;
  OpenCell* open_;
  OpenCell* next_;
  std::uint32_t work_before_;
  int count_ = 0;
  bool dropped_ = false;  ///< Some open cell was given up, so the pixel cannot be found empty or full.
};

/// Searches a pixel, on a tape that is simplified for it if there is room for one.
template <class V, KernelVariant R, class Team>
CERTIPLOT_INLINE Outcome search_pixel(Prover<V, R>& prover, Team& team, Tile pixel, Allowance allowance,
                                      Frontier frontier, ShortScene<typename Prover<V, R>::T>* room) {
  const auto simplify = [&](int /*member*/) { return prover.simplify_for(pixel, *room) ? 1U : 0U; };
  std::uint16_t groups = 0;
  if (room != nullptr && team.each(1, simplify).with[0] != 0) {
    team.share_memory();
    groups = pixel.state & all_groups;
    pixel.state &= ~all_groups;
    prover.use(room);
  }
  Outcome outcome = Search(prover, team, pixel, allowance, frontier).run();
  prover.use(nullptr);
  outcome.pixel.state |= groups;
  return outcome;
}

}  // namespace certiplot
