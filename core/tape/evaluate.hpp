// Runs a clause of a tape on one box.
#pragma once

#include "tape/loops.hpp"
#include "tape/remembered.hpp"
#include "tape/simplify.hpp"

namespace certiplot {

/// A thread's working memory. Interleaving the slots of a GPU's threads keeps their accesses apart.
/// Slots that hold forms also serve to evaluate in intervals.
template <class S>
struct Slots {
  S* first;
  int stride;
  CERTIPLOT_INLINE S& operator[](int index) const {
    return first[static_cast<std::ptrdiff_t>(index) * stride];
  }
};

template <class V>
inline constexpr bool fits_registers = sizeof(V) <= sizeof(AffineForm<double>);

/// What goes into an evaluation, and what comes out of it besides the result.
struct Run {
  BranchPath path;
  std::uint32_t watched_equation = 0;
  std::uint32_t watched_sign = 0;
  Choices* choices = nullptr;   ///< Takes note of them, if it is given.
  std::uint32_t loop_work = 0;  ///< Of the latest evaluation, besides its clause's cost.
  /// The tape was told to stop. The result is then an open truth value, and no other slot means anything.
  bool cut_short = false;
};

/// Callers on one CPU thread whose evaluations wait for each other, and then share vector instructions. Each
/// gets the bits that it would alone.
class Companions {
 public:
  /// As `evaluate`, in forms or in intervals.
  virtual int evaluate(Clause clause, AffineForm<float>* slots, bool in_forms, Run& run) = 0;
  virtual int evaluate(Clause clause, AffineForm<double>* slots, bool in_forms, Run& run) = 0;

 protected:
  ~Companions() = default;
};

struct Unobserved {
  template <class V>
  CERTIPLOT_INLINE void operator()(std::uint32_t /*index*/, const V& /*result*/) const {}
};

/// One instruction that gives a truth value. Its word is in `decoration`, and the plane is the one that it
/// refers to.
template <class V>
CERTIPLOT_INLINE V decide(const Instruction& step, const V& a, const V& b, std::uint32_t equation, Run& run) {
  V result = a;
  if (is_comparison(step.op)) {
    std::uint32_t signs = 0;
    result = compare_sides(step, a, b, equation, signs);
    if (step.op == Operator::equal && equation == run.watched_equation) run.watched_sign |= signs;
  } else if (is_join(step.op)) {
    if (run.choices != nullptr)
      run.choices->push(step.op == Operator::logical_and, a.decoration, b.decoration);
    result = join(step.op == Operator::logical_and, a, b);
  } else if (step.op == Operator::truth) {
    result.decoration = step.second != 0 ? truth::always : truth::never;
  } else {
    result.decoration = step.op == Operator::defined ? defined_word(a.decoration) : negation(a.decoration);
  }
  return result;
}

/// The GPU's kernel for 128 bits has no room on its stack for loops, and would stop at one.
template <class T>
inline constexpr bool runs_loops =
#ifdef __CUDA_ARCH__
    Native<T>;
#else
    true;
#endif

/// V is AffineForm<T> or DecoratedInterval<T>. The slots must hold x and y, and keep them. Returns the
/// result's slot. `Plain` promises a tape of that kernel variant.
template <class V, bool Plain = false, class T, class S, class Observer = Unobserved>
CERTIPLOT_OUTLINE int evaluate(const Tape<T>& tape, Clause clause, Slots<S> slots, Run& run,
                               Observer observe = {}) {
#ifndef __CUDA_ARCH__
  if constexpr (Native<T> && has_plane<S> && std::same_as<Observer, Unobserved>) {
    if (tape.companions != nullptr && run.choices == nullptr)
      return tape.companions->evaluate(clause, slots.first, has_plane<V>, run);
  }
#endif
  const std::uint64_t* const code = tape.code;
  const Border* const borders = tape.borders;
  const DecoratedInterval<T>* const constants = tape.constants;
  // Small operands go into registers. Large ones stay in their slots, which spares the stack, so a constant
  // needs room.
  constexpr bool small = fits_registers<V>;
  using Operand = std::conditional_t<small, V, const V&>;
  V spare;
  const auto operand = [&](std::uint16_t index, V& room) -> Operand {
    if (index < first_constant) return static_cast<const V&>(slots[index]);
    if constexpr (small) {
      return from_interval<V>(constants[index - first_constant]);
    } else {
      return room = from_interval<V>(constants[index - first_constant]);
    }
  };
  std::uint32_t equation = clause.equations_before;
  // Equations in a loop or after a lookup are met more or less often, so they get no number.
  std::uint32_t numbered_from = 0;
  int last = 0;
  run.loop_work = 0;
  for (std::uint32_t index = clause.begin; index < clause.end; ++index) {
    const Instruction step = unpack_instruction(code[index]);
    V& result = slots[last = step.result];
    if (__builtin_expect(tape.stops_at(index) || (!runs_loops<T> && is<Family::flow>(step.op)), 0)) {
      result.decoration = truth::can_be_true | truth::can_be_false;
      run.cut_short = true;
      break;
    }
    if (step.op == Operator::load) {
      result = from_interval<V>(constants[step.first | std::uint32_t{step.second} << 16]);
    } else if (!Plain && is<Family::flow>(step.op)) {
      if constexpr (!Plain && runs_loops<T>) {
        if (index >= numbered_from) numbered_from = index + step.second + (step.op == Operator::loop ? 2 : 1);
        const int ahead = steer<V>(tape, step, &slots[step.result], slots.stride,
                                   slots[step.axes == axis_y ? slot_y : slot_x], run.path, run.loop_work);
        if (step.op == Operator::lookup && ahead > 1) observe(index, result);
        index += ahead - 1;
      }
      continue;
    } else {
      const Operand a = operand(step.first, step.second < first_constant ? spare : result);
      const Operand b = arity(step.op) == 2 ? operand(step.second, spare) : a;
      if (gives_truth(step.op)) {
        const bool numbered = Plain || index >= numbered_from;
        equation += numbered && step.op == Operator::equal ? 1 : 0;
        V value = decide(step, a, b, numbered ? equation : 0, run);
        if (has_plane<V> && borders != nullptr && has_any(value.decoration, truth::when))
          note_border(borders[index], value);
        result = value;
      } else {
        V value = Plain ? calculate_plain(step.op, a, b) : calculate(step, a, b, run.path);
        value.decoration = stored_decoration(value.decoration, step);
        result = value;
      }
    }
    observe(index, result);
  }
  return last;
}

/// Jumps and poles on one path, and paths in all. More seldom settle a box that splitting would not.
inline constexpr int most_branchings = 6;
inline constexpr int most_paths = 24;

/// Settles a clause by taking the branches of its jumps and poles one at a time. One that is false along
/// every path is false; likewise for true. Otherwise its word stays `open_word`.
template <class T, class S>
CERTIPLOT_OUTLINE std::uint32_t follow_branches(const Tape<T>& tape, Clause clause, Slots<S> slots,
                                                std::uint32_t open_word, std::uint32_t& work) {
  Run run{BranchPath(most_branchings)};
  std::uint32_t seen = 0;
  for (int taken = 0; taken < most_paths; ++taken) {
    seen |= slots[evaluate<DecoratedInterval<T>>(tape, clause, slots, run)].decoration;
    work += (clause.cost + run.loop_work) / 2;
    if (is_open(seen)) break;
    if (!run.path.advance()) return seen;
  }
  return open_word;
}

}  // namespace certiplot
