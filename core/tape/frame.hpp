// The slots in which a loop keeps its counter, its states and its bounds.
#pragma once

#include "tape/calculate.hpp"

namespace certiplot {

/// How a loop gets from one round to the next. Only `steps` follows branches: in the others, one evaluation
/// stands for many values of a local at once.
enum class LoopKind : std::uint8_t {
  steps,       ///< The states become the steps.
  orbit,       ///< Likewise for two states, with a bound on their error that does not wrap. See orbit.hpp.
  polynomial,  ///< Likewise for a complex polynomial and its coefficients. See polynomial_orbit.hpp.
  series,      ///< The steps are a partial sum and a bound on the rest, which ends the loop once it is small.
  quadrature,  ///< The steps describe an integrand on a panel. See quadrature.hpp.
  estimate,    ///< Likewise, to a few bits.
};

/// `loop` and `repeat` have this in place of their axes, the frame's first slot as their result, the number
/// of states as their first operand, and the number of instructions between them as their second.
struct LoopStyle {
  LoopKind kind = LoopKind::steps;
  /// Steps do not read the counter; or an integral is continuous, whatever jumps its integrand has.
  bool even = false;
  std::uint32_t weight = 0;  ///< The mean cost of its instructions, up to `heaviest`.

  static constexpr std::uint32_t heaviest = 15;

  [[nodiscard]] CERTIPLOT_INLINE constexpr std::uint8_t packed() const {
    return static_cast<std::uint8_t>(16 * weight + 2 * static_cast<std::uint32_t>(kind) + (even ? 1 : 0));
  }
  CERTIPLOT_INLINE static constexpr LoopStyle unpacked(std::uint32_t bits) {
    return {static_cast<LoopKind>(bits / 2 % 8), bits % 2 != 0, bits / 16};
  }
};

/// A frame is the counter, the states, the steps, the two bounds, and these.
inline constexpr int spare_frame_slots = 5;
CERTIPLOT_INLINE constexpr int frame_size(int states) { return 2 * states + 3 + spare_frame_slots; }

template <class V, class S>
struct Frame {
  S* first;
  int stride;
  int states;

  [[nodiscard]] CERTIPLOT_INLINE V& at(int index) const {
    return first[static_cast<std::ptrdiff_t>(index) * stride];
  }
  [[nodiscard]] CERTIPLOT_INLINE V& counter() const { return at(0); }
  [[nodiscard]] CERTIPLOT_INLINE V& state(int index) const { return at(1 + index); }
  [[nodiscard]] CERTIPLOT_INLINE V& step(int index) const { return at(1 + states + index); }
  [[nodiscard]] CERTIPLOT_INLINE V& from() const { return at(1 + 2 * states); }
  [[nodiscard]] CERTIPLOT_INLINE V& to() const { return at(2 + 2 * states); }
  [[nodiscard]] CERTIPLOT_INLINE V& spare(int index) const { return at(3 + 2 * states + index); }
};

/// Any number, or none.
template <class V>
CERTIPLOT_INLINE V unknown() {
  return form_of<V>(entire<decltype(V::lo)>(), decoration::broken);
}

template <class T>
CERTIPLOT_INLINE bool is_partial(const DecoratedInterval<T>& a) {
  return (a.decoration & decoration::partial) != 0;
}

/// The doubt about the value at each point of the box.
template <class V>
CERTIPLOT_INLINE auto thickness(const V& a) {
  if constexpr (has_plane<V>) {
    return width(a.plane.offset);
  } else {
    return width(a);
  }
}

/// The relative error at which an integral or a series is left alone. It lies a little above what their
/// rounding errors come to, and for the long types at what is affordable.
template <class T>
CERTIPLOT_INLINE T loop_tolerance() {
  return T(std::same_as<T, float> ? 0x1p-18F : (std::same_as<T, double> ? 0x1p-40F : 0x1p-64F));
}

}  // namespace certiplot
