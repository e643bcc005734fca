// Complex functions on the unit disc, each as a linear function and a bound on the rest. Discs do not grow
// when they are turned, as boxes do.
#pragma once

#include "special/ranges.hpp"

namespace certiplot::special::direct {

/// Its operations round, by less than `ComplexForm::rounding` times the sizes that go in.
struct Complex {
  double re = 0;
  double im = 0;
};

CERTIPLOT_INLINE Complex operator+(Complex a, Complex b) { return {add_up(a.re, b.re), add_up(a.im, b.im)}; }
CERTIPLOT_INLINE Complex operator*(Complex a, Complex b) {
  return {fma_up(a.re, b.re, mul_up(-a.im, b.im)), fma_up(a.re, b.im, mul_up(a.im, b.re))};
}
CERTIPLOT_INLINE double modulus_up(Complex a) { return sqrt_up(fma_up(a.re, a.re, mul_up(a.im, a.im))); }
/// At least the modulus.
CERTIPLOT_INLINE double extent(Complex a) { return add_up(magnitude(a.re), magnitude(a.im)); }

/// At u, the function lies within `error` of value + slope u. An error that is infinite or NaN means nothing
/// is known.
struct ComplexForm {
  static constexpr double rounding = 0x1p-48;
  /// Covers underflow.
  static constexpr double least_error = 0x1p-480;

  Complex value;
  Complex slope{};
  double error = 0;

  /// How far the function may be from `value`.
  [[nodiscard]] CERTIPLOT_INLINE double reach() const { return add_up(modulus_up(slope), error); }
  [[nodiscard]] CERTIPLOT_INLINE double most() const { return add_up(modulus_up(value), reach()); }
  [[nodiscard]] CERTIPLOT_INLINE bool is_known() const { return is_finite(most()); }
  [[nodiscard]] CERTIPLOT_INLINE Box box() const {
    if (!is_known()) return {unknown(), unknown()};
    return {number(value.re) + within(reach()), number(value.im) + within(reach())};
  }
  [[nodiscard]] CERTIPLOT_INLINE ComplexForm widened(double more) const {
    return {value, slope, add_up(error, more)};
  }
  /// Allows for the rounding of an operation on numbers of this size.
  [[nodiscard]] CERTIPLOT_INLINE ComplexForm rounded(double size) const {
    return widened(fma_up(size, rounding, least_error));
  }
  CERTIPLOT_INLINE static ComplexForm none() { return {{}, {}, Format<double>::infinity()}; }
};

CERTIPLOT_INLINE ComplexForm form_of(const Range& re, const Range& im = {}) {
  return {{re.lo, im.lo}, {}, add_up(width(re), width(im))};
}
CERTIPLOT_INLINE ComplexForm form_of(double re) { return {{re, 0}}; }

CERTIPLOT_INLINE ComplexForm operator-(const ComplexForm& a) {
  return {{-a.value.re, -a.value.im}, {-a.slope.re, -a.slope.im}, a.error};
}
CERTIPLOT_INLINE ComplexForm times_i(const ComplexForm& a) {
  return {{-a.value.im, a.value.re}, {-a.slope.im, a.slope.re}, a.error};
}
CERTIPLOT_INLINE ComplexForm operator+(const ComplexForm& a, const ComplexForm& b) {
  const ComplexForm sum{a.value + b.value, a.slope + b.slope, add_up(a.error, b.error)};
  return sum.rounded(add_up(extent(sum.value), extent(sum.slope)));
}
CERTIPLOT_INLINE ComplexForm operator-(const ComplexForm& a, const ComplexForm& b) { return a + -b; }

CERTIPLOT_INLINE ComplexForm operator*(const Range& k, const ComplexForm& a) {
  const double size = add_up(add_up(extent(a.value), extent(a.slope)), a.error);
  const auto times_k = [&](Complex b) { return Complex{mul_up(k.lo, b.re), mul_up(k.lo, b.im)}; };
  return ComplexForm{times_k(a.value), times_k(a.slope), fma_up(mag(k), a.error, mul_up(width(k), size))}
      .rounded(mul_up(mag(k), size));
}

CERTIPLOT_OUTLINE ComplexForm operator*(ComplexForm a, ComplexForm b) {
  const double a_size = modulus_up(a.value);
  const double b_size = modulus_up(b.value);
  const double a_reach = a.reach();
  const double b_reach = b.reach();
  const double error = fma_up(a_size, b.error, fma_up(b_size, a.error, mul_up(a_reach, b_reach)));
  return ComplexForm{a.value * b.value, a.value * b.slope + a.slope * b.value, error}.rounded(
      mul_up(add_up(a_size, a_reach), add_up(b_size, b_reach)));
}

/// 1 / (v + d) = 1 / v - d / v^2 + d^2 / (v^2 (v + d))
CERTIPLOT_OUTLINE ComplexForm inverse(ComplexForm a) {
  const double norm = fma_down(a.value.re, a.value.re, mul_down(a.value.im, a.value.im));
  const double reach = a.reach();
  const double room = sub_down(sqrt_down(norm), reach);
  if (!(room > 0x1p-400 && norm < 0x1p900)) return ComplexForm::none();
  const Complex value{div_up(a.value.re, norm), div_up(-a.value.im, norm)};
  const double error = div_up(add_up(a.error, div_up(mul_up(reach, reach), room)), norm);
  return ComplexForm{value, (-a).slope * value * value, error}.rounded(div_up(4.0, room));
}

/// e^(v + d) = e^v (1 + d + r), where |r| <= e^|d| |d|^2 / 2; and e^s <= 1 / (1 - s).
CERTIPLOT_OUTLINE ComplexForm exp(ComplexForm a) {
  if (!a.is_known()) return ComplexForm::none();
  const double reach = a.reach();
  const double growth = reach < 0.5 ? div_up(1.0, sub_down(1.0, reach)) : exp_at(reach).hi;
  const Range size = exp_at(a.value.re);
  const Box phase = turn(number(a.value.im));
  return form_of(size * phase.re, size * phase.im) *
         ComplexForm{{1, 0}, a.slope, fma_up(mul_up(reach, reach), mul_up(growth, 0.5), a.error)};
}

/// Right of the imaginary axis. ln(v + d) = ln v + t + r with t = d / v, where |r| <= |t|^2 / (2 (1 - |t|)).
CERTIPLOT_OUTLINE ComplexForm ln(ComplexForm a) {
  const ComplexForm t = ComplexForm{{}, a.slope, a.error} * inverse({a.value});
  const double size = t.most();
  if (!(size < 1 && a.value.re > a.reach())) return ComplexForm::none();
  const Range angle = at_point::upper_angle(magnitude(a.value.im), a.value.re);
  const Range length = half(ln(squared(number(a.value.re)) + squared(number(a.value.im))));
  return (form_of(length, a.value.im < 0 ? -angle : angle) + t)
      .widened(div_up(mul_up(size, size), mul_down(2.0, sub_down(1.0, size))));
}

}  // namespace certiplot::special::direct
