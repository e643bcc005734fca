// Judges a relation on boxes and points of the image. Both back ends are built on this and on search.hpp.
#pragma once

#include <bit>

#include "plot/strip.hpp"
#include "tape/quantifier.hpp"

namespace certiplot {

/// All that a prover needs to know of one patch of the image.
template <class T>
struct Scene {
  Tape<T> tape;
  Axis<T> x;
  Axis<T> y;
  int width;
  int height;
  /// For each region, row by row, a bit for each clause that may matter there. Unused with a single clause.
  std::uint32_t* live_clauses;
};

CERTIPLOT_INLINE constexpr int regions_across(int pixels) {
  return (pixels + region_side - 1) >> region_level;
}
CERTIPLOT_INLINE constexpr int words_per_region(int clauses) { return (clauses + 31) / 32; }

template <class T>
CERTIPLOT_INLINE std::uint32_t* live_words_of(const Scene<T>& scene, const Tile& tile) {
  const std::ptrdiff_t region =
      (tile.y >> region_level) * regions_across(scene.width) + (tile.x >> region_level);
  return scene.live_clauses + region * words_per_region(scene.tape.clause_count);
}

/// Calls `visit(clause, group)` for the live clauses of a tile's region whose group is not ruled out in its
/// state, while that returns true. `group` is the group's bit.
template <class T, class Visit>
CERTIPLOT_INLINE void for_live_clauses(const Scene<T>& scene, const Tile& tile, Visit visit) {
  const int words = words_per_region(scene.tape.clause_count);
  constexpr std::uint32_t first_group = 1U << tile_state::groups_shift;
  std::uint32_t group = first_group;
  for (int word = 0; word < words; ++word) {
    std::uint32_t live = scene.tape.clause_count == 1 ? 1 : live_words_of(scene, tile)[word];
    for (; live != 0; live &= live - 1) {
      const int clause = 32 * word + highest_set_bit(live & (0 - live));
      if ((tile.state & group) == 0 && !visit(scene.tape.clauses[clause], group)) return;
      group = group >> 15 != 0 ? first_group : group << 1;
    }
  }
}

/// The bits of all groups of clauses.
inline constexpr std::uint16_t all_groups = 0xffff << tile_state::groups_shift & 0xffff;

/// What a truth value proves of the box that it was found on, as tile_state bits.
CERTIPLOT_INLINE std::uint16_t findings_of(std::uint32_t word) {
  return bits_if((word & truth::true_somewhere) != 0, tile_state::found_true) |
         bits_if((word & truth::false_somewhere) != 0, tile_state::found_false);
}

CERTIPLOT_INLINE Verdict verdict_of(std::uint32_t word) {
  return is_open(word) ? Verdict::undecided : (word == truth::always ? Verdict::full : Verdict::empty);
}

/// Probes of a cell: its four corners, then its simplest point.
inline constexpr int probes_per_cell = 5;

/// One thread's means of proof. V is Form<T>, or Interval<T> where planes would cost more than they give.
template <class V>
class Prover {
 public:
  using T = decltype(V::lo);

  /// What it has done so far: boxes and points, and their cost.
  std::uint32_t evaluations = 0;
  std::uint32_t work = 0;

  CERTIPLOT_INLINE Prover(const Scene<T>& scene, Slots<V> slots) : scene_(scene), slots_(slots) {}

  /// Fits the search through parameters to the work that a pixel may take.
  CERTIPLOT_INLINE void allow(std::uint32_t pixel_work) {
    if (!scene_.tape.quantified) return;
    const std::uint32_t share = pixel_work / scene_.tape.clauses[0].cost / 16;
    patience_ = share < least_patience ? least_patience
                                       : static_cast<int>(share < most_patience ? share : most_patience);
  }

  /// Whether a clause may matter in a region: it is not false throughout, or in an `and`, true.
  CERTIPLOT_INLINE bool matters(const Tile& region, int clause) {
    place<Interval<T>>(region, Cell{});
    Run run;
    return slots_[evaluate<Interval<T>>(scene_.tape, scene_.tape.clauses[clause], slots_, run)].flags !=
           neutral();
  }

  /// The truth value on a cell. Clauses that cannot matter there are ruled out in the tile's state.
  CERTIPLOT_OUTLINE V judge(Tile& tile, Cell cell) {
    place<V>(tile, cell);
    Run run;
    return run_clauses<V>(tile, run);
  }

