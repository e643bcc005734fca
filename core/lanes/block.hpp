// Sixteen forms side by side, and the vector code that works on them.
#pragma once

#include <array>
#include <tuple>

#include "prove/prover.hpp"

namespace certiplot {

inline constexpr int block_lanes = 16;

/// A bit for each lane.
using LaneSet = std::uint32_t;

/// T is float or double. Intervals use only the first three rows.
template <class T>
struct alignas(64) Block {
  using Bits = std::conditional_t<std::same_as<T, float>, std::uint32_t, std::uint64_t>;

  T lo[block_lanes];
  T hi[block_lanes];
  Bits decoration[block_lanes];
  T offset_lo[block_lanes];
  T offset_hi[block_lanes];
  T du[block_lanes];
  T dv[block_lanes];

  /// V is AffineForm<T> or DecoratedInterval<T>.
  template <class V>
  [[nodiscard]] CERTIPLOT_INLINE V get(int lane) const {
    const DecoratedInterval<T> range{{lo[lane], hi[lane]}, static_cast<std::uint32_t>(decoration[lane])};
    if constexpr (has_plane<V>) {
      return {range, {{offset_lo[lane], offset_hi[lane]}, du[lane], dv[lane]}};
    } else {
      return range;
    }
  }

  template <class V>
  CERTIPLOT_INLINE void set(int lane, const V& value) {
    lo[lane] = value.lo;
    hi[lane] = value.hi;
    decoration[lane] = value.decoration;
    if constexpr (has_plane<V>) {
      offset_lo[lane] = value.plane.offset.lo;
      offset_hi[lane] = value.plane.offset.hi;
      du[lane] = value.plane.du;
      dv[lane] = value.plane.dv;
    }
  }
};

/// A slot, or else a constant for all lanes.
template <class T>
struct BlockOperand {
  const Block<T>* block;
  const DecoratedInterval<T>* constant;
};

/// One instruction, for the first `count` lanes.
template <class T>
struct BlockStep {
  Instruction step;
  BlockOperand<T> a;
  BlockOperand<T> b;
  Block<T>* result;
  int count;
  Border border;
  std::uint32_t equation;  ///< Its number, if it is one.
  /// Such an equation sets these to the lanes where its sides' difference is at most zero, and at least.
  std::array<LaneSet, 2> signs;
};

/// Returns the lanes that it could not do. It leaves them as they were, since the result may be an operand.
template <class T>
using BlockFunction = LaneSet (*)(BlockStep<T>& work);

/// One instruction set's code. It runs the templates of core/interval and core/tape, so each lane gets the
/// bits that it would alone.
struct VectorUnit {
  const char* name;
  /// In intervals, and in forms.
  std::tuple<std::array<BlockFunction<float>, 2>, std::array<BlockFunction<double>, 2>> run;
  /// The coordinate across tiles of one side, given where each starts, in pixels from the axis's anchor.
  void (*place)(const Axis<float>& axis, const float* starts, float side, bool along_u, Block<float>& result);
  /// The verdict_of a strip over each child of its tile.
  std::array<Verdict, children_per_tile> (*judge_children)(const Strip& strip);
};

enum class Vectors { none, avx2, avx512 };

/// The widest that this CPU has, up to `most`; or null.
const VectorUnit* find_vector_unit(Vectors most = Vectors::avx512);

/// Use these only on a CPU that has the instructions.
extern const VectorUnit avx2_unit;
extern const VectorUnit avx512_unit;

}  // namespace certiplot
