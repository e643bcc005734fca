#include "lanes/block_evaluator.hpp"

#include "lanes/tuning.hpp"

namespace certiplot {
namespace {

template <class V, class T>
V lane_of(BlockOperand<T> operand, int lane) {
  return operand.block != nullptr ? operand.block->template get<V>(lane)
                                  : from_interval<V>(*operand.constant);
}

template <class V, class T>
void run_alone(const BlockStep<T>& work, int lane, Run& run) {
  const V a = lane_of<V>(work.a, lane);
  const V b = lane_of<V>(work.b, lane);
  if (gives_truth(work.step.op)) return work.result->set(lane, decide(work.step, a, b, 0, run));
  V value = calculate(work.step, a, b, run.path);
  value.decoration = stored_decoration(value.decoration, work.step);
  work.result->set(lane, value);
}

}  // namespace

const VectorUnit* find_vector_unit([[maybe_unused]] Vectors most) {
#ifdef __x86_64__
  if (most == Vectors::avx512 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    return &avx512_unit;
  if (most >= Vectors::avx2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return &avx2_unit;
#endif
  return nullptr;
}

bool suits_lanes(const Program& program) {
  return program.slots <= tuning::most_vector_slots && !program.loops;
}

template <class T>
BlockOperand<T> BlockEvaluator<T>::operand(std::uint32_t index) const {
  if (index >= first_constant) return {nullptr, &tape_.constants[index - first_constant]};
  return {&slots[index], nullptr};
}

template <class T>
template <class V>
int BlockEvaluator<T>::evaluate(Clause clause, std::span<Run* const> runs) {
  const BlockFunction<T> in_vectors = std::get<std::array<BlockFunction<T>, 2>>(unit_.run)[has_plane<V>];
  BlockStep<T> work{};
  Instruction& step = work.step;
  work.count = static_cast<int>(runs.size());
  work.equation = clause.equations_before;
  const LaneSet in_use = (1U << work.count) - 1;
  for (std::uint32_t index = clause.begin; index < clause.end; ++index) {
    step = unpack_instruction(tape_.code[index]);
    work.result = &slots[step.result];
    if (tape_.stops_at(index)) {
      std::ranges::fill(work.result->decoration, truth::open);
      for (Run* const run : runs) run->cut_short = true;
      break;
    }
    if (step.op == Operator::load) {
      work.a = work.b = operand(first_constant + (step.first | std::uint32_t{step.second} << 16));
      step = {Operator::copy, 0, step.result};
    } else {
      work.a = operand(step.first);
      work.b = arity(step.op) == 2 ? operand(step.second) : work.a;
    }
    if (is_comparison(step.op)) {
      work.border = tape_.borders != nullptr ? tape_.borders[index] : Border{};
      work.equation += step.op == Operator::equal ? 1 : 0;
      work.signs = {};
    }
    const bool has_vectors = is_plain(step.op) || is<Family::step, Family::comparison>(step.op) ||
                             is_join(step.op) || step.op == Operator::meet;
    for (LaneSet left = has_vectors ? in_vectors(work) & in_use : in_use; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      // A function may take long. The next instruction sees the stop too, and drops what is left out here.
      if (index + 1 == clause.end || !tape_.stops_at(index)) run_alone<V>(work, lane, *runs[lane]);
    }
    if (step.op != Operator::equal) continue;
    for (LaneSet left = (work.signs[0] | work.signs[1]) & in_use; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      if (runs[lane]->watched_equation != work.equation) continue;
      runs[lane]->watched_sign |= bits_if((work.signs[0] >> lane & 1) != 0, at_most_zero) |
                                  bits_if((work.signs[1] >> lane & 1) != 0, at_least_zero);
    }
  }
  return step.result;
}

template int BlockEvaluator<float>::evaluate<AffineForm<float>>(Clause, std::span<Run* const>);
template int BlockEvaluator<float>::evaluate<DecoratedInterval<float>>(Clause, std::span<Run* const>);
template int BlockEvaluator<double>::evaluate<AffineForm<double>>(Clause, std::span<Run* const>);
template int BlockEvaluator<double>::evaluate<DecoratedInterval<double>>(Clause, std::span<Run* const>);

}  // namespace certiplot
