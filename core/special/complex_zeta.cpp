#include "special/complex_zeta.hpp"

#include <algorithm>
#include <array>

#include "special/ball.hpp"
#include "special/memo.hpp"

namespace certiplot::special {
namespace {

constexpr int zeta_degree = 24;

struct Complex {
  Interval<double> re;
  Interval<double> im;
};

Complex multiply_add(const Complex& a, const Complex& b, const Complex& c) {
  return {a.re * b.re - a.im * b.im + c.re, a.re * b.im + a.im * b.re + c.im};
}

double modulus_up(const Complex& a) { return root(squared(a.re) + squared(a.im)).hi; }

/// Times 2^(k scale).
Complex term_of(const Jet& jet, int k, int scale) {
  const auto part = [&](arb_srcptr ball) { return rounded_to<double>(scaled(range_of(ball), k * scale)); };
  return {part(jet.real(k)), part(jet.imaginary(k))};
}

/// The Taylor model around a square's centre, in units of its side. It holds on the unit disc.
struct Square {
  std::array<Complex, zeta_degree> coefficients;
  double remainder;  ///< Bounds the size of the next coefficient anywhere on the disc.
  double bend;       ///< Bounds half the second derivative's size.
};

/// Bounds |zeta| within 3 of a + i b, where a <= -4 and b >= 0. With 1 - s = x - i t, the functional equation
/// gives at most 2 zeta(2) (2 pi)^-x exp(pi |t| / 2) |Gamma(x + i t)|. The product of the last two grows with
/// x and |t|.
Float128 bound_on_left(double a, double b) {
  constexpr slong precision = 64;
  const Ball t(add_up(Float128(b), Float128(3)));
  Jet gamma(1);
  gamma.set_ln_gamma(Ball(sub_up(Float128(4), Float128(a))), t, precision);
  Ball logarithm;
  arb_set(logarithm, gamma.real(0));
  arb_addmul(logarithm, t, Ball(Float128(1.5708)), precision);
  arb_addmul(logarithm, Ball(add_up(Float128(a), Float128(2))), Ball(Float128(1.8378)),
             precision);  // ln 2 pi
  arb_exp(logarithm, logarithm, precision);
  return mul_up(range_of(logarithm).hi, Float128(3.3));
}

/// Far left, Arb's Gamma function fails on a wide ball, and Cauchy's estimate on a circle of radius 5/2
/// serves.
double remainder_around(double a, double b, int scale) {
  if (a <= -4) {
    Float128 bound = scale_up(bound_on_left(a, b), zeta_degree * scale);
    for (int k = 0; k < zeta_degree; ++k) bound = div_up(bound, Float128(2.5));
    return to_double_up(bound);
  }
  const Interval<Float128> reach = scaled(Interval<Float128>{Float128(-1), Float128(1)}, scale);
  Jet across(zeta_degree + 1);
  across.expand_zeta(Ball(exactly(Float128(a)) + reach), Ball(exactly(Float128(b)) + reach), 48);
  const Interval<Float128> re = range_of(across.real(zeta_degree));
  const Interval<Float128> im = range_of(across.imaginary(zeta_degree));
  return to_double_up(scale_up(add_up(mag(re), mag(im)), zeta_degree * scale));
}

/// The side, 2^scale, is at most 1/2.
Square build_square(double a, double b, int scale) {
  Jet near(zeta_degree);
  Square square{};
  {
    const NearestRounding rounding;
    near.expand_zeta(Ball(Float128(a)), Ball(Float128(b)), 72);
    square.remainder = remainder_around(a, b, scale);
  }
  for (int k = 0; k <= zeta_degree; ++k) {
    const double size =
        k < zeta_degree ? modulus_up(square.coefficients[k] = term_of(near, k, scale)) : square.remainder;
    square.bend = is_finite(size) ? fma_up(0.5 * k * (k - 1), size, square.bend) : size;
  }
  return square;
}

/// For a box whose middle has b >= 0.
Tangent upper_tangent(Special part, const Interval<double>& a, const Interval<double>& b) {
  const double a0 = midpoint(a.lo, a.hi);
  const double b0 = midpoint(b.lo, b.hi);
  const double widest = std::min(0.5, std::max(std::abs(a0 - 1), b0) / 8);
  const Complex spread{a - exactly(a0), b - exactly(b0)};
  if (widest < 0x1p-40 || modulus_up(spread) > widest) return {};
  const int scale = std::ilogb(widest);
  const double side = power_of_two<double>(scale);
  const double centre_a = (std::floor(a0 / side) + 0.5) * side;
  const double centre_b = (std::floor(b0 / side) + 0.5) * side;
  const auto from_centre = [&](const Interval<double>& re, const Interval<double>& im) {
    return Complex{scaled(re - exactly(centre_a), -scale), scaled(im - exactly(centre_b), -scale)};
  };
  if (modulus_up(from_centre(a, b)) > 1) return {};
  const Square& square = Memo<double, Square>::find({{Special::zeta_real, exactly(centre_a)}, centre_b},
                                                    [&] { return build_square(centre_a, centre_b, scale); });
  if (!(square.bend < 0x1p900)) return {};

  const Complex t = from_centre(exactly(a0), exactly(b0));
  const Interval<double> unknown{-square.remainder, square.remainder};
  Complex value{unknown, unknown};
  Complex slope{};
  for (int k = zeta_degree - 1; k >= 0; --k) {
    slope = multiply_add(slope, t, value);
    value = multiply_add(value, t, square.coefficients[k]);
  }
  const double radius = scale_up(modulus_up(spread), -scale);
  const double error = mul_up(square.bend, mul_up(radius, radius));
  const Interval<double> re = scaled(slope.re, -scale);
  const Interval<double> im = scaled(slope.im, -scale);
  if (part == Special::zeta_real) return {true, a0, b0, value.re + Interval<double>{-error, error}, re, -im};
  return {true, a0, b0, value.im + Interval<double>{-error, error}, im, re};
}

}  // namespace

Tangent zeta_tangent(Special part, const Interval<double>& a, const Interval<double>& b) {
  if (std::max(mag(a), mag(b)) > max_special_order) return {};
  if (b.hi >= -b.lo) return upper_tangent(part, a, b);
  const Tangent f = upper_tangent(part, a, -b);
  if (part == Special::zeta_real) return {f.is_known, f.a0, -f.b0, f.value, f.along_a, -f.along_b};
  return {f.is_known, f.a0, -f.b0, -f.value, -f.along_a, f.along_b};
}

Interval<Float128> zeta_part_at(Special part, Float128 a, Float128 b) {
  if (maximum(magnitude(a), magnitude(b)) > Float128(max_special_order)) return entire<Float128>();
  const NearestRounding rounding;
  Jet jet(1);
  jet.expand_zeta(Ball(a), Ball(b), 176);
  return range_of(part == Special::zeta_real ? jet.real(0) : jet.imaginary(0));
}

}  // namespace certiplot::special
