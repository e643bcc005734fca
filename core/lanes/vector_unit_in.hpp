// A VectorUnit for the instruction set that the including file is compiled for.
#pragma once

#include <cstring>

#include "lanes/block.hpp"
#include "lanes/vector.hpp"

namespace certiplot {

/// V is an AffineForm or a DecoratedInterval of vectors.
template <class V, class F = decltype(V::lo), class S = Scalar<F>>
class VectorUnitIn {
 public:
  static LaneSet run(BlockStep<S>& work) {
    LaneSet undone = 0;
    for (int first = 0; first < work.count; first += lanes) {
      Mask<S> left{};
      V value = result_of(work, first, left);
      if (any(left)) value = either_of(left, load({work.result, nullptr}, first), value);
      store(value, *work.result, first);
      undone |= lanes_of(left) << first;
    }
    return undone;
  }

  static void place(const Axis<S>& axis, const S* starts, S side, bool along_u, Block<S>& result) {
    const Axis<F> wide{spread(axis.start), spread(axis.step), F(axis.divisor), axis.anchor};
    for (int first = 0; first < block_lanes; first += lanes) {
      const F start = load<F>(starts + first);
      store(variable_between<V>(coordinate(wide, start, F(0)), coordinate(wide, add_up(start, F(side)), F(0)),
                                along_u),
            result, first);
    }
  }

  static std::array<Verdict, children_per_tile> judge_children(const Strip& strip) {
    static constexpr std::array<S, children_per_tile> columns{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
    static constexpr std::array<S, children_per_tile> rows{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
    const Plane<F> plane{spread(strip.plane.offset), F(strip.plane.du), F(strip.plane.dv)};
    std::array<Verdict, children_per_tile> verdicts{};
    for (int first = 0; first < children_per_tile; first += lanes) {
      using Bytes [[gnu::vector_size(vector_bytes / sizeof(float))]] = std::uint8_t;
      const W codes =
          verdict_by(plane_of_child(plane, load<F>(&columns[first]), load<F>(&rows[first])), strip.word);
      const auto bytes = __builtin_convertvector(codes.raw, Bytes);
      std::memcpy(&verdicts[first], &bytes, sizeof bytes);
    }
    return verdicts;
  }

 private:
  using W = Word<F>;
  static constexpr int lanes = vector_bytes / sizeof(S);

  /// It means nothing in the lanes that it adds to `left`.
  CERTIPLOT_INLINE static V result_of(BlockStep<S>& work, int first, Mask<S>& left) {
    const Instruction& step = work.step;
    V a = load(work.a, first);
    const V b = load(work.b, first);
    if (is_comparison(step.op)) {
      W signs(0);
      V value = compare_sides(step, a, b, work.equation, signs);
      if constexpr (has_plane<V>) note_border(work.border, value);
      work.signs[0] |= lanes_of(has_any(signs, at_most_zero)) << first;
      work.signs[1] |= lanes_of(has_any(signs, at_least_zero)) << first;
      return value;
    }
    if (is_join(step.op)) {
      // As `join`, where one side is settled.
      const auto is_open_in = [](const V& side) {
        return (side.decoration & W(truth::open)) == W(truth::open);
      };
      const W neutral(neutral_in(step.op == Operator::logical_and));
      left = is_open_in(a) && is_open_in(b);
      return either_of(a.decoration == neutral || (is_open_in(a) && b.decoration != neutral), b, a);
    }
    V value;
    if (is<Family::step>(step.op)) {
      // As `step`, where it does not jump.
      const Interval<F> values{step_at(static_cast<Step>(step.op), a.lo),
                               step_at(static_cast<Step>(step.op), a.hi)};
      left = !is_point(values);
      value = from_interval<V, F>({values, a.decoration & W(~decoration::jumps)});
    } else if (step.op == Operator::meet) {
      value = meet(a, b);
    } else {
      if (step.op == Operator::divide) left = holds_zero(b);
      if (has<trait::wave>(step.op)) {
        left = mag(a) > at_point::plain_angle_limit<F>() && is_finite(width(a));
        static_cast<Interval<F>&>(a) = pick_interval(left, exactly(F(0)), a);
      }
      value = calculate_plain(step.op, a, b);
    }
    value.decoration = stored_decoration(value.decoration, step);
    return value;
  }

  CERTIPLOT_INLINE static V either_of(Mask<S> condition, const V& then, const V& otherwise) {
    const DecoratedInterval<F> range{pick_interval(condition, then, otherwise),
                                     pick(condition, then.decoration, otherwise.decoration)};
    if constexpr (has_plane<V>) {
      return {range, pick_plane(condition, then.plane, otherwise.plane)};
    } else {
      return range;
    }
  }

  template <class Row, class Lane>
  CERTIPLOT_INLINE static Row load(const Lane* from) {
    Row row;
    std::memcpy(&row.raw, from, sizeof row.raw);
    return row;
  }

  CERTIPLOT_INLINE static Interval<F> spread(const Interval<S>& a) { return {F(a.lo), F(a.hi)}; }

  CERTIPLOT_INLINE static V load(BlockOperand<S> operand, int first) {
    if (operand.block == nullptr)
      return from_interval<V, F>({spread(*operand.constant), W(operand.constant->decoration)});
    const Block<S>& block = *operand.block;
    const DecoratedInterval<F> range{{load<F>(block.lo + first), load<F>(block.hi + first)},
                                     load<W>(block.decoration + first)};
    if constexpr (has_plane<V>) {
      return {range,
              {{load<F>(block.offset_lo + first), load<F>(block.offset_hi + first)},
               load<F>(block.du + first),
               load<F>(block.dv + first)}};
    } else {
      return range;
    }
  }

  CERTIPLOT_INLINE static void store(const V& value, Block<S>& block, int first) {
    const auto put = [first](auto* to, auto row) { std::memcpy(to + first, &row.raw, sizeof row.raw); };
    put(block.lo, value.lo);
    put(block.hi, value.hi);
    put(block.decoration, value.decoration);
    if constexpr (has_plane<V>) {
      put(block.offset_lo, value.plane.offset.lo);
      put(block.offset_hi, value.plane.offset.hi);
      put(block.du, value.plane.du);
      put(block.dv, value.plane.dv);
    }
  }
};

static constexpr VectorUnit vector_unit(const char* name) {
  using Forms = VectorUnitIn<AffineForm<Vector<float>>>;
  return {
      name,
      {{VectorUnitIn<DecoratedInterval<Vector<float>>>::run, Forms::run},
       {VectorUnitIn<DecoratedInterval<Vector<double>>>::run, VectorUnitIn<AffineForm<Vector<double>>>::run}},
      Forms::place,
      Forms::judge_children};
}

}  // namespace certiplot
