// The rules by which comparisons and logic establish what is known of a relation on a box.
#pragma once

#include "tape/instruction.hpp"
#include "tape/parallel.hpp"
#include "tape/tape.hpp"
#include "tape/two_planes.hpp"

namespace certiplot {

/// In a number's decoration: the axes on which the first rough operation on the way to it depends.
inline constexpr int rough_shift = 4;

/// Bits that tell the sign of an equation's left side less its right.
inline constexpr std::uint32_t at_most_zero = 1;
inline constexpr std::uint32_t at_least_zero = 2;

/// The word of `d op 0` from the range of d, with nothing else.
template <class T>
CERTIPLOT_INLINE Word<T> compare_range(Operator op, const Interval<T>& d, const Word<T>& decoration) {
  using W = Word<T>;
  const T zero(0);
  const auto can_hold =
      op == Operator::less ? d.lo < zero : (op == Operator::equal ? holds_zero(d) : d.lo <= zero);
  const auto can_fail = op == Operator::less
                            ? d.hi >= zero
                            : (op == Operator::equal ? d.hi > zero || d.lo < zero : d.hi > zero);
  const W unless_false =
      pick(can_fail || has_any(decoration, decoration::partial), W(truth::open), W(truth::always));
  return pick(can_hold && !has_any(decoration, decoration::nowhere), unless_false, W(truth::never));
}

/// What the plane of d adds to `d op 0`: the truth at each corner, and a zero between corners of either sign.
template <class T, class Mask>
CERTIPLOT_INLINE Word<T> compare_corners(Operator op, const Plane<T>& d, const Mask& continuous) {
  using W = Word<T>;
  const Interval<T> sum = exactly(d.du) + exactly(d.dv);
  const Interval<T> difference = exactly(d.du) - exactly(d.dv);
  W word(0);
  W signs(0);
  const auto look = [&](const Interval<T>& value, int shift) {
    word = word | (compare_range(op, value, W(0)) & W(3U << shift));
    signs = signs | bits_if(value.hi <= T(0), at_most_zero) | bits_if(value.lo >= T(0), at_least_zero);
  };
  look(d.offset - sum, 4);
  look(d.offset + difference, 6);
  look(d.offset - difference, 8);
  look(d.offset + sum, 10);
  const auto crosses = continuous && signs == W(at_most_zero | at_least_zero);
  return word | bits_if(crosses, bits_if(op == Operator::equal, truth::true_somewhere)) |
         bits_if(has_any(word, truth::true_corners), truth::true_somewhere) |
         bits_if(has_any(word, truth::false_corners), truth::false_somewhere) |
         W(bits_if(op != Operator::equal, truth::when_negative) |
           bits_if(op != Operator::less, truth::when_zero)) |
         bits_if(continuous, truth::continuous);
}

/// The word of `d op 0`, which d's plane then belongs to. `equation` numbers it, if it is one.
template <class V, class W = decltype(V::decoration)>
CERTIPLOT_INLINE W compare(Operator op, const V& d, std::uint32_t axes, std::uint32_t equation) {
  const W by_range = compare_range(op, d, d.decoration);
  const auto open = by_range == W(truth::open);
  if (!any(open)) return by_range;
  const W rough = d.decoration >> rough_shift & W(3);
  const auto is_rough = rough != W(0);
  W word = by_range | pick(is_rough, rough, W(axes)) << truth::axes_shift |
           bits_if(is_rough && rough != W(axes), truth::other_axes);
  if (const auto total = !has_any(d.decoration, decoration::partial); any(total)) {
    const auto continuous = !has_any(d.decoration, decoration::jumps);
    W more = bits_if(continuous, bits_if(op == Operator::equal && equation <= truth::max_witness_equation,
                                         equation << truth::witness_shift));
    if constexpr (has_plane<V>) more = more | compare_corners(op, d.plane, continuous);
    word = pick(total, word | more, word);
  }
  return pick(open, word, by_range);
}

/// Whether `a` is a wave that reaches both sides of all values of `b`. If both are continuous, they meet.
template <class T>
CERTIPLOT_INLINE auto swings_past(const DecoratedInterval<T>& a, const DecoratedInterval<T>& b) {
  return has_any(a.decoration, decoration::swings) && mag(b) <= T(1);
}

/// A comparison's truth value: its word is in `decoration`, and the plane is the one that it refers to. For
/// an equation whose sides are defined, `signs` gets what is known of their difference.
template <class V, class W>
CERTIPLOT_INLINE V compare_sides(const Instruction& step, const V& a, const V& b, std::uint32_t equation,
                                 W& signs) {
  using T = decltype(V::lo);
  V result = subtract(a, b);
  const W decoration = result.decoration;
  result.decoration = compare(step.op, result, step.axes, equation);
  if (step.op != Operator::equal) return result;
  signs = pick(has_any(decoration, decoration::partial), W(0),
               bits_if(result.hi <= T(0), at_most_zero) | bits_if(result.lo >= T(0), at_least_zero));
  const auto meets =
      !has_any(decoration, decoration::broken) && (swings_past<T>(a, b) || swings_past<T>(b, a));
  result.decoration = result.decoration | bits_if(meets, truth::true_somewhere);
  return result;
}

/// Notes a comparison's border in its result, whose range has served by then.
template <class T>
CERTIPLOT_INLINE void note_border(Border border, DecoratedInterval<T>& result) {
  if (border.family == 0) return;
  const auto has_border = has_any(result.decoration, truth::when);
  result = {pick_interval(has_border, {T(int{border.family}), T(int{border.rank})}, result),
            result.decoration | bits_if(has_border, truth::in_family)};
}

CERTIPLOT_INLINE std::uint32_t defined_word(std::uint32_t decoration) {
  if ((decoration & decoration::nowhere) != 0) return truth::never;
  if ((decoration & decoration::partial) == 0) return truth::always;
  return truth::can_be_true | truth::can_be_false | (decoration >> rough_shift & 3) << truth::axes_shift |
         truth::other_axes;
}

CERTIPLOT_INLINE std::uint32_t negation(std::uint32_t word) {
  const std::uint32_t kept = word & (truth::hints | truth::continuous | truth::in_family);
  return (word & truth::always) << 1 | (word & truth::never) >> 1 | kept |
         bits_if((word & truth::when) != 0, ~word & truth::when);
}

/// `a and b` or `a or b`. If one is settled, the result is one of the two, with all that is known of it.
template <class V>
CERTIPLOT_INLINE V join(bool conjunction, const V& a, const V& b) {
  const std::uint32_t neutral = neutral_in(conjunction);
  if (!is_open(a.decoration)) return a.decoration == neutral ? b : a;
  if (!is_open(b.decoration)) return b.decoration == neutral ? a : b;

  const std::uint32_t both = a.decoration & b.decoration;
  const std::uint32_t one = a.decoration | b.decoration;
  const std::uint32_t needs_both = conjunction ? truth::true_corners : truth::false_corners;
  const std::uint32_t needs_one = conjunction ? truth::never : truth::always;
  std::uint32_t word =
      (both & needs_both) | (one & (needs_one | truth::can_be_true | truth::can_be_false | truth::hints));
  if ((both & needs_both) != 0) word |= conjunction ? truth::true_somewhere : truth::false_somewhere;
  if (!conjunction)
    word |= witness_equation_of(witness_equation_of(a.decoration) != 0 ? a.decoration : b.decoration)
            << truth::witness_shift;
  if constexpr (has_plane<V>) {
    if ((both & truth::in_family) != 0 && a.lo == b.lo) {
      const bool opposed = (a.hi < decltype(a.hi)(0)) != (b.hi < decltype(b.hi)(0));
      const auto place = opposed ? -b.hi : b.hi;
      const Joined joined =
          join_parallel(conjunction, {a.decoration, b.decoration, opposed, a.hi < place, place < a.hi}, word);
      V result = joined.of_second ? b : a;
      result.decoration = joined.word;
      return result;
    }
    // `and` is true, and `or` is false, where two sides overlap.
    const std::uint32_t in_overlap = conjunction ? truth::true_somewhere : truth::false_somewhere;
    if (is_one_sided(a.decoration) && is_one_sided(b.decoration) && (word & in_overlap) == 0) {
      const auto side = [conjunction](const V& c) {
        return ((c.decoration & truth::when_negative) != 0) == conjunction ? c.plane : -c.plane;
      };
      const Overlap overlap = overlap_of(side(a), side(b));
      if (overlap == Overlap::none) word = needs_one;
      if (overlap == Overlap::some && (both & truth::continuous) != 0) word |= in_overlap;
    }
    // Each holds at its function's zeros.
    constexpr std::uint32_t at_zeros = truth::when_zero | truth::continuous;
    if (conjunction && is_open(word) && (both & at_zeros) == at_zeros &&
        (word & truth::true_somewhere) == 0) {
      word |= planes_cross(a.plane, b.plane)
                  ? truth::true_somewhere
                  : bits_if((one & truth::when) == truth::when_zero, truth::borders_meet);
    }
  }
  V result = a;
  result.decoration = word;
  return result;
}

}  // namespace certiplot
