#include "render/layout.hpp"

#include <algorithm>

#include "prove/tile.hpp"
#include "render/backend.hpp"
#include "render/tuning.hpp"

namespace certiplot {

int band_height(Size size) {
  const int width = std::min(*round_up_to_multiple(size.width, region_side), max_patch_side);
  return std::min(round_down_to_multiple(max_patch_pixels / width, region_side), max_patch_side);
}

std::vector<Patch> patches_of(Size size, std::optional<int> band) {
  const int rows = band_height(size);
  const int end = band ? std::min(size.height, (*band + 1) * rows) : size.height;
  std::vector<Patch> patches;
  for (int row = band.value_or(0) * rows; row < end; row += rows) {
    for (int column = 0; column < size.width; column += max_patch_side) {
      patches.push_back(
          {column, row, {std::min(max_patch_side, size.width - column), std::min(rows, end - row)}});
    }
  }
  return patches;
}

ExactAxis::ExactAxis(const Edge& from, const Edge& to, int pixels) {
  const WorkingBits exact(2 * max_zoom_bits);
  const Interval<Rational> first = enclose(from.lo, from.hi);
  const Interval<Rational> last = enclose(to.lo, to.hi);
  step_ = (last - first) / exactly(Rational(pixels));
  long_step_ = to_float128(step_);
  const Rational size = mag(hull(first, last));
  size_exponent_ = is_finite(size) ? exponent_of(size.to_float128(true)) : Float128::max_exponent;
  if (!precision()) return;

  const Rational zero_at = add_up(div_up(-first.lo, step_.lo), Rational(0.5F));
  anchor_ = to_int(integer_down(maximum(Rational(0), minimum(zero_at, Rational(pixels)))));
  start_ =
      (times(Rational(pixels - anchor_), first) + times(Rational(anchor_), last)) / exactly(Rational(pixels));
  // Between multiples of π, zero may be a pixel's edge though neither is known exactly.
  if (from.half_turns && to.half_turns && (pixels - anchor_) * *from.half_turns == -anchor_ * *to.half_turns)
    start_ = exactly(Rational(0));
  long_start_ = to_float128(start_);
}

/// A pixel must span some ulps of the largest coordinate, and squares of both must stay in range.
std::optional<Precision> ExactAxis::precision() const {
  if (holds_zero(long_step_) || size_exponent_ >= Rational::max_exponent - 1) return std::nullopt;
  const int step_exponent = exponent_of(abs(long_step_).lo);
  const int needed_digits = size_exponent_ - step_exponent;
  const int reach = std::max(size_exponent_, -step_exponent);
  if (needed_digits <= 16 && reach <= 40) return Precision::binary32;
  if (needed_digits <= 43 && reach <= 400) return Precision::binary64;
  if (needed_digits <= tuning::float128_digits) return Precision::binary128;
  return digits() <= max_zoom_bits ? std::optional(Precision::exact) : std::nullopt;
}

int ExactAxis::digits() const { return std::max(size_exponent_, 0) - exponent_of(abs(long_step_).lo); }

template <class T>
Axis<T> ExactAxis::in(int first) const {
  if constexpr (std::same_as<T, Rational>) {
    return {start_, step_, T(1), anchor_ - first};
  } else {
    if (is_point(start_) && is_point(step_)) {
      const Rational divisor =
          Rational::rounded(mpq_class(lcm(start_.lo.exact().get_den(), step_.lo.exact().get_den())), true);
      const Interval<T> whole_divisor = enclose_in<T>(exactly(divisor));
      const Interval<T> start = enclose_in<T>(times(divisor, start_));
      const Interval<T> step = enclose_in<T>(times(divisor, step_));
      const bool dyadic = is_point(rounded_to<T>(long_start_)) && is_point(rounded_to<T>(long_step_));
      // The coordinates times the divisor must not overflow, even in the tiles that reach past the image.
      const bool fits = exponent_of(divisor.to_float128(true)) + size_exponent_ + 2 * region_level <
                        Format<T>::max_exponent;
      if (!dyadic && fits && is_point(whole_divisor) && is_point(start) && is_point(step)) {
        return {start, step, whole_divisor.lo, anchor_ - first};
      }
    }
    return {rounded_to<T>(long_start_), rounded_to<T>(long_step_), T(1), anchor_ - first};
  }
}

template Axis<float> ExactAxis::in(int) const;
template Axis<double> ExactAxis::in(int) const;
template Axis<Float128> ExactAxis::in(int) const;
template Axis<Rational> ExactAxis::in(int) const;

}  // namespace certiplot
