#include "special/complex_zeta.hpp"

#include <algorithm>
#include <array>

#include "special/ball.hpp"
#include "special/memo.hpp"

namespace certiplot::special {
namespace {

constexpr int degree = 20;

struct Complex {
  Range<double> re;
  Range<double> im;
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
  std::array<Complex, degree> coefficients;
  double remainder;  ///< Bounds the size of the next coefficient anywhere on the disc.
  double bend;       ///< Bounds half the second derivative's size.
};

Square build_square(double a, double b, int scale) {
  const Range<Float128> re = exactly(Float128(a));
  const Range<Float128> im = exactly(Float128(b));
  const Range<Float128> reach = scaled(Range<Float128>{Float128(-1), Float128(1)}, scale);
  Jet near(degree);
  Jet across(degree + 1);
  {
    const NearestRounding rounding;
    near.expand_zeta(Ball(re), Ball(im), 72);
    across.expand_zeta(Ball(re + reach), Ball(im + reach), 48);
  }
  Square square{{}, modulus_up(term_of(across, degree, scale)), 0};
  for (int k = 0; k <= degree; ++k) {
    const double size =
        k < degree ? modulus_up(square.coefficients[k] = term_of(near, k, scale)) : square.remainder;
    square.bend = is_finite(size) ? fma_up(0.5 * k * (k - 1), size, square.bend) : size;
  }
  return square;
}

/// For a box whose middle has b >= 0.
std::optional<Tangent> upper_tangent(Special part, const Range<double>& a, const Range<double>& b) {
  const double a0 = midpoint(a.lo, a.hi);
  const double b0 = midpoint(b.lo, b.hi);
  const double widest = std::min(0.5, std::max(std::abs(a0 - 1), b0) / 8);
  const Complex spread{a - exactly(a0), b - exactly(b0)};
  if (widest < 0x1p-40 || modulus_up(spread) > widest) return std::nullopt;
  const int scale = std::ilogb(widest);
  const double side = power_of_two<double>(scale);
  const double centre_a = (std::floor(a0 / side) + 0.5) * side;
  const double centre_b = (std::floor(b0 / side) + 0.5) * side;
  const auto from_centre = [&](const Range<double>& re, const Range<double>& im) {
    return Complex{scaled(re - exactly(centre_a), -scale), scaled(im - exactly(centre_b), -scale)};
  };
  if (modulus_up(from_centre(a, b)) > 1) return std::nullopt;
  const Square& square = Memo<double, Square>::find({{Special::zeta_real, exactly(centre_a)}, centre_b},
                                                    [&] { return build_square(centre_a, centre_b, scale); });
  if (!(square.bend < 0x1p900)) return std::nullopt;

  const Complex t = from_centre(exactly(a0), exactly(b0));
  const Range<double> unknown{-square.remainder, square.remainder};
  Complex value{unknown, unknown};
  Complex slope{};
  for (int k = degree - 1; k >= 0; --k) {
    slope = multiply_add(slope, t, value);
    value = multiply_add(value, t, square.coefficients[k]);
  }
  const double radius = scale_up(modulus_up(spread), -scale);
  const double error = mul_up(square.bend, mul_up(radius, radius));
  const Range<double> re = scaled(slope.re, -scale);
  const Range<double> im = scaled(slope.im, -scale);
  if (part == Special::zeta_real) return Tangent{a0, b0, value.re + Range<double>{-error, error}, re, -im};
  return Tangent{a0, b0, value.im + Range<double>{-error, error}, im, re};
}

}  // namespace

std::optional<Tangent> zeta_tangent(Special part, const Range<double>& a, const Range<double>& b) {
  if (std::max(largest_size(a), largest_size(b)) > max_special_order) return std::nullopt;
  if (b.hi >= -b.lo) return upper_tangent(part, a, b);
  const std::optional<Tangent> f = upper_tangent(part, a, -b);
  if (!f) return std::nullopt;
  if (part == Special::zeta_real) return Tangent{f->a0, -f->b0, f->value, f->along_a, -f->along_b};
  return Tangent{f->a0, -f->b0, -f->value, -f->along_a, f->along_b};
}

Range<Float128> zeta_part_at(Special part, Float128 a, Float128 b) {
  if (maximum(magnitude(a), magnitude(b)) > Float128(max_special_order)) return entire<Float128>();
  const NearestRounding rounding;
  Jet jet(1);
  jet.expand_zeta(Ball(a), Ball(b), 176);
  return range_of(part == Special::zeta_real ? jet.real(0) : jet.imaginary(0));
}

}  // namespace certiplot::special
