// The special functions' enclosures, in every precision, against an oracle that does not use Arb.
#include <gtest/gtest.h>

#include <random>
#include <thread>

#include "calls.hpp"
#include "oracle.hpp"
#include "support/places.hpp"

namespace certiplot::testing {
namespace {

/// Allows for the oracle's own error.
template <class T>
bool holds(const Interval<T>& range, const mpq_class& value) {
  const mpq_class slack = (abs(value) + (mpq_class(1) >> 30)) >> 150;
  return (!is_finite(range.lo) || to_fraction(Float128(range.lo)) <= value + slack) &&
         (!is_finite(range.hi) || to_fraction(Float128(range.hi)) >= value - slack);
}

class Enclosures : public ::testing::TestWithParam<Special> {
 protected:
  int below(int count) { return static_cast<int>(dice_() % count); }

  /// Whole, half-whole and other orders, or a range of them.
  Interval<double> any_order(bool may_vary) {
    if (!has<trait::has_order>(GetParam())) return exactly(0.0);
    if (is_derivative(GetParam())) {
      const double whole = below(GetParam() == Special::polygamma ? 4 : 3);
      return {whole - (may_vary && below(8) == 0 ? 1 : 0), whole};
    }
    const double order =
        (below(4) == 0 ? below(60) - 30 : below(9) - 4) + (below(2) == 0 ? below(2) / 2.0 : below(64) / 64.0);
    return {order, order + (may_vary && below(3) == 0 ? std::ldexp(1.0, 1 - below(16)) : 0)};
  }

  /// Short binary fractions, which every precision holds. They crowd around the poles and edges.
  Interval<double> any_range() {
    const bool fresnel = GetParam() == Special::fresnel_s || GetParam() == Special::fresnel_c;
    const int reach = fresnel ? 8 : 32;
    const std::array<double, 4> anchors{0, 1, -0.3671875, -1.0 * below(4)};
    const double start = below(2) == 0 ? (below(128 * reach) - 64 * reach) / 64.0
                                       : anchors[below(4)] + std::ldexp(below(33) - 16, -2 - below(10));
    return {start, start + std::ldexp(1.0, 2 - below(14))};
  }

  [[nodiscard]] static bool is_defined(double order, double x) {
    return !is_undefined(enclosure(GetParam(), exactly(order), exactly(x)));
  }

  /// At `u` from -1 to 1 across `x`, and at `v` across the orders.
  template <class T>
  static void check(const Interval<double>& order, const Interval<double>& x, double u, double v,
                    const mpq_class& value) {
    const UpwardRounding rounding;
    BranchPath none;
    const AffineForm<T> form =
        apply_special(GetParam(), variable<T>(order, false), variable<T>(x, true), none);
    EXPECT_FALSE(is_undefined(form));
    EXPECT_TRUE(holds(form, value));
    EXPECT_TRUE(holds(form.plane.offset + times(T(static_cast<float>(u)), exactly(form.plane.du)) +
                          times(T(static_cast<float>(v)), exactly(form.plane.dv)),
                      value));
    bool on_some_path = false;
    BranchPath path(4);
    do {
      on_some_path |=
          holds(apply_special(GetParam(), decorated_in<T>(order), decorated_in<T>(x), path), value);
    } while (path.advance());
    EXPECT_TRUE(on_some_path);
  }

