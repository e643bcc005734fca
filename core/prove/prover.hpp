// Evaluates a relation on boxes and points of the image. Both back ends are built on this and on search.hpp.
#pragma once

#include "prove/axis.hpp"
#include "prove/tile.hpp"
#include "tape/quantifier.hpp"

namespace certiplot {

/// Where a relation depends on the sign of one function, the function's plane confines the border between
/// true and false to a thin strip. That decides most pixels of a tile, or most of a cell, with no evaluation.
struct Strip {
  Plane<float> plane;  ///< Of a positive multiple of the function.
  std::uint32_t word;  ///< The truth value that it came with.
};

CERTIPLOT_INLINE bool has_strip(std::uint32_t word) { return (word & truth::when) != 0; }

template <class T>
CERTIPLOT_INLINE Strip strip_of(const AffineForm<T>& truth_value) {
  const Plane<T>& plane = truth_value.plane;
  if constexpr (std::same_as<T, float>) {
    return {plane, truth_value.decoration};
  } else {
    const T steepest = maximum(magnitude(plane.du), magnitude(plane.dv));
    const int shift = steepest > T(0) ? -exponent_of(steepest) : 0;
    const auto to_float = [shift](const Interval<T>& a) { return rounded_to<float>(scaled(a, shift)); };
    return {plane_of(to_float(plane.offset), to_float(exactly(plane.du)), to_float(exactly(plane.dv))),
            truth_value.decoration};
  }
}

/// The finding that a point of the given sign amounts to.
CERTIPLOT_INLINE std::uint16_t finding_for(const Strip& strip, std::uint32_t when) {
  return (strip.word & when) != 0 ? tile_state::found_true : tile_state::found_false;
}

/// Whether the strip is thinner than about `share` of the box.
CERTIPLOT_INLINE bool is_thinner_than(const Strip& strip, float share) {
  const float reach = add_up(magnitude(strip.plane.du), magnitude(strip.plane.dv));
  return width(strip.plane.offset) < mul_up(reach, 2 * share);
}

/// The same plane, over one of the sixteen children of its tile. F is float, or a vector with a child in each
/// lane.
template <class F>
CERTIPLOT_INLINE Plane<F> plane_of_child(const Plane<F>& plane, const F& column, const F& row) {
  const auto middle = [](const F& place) { return fma_up(place, F(0.5F), F(-0.75F)); };
  const Interval<F> du = exactly(plane.du);
  const Interval<F> dv = exactly(plane.dv);
  return plane_of(plane.offset + times(middle(column), du) + times(middle(row), dv), times(F(0.25F), du),
                  times(F(0.25F), dv));
}

CERTIPLOT_INLINE Strip strip_of_child(const Strip& strip, int index) {
  const int row = index / 4;
  return {plane_of_child(strip.plane, static_cast<float>(index % 4), static_cast<float>(row)), strip.word};
}

/// The Verdict of a strip's plane and word, as a number. It is `solution` only where the box has both true
/// and false points, so that nothing more is to be learnt.
template <class F>
CERTIPLOT_INLINE Word<F> verdict_by(const Plane<F>& plane, std::uint32_t word) {
  const auto code = [](Verdict verdict) { return Word<F>(static_cast<std::uint32_t>(verdict)); };
  const Verdict above = (word & truth::when_positive) != 0 ? Verdict::full : Verdict::empty;
  const Verdict below = (word & truth::when_negative) != 0 ? Verdict::full : Verdict::empty;
  const Verdict across =
      above != below || (word & truth::continuous) != 0 ? Verdict::solution : Verdict::undecided;
  const Interval<F> reach = exactly(magnitude(plane.du)) + exactly(magnitude(plane.dv));
  const Interval<F>& offset = plane.offset;
  const Word<F> near_zero =
      pick(reach.lo > offset.hi && offset.lo > -reach.lo, code(across), code(Verdict::undecided));
  return pick(offset.lo > reach.hi, code(above), pick(offset.hi < -reach.hi, code(below), near_zero));
}

CERTIPLOT_INLINE Verdict verdict_of(const Strip& strip) {
  return static_cast<Verdict>(verdict_by(strip.plane, strip.word));
}

namespace detail {

/// Cuts from [first, last] the positions where the function has one sign whatever the other coordinate is.
CERTIPLOT_INLINE std::uint16_t trim(const Strip& strip, float slope, float across, std::uint32_t step,
                                    std::uint32_t& first, std::uint32_t& last) {
  if (slope == 0) return 0;
  // With the slope made positive, the function is negative before `zeros` and positive after.
  const bool rising = slope > 0;
  const Interval<float> offset = rising ? strip.plane.offset : -strip.plane.offset;
  const Interval<float> zeros =
      (Interval<float>{-magnitude(across), magnitude(across)} - offset) / exactly(magnitude(slope));
  constexpr float parts = 65536;
  const Interval<float> kept = times(parts / 2, zeros + exactly(1.0F));
  const std::uint64_t length = last - first;
  const auto before = static_cast<std::uint32_t>(
      length * static_cast<std::uint32_t>(minimum(parts, maximum(0.0F, kept.lo))) >> 16 & ~(step - 1));
  const auto after = static_cast<std::uint32_t>(
      length * static_cast<std::uint32_t>(minimum(parts, maximum(0.0F, sub_down(parts, kept.hi)))) >> 16 &
      ~(step - 1));
  first += before;
  last -= after;
  return bits_if(before > 0, finding_for(strip, rising ? truth::when_negative : truth::when_positive)) |
         bits_if(after > 0, finding_for(strip, rising ? truth::when_positive : truth::when_negative));
}

}  // namespace detail

/// Shrinks a cell to the box around its strip. Returns the findings in the parts that were cut off.
CERTIPLOT_INLINE std::uint16_t shrink_to(const Strip& strip, std::uint32_t step, Cell& cell) {
  return detail::trim(strip, strip.plane.du, strip.plane.dv, step, cell.u0, cell.u1) |
         detail::trim(strip, strip.plane.dv, strip.plane.du, step, cell.v0, cell.v1);
}

/// All that a prover needs to know of one patch of the image.
template <class T>
struct Scene {
  Tape<T> tape;
  Axis<T> x;
  Axis<T> y;
  int width;
  int height;
  /// For each region, row by row, a bit for each clause that may matter there. Unused with a single clause,
  /// and null in a ShortScene.
  std::uint32_t* live_clauses;
};

CERTIPLOT_INLINE constexpr int regions_across(int pixels) {
  return (pixels + region_side - 1) >> region_level;
}
CERTIPLOT_INLINE constexpr int words_per_region(int clauses) { return (clauses + 31) / 32; }

/// Of the tile's region, in a patch so wide.
CERTIPLOT_INLINE std::ptrdiff_t first_live_word(const Tile& tile, int width, int clauses) {
  const std::ptrdiff_t region = (tile.y >> region_level) * regions_across(width) + (tile.x >> region_level);
  return region * words_per_region(clauses);
}

template <class T>
CERTIPLOT_INLINE std::uint32_t* live_words_of(const Scene<T>& scene, const Tile& tile) {
  return scene.live_clauses + first_live_word(tile, scene.width, scene.tape.clause_count);
}

/// Calls `visit(clause, group)` for the live clauses of a tile's region whose group is not ruled out in its
/// state, while that returns true. `group` is the group's bit.
template <class T, class Visit>
CERTIPLOT_INLINE void for_live_clauses(const Scene<T>& scene, const Tile& tile, Visit visit) {
  const int words = words_per_region(scene.tape.clause_count);
  constexpr std::uint32_t first_group = 1U << tile_state::groups_shift;
  std::uint32_t group = first_group;
  for (int word = 0; word < words; ++word) {
    std::uint32_t live = scene.tape.clause_count == 1 || scene.live_clauses == nullptr
                             ? (1U << scene.tape.clause_count) - 1
                             : live_words_of(scene, tile)[word];
    for (; live != 0; live &= live - 1) {
      const int clause = 32 * word + highest_set_bit(live & (0 - live));
      if ((tile.state & group) == 0 && !visit(scene.tape.clauses[clause], group)) return;
      group = group >> 15 != 0 ? first_group : group << 1;
    }
  }
}

/// The bits of all groups of clauses.
inline constexpr std::uint16_t all_groups = 0xffff << tile_state::groups_shift & 0xffff;

/// Room for a scene whose tape holds only within one pixel.
template <class T>
struct ShortScene {
  Scene<T> scene;
  ShortCode room;
};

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

/// One thread's means of proof. V is AffineForm<T>, or DecoratedInterval<T> where planes would cost more than
/// they give.
template <class V, KernelVariant R = KernelVariant::parameters>
class Prover {
 public:
  using T = decltype(V::lo);