  /// Judges a cell of a pixel, and again while its strip shrinks it a lot. Adds to the pixel's findings, and
  /// returns the truth value of what is left of the cell.
  CERTIPLOT_INLINE std::uint32_t examine(Tile& pixel, Cell& cell) {
    for (int pass = 1;; ++pass) {
      const V value = judge(pixel, cell);
      pixel.state |= findings_of(value.flags);
      if constexpr (has_plane<V>) {
        if (has_strip(value.flags) && (pixel.state & tile_state::found_both) != tile_state::found_both) {
          const Cell before = cell;
          pixel.state |= shrink_to(strip_of(value), finest_step<T>, cell);
          if (pass < 3 && area_of(cell) < area_of(before) / 4) continue;
        }
      }
      return value.flags;
    }
  }

  /// Encloses one of a cell's probes, as x and y.
  [[nodiscard]] CERTIPLOT_INLINE std::array<Range<T>, 2> probe_point(const Tile& pixel, const Cell& cell,
                                                                     int probe) const {
    const auto along = [&](const Axis<T>& axis, int first, std::uint32_t from, std::uint32_t to, bool far) {
      const Range<T> side = coordinate(axis, first, 0, far ? to : from);
      return probe < 4 ? side : point_between(side, coordinate(axis, first, 0, to));
    };
    return {along(scene_.x, pixel.x, cell.u0, cell.u1, probe % 2 != 0),
            along(scene_.y, pixel.y, cell.v0, cell.v1, probe / 2 == 1)};
  }

  /// The truth value at a probe. `run` names an equation whose sign is wanted.
  CERTIPLOT_OUTLINE std::uint32_t probe(Tile pixel, Cell cell, int index, Run& run) {
    const auto [x, y] = probe_point(pixel, cell, index);
    static_cast<Interval<T>&>(slots_[slot_x]) = {x, 0};
    static_cast<Interval<T>&>(slots_[slot_y]) = {y, 0};
    return run_clauses<Interval<T>>(pixel, run).flags;
  }

  /// Puts a cell's x and y into their slots.
  template <class U>
  CERTIPLOT_INLINE void place(const Tile& tile, const Cell& cell) {
    static_cast<U&>(slots_[slot_x]) =
        variable_between<U>(coordinate(scene_.x, tile.x, tile.level, cell.u0),
                            coordinate(scene_.x, tile.x, tile.level, cell.u1), true);
    static_cast<U&>(slots_[slot_y]) =
        variable_between<U>(coordinate(scene_.y, tile.y, tile.level, cell.v0),
                            coordinate(scene_.y, tile.y, tile.level, cell.v1), false);
  }

 private:
  [[nodiscard]] CERTIPLOT_INLINE std::uint32_t neutral() const {
    return scene_.tape.conjunctive ? truth::always : truth::never;
  }

  template <class U>
  CERTIPLOT_INLINE U run_clauses(Tile& tile, Run& run) {
    ++evaluations;
    if (scene_.tape.quantified)
      return for_some_parameters<U>(scene_.tape, slots_, patience_, tile.level == 0, work);
    U result = slots_[slot_x];
    result.flags = neutral();
    std::uint32_t ruled_out = all_groups;
    for_live_clauses(scene_, tile, [&](const Clause& clause, std::uint32_t group) {
      run.fork = Fork();
      U value = slots_[evaluate<U>(scene_.tape, clause, slots_, run)];
      work += clause.cost;
      if (run.fork.had_chance() && is_open(value.flags))
        value.flags = follow_branches(scene_.tape, clause, slots_, value.flags, work);
      if (value.flags != neutral()) ruled_out &= ~group;
      result = join(scene_.tape.conjunctive, result, value);
      return is_open(result.flags) || result.flags == neutral();
    });
    if (is_open(result.flags)) tile.state |= ruled_out;
    return result;
  }

  const Scene<T>& scene_;
  Slots<V> slots_;
  int patience_ = least_patience;
};

/// The verdict from a pixel's findings. `covered` says that every part of it has been found true or false.
CERTIPLOT_INLINE Outcome conclude(const Tile& pixel, bool covered) {
  const bool found_true = (pixel.state & tile_state::found_true) != 0;
  const bool found_false = (pixel.state & tile_state::found_false) != 0;
  if (found_true && found_false) return {pixel, Verdict::solution, true};
  if (covered) return {pixel, found_true ? Verdict::full : Verdict::empty, true};
  return {pixel, found_true ? Verdict::solution : Verdict::undecided, false};
}

/// A first look at a whole pixel, which settles most.
template <class V>
CERTIPLOT_INLINE Outcome glance(Prover<V>& prover, Tile pixel) {
  Cell cell;
  Tile looked = pixel;
  const std::uint32_t word = prover.examine(looked, cell);
  // Clauses that were ruled out for a shrunken cell may still matter in the rest.
  const bool whole = cell.u1 - cell.u0 == whole_side && cell.v1 - cell.v0 == whole_side;
  pixel.state |= whole ? looked.state : looked.state & tile_state::found_both;
  return conclude(pixel, !is_open(word));
}

}  // namespace certiplot
