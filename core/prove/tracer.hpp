// Evaluates one piece of a curve: the pixels that it may touch, and those that it is proven to.
#pragma once

#include "prove/piece.hpp"
#include "tape/evaluate.hpp"
#include "tape/tape.hpp"

namespace certiplot {

/// What a tracer in T works on. binary32 takes a piece until its rounding is in the way.
template <class T>
using PieceFor = Piece<std::conditional_t<Native<T>, double, T>>;

template <class T>
struct CurveScene {
  Tape<T> tape;
  const CurveSlots* slots;
  Axis<T> x;
  Axis<T> y;
  PixelBox clip;  ///< Other pixels are not looked at.
  CurveCanvas canvas;
};

/// A proof that a curve meets some pixels: it does so for these parameters, within these ranges.
template <class T>
struct Passage {
  PieceFor<T> piece;
  Interval<T> x;
  Interval<T> y;
};

template <class T>
class Tracer {
 public:
  std::uint32_t evaluations = 0;
  std::uint32_t work = 0;

  /// Each proof is written to `latest`, unless that is null.
  CERTIPLOT_INLINE Tracer(const CurveScene<T>& scene, Slots<AffineForm<T>> slots,
                          Passage<T>* latest = nullptr)
      : scene_(scene), slots_(slots), latest_(latest) {}

  /// Paints the solutions that it proves, and fills in the piece's reach, blur and cut. False if the piece
  /// touches no pixel. Once the tape is told to stop, a part keeps the reach of its whole.
  CERTIPLOT_INLINE bool evaluate_piece(PieceFor<T>& piece) {
    Run run;
    const Sample all = sample<AffineForm<T>>(piece, run);
    if (run.cut_short) return true;
    piece.reach = {possibly(all)};
    piece.blur = {};
    if (run.path.had_chance() && piece.reach[0].area() > 0) follow_jumps(piece);
    if (piece.reach[0].area() == 0) return false;

    // One value of each integer gives a single arc.
    PieceFor<T> arc = piece;
    bool single = true;
    for (Interval<double>& range : arc.integers) {
      single = single && is_point(range);
      range = exactly(range.lo > 0 ? range.lo : minimum(range.hi, 0.0));
    }
    run = Run();
    const Sample along = single ? all : sample<AffineForm<T>>(arc, run);
    const Ends ends = prove(arc, along);
    if (!is_rough && single && extent(all) < T(tuning::tiny_piece)) piece.blur = ends.blur;

    // Unbounded enclosures do not tell which cut helps, so those take turns.
    const bool arc_is_long = is_finite(extent(all))
                                 ? add_up(extent(along), extent(along)) >= extent(all) && extent(all) > T(0)
                                 : piece.cut == Cut::along_integers;
    piece.cut = single || (arc_is_long && !is_point(piece.t)) ? Cut::along_t : Cut::along_integers;
    if (PieceFor<T> half = piece; !keep_half(half, piece.cut, false)) piece.cut = Cut::nowhere;
    if (is_rough && (piece.cut == Cut::nowhere || ends.are_vague || outgrows_binary32(piece))) {
      piece.is_fine = true;
      if (piece.cut == Cut::nowhere) piece.cut = Cut::along_t;
    }
    return true;
  }

  /// What is known of a curve over some values of its parameters.
  struct Sample {
    Interval<T> x;
    Interval<T> y;
    Interval<T> across;  ///< x and y as positions among the pixels.
    Interval<T> down;
    std::uint32_t decoration;
    std::uint32_t condition;

    [[nodiscard]] CERTIPLOT_INLINE bool is_absent() const {
      return condition == truth::never || (decoration & decoration::nowhere) != 0;
    }
    [[nodiscard]] CERTIPLOT_INLINE bool is_present() const {
      return (condition & truth::true_somewhere) != 0 && (decoration & decoration::partial) == 0;
    }
  };