  /// What it has done so far: boxes and points, and their cost.
  std::uint32_t evaluations = 0;
  std::uint32_t work = 0;

  CERTIPLOT_INLINE Prover(const Scene<T>& scene, Slots<V> slots) : scene_(scene), slots_(slots) {}

  /// Fits the search through parameters to the work that a pixel may take.
  CERTIPLOT_INLINE void allow(std::uint32_t pixel_work) {
    if (!has_parameters()) return;
    const std::uint32_t share = pixel_work / scene_.tape.clauses[0].cost / tuning::boxes_per_search;
    max_evaluations_ = share < fewest_box_evaluations
                           ? fewest_box_evaluations
                           : static_cast<int>(share < most_box_evaluations ? share : most_box_evaluations);
  }

  [[nodiscard]] CERTIPLOT_INLINE bool has_parameters() const {
    return R >= KernelVariant::parameters && scene_.tape.quantified;
  }

  /// Whether a clause may matter in a region: it is not false throughout, or in an `and`, true.
  CERTIPLOT_INLINE bool matters(const Tile& region, int clause) {
    apart([this, region] { place<DecoratedInterval<T>>(region, Cell{}); });
    Run run;
    return slots_[evaluate<DecoratedInterval<T>, plain>(scene_.tape, scene_.tape.clauses[clause], slots_,
                                                        run)]
               .decoration != neutral();
  }

