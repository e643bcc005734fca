// The direct enclosures in all their binary64 digits, which binary32 would round away, against Arb's.
#include <gtest/gtest.h>

#include <random>

#include "calls.hpp"
#include "special/apply_directly.hpp"
#include "special/complex_zeta.hpp"
#include "support/places.hpp"

namespace certiplot::testing {
namespace {

class Direct : public ::testing::TestWithParam<Special> {
 protected:
  double between(double low, double high) { return std::uniform_real_distribution(low, high)(dice_); }
  int below(int count) { return static_cast<int>(dice_() % count); }

  /// Many lie at a whole number, or next to one.
  double any_order(double most) {
    if (!has<trait::has_order>(GetParam())) return 0;
    if (is_derivative(GetParam())) return below(12);
    const double order = between(-most / 4, most);
    return below(2) == 0 ? order
                         : std::round(order) + (below(2) == 0 ? 0 : std::ldexp(between(-1, 1), -below(30)));
  }

  double any_place(double most) {
    const std::array<double, 5> anchors{0, 1, -1, -0.36787944117144233, 0};
    return below(3) == 0 ? anchors[below(5)] + std::ldexp(between(-1, 1), -below(40))
                         : between(-most, most) / (1 << below(6));
  }

  static DecoratedInterval<double> directly(double order, const Interval<double>& x) {
    const UpwardRounding rounding;
    BranchPath none;
    return special::apply_directly<DecoratedInterval<double>>(GetParam(), {exactly(order), 0}, {x, 0}, none);
  }

  static Interval<Float128> by_arb(double order, double x) {
    return enclosure<Float128>(GetParam(), exactly(order), exactly(x));
  }

  static bool is_defined(double order, double x) {
    return (directly(order, exactly(x)).decoration & decoration::partial) == 0;
  }

 private:
  std::mt19937_64 dice_{seed()};
};

bool overlap(const Interval<double>& a, const Interval<Float128>& b) {
  return Float128(a.lo) <= b.hi && b.lo <= Float128(a.hi);
}

TEST_P(Direct, HoldsArbsValuesNearAndFar) {
  for (int found = 0; found < 150 && !HasFailure();) {
    const double order = any_order(below(4) == 0 ? 300 : 12);
    const double x = any_place(below(4) == 0 ? 600 : 40);
    if (!is_defined(order, x)) continue;
    ++found;
    EXPECT_TRUE(overlap(directly(order, exactly(x)), by_arb(order, x)))
        << std::hexfloat << order << ", " << x;
  }
}

TEST_P(Direct, HasPlanesThatHoldArbsValues) {
  for (int found = 0; found < 100 && !HasFailure();) {
    const double order = any_order(12);
    const double radius = std::ldexp(1.0, -below(12));
    const double middle = std::round(any_place(40) * 4096) / 4096;
    const double u = below(17) / 8.0 - 1;
    if (!is_defined(order, middle + u * radius)) continue;
    ++found;
    const Interval<Float128> value = by_arb(order, middle + u * radius);
    const UpwardRounding rounding;
    BranchPath none;
    const AffineForm<double> form =
        special::apply_directly(GetParam(), flat<double>({exactly(order), 0}),
                                variable<double>({middle - radius, middle + radius}, true), none);
    EXPECT_TRUE(overlap(form, value) && overlap(form.plane.offset + times(u, exactly(form.plane.du)), value))
        << std::hexfloat << order << ", " << middle << " ± " << radius << " at " << u;
  }
}

/// Against the function's size, or 1 where it has waves. Y and K lose some next to a whole order.
TEST_P(Direct, HasDigitsEnoughForBinary32InMostPlaces) {
  int tight = 0;
  for (int found = 0; found < 200;) {
    const double order = any_order(40);
    const double x = between(-1, 1) * (below(2) == 0 ? 9 : 1) * (has<trait::has_order>(GetParam()) ? 7 : 1);
    if (!is_defined(order, x)) continue;
    ++found;
    const DecoratedInterval<double> value = directly(order, exactly(x));
    tight +=
        value.hi - value.lo < (is_any(GetParam(), Special::bessel_y, Special::bessel_k) ? 0x1p-14 : 0x1p-22) *
                                  std::max(abs(value).lo, 1.0)
            ? 1
            : 0;
  }
  if (GetParam() == Special::zeta_derivative) {
    EXPECT_LT(tight, 50);
  } else {
    EXPECT_GE(tight, 190);
  }
}

INSTANTIATE_TEST_SUITE_P(Special, Direct, ::testing::ValuesIn(real_functions()));

TEST(DirectZeta, HasTangentsThatHoldArbsValues) {
  std::mt19937_64 dice(seed());
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(dice);
  };
  int thin = 0;
  for (int turn = 0; turn < 300; ++turn) {
    const double radius = turn % 3 == 0 ? 0 : std::ldexp(1.0, -static_cast<int>(dice() % 16));
    const double a = turn % 2 == 0 ? between(-2, 3) : between(-40, 20);
    const double b = between(-1, 1) * (turn % 5 == 0 ? 350 : (turn % 5 == 1 ? 3 : 40));
    const Interval<double> across{a - radius, a + radius};
    const Interval<double> up{b - radius, b + radius};
    const double at_a = dice() % 2 == 0 ? across.lo : across.hi;
    const double at_b = dice() % 2 == 0 ? up.lo : b;
    const Special part = turn % 7 < 3 ? Special::zeta_real : Special::zeta_imaginary;
    const Interval<Float128> value = special::zeta_part_at(part, Float128(at_a), Float128(at_b));
    const UpwardRounding rounding;
    const special::Tangent f = special::direct::Source<double>::tangent(part, across, up);
    if (!f.is_known) continue;
    const Interval<double> found =
        f.value + f.along_a * (exactly(at_a) - exactly(f.a0)) + f.along_b * (exactly(at_b) - exactly(f.b0));
    EXPECT_TRUE(overlap(found, value)) << std::hexfloat << a << ", " << b << " ± " << radius;
    thin += width(f.value) < (radius + 1e-7) * (1 + mag(f.value) + mag(f.along_a) + mag(f.along_b)) ? 1 : 0;
  }
  EXPECT_GT(thin, 220);
}

}  // namespace
}  // namespace certiplot::testing
