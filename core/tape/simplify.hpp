// Drops the operands of `and` and `or` that a box has ruled out, for use on the boxes inside it.
#pragma once

#include <array>

#include "tape/instruction.hpp"
#include "tape/tape.hpp"
#include "tape/truth_word.hpp"

namespace certiplot {

/// Which operands of a clause's joins still matter, in the order of one evaluation.
class Choices {
 public:
  enum Choice : std::uint32_t { both, first, second };

  CERTIPLOT_INLINE void push(bool conjunction, std::uint32_t a, std::uint32_t b) {
    const std::uint32_t neutral = neutral_in(conjunction);
    const Choice choice =
        !is_open(a) ? (a == neutral ? second : first) : (is_open(b) ? both : (b == neutral ? first : second));
    if (count_ < capacity) bits_[count_ / 16] |= choice << count_ % 16 * 2;
    ++count_;
  }
  CERTIPLOT_INLINE Choice pop() {
    --count_;
    return count_ < capacity ? static_cast<Choice>(bits_[count_ / 16] >> count_ % 16 * 2 & 3) : both;
  }

 private:
  static constexpr std::uint32_t capacity = 512;

  std::array<std::uint32_t, capacity / 16> bits_{};
  std::uint32_t count_ = 0;
};

/// A tape with more slots is not simplified.
inline constexpr int most_slots_to_simplify = 64;

/// Room for short clauses. Instructions are written from the end.
struct ShortCode {
  static constexpr std::uint32_t capacity = 128;

  std::array<std::uint64_t, capacity> code;
  std::array<Border, capacity> borders;
  std::array<Clause, 12> clauses;
};

namespace detail {

/// The slot in the short clause of each value that a later instruction reads. No more values are live than in
/// the long one, so it needs no more slots.
class Renaming {
 public:
  [[nodiscard]] CERTIPLOT_INLINE bool is_live(std::uint16_t slot) const { return names_[slot] != 0; }

  CERTIPLOT_INLINE std::uint16_t read(std::uint16_t operand) {
    if (operand <= slot_y || operand >= first_constant) return operand;
    if (!is_live(operand)) {
      names_[operand] = static_cast<std::uint8_t>(highest_set_bit(free_ & (0 - free_)));
      free_ &= free_ - 1;
    }
    return names_[operand];
  }
  CERTIPLOT_INLINE std::uint16_t write(std::uint16_t result) {
    const std::uint8_t name = names_[result];
    names_[result] = 0;
    free_ |= std::uint64_t{1} << name;
    return name;
  }
  /// Has the instruction that gave `operand` write where `result` is expected.
  CERTIPLOT_INLINE void pass_on(std::uint16_t operand, std::uint16_t result) {
    const std::uint8_t name = names_[result];
    names_[result] = 0;
    names_[operand] = name;
  }

 private:
  std::array<std::uint8_t, most_slots_to_simplify> names_{};
  std::uint64_t free_ = ~std::uint64_t{0} << (slot_y + 1);
};

}  // namespace detail

/// Writes what is left of a clause so that it ends at `end`, and returns it; or an empty one if it does not
/// fit. The tape has no parameters. The cost stays, so that a search goes as far as on the long tape.
template <class T>
CERTIPLOT_INLINE Clause simplify(const Tape<T>& tape, Clause clause, Choices& choices, ShortCode& room,
                                 std::uint32_t end) {
  detail::Renaming slots;
  slots.read(unpack_instruction(tape.code[clause.end - 1]).result);
  std::uint32_t begin = end;
  for (std::uint32_t index = clause.end; index-- > clause.begin;) {
    Instruction step = unpack_instruction(tape.code[index]);
    const Choices::Choice choice = is_join(step.op) ? choices.pop() : Choices::both;
    if (!slots.is_live(step.result)) continue;
    const std::uint16_t chosen = choice == Choices::first ? step.first : step.second;
    // A value that is also read elsewhere has its slot already.
    if (choice != Choices::both && (chosen == step.result || !slots.is_live(chosen))) {
      slots.pass_on(chosen, step.result);
      continue;
    }
    if (begin-- == 0) return {};
    step.result = slots.write(step.result);
    if (arity(step.op) >= 1) step.first = slots.read(step.first);
    if (arity(step.op) == 2) step.second = slots.read(step.second);
    room.code[begin] = pack(step);
    if (tape.borders != nullptr) room.borders[begin] = tape.borders[index];
  }
  return {begin, end, clause.equations_before, clause.cost};
}

}  // namespace certiplot