  template <class U>
  CERTIPLOT_OUTLINE Sample sample(const PieceFor<T>& piece, Run& run) {
    const auto place = [this](int index, const U& value) {
      static_cast<U&>(slots_[first_parameter_slot + index]) = value;
    };
    const Interval<T> t = rounded_to<T>(piece.t);
    place(parameter::t, is_finite(width(t)) ? variable_between<U>(exactly(t.lo), exactly(t.hi), true)
                                            : from_interval<U, T>({t, 0}));
    for (int index = 0; index < whole_parameters; ++index)
      place(parameter::m + index, from_interval<U, T>({interval_in<T>(piece.integers[index]), 0}));
    const Clause clause = scene_.tape.clauses[piece.curve];
    evaluate<U>(scene_.tape, clause, slots_, run);
    ++evaluations;
    work += clause.cost + run.loop_work;
    if (run.cut_short)
      return {entire<T>(), entire<T>(),        entire<T>(),
              entire<T>(), decoration::broken, truth::can_be_true | truth::can_be_false};
    const CurveSlots outputs = scene_.slots[piece.curve];
    const DecoratedInterval<T> x = slots_[outputs.x];
    const DecoratedInterval<T> y = slots_[outputs.y];
    return {x,
            y,
            position_of<T>(scene_.x, x),
            position_of<T>(scene_.y, y),
            x.decoration | y.decoration,
            is_beyond_clip(slots_[outputs.clearance]) ? truth::never : slots_[outputs.condition].decoration};
  }

 private:
  static constexpr bool is_rough = std::same_as<T, float>;

  /// What an arc's ends tell of its rounding errors.
  struct Ends {
    PixelBox blur;           ///< The pixels that both may touch.
    bool are_vague = false;  ///< The errors are no small part of the arc.
  };

  CERTIPLOT_INLINE static bool outgrows_binary32(const PieceFor<T>& piece) {
    const auto size_of = [](const Interval<double>& range) {
      return is_finite(mag(range)) ? mag(range) : abs(range).lo;
    };
    const Interval<double> t = rounded_to<double>(piece.t);
    double largest = size_of(t);
    const bool is_short = !is_point(t) && width(t) < maximum(largest, tuning::smallest_rough_value) *
                                                         tuning::shortest_rough_part;
    for (const Interval<double>& range : piece.integers) largest = maximum(largest, size_of(range));
    return is_short || largest > tuning::largest_rough_value;
  }

  /// Whether the clip lies strictly inside the square around the origin that the curve keeps out of.
  [[nodiscard]] CERTIPLOT_INLINE bool is_beyond_clip(const DecoratedInterval<T>& clearance) const {
    if (!(clearance.lo > T(0)) || (clearance.decoration & decoration::nowhere) != 0) return false;
    const auto encloses = [&](const Axis<T>& axis, PixelSpan span) {
      const Interval<T> edges = hull(coordinate(axis, span.first, 0, 0), coordinate(axis, span.end, 0, 0));
      return mag(edges) < clearance.lo;
    };
    return encloses(scene_.x, scene_.clip.columns) && encloses(scene_.y, scene_.clip.rows);
  }

  [[nodiscard]] CERTIPLOT_INLINE static T extent(const Sample& at) {
    return at.is_absent() ? T(0) : maximum(width(at.across), width(at.down));
  }

  [[nodiscard]] CERTIPLOT_INLINE PixelSpan columns(const T& low, const T& high) const {
    return pixels_between(scene_.x, scene_.clip.columns, low, high);
  }
  [[nodiscard]] CERTIPLOT_INLINE PixelSpan rows(const T& low, const T& high) const {
    return pixels_between(scene_.y, scene_.clip.rows, low, high);
  }

  [[nodiscard]] CERTIPLOT_INLINE PixelBox possibly(const Sample& at) const {
    if (at.is_absent()) return {};
    return {columns(at.across.lo, at.across.hi), rows(at.down.lo, at.down.hi)};
  }
  /// The pixels that hold all of the enclosure.
  [[nodiscard]] CERTIPLOT_INLINE PixelBox surely(const Sample& at) const {
    return {columns(at.across.hi, at.across.lo), rows(at.down.hi, at.down.lo)};
  }

