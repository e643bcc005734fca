// The variables that a tape has besides x and y, and boxes of their values.
#pragma once

#include <array>
#include <cstdint>

#include "interval/cutting.hpp"

namespace certiplot {

/// The reals come first. `angle` stands for theta at the origin, and `turn` counts whole turns or periods.
namespace parameter {
enum : int { t, angle, m, n, turn, count };
}

CERTIPLOT_INLINE constexpr bool is_whole_parameter(int index) { return index >= parameter::m; }

/// A parameter that a tape does not use has the single value 0.
using ParameterBox = std::array<Range<double>, parameter::count>;

/// Rounded outward, or exact.
template <class T>
CERTIPLOT_INLINE Range<T> range_in(const Range<double>& range) {
  if constexpr (std::same_as<T, float>) {
    return rounded_to<float>(range);
  } else if constexpr (std::same_as<T, double> || std::same_as<T, Float128>) {
    return {T(range.lo), T(range.hi)};
  } else {
    return {is_finite(range.lo) ? T::rounded(range.lo, false) : -Format<T>::infinity(),
            is_finite(range.hi) ? T::rounded(range.hi, true) : Format<T>::infinity()};
  }
}

/// Goes depth first through the halves of a box, cutting each parameter in turn. It keeps only the way from
/// the root, since a stack of boxes would not fit a GPU's thread.
class ParameterWalk {
 public:
  CERTIPLOT_INLINE explicit ParameterWalk(const ParameterBox& root) : box(root), root_(root) {}

  ParameterBox box;

  /// Moves to the box's first half. False if it has none.
  CERTIPLOT_INLINE bool descend() {
    if (depth_ == most_depth || !halve(false)) return false;
    ++depth_;
    return true;
  }

  /// Moves past the box and all its parts. False when the root is covered.
  CERTIPLOT_INLINE bool advance() {
    while (depth_ > 0 && way_[(depth_ - 1) / 64] >> (depth_ - 1) % 64 & 1) flip(--depth_);
    if (depth_ == 0) return false;
    flip(depth_ - 1);
    box = root_;
    next_ = 0;
    for (int level = 0; level < depth_; ++level) halve((way_[level / 64] >> level % 64 & 1) != 0);
    return true;
  }

 private:
  static constexpr int most_depth = 128;

  CERTIPLOT_INLINE void flip(int level) { way_[level / 64] ^= std::uint64_t{1} << level % 64; }

  CERTIPLOT_OUTLINE bool halve(bool second) {
    for (int tries = 0; tries < parameter::count; ++tries) {
      const int index = next_;
      next_ = (next_ + 1) % parameter::count;
      if (!is_point(box[index]) && keep_half(box[index], is_whole_parameter(index), second)) return true;
    }
    return false;
  }

  const ParameterBox& root_;
  std::array<std::uint64_t, most_depth / 64> way_{};  ///< A set bit took a second half.
  int depth_ = 0;
  int next_ = 0;
};

}  // namespace certiplot
