// Where pixels lie. Positions in the image are whole numbers, and only their coordinates are rounded.
#pragma once

#include "interval/cutting.hpp"
#include "interval/variable.hpp"
#include "prove/tuning.hpp"

namespace certiplot {

/// Positions within a tile count in steps of 1 / whole_side of its side.
inline constexpr std::uint32_t whole_side = 1U << 30;

/// A closed part of a tile. u runs to the right, and v down.
struct Cell {
  std::uint32_t u0 = 0;
  std::uint32_t u1 = whole_side;
  std::uint32_t v0 = 0;
  std::uint32_t v1 = whole_side;
};

/// A side counts as one step wide.
CERTIPLOT_INLINE std::uint64_t area_of(const Cell& cell) {
  return std::uint64_t{cell.u1 - cell.u0 + 1} * (cell.v1 - cell.v0 + 1);
}

/// The positions of a cell's sides are multiples of this, so that T holds them exactly.
template <class T>
inline constexpr std::uint32_t finest_step = std::same_as<Scalar<T>, float> ? 1U << 6 : 1;

/// The coordinate p pixels along is (start + (p - anchor) * step) / divisor. The anchor is the pixel edge
/// nearest zero, which keeps small coordinates accurate. Where the three numbers can be whole and exact they
/// are, so that an edge which T can hold comes out exactly.
template <class T>
struct Axis {
  Interval<T> start;
  Interval<T> step;
  T divisor;  ///< Positive.
  int anchor;
};

template <class T>
CERTIPLOT_INLINE Interval<T> coordinate(const Axis<T>& axis, const T& pixels_from_anchor, const T& fraction) {
  Interval<T> sum = axis.start + times(pixels_from_anchor, axis.step) + times(fraction, axis.step);
  if (all(axis.divisor == T(1))) return sum;
  return {div_down(sum.lo, axis.divisor), div_up(sum.hi, axis.divisor)};
}

/// Encloses the coordinate at `position` within the tile that starts at `pixel`.
template <class T>
CERTIPLOT_INLINE Interval<T> coordinate(const Axis<T>& axis, int pixel, int level, std::uint32_t position) {
  const std::uint64_t offset = std::uint64_t{position} << level;
  const auto rest = static_cast<int>(offset % whole_side);
  return coordinate(axis, T(pixel - axis.anchor + static_cast<int>(offset / whole_side)),
                    rest == 0 ? T(0) : mul_up(T(rest), T(1 / static_cast<float>(whole_side))));
}

/// A point between two sides: the simplest one, if rounding leaves any that is surely between them.
template <class T>
CERTIPLOT_INLINE Interval<T> point_between(const Interval<T>& from, const Interval<T>& to) {
  const Interval<T> inside{minimum(from.hi, to.hi), maximum(from.lo, to.lo)};
  return inside.lo <= inside.hi ? exactly(simplest_in(inside)) : from;
}

}  // namespace certiplot
