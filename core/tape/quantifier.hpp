// Whether some values of the parameters make a relation true, on a box of x and y.
//
// An evaluation on a range of parameters says what holds for each of them. So the relation is false if it is
// false on ranges that cover them all, and whatever is true on any range or at any value is true of it.
// A range on which it is false for a box need not be looked at for the parts of that box.
#pragma once

#include "interval/variable.hpp"
#include "tape/evaluate.hpp"

namespace certiplot {

/// Evaluations for one box of x and y: a first look gets the least, and a search inside a pixel up to the
/// most.
inline constexpr int fewest_box_evaluations = 192;
inline constexpr int most_box_evaluations = 2048;

/// Guesses the member of a family that covers a box, from how far three others fall short of that. Just
/// inside an envelope few do, and halving would take long to meet one. No proof rests on it.
class Parabola {
 public:
  /// The first member's word tells on which side of the planes the relation holds.
  template <class U>
  CERTIPLOT_INLINE void add(double at, const U& value) {
    if constexpr (has_plane<U> && Native<decltype(U::lo)>) {
      if (count_ == 0) word_ = value.decoration;
      if (!is_one_sided(word_)) return;
      const double edge =
          (word_ & truth::when_negative) != 0 ? value.plane.offset.hi : -value.plane.offset.lo;
      places_[count_] = at;
      heights_[count_++] = edge + magnitude(value.plane.du) + magnitude(value.plane.dv);
    }
  }

  /// Where it is least, if it is negative there; or else NaN.
  [[nodiscard]] CERTIPLOT_INLINE double lowest() const {
    if (count_ < 3) return Format<double>::nan();
    const auto slope_to = [this](int end) {
      return (heights_[end] - heights_[0]) / (places_[end] - places_[0]);
    };
    const double bend = (slope_to(2) - slope_to(1)) / (places_[2] - places_[1]);
    const double slope = slope_to(1) + bend * (places_[0] - places_[1]);
    const double shift = -slope / (2 * bend);
    return bend > 0 && heights_[0] + slope * shift / 2 < 0 ? places_[0] + shift : Format<double>::nan();
  }

 private:
  std::array<double, 3> places_{};
  std::array<double, 3> heights_{};
  std::uint32_t word_ = 0;
  int count_ = 0;
};

template <class U, class T, class S>
class Quantifier {
 public:
  /// The slots hold x and y. The tape has one clause.
  CERTIPLOT_INLINE Quantifier(const Tape<T>& tape, Slots<S> slots, int max_evaluations, Sections ruled_out)
      : false_sections(ruled_out),
        tape_(tape),
        slots_(slots),
        walk_(tape.parameters),
        max_evaluations_(max_evaluations),
        left_(max_evaluations) {}

  std::uint32_t work = 0;
  Sections false_sections;  ///< The relation is false in all of the box for these.

  /// With `wants_witness` off, it stops soon once the box is known to stay open.
  CERTIPLOT_INLINE U run(bool wants_witness) {
    U result = slots_[slot_x];
    result.decoration = truth::never;
    const Sections ruled_out = false_sections;
    Sections kept = 0;
    for (bool more = true; more;) {
      const Sections here = walk_.sections_met();
      // The walk has left the sections before this one.
      false_sections = ruled_out | (((here & (0 - here)) - 1) & ~kept);
      if ((here & ~ruled_out) == 0) {
        more = walk_.advance();
        continue;
      }
      if ((here & ruled_out) != 0 && walk_.descend()) continue;
      if (left_ <= 0) return with_word(result, truth::open);
      for (int index = 0; index < parameter::count; ++index) place(index, walk_.box[index]);
      U value = evaluate_box();
      const Next next = is_open(value.decoration) ? probe(value.decoration) : Next::move_on;
      if (next == Next::all_true || value.decoration == truth::always)
        return with_word(result, truth::always);
      if (next == Next::split && walk_.descend()) continue;
      // A family of curves fills no box, so one member is enough for a pixel, and two for a tile to be split.
      // Saying that the relation fails somewhere can only keep a pixel from being found full.
      if (witness_equation_of(value.decoration) != 0 && is_point(tape_.parameters[parameter::t]) &&
          (wants_witness ? found_ != 0 : is_open(result.decoration)))
        return with_word(result, truth::open | truth::false_somewhere);
      // An equation's number means nothing apart from its parameters' values.
      value.decoration &= ~(truth::max_witness_equation << truth::witness_shift);
      if (next != Next::all_false && value.decoration != truth::never) {
        result = join(false, result, value);
        kept |= here;
      }
      if (result.decoration == truth::always) break;
      const bool only_full_is_left = found_ != 0 || (!wants_witness && is_open(result.decoration));
      if (only_full_is_left && left_ > max_evaluations_ / 2) left_ = max_evaluations_ / 2;
      more = walk_.advance();
    }
    if (is_open(result.decoration)) false_sections = ruled_out | ~kept;
    return with_word(result, result.decoration);
  }

 private:
  enum class Next { move_on, split, all_true, all_false };

  CERTIPLOT_INLINE U with_word(U result, std::uint32_t word) const {
    result.decoration = is_open(word) ? word | found_ | (axis_x | axis_y) << truth::axes_shift : word;
    return result;
  }

