// What is known of a relation on a box, as bits.
#pragma once

#include <cstdint>

#include "base/portable.hpp"

namespace certiplot {

/// A truth value is one word. Each fact about falsity lies right above its twin, so `not` swaps neighbours.
namespace truth {
inline constexpr std::uint32_t can_be_true = 1;  ///< Without it, the relation is false in all of the box.
inline constexpr std::uint32_t can_be_false = 2;
inline constexpr std::uint32_t open = can_be_true | can_be_false;  ///< Nothing is known.
inline constexpr std::uint32_t true_somewhere = 4;                 ///< Proven at some point of the box.
inline constexpr std::uint32_t false_somewhere = 8;
inline constexpr std::uint32_t true_corners = 0x550;  ///< Proven at each of the four corners.
inline constexpr std::uint32_t false_corners = 0xaa0;
inline constexpr std::uint32_t always = can_be_true | true_somewhere | true_corners;
inline constexpr std::uint32_t never = always << 1;

/// Hints for splitting the box, on which no proof rests: the axes along which it should help, whether the
/// others may matter too, and whether two borders meet in it.
inline constexpr int axes_shift = 12;
inline constexpr std::uint32_t other_axes = 1U << 18;
inline constexpr std::uint32_t borders_meet = 1U << 19;
inline constexpr std::uint32_t hints = 3U << axes_shift | other_axes | borders_meet;

/// If any of these is set, then in this box the relation depends only on the sign of one function, which is
/// defined throughout and whose plane comes with the word. They tell for which signs it holds.
inline constexpr std::uint32_t when_negative = 1U << 14;
inline constexpr std::uint32_t when_zero = 1U << 15;
inline constexpr std::uint32_t when_positive = 1U << 16;
inline constexpr std::uint32_t when = when_negative | when_zero | when_positive;
inline constexpr std::uint32_t continuous = 1U << 17;  ///< That function is.

/// That function has a Border, whose family and rank come with the word as the ends of its range.
inline constexpr std::uint32_t in_family = 1U << 20;

/// The number, from 1, of an equation that is continuous in the box and makes the relation true wherever in
/// the box it holds; or 0.
inline constexpr int witness_shift = 21;
inline constexpr std::uint32_t max_witness_equation = (1U << (32 - witness_shift)) - 1;
}  // namespace truth

/// The truth value that leaves an `and`, or else an `or`, as it is.
CERTIPLOT_INLINE constexpr std::uint32_t neutral_in(bool conjunction) {
  return conjunction ? truth::always : truth::never;
}

CERTIPLOT_INLINE constexpr bool is_open(std::uint32_t word) {
  return (word & truth::can_be_true) != 0 && (word & truth::can_be_false) != 0;
}
CERTIPLOT_INLINE constexpr std::uint32_t witness_equation_of(std::uint32_t word) {
  return word >> truth::witness_shift;
}
CERTIPLOT_INLINE constexpr std::uint32_t axes_of(std::uint32_t word) { return word >> truth::axes_shift & 3; }

/// Whether a word holds on just one side of its function's zeros.
CERTIPLOT_INLINE bool is_one_sided(std::uint32_t word) {
  return ((word & truth::when_negative) != 0) != ((word & truth::when_positive) != 0);
}

}  // namespace certiplot