 private:
  std::mt19937_64 dice_{seed()};
};

TEST_P(Enclosures, HoldTheValuesInARange) {
  for (int found = 0; found < 120 && !HasFailure();) {
    const Interval<double> order = any_order(true);
    const Interval<double> x = any_range();
    const double u = below(3) == 0 ? 2 * below(2) - 1 : (below(33) - 16) / 16.0;
    const double at = x.lo + (x.hi - x.lo) * (u + 1) / 2;
    const double v = below(5) / 2.0 - 1;
    const double at_order = order.lo + (order.hi - order.lo) * (v + 1) / 2;
    SCOPED_TRACE(::testing::Message() << "order " << at_order << " in " << order.lo << ", " << order.hi
                                      << "; x " << at << " in " << x.lo << ", " << x.hi);
    if (!is_defined(at_order, at)) {
      EXPECT_NE(enclosure(GetParam(), order, x).decoration & decoration::partial, 0U);
      continue;
    }
    const mpq_class value = oracle(GetParam(), at_order, at);
    check<float>(order, x, u, v, value);
    check<double>(order, x, u, v, value);
    if (++found % 4 == 0) check<Float128>(order, x, u, v, value);
  }
}

/// The error is relative to the function's size nearby, since a polynomial cannot do better at a zero.
TEST_P(Enclosures, AreTightAtPoints) {
  for (int found = 0; found < 30;) {
    const double order = any_order(false).lo;
    const double x = any_range().hi + 0x1p-30;
    if (!is_defined(order, x)) continue;
    ++found;
    SCOPED_TRACE(::testing::Message() << "order " << order << ", x " << x);
    const mpq_class value = oracle(GetParam(), order, x);
    const DecoratedInterval<double> narrow = enclosure(GetParam(), exactly(order), exactly(x));
    const DecoratedInterval<Float128> wide = enclosure<Float128>(GetParam(), exactly(order), exactly(x));
    EXPECT_TRUE(holds(narrow, value) && holds(wide, value));
    const double step = std::min(std::abs(x) / 8, 0.5);
    const DecoratedInterval<Float128> nearby =
        enclosure<Float128>(GetParam(), exactly(order), {x - step, x + step});
    const Float128 size = nearby.decoration == 0 ? mag(nearby) : mag(wide);
    EXPECT_LE(width(wide), scale_up(size, -120));
    if (std::isnormal(narrow.lo) && std::isnormal(narrow.hi)) {
      EXPECT_LE(Float128(narrow.hi - narrow.lo), scale_up(size, -45));
    }
  }
}

/// Beyond the oracle's reach, the bounds for wide ranges must agree with Arb's values at points.
TEST_P(Enclosures, OfLongAndFarRangesHoldThoseOfTheirPoints) {
  for (int turn = 0; turn < 60; ++turn) {
    const Interval<double> order = exactly(any_order(false).lo * (turn % 5 == 0 ? 8 : 1));
    const double start = std::ldexp(1 + below(1000) / 1000.0, below(turn % 4 == 0 ? 200 : 9));
    const Interval<double> right{start, turn % 2 == 0 ? infinity : 2 * start};
    const double sign = below(3) == 0 ? -1 : 1;
    const DecoratedInterval<double> all = enclosure(GetParam(), order, sign > 0 ? right : -right);
    for (int step = 0; step < 8; ++step) {
      const double x = sign * (start + std::min(start, 4.0) * step / 8);
      const DecoratedInterval<double> one = enclosure(GetParam(), order, exactly(x));
      EXPECT_TRUE(is_undefined(one) ||
                  (!is_undefined(all) && one.lo <= one.hi && one.lo <= all.hi && one.hi >= all.lo))
          << "order " << order.lo << ", from " << start << ", at " << x;
    }
  }
}

TEST_P(Enclosures, OfAbsurdArgumentsAreWellFormed) {
  for (const double order : {-1e300, -1999.5, 0x1p-1000, 1 + 0x1p-52, 2000.0, 1e18}) {
    for (const double size : {0.0, 5e-324, 1e-200, 1 - 0x1p-53, 1999.7, 1e6 + 0.1, 1e19, 1.7e308}) {
      for (const Interval<double> x : {exactly(size), exactly(-size), {size, infinity}, {-infinity, -size}}) {
        for (const Interval<double> orders : {exactly(order), {order, infinity}}) {
          const auto is_well_formed = [](const auto& value) {
            return value.lo <= value.hi && infinity > value.lo && value.hi > -infinity;
          };
          EXPECT_TRUE(is_well_formed(enclosure(GetParam(), orders, x)) &&
                      is_well_formed(enclosure<float>(GetParam(), orders, x)))
              << order << " " << x.lo << " " << x.hi;
        }
      }
    }
  }
}

TEST_P(Enclosures, DependOnNothingThatWasAskedBefore) {
  std::vector<std::array<Interval<double>, 2>> questions(40);
  std::vector<DecoratedInterval<double>> answers;
  answers.reserve(questions.size());
  for (auto& [order, x] : questions)
    answers.push_back(enclosure(GetParam(), order = any_order(true), x = any_range()));
  const Special function = GetParam();
  std::jthread([&] {
    for (std::size_t index = questions.size(); index-- > 0;) {
      if (index % 8 == 0) forget_special_tables();
      const DecoratedInterval<double> again = enclosure(function, questions[index][0], questions[index][1]);
      EXPECT_TRUE(again.lo == answers[index].lo && again.hi == answers[index].hi);
    }
  }).join();
}

INSTANTIATE_TEST_SUITE_P(Special, Enclosures, ::testing::ValuesIn(real_functions()));

}  // namespace
}  // namespace certiplot::testing