  /// Writes the tape that is left within a pixel. Returns false if that is too long, or the pixel is settled.
  CERTIPLOT_OUTLINE bool simplify_for(Tile pixel, ShortScene<T>& result) {
    apart([this, pixel] { place<V>(pixel, Cell{}); });
    ShortCode& room = result.room;
    std::uint32_t end = ShortCode::capacity;
    std::uint32_t count = 0;
    bool fits = true;
    for_live_clauses(scene_, pixel, [&](const Clause& clause, std::uint32_t /*group*/) {
      Choices choices;
      Run run{BranchPath(), 0, 0, &choices};
      const std::uint32_t word = slots_[evaluate<V, plain>(scene_.tape, clause, slots_, run)].decoration;
      if (word == neutral()) return true;
      const Clause left = is_open(word) && !run.cut_short && count < room.clauses.size()
                              ? simplify(scene_.tape, clause, choices, room, end)
                              : Clause{};
      fits = left.begin < left.end;
      if (fits) room.clauses[count++] = left;
      end = left.begin;
      return fits;
    });
    result.scene = scene_;
    result.scene.live_clauses = nullptr;
    Tape<T>& tape = result.scene.tape;
    tape.code = room.code.data();
    tape.companions = nullptr;
    if (tape.borders != nullptr) tape.borders = room.borders.data();
    tape.clauses = room.clauses.data();
    tape.clause_count = static_cast<int>(count);
    return fits;
  }

  /// Evaluates a pixel's short tape from now on, or with null the whole one again. The groups of the two
  /// differ, so no group may be ruled out in a state that comes from the other.
  CERTIPLOT_INLINE void use(const ShortScene<T>* shorter) {
    current_ = shorter != nullptr ? &shorter->scene : &scene_;
  }

  /// The truth value on a cell, with its strip if it has one. Clauses that cannot matter there are ruled out
  /// in the tile's state.
  CERTIPLOT_OUTLINE Strip evaluate_box(Tile& tile, Cell cell) {
    apart([this, tile, cell] { place<V>(tile, cell); });
    Run run;
    V value;
    run_clauses(tile, run, value);
    Strip strip{{}, value.decoration};
    if constexpr (has_plane<V>) {
      if (has_strip(value.decoration)) apart([&] { strip = strip_of(value); });
    }
    return strip;
  }

  /// Evaluates a cell of a pixel, and again while its strip shrinks it a lot. Adds to the pixel's findings,
  /// and returns the truth value of what is left of the cell. The first evaluation may be `known`.
  CERTIPLOT_INLINE std::uint32_t contract(Tile& pixel, Cell& cell, const Strip* known = nullptr) {
    for (int pass = 1;; ++pass) {
      const Strip strip = pass == 1 && known != nullptr ? *known : evaluate_box(pixel, cell);
      pixel.state |= findings_of(strip.word);
      if (!has_strip(strip.word) || (pixel.state & tile_state::found_both) == tile_state::found_both)
        return strip.word;
      const Cell before = cell;
      pixel.state |= shrink_to(strip, finest_step<T>, cell);
      if (pass == tuning::most_contractions ||
          area_of(cell) >= area_of(before) / tuning::worthwhile_shrinking)
        return strip.word;
    }
  }

