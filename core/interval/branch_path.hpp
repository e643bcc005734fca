// Follows the branches of jumps and poles one at a time, where their hull would smear.
#pragma once

#include <cstdint>

#include "base/portable.hpp"

namespace certiplot {

/// A path through the operations whose values fall into two or three separate ranges. Evaluating a formula
/// along every path covers every point of the box. Later operations see the branch that was taken, so a
/// shared floor(x) has one value throughout a path.
class BranchPath {
 public:
  static constexpr int hull = -1;

  /// Branches at the first `limit` chances, at most 16. With none, it only notes that there was a chance.
  CERTIPLOT_INLINE explicit BranchPath(int limit = 0) : limit_(static_cast<std::uint8_t>(limit)) {}

  /// Which of `count` branches to return, or `hull` for all of them together.
  CERTIPLOT_INLINE int branch(int count) {
    ++chances_;
    if (suspensions_ > 0) return hull;
    const int shift = 2 * depth_++;
    if (shift >= 2 * limit_) return hull;
    counts_ = (counts_ & ~(3U << shift)) | static_cast<std::uint32_t>(count) << shift;
    return static_cast<int>(choices_ >> shift & 3U);
  }

  [[nodiscard]] CERTIPLOT_INLINE bool had_chance() const { return depth_ > 0; }

  /// It changes with each call of `branch`.
  [[nodiscard]] CERTIPLOT_INLINE int chances() const { return chances_; }

  [[nodiscard]] CERTIPLOT_INLINE bool is_followed() const { return limit_ > 0 && suspensions_ == 0; }

  /// In between, every operation gives the hull of its branches. The two may nest.
  CERTIPLOT_INLINE void suspend() { ++suspensions_; }
  CERTIPLOT_INLINE void resume() { --suspensions_; }

  /// Moves to the next path, after an evaluation. False when that was the last.
  CERTIPLOT_INLINE bool advance() {
    for (int shift = 2 * (depth_ < limit_ ? depth_ : limit_) - 2; shift >= 0; shift -= 2) {
      if ((choices_ >> shift & 3U) + 1 < (counts_ >> shift & 3U)) {
        choices_ += 1U << shift;
        depth_ = 0;
        return true;
      }
      choices_ &= ~(3U << shift);
    }
    return false;
  }

 private:
  std::uint32_t choices_ = 0;  ///< Two bits for each branching, the first one lowest.
  std::uint32_t counts_ = 0;
  int depth_ = 0;
  std::uint8_t chances_ = 0;
  std::uint8_t limit_;
  std::int16_t suspensions_ = 0;
};

}  // namespace certiplot
