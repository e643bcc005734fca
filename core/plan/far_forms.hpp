// Restates polynomials and their quotients in an unbounded parameter, so that intervals can tell where its
// far values lead. Far out, t^2 - t is infinity less infinity, but t (t - 1) is large; t / (t + 1) is
// anything, but 1 / (1 + 1/t) is near 1.
#pragma once

#include "plan/draft.hpp"

namespace certiplot::plan {

/// Values and domains stay the same.
void use_far_forms(Draft& draft, Operator variable, std::span<NodeId> roots);

}  // namespace certiplot::plan
