// A compiled formula.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "interval/rational.hpp"
#include "tape/instruction.hpp"
#include "tape/tape.hpp"

namespace certiplot {

inline constexpr int max_clauses = 4096;

/// Of one evaluation of a value: enough for a million short steps.
inline constexpr std::uint32_t most_value_work = 1 << 27;

namespace rewrite {
struct Formula;
}
namespace symbolic {
class AlignedParts;
}
struct Curves;
struct TableRecipe;

/// What a program with loops has besides its instructions.
struct Loops {
  /// What they are likely to add to an evaluation's cost, with the tables and without.
  std::uint32_t typical_work = 0;
  std::uint32_t work_without_tables = 0;
  std::uint32_t most_work = most_value_work;
  /// The work that their counts call for, which they may not get.
  std::uint32_t wanted_work = 0;
  bool take_limits = false;  ///< Some are integrals, or sums or products without end.
  std::vector<std::shared_ptr<const TableRecipe>> recipes;  ///< One for each `lookup`.
  /// These are made for one window.
  std::vector<Table> tables;
  std::vector<TablePiece> pieces;
};

struct Program {
  template <class T>
  using Pool = std::vector<DecoratedInterval<T>>;

  std::vector<std::uint64_t> code;
  std::vector<Border> borders;  ///< As in Tape; empty for null.
  std::vector<Clause> clauses;
  bool conjunctive = false;
  /// It is made of strict inequalities between continuous functions, so no solution stands alone.
  bool solutions_have_area = true;
  /// Its clauses have enough `and` and `or` that a search inside a pixel should simplify them first.
  bool worth_simplifying = false;
  bool has_derivative = false;
  KernelVariant kernel_variant = KernelVariant::plain;
  int slots = 0;
  /// For a relation that holds where some values in this box make the tape true.
  std::optional<ParameterBox> parameters;
  /// The relation also holds on these, if there are any.
  std::shared_ptr<const Curves> curves;
  std::optional<Loops> loops;
  /// The relation before it was restated, for proofs by exact signs. Null if it does not suit them.
  std::shared_ptr<const rewrite::Formula> source;
  /// Its points, and its lines along an axis. Null if it has none.
  std::shared_ptr<const symbolic::AlignedParts> aligned;
  /// What evaluating it on a small box is likely to cost, in the units of Clause::cost.
  std::uint32_t typical_cost = 1;
  /// The same constants, rounded outward to each type.
  std::tuple<Pool<float>, Pool<double>, Pool<Float128>, Pool<Rational>> pools;

  /// The WorkingBits that its constants were folded with.
  int bits = Rational::usual_bits;
  /// The most binary places that a constant of its formula lies from 1, either way.
  int constant_reach = 0;
  /// Compiles its formula again; null if that fails. Only a relation's own program has it.
  std::function<std::shared_ptr<const Program>(int bits)> with_bits;

  [[nodiscard]] bool is_deep() const { return bits > Rational::usual_bits; }

  template <class T>
  [[nodiscard]] const Pool<T>& constants() const {
    return std::get<Pool<T>>(pools);
  }
  template <class T>
  [[nodiscard]] Tape<T> tape() const {
    return {code.data(),
            borders.empty() ? nullptr : borders.data(),
            clauses.data(),
            constants<T>().data(),
            static_cast<int>(clauses.size()),
            conjunctive,
            parameters.has_value(),
            parameters.value_or(ParameterBox{}),
            nullptr,
            loops && !loops->tables.empty() ? loops->tables.data() : nullptr,
            loops ? loops->pieces.data() : nullptr,
            loops ? loops->most_work : 0};
  }
};

/// A part of a Fourier sum's term: amplitude * sin(angle). Both take the index as x. The angle is linear in
/// the coordinate, which it takes as y.
template <class Function>
struct Wave {
  Function amplitude;
  Function angle;
};

template <class Function>
struct FourierSum {
  int first = 0;
  int last = 0;
  std::vector<Wave<Function>> waves;  ///< With none, there is no such sum.
};

/// Programs that give numbers, from which the table of a function of one coordinate is made.
struct TableRecipe {
  /// A polynomial is fitted at this many points.
  static constexpr int points = 16;

  std::uint8_t axes = 0;  ///< None for a constant.
  Program function;
  /// The function's derivative, where that is cheaper. The polynomials are then fitted to it, and integrated.
  std::optional<Program> slope;
  /// The Taylor coefficient of order `points` of what is fitted. It is undefined where that may not be
  /// smooth.
  Program remainder;
  FourierSum<Program> fourier = {};
};

/// How a curve's t relates to what was written: `name` is (t + period * turns) * unit. No proof rests on it.
struct CurveNaming {
  std::string name = "t";
  double unit = 1;
  double period = 0;
  std::string fixed;  ///< Integers that were given a value: ", n = 3".
};

/// The compiled curves of a formula: points that are given in terms of the parameters. Each list has an entry
/// for each.
struct Curves {
  Program program;  ///< Its clauses are the curves. They do not read x and y.
  std::vector<CurveSlots> slots;
  std::vector<ParameterBox> ranges;
  std::vector<CurveNaming> namings;
};

/// What loops are likely to add to an evaluation's cost.
inline std::uint32_t loop_work_of(const Program& program) {
  return program.loops ? std::min(program.loops->typical_work, program.loops->most_work) : 0;
}

/// Not counting its curves. From binary64 on, their values come from Arb, on the CPU.
inline bool has_special_functions(const Program& program) {
  return program.kernel_variant == KernelVariant::special;
}

}  // namespace certiplot
