// A packed program as an evaluator sees it, in the memory of either processor.
#pragma once

#include <array>
#include <cstdint>

#include "base/stop_flag.hpp"
#include "interval/decorated.hpp"
#include "tape/parameters.hpp"

namespace certiplot {

class Companions;

/// Where a curve's clause leaves the operands of its Operator::curve.
struct CurveSlots {
  std::uint16_t x;
  std::uint16_t y;
  std::uint16_t condition;
  std::uint16_t clearance;
};

/// A run of instructions that needs nothing from the others. Its last one gives its result.
struct Clause {
  std::uint32_t begin;
  std::uint32_t end;
  std::uint32_t equations_before;
  std::uint32_t cost;  ///< Of one evaluation, in additions.
};

/// What a tape needs of its evaluator. Each includes those before it. A GPU has a kernel for each, since code
/// that a tape never runs still takes registers.
enum class KernelVariant : std::uint8_t {
  plain,  ///< Truth values, and the operations that never branch.
  functions,
  parameters,
  special,  ///< Only binary32 has it. Its stack is the deepest, and is reserved only once it is launched.
};

/// Comparisons of one family compare multiples of one function with constants, so their borders never cross.
/// The ranks, from 1, are in the order of the function's values there, and are equal where borders coincide.
struct alignas(4) Border {
  std::int16_t family = 0;  ///< 0 for none.
  std::int16_t rank = 0;    ///< Negated if the left side less the right falls as the function rises.
};

/// A function of one coordinate, on a closed stretch of it.
struct TablePiece {
  /// Of Chebyshev polynomials in a variable that runs from -1 to 1 across the piece.
  using Coefficients = std::array<double, 17>;

  double from;
  double to;
  DecoratedInterval<double> range;
  double error;  ///< Of the polynomial. It is infinite on a rough piece, which has none.
  double bend;   ///< Bounds the polynomial's second derivative.
  Coefficients coefficients;
};

/// Pieces that follow each other with no gap, or none.
struct Table {
  std::uint32_t begin;
  std::uint32_t end;
  /// Unless it is 0, a box on a rough piece runs the function's own instructions, if it is narrower than this
  /// or than half of the piece.
  double narrow;
  /// So many curves pass through the origin, which is a corner of pixels, that the function's own value is
  /// kept.
  DecoratedInterval<double> at_zero;
};

/// A GPU's memory is far, so it looks at a tape's stop flag only this many instructions apart, and on a
/// shorter tape never.
inline constexpr std::uint32_t gpu_stop_interval = 256;

/// The relation is the `or` of its clauses, or their `and`. A clause that cannot matter in a box is skipped
/// in all the boxes inside it, which shortens a long tape as the search narrows.
template <class T>
struct Tape {
  const std::uint64_t* code;
  const Border* borders;  ///< One for each instruction, or null if no comparison has a family.
  const Clause* clauses;
  const DecoratedInterval<T>* constants;
  int clause_count;
  bool conjunctive;
  /// The relation holds where some values in `parameters` make its one clause true.
  bool quantified;
  ParameterBox parameters;
  const StopFlag* stop = nullptr;
  const Table* tables = nullptr;  ///< One for each `lookup`, or null.
  const TablePiece* pieces = nullptr;
  /// Once one evaluation's loops have done this much, they give up and know nothing.
  std::uint32_t most_loop_work = 0;
  Companions* companions = nullptr;  ///< If it has any, they run its evaluations.

  /// Whether an evaluation should give up before this instruction.
  [[nodiscard]] CERTIPLOT_INLINE bool stops_at([[maybe_unused]] std::uint32_t index) const {
#ifdef __CUDA_ARCH__
    if (index % gpu_stop_interval != gpu_stop_interval - 1) return false;
#endif
    return stop != nullptr && stop->is_raised();
  }
};

}  // namespace certiplot