  /// Gives each branch a box of its own, since their hull would span the gap between them.
  CERTIPLOT_OUTLINE void follow_jumps(PieceFor<T>& piece) {
    std::array<PixelBox, 3> reach{};
    Run run{BranchPath(most_branchings)};
    for (int taken = 0, filled = 0; taken < most_paths; ++taken) {
      const PixelBox box = possibly(sample<DecoratedInterval<T>>(piece, run));
      if (run.cut_short) return;
      reach[filled] = hull(reach[filled], box);
      filled += box.area() > 0 && filled < 2 ? 1 : 0;
      if (run.path.advance()) continue;
      piece.reach = reach;
      return;
    }
  }

  CERTIPLOT_INLINE void paint(const PixelBox& box, const PieceFor<T>& arc, const Sample& at) {
    if (box.area() == 0) return;
    scene_.canvas.paint(box, Verdict::solution, pack_origin(Precision{precision_rank<T>}, 0));
    if (latest_ != nullptr) *latest_ = {arc, at.x, at.y};
  }

  /// An equation among the conditions may have its root right at a cut, where it changes sign in neither
  /// part.
  CERTIPLOT_OUTLINE void prove_with_margin(PieceFor<T> arc) {
    const auto margin = mul_up(width(arc.t), decltype(arc.t.lo)(1.0F / tuning::margin_parts));
    arc.t = arc.t + decltype(arc.t){-margin, margin};
    Run run;
    const Sample along = sample<AffineForm<T>>(arc, run);
    if (along.is_present()) paint(surely(along), arc, along);
  }

  /// A pixel holds a solution if it holds all of an arc that has one, or an end of it; or if the arc is
  /// unbroken, stays in the pixel's column, and has ends on either side of its row, or the other way round.
  CERTIPLOT_OUTLINE Ends prove(const PieceFor<T>& arc, const Sample& along) {
    if (along.is_absent()) return {};
    const PixelBox around = surely(along);
    if (along.is_present()) paint(around, arc, along);
    if (!along.is_present() && witness_equation_of(along.condition) != 0 && around.area() > 0)
      prove_with_margin(arc);

    std::array<Sample, 2> ends{along, along};
    for (int side = 0; side < 2; ++side) {
      PieceFor<T> end = arc;
      end.t = exactly(side == 0 ? arc.t.lo : arc.t.hi);
      if (!is_finite(end.t.lo) || is_point(arc.t)) continue;
      Run run;
      ends[side] = sample<DecoratedInterval<T>>(end, run);
      if (ends[side].is_present()) paint(surely(ends[side]), end, ends[side]);
    }
    const auto& [a, b] = ends;
    if (along.condition == truth::always && (along.decoration & decoration::broken) == 0) {
      paint({around.columns, rows(minimum(a.down.hi, b.down.hi), maximum(a.down.lo, b.down.lo))}, arc, along);
      paint({columns(minimum(a.across.hi, b.across.hi), maximum(a.across.lo, b.across.lo)), around.rows}, arc,
            along);
    }
    if constexpr (is_rough) {
      // One vague end may be a pole, which more digits would not change.
      const T error = minimum(extent(a), extent(b));
      const bool has_ends = is_finite(width(arc.t)) && !is_point(arc.t);
      return {{}, has_ends && mul_up(error, T(tuning::rough_errors_in_piece)) >= extent(along)};
    } else {
      if (a.is_absent() || b.is_absent() || !is_finite(width(arc.t)) || !is_finite(extent(along))) return {};
      const Interval<T> across = near_both(a.across, b.across, along.across);
      const Interval<T> down = near_both(a.down, b.down, along.down);
      return {{columns(across.lo, across.hi), rows(down.lo, down.hi)}};
    }
  }

  /// The positions of `along` that rounding cannot tell from either end.
  CERTIPLOT_INLINE static Interval<T> near_both(const Interval<T>& a, const Interval<T>& b,
                                                const Interval<T>& along) {
    const T margin = mul_up(maximum(width(a), width(b)), T(tuning::plane_error_factor));
    return intersect(intersect(a, b) + Interval<T>{-margin, margin}, along);
  }

  const CurveScene<T>& scene_;
  Slots<AffineForm<T>> slots_;
  Passage<T>* latest_;
};

}  // namespace certiplot
