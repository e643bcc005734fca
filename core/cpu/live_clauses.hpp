// Finds the clauses that may matter in each region, from the whole patch down.
#pragma once

#include "cpu/stages.hpp"

namespace certiplot {

/// With `vectors`, the task must suit a BatchEvaluator. If the job is interrupted, some clauses are missing.
void find_live_clauses(const Job& job, const Subdivision& task, int threads, const VectorUnit* vectors);

}  // namespace certiplot
