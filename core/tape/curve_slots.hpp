// Where a curve's clause leaves its point, and the truth value of its condition.
#pragma once

#include <cstdint>

namespace certiplot {

struct CurveSlots {
  std::uint16_t x;
  std::uint16_t y;
  std::uint16_t condition;
};

}  // namespace certiplot