  /// Encloses one of a cell's probes, as x and y.
  [[nodiscard]] CERTIPLOT_INLINE std::array<Interval<T>, 2> probe_point(const Tile& pixel, const Cell& cell,
                                                                        int probe) const {
    const auto along = [&](const Axis<T>& axis, int first, std::uint32_t from, std::uint32_t to, bool far) {
      const Interval<T> side = coordinate(axis, first, 0, far ? to : from);
      return probe < 4 ? side : point_between(side, coordinate(axis, first, 0, to));
    };
    return {along(scene_.x, pixel.x, cell.u0, cell.u1, probe % 2 != 0),
            along(scene_.y, pixel.y, cell.v0, cell.v1, probe / 2 == 1)};
  }

  /// The truth value at a probe. `run` names an equation whose sign is wanted.
  CERTIPLOT_OUTLINE std::uint32_t probe(Tile pixel, Cell cell, int index, Run& run) {
    const auto [x, y] = probe_point(pixel, cell, index);
    static_cast<DecoratedInterval<T>&>(slots_[slot_x]) = {x, 0};
    static_cast<DecoratedInterval<T>&>(slots_[slot_y]) = {y, 0};
    DecoratedInterval<T> value;
    run_clauses(pixel, run, value);
    return value.decoration;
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
  static constexpr bool plain = R == KernelVariant::plain;

  /// Large numbers are worked on in a frame of its own. In the caller's, what they spill would lie on the
  /// stack during the evaluation too, and a GPU reserves the deepest stack for every thread that it could
  /// run.
  template <class Work>
  CERTIPLOT_INLINE static void apart(Work work_on_numbers) {
    if constexpr (fits_registers<V>) {
      work_on_numbers();
    } else {
      outlined(work_on_numbers);
    }
  }
  template <class Work>
  CERTIPLOT_OUTLINE static void outlined(Work work_on_numbers) {
    work_on_numbers();
  }

  [[nodiscard]] CERTIPLOT_INLINE std::uint32_t neutral() const { return neutral_in(scene_.tape.conjunctive); }

  template <class U>
  CERTIPLOT_INLINE void run_clauses(Tile& tile, Run& run, U& result) {
    ++evaluations;
    if constexpr (R >= KernelVariant::parameters) {
      if (scene_.tape.quantified) {
        SectionGap gap = tile.state >> tile_state::groups_shift;
        result = for_some_parameters<U>(scene_.tape, slots_, max_evaluations_, tile.level == 0, gap, work);
        tile.state = (tile.state & ~all_groups) | gap << tile_state::groups_shift;
        return;
      }
    }
    result = slots_[slot_x];
    result.decoration = neutral();
    std::uint32_t ruled_out = all_groups;
    const Scene<T>& scene = *current_;
    for_live_clauses(scene, tile, [&](const Clause& clause, std::uint32_t group) {
      run.path = BranchPath();
      U& value = slots_[evaluate<U, plain>(scene.tape, clause, slots_, run)];
      work += clause.cost + (plain ? 0 : run.loop_work);
      if (!plain && run.path.had_chance() && is_open(value.decoration) && !run.cut_short) {
        // Branches are followed in intervals, which overwrite the slot but for its plane.
        DecoratedInterval<T> kept = value;
        kept.decoration = follow_branches(scene.tape, clause, slots_, kept.decoration, work);
        static_cast<DecoratedInterval<T>&>(value) = kept;
      }
      // A clause that was cut short is open and tells nothing, so it stands for the later ones too.
      if (value.decoration != neutral()) ruled_out &= ~group;
      apart([&result, &value, conjunctive = scene.tape.conjunctive] {
        result = join(conjunctive, result, value);
      });
      return !run.cut_short && (is_open(result.decoration) || result.decoration == neutral());
    });
    if (is_open(result.decoration) && !run.cut_short) tile.state |= ruled_out;
  }

  const Scene<T>& scene_;
  const Scene<T>* current_ = &scene_;
  Slots<V> slots_;
  int max_evaluations_ = fewest_box_evaluations;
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
template <class V, KernelVariant R>
CERTIPLOT_INLINE Outcome classify_pixel(Prover<V, R>& prover, Tile pixel, const Strip* known = nullptr) {
  Cell cell;
  const Strip first = known != nullptr ? *known : prover.evaluate_box(pixel, cell);
  // What is ruled out for a shrunken cell may still matter in the rest.
  Tile looked = pixel;
  const std::uint32_t word = prover.contract(looked, cell, &first);
  pixel.state |= looked.state & tile_state::found_both;
  return conclude(pixel, !is_open(word));
}

}  // namespace certiplot