  CERTIPLOT_INLINE void place(int index, const Interval<double>& range) {
    static_cast<U&>(slots_[first_parameter_slot + index]) = from_interval<U, T>({interval_in<T>(range), 0});
  }

  CERTIPLOT_OUTLINE U evaluate_box() {
    const Clause clause = tape_.clauses[0];
    run_.path = BranchPath();
    run_.watched_sign = 0;
    U value = slots_[evaluate<U>(tape_, clause, slots_, run_)];
    work += clause.cost + run_.loop_work;
    --left_;
    if (run_.path.had_chance() && is_open(value.decoration))
      value.decoration = follow_branches(tape_, clause, slots_, value.decoration, work);
    found_ |= value.decoration & (truth::true_somewhere | truth::true_corners);
    return value;
  }

  /// A plane along the real parameter in place of x. Its error shrinks with the square of the range, which
  /// settles the boxes beside an envelope.
  CERTIPLOT_OUTLINE bool is_false_along(int index) {
    if constexpr (has_plane<S>) {
      const Interval<T> range = interval_in<T>(walk_.box[index]);
      if (!is_finite(width(range))) return false;
      const S x = slots_[slot_x];
      const S y = slots_[slot_y];
      for (int slot = 0; slot < first_parameter_slot + parameter::count; ++slot) {
        if (slot != slot_y || !has_plane<U>) slots_[slot] = flat<T>(slots_[slot]);
      }
      slots_[first_parameter_slot + index] = variable_between<S>(exactly(range.lo), exactly(range.hi), true);
      Run run;
      const std::uint32_t word = slots_[evaluate<S>(tape_, tape_.clauses[0], slots_, run)].decoration;
      work += tape_.clauses[0].cost + run.loop_work;
      --left_;
      slots_[slot_x] = x;
      slots_[slot_y] = y;
      return word == truth::never;
    }
    return false;
  }

  /// Tries the middle and the ends of a real parameter's range, which has the truth value `word`. Sets a bit
  /// in `open` for each that stays open. If the range has a witness equation, and that has one sign at one of
  /// them and the other sign at another, then every point of the box has a value between that solves it.
  CERTIPLOT_OUTLINE bool is_true_within(int index, Interval<double> range, std::uint32_t word,
                                        std::uint32_t& open) {
    run_.watched_equation = witness_equation_of(word);
    std::uint32_t signs = 0;
    Parabola shortfall;
    for (int place_number = 0; place_number < 3; ++place_number) {
      const double at = place_number == 0 ? cut_point(range) : (place_number == 1 ? range.lo : range.hi);
      if (!is_finite(at)) continue;
      place(index, exactly(at));
      const U value = evaluate_box();
      const std::uint32_t there = value.decoration;
      shortfall.add(at, value);
      signs |= run_.watched_sign;
      if (there == truth::always || signs == (at_most_zero | at_least_zero)) return true;
      open |= bits_if(is_open(there), 1U << place_number);
      // With no equation, the ends matter only to tell whether to stop.
      if (open == 0 && witness_equation_of(word) == 0) break;
    }
    const double best = shortfall.lowest();
    if (!(best > range.lo && best < range.hi)) return false;
    place(index, exactly(best));
    return evaluate_box().decoration == truth::always;
  }

  /// For a box of parameters on which the relation is open.
  CERTIPLOT_INLINE Next probe(std::uint32_t word) {
    for (int index = 0; index < parameter::count; ++index) {
      if (is_whole_parameter(index) && !is_point(walk_.box[index])) return Next::split;
    }
    const int index = is_point(walk_.box[parameter::t]) ? parameter::angle : parameter::t;
    const Interval<double> range = walk_.box[index];
    if (is_point(range)) return Next::move_on;
    if (is_false_along(index)) return Next::all_false;
    std::uint32_t open = 0;
    if (is_true_within(index, range, word, open)) return Next::all_true;

    // Where an end is open, the box's points have their solutions on both sides of it.
    if (open > 1 && witness_equation_of(word) != 0 && is_finite(width(range))) {
      const double margin = mul_up(width(range), 0.25);
      const Interval<double> wider = range + Interval<double>{-margin, margin};
      place(index, wider);
      const std::uint32_t around = evaluate_box().decoration;
      if (std::uint32_t unused = 0;
          witness_equation_of(around) != 0 && is_true_within(index, wider, around, unused))
        return Next::all_true;
    }
    // Open at the middle and at an end, the range is as fine as the box of x and y can tell.
    return (open & 1) != 0 && open != 1 ? Next::move_on : Next::split;
  }

  const Tape<T>& tape_;
  Slots<S> slots_;
  ParameterWalk walk_;
  Run run_;
  int max_evaluations_;
  int left_;
  std::uint32_t found_ = 0;
};

/// The truth value of a quantified tape. U is AffineForm<T> or DecoratedInterval<T>. The gap is ruled out for
/// the box, and may be replaced by a longer one.
template <class U, class T, class S>
CERTIPLOT_OUTLINE U for_some_parameters(const Tape<T>& tape, Slots<S> slots, int max_evaluations,
                                        bool wants_witness, SectionGap& gap, std::uint32_t& work) {
  Quantifier<U, T, S> quantifier(tape, slots, max_evaluations, sections_in(gap));
  U result = quantifier.run(wants_witness);
  work += quantifier.work;
  gap = longest_gap(quantifier.false_sections);
  return result;
}

}  // namespace certiplot
