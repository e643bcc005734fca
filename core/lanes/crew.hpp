// Runs searches side by side on one thread, so that their evaluations share vector instructions.
//
// Each member of a crew is a coroutine with a stack of its own, and runs the code that a thread would. An
// evaluation puts it to wait. Once all wait, those that want the same clause are served together.
#pragma once

#include "base/thread_pool.hpp"
#include "lanes/block.hpp"
#include "tape/program.hpp"

namespace certiplot {

struct CrewPlan {
  const VectorUnit* vectors;  ///< With none, there are no crews.
  const Program& program;     ///< The only one that the members evaluate with their companions.
  const StopFlag& stop;
  const CurveSlots* outputs = nullptr;  ///< For each clause, if the program is that of some curves.
};

/// As share_work, but that each thread runs `work` once for each member of its crew. Where that would not
/// pay, it runs it once, with null. A member must not hold a lock while it evaluates.
void share_among_crews(const CrewPlan& plan, std::size_t count, int threads,
                       const std::function<void(WorkItems&, Companions*)>& work);

/// How many of `count` small items to make one of the above.
std::size_t batch_for_crews(std::size_t count, int threads);

}  // namespace certiplot
