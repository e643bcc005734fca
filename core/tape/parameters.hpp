// The variables that a tape has besides x and y, and boxes of their values.
#pragma once

#include <array>
#include <cstdint>

#include "bits/uint128.hpp"
#include "interval/cutting.hpp"

namespace certiplot {

/// Their places in a box, and among the slots. `turn` is Variable::turns.
namespace parameter {
enum : int { t, angle, m, n, turn, count };
}

CERTIPLOT_INLINE constexpr bool is_whole_parameter(int index) {
  return index == parameter::m || index == parameter::n || index == parameter::turn;
}

/// A parameter that a tape does not use has the single value 0.
using ParameterBox = std::array<Interval<double>, parameter::count>;

/// Rounded outward, or exact.
template <class T>
CERTIPLOT_INLINE Interval<T> interval_in(const Interval<double>& range) {
  if constexpr (std::same_as<T, float>) {
    return rounded_to<float>(range);
  } else if constexpr (std::same_as<T, double> || std::same_as<T, Float128>) {
    return {T(range.lo), T(range.hi)};
  } else {
    return {is_finite(range.lo) ? T::rounded(range.lo, false) : -Format<T>::infinity(),
            is_finite(range.hi) ? T::rounded(range.hi, true) : Format<T>::infinity()};
  }
}

/// The first six cuts of a box of parameters make this many sections. A set of them has a bit for each.
inline constexpr int section_bits = 6;
inline constexpr int sections = 1 << section_bits;
using Sections = std::uint64_t;

/// A run of sections that are ruled out, in twelve bits: its length, and above that its start. It may go
/// round from the last to the first, as an angle does.
using SectionGap = std::uint32_t;

CERTIPLOT_INLINE Sections sections_in(SectionGap gap) {
  const Sections run = (Sections{1} << gap % sections) - 1;
  const std::uint32_t start = gap / sections % sections;
  return run << start | run >> 1 >> (sections - 1 - start);
}

/// The longest run of a set that is not everything.
CERTIPLOT_INLINE SectionGap longest_gap(Sections starts) {
  for (std::uint32_t length = 1; starts != 0; ++length) {
    const Sections longer = starts & (starts >> 1 | starts << (sections - 1));
    if (longer == 0 || length == sections - 1) return highest_set_bit(starts) * sections + length;
    starts = longer;
  }
  return 0;
}

/// Goes depth first through the halves of a box, cutting each parameter in turn. A stack of boxes would not
/// fit a GPU's thread, so it keeps the way from the root, and what the last few cuts changed.
class ParameterWalk {
 public:
  CERTIPLOT_INLINE explicit ParameterWalk(const ParameterBox& root) : box(root), root_(root) {}

  ParameterBox box;

  /// Those that the box covers, or the one that holds it.
  [[nodiscard]] CERTIPLOT_INLINE Sections sections_met() const {
    int first = 0;
    int count = sections;
    for (int level = 0; level < depth_ && level < section_bits; ++level) {
      count /= 2;
      first += took_second(level) ? count : 0;
    }
    return ~Sections{0} >> (sections - count) << first;
  }

  /// Moves to the box's first half. False if it has none.
  CERTIPLOT_INLINE bool descend() { return depth_ < most_depth && halve(); }

  /// Moves past the box and all its parts. False when the root is covered.
  CERTIPLOT_INLINE bool advance() {
    int level = depth_;
    while (level > 0 && took_second(level - 1)) flip(--level);
    if (level == 0) return false;
    flip(level - 1);
    for (; depth_ >= level && remembered_ > 0; --remembered_) {
      const Change& change = changes_[--depth_ % changes_.size()];
      box[change.index] = change.before;
      next_ = change.index;
    }
    if (depth_ >= level) {
      box = root_;
      depth_ = next_ = 0;
    }
    while (depth_ < level) halve();
    return true;
  }

 private:
  static constexpr int most_depth = 128;

  struct Change {
    Interval<double> before;
    int index;
  };

  [[nodiscard]] CERTIPLOT_INLINE bool took_second(int level) const {
    return (way_[level / 64] >> level % 64 & 1) != 0;
  }
  CERTIPLOT_INLINE void flip(int level) { way_[level / 64] ^= std::uint64_t{1} << level % 64; }

  CERTIPLOT_OUTLINE bool halve() {
    for (int tries = 0; tries < parameter::count; ++tries) {
      const Change change{box[next_], next_};
      next_ = (next_ + 1) % parameter::count;
      if (is_point(change.before) ||
          !keep_half(box[change.index], is_whole_parameter(change.index), took_second(depth_)))
        continue;
      changes_[depth_++ % changes_.size()] = change;
      remembered_ += remembered_ < static_cast<int>(changes_.size()) ? 1 : 0;
      return true;
    }
    return false;
  }

  const ParameterBox& root_;
  std::array<std::uint64_t, most_depth / 64> way_{};
  std::array<Change, 8> changes_{};
  int remembered_ = 0;
  int depth_ = 0;
  int next_ = 0;
};

}  // namespace certiplot
