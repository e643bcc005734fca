// Domains, exact values, limits and published values of the special functions.
#include <gtest/gtest.h>

#include <random>

#include "calls.hpp"
#include "oracle.hpp"
#include "support/places.hpp"

namespace certiplot::testing {
namespace {

using enum Special;

/// A letter for each of x = -2, -1, -0.25, 0, 0.5, 1, 2: 'd' where it is defined and '.' where not.
std::string domain_of(Special function, double order = 0) {
  std::string letters;
  for (const double x : {-2.0, -1.0, -0.25, 0.0, 0.5, 1.0, 2.0}) {
    const std::uint32_t decoration = enclosure(function, exactly(order), exactly(x)).decoration;
    letters += decoration == 0 ? 'd' : (decoration == decoration::undefined ? '.' : '?');
  }
  return letters;
}

TEST(SpecialFunctions, HaveTheirStatedDomains) {
  for (const Special function : {erf, erfc, erfi, sin_integral, sinh_integral, fresnel_s, fresnel_c, airy_ai,
                                 airy_bi, airy_ai_prime, airy_bi_prime, bessel_j, bessel_i}) {
    EXPECT_EQ(domain_of(function, -3), "ddddddd");
  }
  for (const Special function :
       {ln_gamma, cos_integral, cosh_integral, bessel_y, bessel_k, gamma_upper, exp_integral_n})
    EXPECT_EQ(domain_of(function), "....ddd");
  for (const Special function : {bessel_j, bessel_i, gamma_upper})
    EXPECT_EQ(domain_of(function, 0.5), "....ddd");
  EXPECT_EQ(domain_of(digamma), "..d.ddd");
  EXPECT_EQ(domain_of(polygamma, 3), "..d.ddd");
  EXPECT_EQ(domain_of(zeta_derivative, 2), "ddddd.d");
  for (const double order : {-1.0, 0.5}) EXPECT_EQ(domain_of(polygamma, order), ".......");
  EXPECT_EQ(domain_of(erf_inverse), "..ddd..");
  EXPECT_EQ(domain_of(exp_integral), "ddd.ddd");
  EXPECT_EQ(domain_of(log_integral), "...dd.d");
  EXPECT_EQ(domain_of(elliptic_k), "ddddd..");
  EXPECT_EQ(domain_of(elliptic_e), "dddddd.");
  EXPECT_EQ(domain_of(zeta), "ddddd.d");
  EXPECT_EQ(domain_of(lambert_w_upper), "..ddddd");
  EXPECT_EQ(domain_of(lambert_w_lower), "..d....");
  EXPECT_EQ(domain_of(gamma_upper, 2), "ddddddd");
  EXPECT_EQ(domain_of(exp_integral_n, 1), "....ddd");
  EXPECT_EQ(domain_of(exp_integral_n, 1.5), "...dddd");
}

TEST(SpecialFunctions, LambertsBranchesEndBetweenTwoAdjacentNumbers) {
  const double outside = -0x1.78b56362cef38p-2;
  for (const Special branch : {lambert_w_upper, lambert_w_lower}) {
    EXPECT_TRUE(is_undefined(enclosure(branch, {}, exactly(outside))));
    const DecoratedInterval<double> inside = enclosure(branch, {}, exactly(std::nextafter(outside, 0.0)));
    EXPECT_EQ(inside.decoration, 0U);
    EXPECT_NEAR(inside.lo, -1, 1e-7);
  }
}

TEST(SpecialFunctions, AreExactWhereTheValueIsAFraction) {
  const std::vector<std::tuple<Special, int, int, mpq_class>> cases{{erf, 0, 0, 0},
                                                                    {erfc, 0, 0, 1},
                                                                    {ln_gamma, 0, 1, 0},
                                                                    {ln_gamma, 0, 2, 0},
                                                                    {log_integral, 0, 0, 0},
                                                                    {elliptic_e, 0, 1, 1},
                                                                    {lambert_w_upper, 0, 0, 0},
                                                                    {bessel_j, 0, 0, 1},
                                                                    {bessel_i, -3, 0, 0},
                                                                    {zeta, 0, -6, 0},
                                                                    {zeta, 0, 0, {-1, 2}},
                                                                    {zeta, 0, -3, {1, 120}},
                                                                    {gamma_upper, 5, 0, 24},
                                                                    {gamma_upper, 2, -1, 0},
                                                                    {exp_integral_n, 4, 0, {1, 3}}};
  for (const auto& [function, order, x, expected] : cases) {
    BranchPath none;
    const auto value = apply_special(function, DecoratedInterval<Rational>{exactly(Rational(order)), 0},
                                     DecoratedInterval<Rational>{exactly(Rational(x)), 0}, none);
    EXPECT_TRUE(is_point(value) && value.lo.exact() == expected) << static_cast<int>(function);
    const DecoratedInterval<double> rough = enclosure(function, exactly<double>(order), exactly<double>(x));
    EXPECT_EQ(is_point(rough), expected.get_den() <= 2) << static_cast<int>(function);
  }
}

TEST(SpecialFunctions, SettleTowardsTheirLimits) {
  const std::vector<std::tuple<Special, double, double>> cases{
      {fresnel_s, 1, 0.5},   {fresnel_c, -1, -0.5}, {sin_integral, 1, 1.5707963},
      {cos_integral, 1, 0},  {bessel_j, -1, 0},     {bessel_y, 1, 0},
      {bessel_k, 1, 0},      {airy_ai, -1, 0},      {airy_bi, -1, 0},
      {airy_ai_prime, 1, 0}, {erf, -1, -1},         {erfc, -1, 2},
      {zeta, 1, 1},          {exp_integral, -1, 0}, {gamma_upper, 1, 0},
      {elliptic_k, -1, 0}};
  for (const auto& [function, side, limit] : cases) {
    const Interval<double> tail{1e12, infinity};
    const DecoratedInterval<double> value = enclosure(function, exactly(3.0), side > 0 ? tail : -tail);
    EXPECT_NEAR(value.lo, limit, 1e-3) << static_cast<int>(function);
    EXPECT_NEAR(value.hi, limit, 1e-3) << static_cast<int>(function);
  }
}

TEST(SpecialFunctions, HaveDerivativesOfHighOrder) {
  // -20! zeta(21), and the pole's share of zeta^(18)(0), which is -18!.
  EXPECT_NEAR(enclosure(polygamma, exactly(20.0), exactly(1.0)).lo / 2432902008176640000.0,
              -1.0000004769329868, 1e-14);
  EXPECT_NEAR(enclosure(zeta_derivative, exactly(18.0), exactly(0.0)).hi / 6402373705728000.0, -1, 1e-12);
  EXPECT_GT(enclosure(polygamma, exactly(1.0), {-2.01, -1.99}).lo, 9999);
}

TEST(SpecialFunctions, KeepTheSidesOfAPoleApart) {
  const UpwardRounding rounding;
  for (const auto& [function, pole] : {std::pair{zeta, 1.0}, {digamma, -3.0}}) {
    const DecoratedInterval<double> x{{pole - 0.01, pole + 0.01}, 0};
    BranchPath path(1);
    EXPECT_LT(apply_special(function, x, x, path).hi, -90);
    ASSERT_TRUE(path.advance());
    EXPECT_GT(apply_special(function, x, x, path).lo, 90);
  }
}

TEST(SpecialFunctions, PlanesThinWithTheSquareOfTheWidth) {
  const UpwardRounding rounding;
  for (const Special function : real_functions()) {
    const double start = function == lambert_w_lower || function == zeta_derivative ? -0.25 : 0.75;
    const AffineForm<double> x = variable<double>({start, start + 0x1p-12}, true);
    BranchPath none;
    const AffineForm<double> value = apply_special(
        function, flat(decorated_in<double>(exactly(is_derivative(function) ? 1 : -1.25))), x, none);
    EXPECT_LT(width(value.plane.offset), 1e-5) << static_cast<int>(function);
  }
}

TEST(ComplexZeta, PlanesHoldTheValuesOfAnIndependentSum) {
  std::mt19937_64 dice(seed());
  const auto below = [&dice](int count) { return static_cast<int>(dice() % count); };
  int thin = 0;
  for (int turn = 0; turn < 200; ++turn) {
    const double side = std::ldexp(1.0, -3 - below(8));
    const double a = (below(1024) - 700) / 64.0;
    const double b = (below(512) - 256) / (turn % 2 == 0 ? 8.0 : 128.0);
    const double u = below(5) / 2.0 - 1;
    const double v = below(5) / 2.0 - 1;
    const std::complex<double> s{a + side * u, b + side * v};
    if (s == 1.0) continue;
    const std::complex<double> expected = complex_zeta_oracle(s);
    const double size = 1 + std::abs(expected);
    for (const Special part : {zeta_real, zeta_imaginary}) {
      const UpwardRounding rounding;
      BranchPath none;
      const Plane<double> plane = apply_special(part, variable<double>({a - side, a + side}, true),
                                                variable<double>({b - side, b + side}, false), none)
                                      .plane;
      const double rest =
          (part == zeta_real ? expected.real() : expected.imag()) - plane.du * u - plane.dv * v;
      EXPECT_TRUE(plane.offset.lo - 1e-8 * size <= rest && rest <= plane.offset.hi + 1e-8 * size) << s;
      thin += width(plane.offset) < side * size ? 1 : 0;
    }
  }
  EXPECT_GT(thin, 340);
}

TEST(ComplexZeta, IsBoundedOnOneSideNextToItsPole) {
  std::mt19937_64 dice(seed());
  const auto offset = [&] {
    return std::ldexp(static_cast<double>(dice() % 9) - 4, dice() % 2 == 0 ? -4 : -10);
  };
  for (int turn = 0; turn < 100; ++turn) {
    const std::complex<double> s{1 + offset(), offset()};
    if (s == 1.0) continue;
    const std::complex<double> expected = complex_zeta_oracle(s);
    for (const auto& [part, value] :
         {std::pair{zeta_real, expected.real()}, {zeta_imaginary, expected.imag()}}) {
      const Interval<double> range =
          enclosure(part, hull(exactly(1.0), exactly(s.real())), hull(exactly(0.0), exactly(s.imag())));
      EXPECT_TRUE(range.lo - 1e-8 <= value && value <= range.hi + 1e-8) << s;
    }
  }
  EXPECT_GT(enclosure(zeta_real, {1, 1.125}, {0, 0.125}).lo, 0);
}

TEST(ComplexZeta, HasItsPoleItsRealAxisAndItsFirstZero) {
  EXPECT_TRUE(is_undefined(enclosure(zeta_imaginary, exactly(1.0), exactly(0.0))));
  EXPECT_NE(enclosure(zeta_real, {0.5, 1}, {-0.1, 0.1}).decoration & decoration::partial, 0U);
  EXPECT_EQ(mag(enclosure(zeta_imaginary, {2, 3}, exactly(0.0))), 0);
  for (const Special part : {zeta_real, zeta_imaginary}) {
    EXPECT_LT(mag(enclosure<Float128>(part, exactly(0.5), exactly(14.134725141734694))), Float128(1e-14));
  }
}

}  // namespace
}  // namespace certiplot::testing
