// Restates comparisons of an angle with the axes and diagonals, which no enclosure of pi could decide on
// them.
#pragma once

#include "tape/algebra.hpp"

namespace certiplot {

/// `sum op 0` with no pi in it, if the sum is a multiple of atan2(y, x) less one of pi / 4. It may be true
/// where the angle is undefined.
std::optional<TermId> compare_angle(Algebra& algebra, Op op, const LinearSum& sum);

}  // namespace certiplot
