// A piece of a curve, as it waits between the rounds of tracing: the pixels that it reaches in the map.
//
// Tracing starts from a map in which the curves are absent. It turns pixels into solutions where a curve is
// proven to pass, and into undecided ones where a piece is given up. So it is sound once no piece is left.
#pragma once

#include "grid/verdict.hpp"
#include "prove/axis.hpp"
#include "tape/parameters.hpp"

namespace certiplot {

/// The columns or rows from `first`, up to but not including `end`.
struct PixelSpan {
  std::uint16_t first = 0;
  std::uint16_t end = 0;

  [[nodiscard]] CERTIPLOT_INLINE int count() const { return end > first ? end - first : 0; }
  [[nodiscard]] CERTIPLOT_INLINE bool holds(int index) const { return index >= first && index < end; }
};

struct PixelBox {
  PixelSpan columns;
  PixelSpan rows;

  [[nodiscard]] CERTIPLOT_INLINE int area() const { return columns.count() * rows.count(); }
};

CERTIPLOT_INLINE PixelBox hull(const PixelBox& a, const PixelBox& b) {
  const auto both = [](PixelSpan c, PixelSpan d) {
    return PixelSpan{c.first < d.first ? c.first : d.first, c.end > d.end ? c.end : d.end};
  };
  if (a.area() == 0 || b.area() == 0) return a.area() == 0 ? b : a;
  return {both(a.columns, b.columns), both(a.rows, b.rows)};
}

/// Encloses how many pixels from the axis's anchor the coordinates lie.
template <class T>
CERTIPLOT_INLINE Interval<T> position_of(const Axis<T>& axis, const Interval<T>& coordinates) {
  return (times(axis.divisor, coordinates) - axis.start) / axis.step;
}

/// The closed pixels of `within` that end at or after the position `low`, and start at or before `high`.
template <class T>
CERTIPLOT_OUTLINE PixelSpan pixels_between(const Axis<T>& axis, PixelSpan within, T low, T high) {
  const auto edge = [&](const T& whole, int shift) {
    const T far(1 << 24);
    const int index = to_int(maximum(-far, minimum(whole, far))) + axis.anchor + shift;
    return static_cast<std::uint16_t>(index < within.first ? within.first
                                                           : (index > within.end ? within.end : index));
  };
  return {edge(integer_up(low), -1), edge(integer_down(high), 1)};
}

enum class Cut : std::uint8_t { along_t, along_integers, nowhere };

inline constexpr int whole_parameters = parameter::count - parameter::m;

/// T is double or Float128.
template <class T>
struct Piece {
  Interval<T> t;
  std::array<Interval<double>, whole_parameters> integers;
  /// Together they hold every pixel that it may touch. There are several where it jumps.
  std::array<PixelBox, 3> reach;
  /// Pixels that both its ends may touch, though it is tiny. Rounding would keep them open in any part of it.
  PixelBox blur;
  std::uint16_t curve;
  std::uint8_t next_integer;
  Cut cut;
  bool is_fine = true;  ///< It is evaluated in T, and not in binary32.
};

/// Cuts the integers in turn.
template <class T>
CERTIPLOT_INLINE bool keep_half(Piece<T>& piece, Cut cut, bool farther) {
  if (cut == Cut::along_t) return keep_half(piece.t, false, farther);
  for (int tries = 0; tries < whole_parameters; ++tries) {
    Interval<double>& range = piece.integers[piece.next_integer];
    piece.next_integer = (piece.next_integer + 1) % whole_parameters;
    if (keep_half(range, true, farther)) return true;
  }
  return false;
}

/// Makes a piece one of the 2^cuts parts that cover it. False if there are fewer, and this is none of them.
template <class T>
CERTIPLOT_INLINE bool keep_part(Piece<T>& piece, int cuts, std::uint32_t index) {
  for (; cuts > 0 && keep_half(piece, piece.cut, index % 2 != 0); --cuts) index /= 2;
  return index == 0;
}

/// The map of a patch. Threads may paint one pixel at once, but then all with the same bytes.
struct CurveCanvas : MapView {
  [[nodiscard]] CERTIPLOT_INLINE bool is_proven(int column, int row) const {
    return load(verdicts[row * pitch + column]) <= Verdict::solution;
  }

  /// For `solution` or `undecided`. A pixel that holds a solution stays as it is, and gives false.
  CERTIPLOT_INLINE bool paint(int column, int row, Verdict verdict, std::uint8_t origin) const {
    if (is_proven(column, row)) return false;
    store(verdicts[row * pitch + column], verdict);
    if (origins != nullptr) store(origins[row * pitch + column], origin);
    return true;
  }

  CERTIPLOT_OUTLINE bool paint(PixelBox box, Verdict verdict, std::uint8_t origin) const {
    bool painted = false;
    for (int row = box.rows.first; box.area() > 0 && row < box.rows.end; ++row) {
      for (int column = box.columns.first; column < box.columns.end; ++column)
        painted |= paint(column, row, verdict, origin);
    }
    return painted;
  }

 private:
#ifdef __CUDA_ARCH__
  CERTIPLOT_INLINE static Verdict load(const Verdict& place) { return place; }
  CERTIPLOT_INLINE static void store(auto& place, auto byte) { place = byte; }
#else
  CERTIPLOT_INLINE static Verdict load(const Verdict& place) {
    return Verdict{__atomic_load_n(reinterpret_cast<const std::uint8_t*>(&place), __ATOMIC_RELAXED)};
  }
  CERTIPLOT_INLINE static void store(auto& place, auto byte) {
    __atomic_store(&place, &byte, __ATOMIC_RELAXED);
  }
#endif
};

/// What sifting has given up.
struct Losses {
  bool any = false;
  PixelBox unpainted;  ///< The hull of the boxes that were too large to paint.
};

/// Whether a piece can still change the map, and so must be cut. If it cannot be cut, or `give_up` is set,
/// its pixels become undecided, but for boxes of over `most_pixels`. Nothing may paint solutions meanwhile,
/// so that the answer does not depend on the order of the pieces.
template <class T>
CERTIPLOT_INLINE bool sift(const CurveCanvas& canvas, const Piece<T>& piece, bool give_up, Losses& lost,
                           int most_pixels = tuning::most_pixels_scanned) {
  give_up = give_up || piece.cut == Cut::nowhere;
  if (piece.blur.area() > 0) lost.any |= canvas.paint(piece.blur, Verdict::undecided, 0);
  for (const PixelBox& box : piece.reach) {
    const bool large = box.area() > most_pixels;
    if (give_up) {
      if (large) lost.unpainted = hull(lost.unpainted, box);
      lost.any |= large || canvas.paint(box, Verdict::undecided, 0);
      continue;
    }
    if (large) return true;
    for (int row = box.rows.first; box.area() > 0 && row < box.rows.end; ++row) {
      for (int column = box.columns.first; column < box.columns.end; ++column) {
        if (!canvas.is_proven(column, row) &&
            !(piece.blur.columns.holds(column) && piece.blur.rows.holds(row)))
          return true;
      }
    }
  }
  return false;
}

}  // namespace certiplot
