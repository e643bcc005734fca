// What only identities and exact signs decide, and the cases that lie just beside it.
#include <fmt/core.h>

#include <random>
#include <regex>

#include "cpu/cpu_backend.hpp"
#include "plotting.hpp"
#include "support/places.hpp"

namespace certiplot::testing {
namespace {

struct Drawn {
  const char* formula;
  const char* window;
  const char* rows;  ///< Each ends in a bar.
};

Size size_of(std::string_view rows) {
  return {static_cast<int>(rows.find('|')), static_cast<int>(std::ranges::count(rows, '|'))};
}

std::string in_one_line(const VerdictMap& map) {
  std::string rows = picture_of(map).substr(1);
  std::ranges::replace(rows, '\n', '|');
  return rows;
}

/// Fills the letters A and B of a pattern with two of the terms.
std::string filled(const std::string& pattern, const std::vector<std::string>& terms, std::mt19937_64& dice) {
  std::string text = pattern;
  for (const char* letter : {"A", "B"})
    text = std::regex_replace(text, std::regex(letter), "(" + terms[dice() % terms.size()] + ")");
  return text;
}

TEST_P(Plotting, ExactSignsDecideEdgesCornersAndHoles) {
  const std::vector<Drawn> cases{// Touching an edge.
                                 {"y = sin(x)", "1,3,0.5,1.5", "o.|oo|"},
                                 {"y = sec(x)", "2.5,4.5,-1.5,-0.5", "o.|oo|"},
                                 {"y = 3sin(x) + 4cos(x)", "0,2,4,6", "o.|oo|"},
                                 {"y = 2^sin(x - pi/3)", "2,4,1.5,2.5", "o.|oo|"},
                                 {"y = sqrt(sin(x))", "1,3,0.5,1.5", "o.|oo|"},
                                 {"y < sin(x) cos(x)", "0,2,0,1", "..|oo|"},
                                 {"(x^2+y^2)^2 = 8(x^2-y^2)", "1,3,0.5,1.5", "o.|oo|"},
                                 {"(x+i y)^3 = 1", "-1,0,0,2", "..|oo|"},
                                 // Corners.
                                 {"y = acos(cos(x))", "0.5,1.5,0.5,1.5", "oo|oo|"},
                                 {"y > acos(cos(x))", "0.5,1.5,0.5,1.5", "oo|o.|"},
                                 {"y = sin(x)", "0,pi/3,0.25,0.75", "oo|oo|"},
                                 {"(5cos(t), 5sin(t))", "2,4,3,5", "oo|oo|"},
                                 {"(sin(t), sin(t))", "0.1,0.5,0.1,0.5", "oo|oo|"},
                                 {"r = 2 + 5cos(θ)", "2.9,3.1,3.9,4.1", "oo|oo|"},
                                 {"y = t x - t^2", "0,2/3,-1/36,1/12", "oo|o#|"},
                                 {"y = t x - t^2 and -9 < t < 9", "0,2/3,-1/36,1/12", "oo|o#|"},
                                 // Asymptotes.
                                 {"y = tanh(x)", "500,900,0,2", "..|oo|"},
                                 {"y = 1/(1 + e^(-x))", "500,900,0,2", "..|oo|"},
                                 {"y = sinh(x)/cosh(x)", "500,900,0,2", "..|oo|"},
                                 {"y = e^x/(1 + e^x)", "500,900,0,2", "..|oo|"},
                                 {"y = 2^n", "0,1,-1,1", "oo|..|"},
                                 // Holes and ends.
                                 {"y = (x^2-4)/(x-2)", "1,3,3,5", ".o|o.|"},
                                 {"y = sin(x)/x", "-1,1,0,2", "..|oo|"},
                                 {"y = x ln(x)", "-0.5,0.5,-0.5,0.5", "..|.o|"},
                                 {"y = x^x", "-0.5,0.5,0.5,1.5", "..|.o|"},
                                 {"y = (1+1/x)^x", "-0.25,0.25,0,4", "..|..|.o|..|"},
                                 {"y = sin(2x)/sin(x)", "3,3.4,-3,0", "..|oo|..|"},
                                 {"(t, e^t - 1), 0 < t < 1", "-0.5,0.5,-1,1", ".o|..|"},
                                 {"y = (2^x - 1)/x", "-0.5,0.5,0,3", "..|..|oo|"},
                                 {"y = (1 + x)^(1/x)", "-0.1,0.1,1,4", "..|oo|..|"},
                                 {"y = (e^x - 1 - x)/x^2", "-0.5,0.5,0,1", ".o|o.|"},
                                 {"y = (x^2 - 2)/(x - sqrt(2))", "1.3,1.5,1,4", "..|oo|..|"},
                                 {"J(y, x) == 0", "0,1,18.75,20.25", "o.|..|o.|"},
                                 // Identities on a part of the plane.
                                 {"asin(sin(x)) = x", "-4,4,0,1", "..o##o..|"},
                                 {"atan(x) + atan(1/x) = pi/2", "-2,2,0,1", "..o#|"},
                                 {"ln(x^2) = 2ln(x)", "-2,2,0,1", "..o#|"},
                                 {"sqrt(1 - sin(x)^2) = cos(x)", "0,4,0,1", "#o..|"},
                                 // Number theory, steps and tails.
                                 {"lcm(x,y) = 6", "1.5,3.5,1.5,3.5", "o.|oo|"},
                                 {"gcd(x,y) > 1", "4.99,5.01,5.995,6.015", ".o|.o|"},
                                 {"floor(5ln(r)) = floor(5θ/pi) + 2n", "1.01,1.41,0.1,0.2", "#oo.|"},
                                 {"(e^t - t, e^(2t) - e^t)", "0.5,2.5,-1.5,1.5", "o.|oo|..|"}};
  for (const auto& [formula, window, rows] : cases) {
    const std::string found = in_one_line(plot(formula, window, size_of(rows)));
    // A pixel that is full may be called a solution.
    EXPECT_TRUE(std::ranges::equal(
        found, std::string_view(rows),
        [](char got, char wanted) { return got == wanted || (got == 'o' && wanted == '#'); }))
        << formula << " gives " << found << ", not " << rows;
  }
}

TEST_P(Plotting, IdentitiesHoldOnTheirDomainsAndNearOnesDoNot) {
  // Each holds exactly where the third does.
  const std::vector<std::array<std::string, 3>> identities{
      {"sin(A)^2 + cos(A)^2", "1", "A = A"},
      {"sin(A + B)", "sin(A) cos(B) + cos(A) sin(B)", "A + B = A + B"},
      {"cos(3A)", "4cos(A)^3 - 3cos(A)", "A = A"},
      {"tan(A/2) sin(A)", "1 - cos(A)", "cos(A/2) != 0"},
      {"sin(A + pi/3) + sin(A - pi/3)", "sin(A)", "A = A"},
      {"sqrt(2) sin(A + pi/4)", "sin(A) + cos(A)", "A = A"},
      {"cosh(A)^2 - sinh(A)^2", "1", "A = A"},
      {"asinh(sinh(A))", "A", "A = A"},
      {"exp(A + B)", "exp(A) exp(B)", "A + B = A + B"},
      {"6^A", "2^A*3^A", "A = A"},
      {"max(A, B)", "(A + B + abs(A - B))/2", "A + B = A + B"},
      {"ln(A*B)", "ln(A) + ln(B)", "A > 0 and B > 0"},
      {"sqrt(A) sqrt(B)", "sqrt(A*B)", "A >= 0 and B >= 0"},
      {"sqrt(A^2*B^2)", "A*B", "A*B >= 0"},
      {"ln(A^2)", "2ln(A)", "A > 0"},
      {"abs(A + B)", "abs(A) + abs(B)", "A*B >= 0"},
      {"sqrt(1 - cos(A)^2)", "sin(A)", "sin(A) >= 0"},
      {"acosh(cosh(A))", "A", "A >= 0"},
      {"asin(A) + acos(A)", "pi/2", "abs(A) <= 1"},
      {"cos(asin(A))", "sqrt(1 - A^2)", "abs(A) <= 1"},
      {"atan(tan(A))", "A", "abs(A) < pi/2"}};
  const std::vector<std::string> terms{"x", "y", "-x", "x - 1", "2y + 1", "x/2", "1/x", "sqrt(y)"};
  std::mt19937_64 dice(seed());
  std::uint64_t undecided = 0;
  constexpr int rounds = 3;
  constexpr Size size{6, 6};
  for (int round = 0; round < rounds; ++round) {
    for (const auto& [left, right, domain] : identities) {
      const std::mt19937_64 start(dice());
      const auto map_of = [&](const std::string& pattern) {
        std::mt19937_64 same = start;
        const std::string text = filled(pattern, terms, same);
        PlotRequest request = request_for(text, "-3,3,-3,3", size);
        request.effort = 2;
        return std::pair{text, plot(request)};
      };
      const std::string equation = std::string(left).append(" = ").append(right);
      const auto [text, exact] = map_of(equation);
      const VerdictMap wanted = map_of(domain).second;
      const VerdictMap near = map_of(std::string(equation).append(" + 1e-40 and ").append(domain)).second;
      SCOPED_TRACE(text + picture_of(exact) + picture_of(wanted) + picture_of(near));
      undecided += tally(exact).undecided;
      EXPECT_EQ(tally(near).solution + tally(near).full, 0U);
      for (std::size_t index = 0; index < exact.pixels.size(); ++index) {
        if (exact.pixels[index] == Verdict::undecided || wanted.pixels[index] == Verdict::undecided) continue;
        EXPECT_EQ(exact.pixels[index] == Verdict::empty, wanted.pixels[index] == Verdict::empty) << index;
      }
    }
  }
  EXPECT_LT(undecided, identities.size() * rounds * size.width * size.height / 20);
}

/// Each function's greatest value is 1, and it has that somewhere in the window.
TEST_P(Plotting, ACurveThatJustMissesAnEdgeIsNotTakenToTouchIt) {
  const std::vector<std::string> peaks{"sin(A)",          "2sin(A) cos(A)",          "(3sin(A) + 4cos(A))/5",
                                       "exp(cos(A) - 1)", "sin(A)^2/(2 - sin(A)^2)", "1 - (A^2 - 20)^2",
                                       "cos(A)^3"};
  const std::vector<std::string> angles{"x", "x + 1", "2x - pi/3", "3x/2", "x^2"};
  std::mt19937_64 dice(seed());
  for (const std::string& peak : peaks) {
    const std::string curve = filled(peak, angles, dice);
    const auto above_edge = [&](const std::string& pattern) {
      return plot(std::regex_replace(pattern, std::regex("F"), curve), "1,8,1,2", {1, 1}).pixels[0];
    };
    SCOPED_TRACE(curve);
    EXPECT_EQ(above_edge("y = F"), Verdict::solution);
    EXPECT_EQ(above_edge("y < F"), Verdict::empty);
    EXPECT_NE(above_edge("y = F - 1e-40"), Verdict::solution);
    EXPECT_NE(above_edge("y = F + 1e-40"), Verdict::empty);
    EXPECT_NE(above_edge("y < F + 1e-40"), Verdict::empty);
    EXPECT_NE(above_edge("y = F and y > 1"), Verdict::solution);
  }
}

TEST_P(Plotting, ACurveThatJustMissesACornerIsNotTakenToPassIt) {
  // Each meets the box in one corner, or has its hole there. The offset moves it in or out.
  const std::vector<std::array<const char*, 2>> cases{{"(5cos(t), 5sin(t) + D)", "3,4,4,5"},
                                                      {"y = acos(cos(x)) + D", "0.5,1,1,2"},
                                                      {"y = sin(x) + D", "0,pi/6,0.5,1"},
                                                      {"y = (x^2-4)/(x-2) + D", "1,2,4,5"},
                                                      {"y = sin(x)/x + D", "0,1,1,2"},
                                                      {"y = x^x + D", "0,0.5,1,2"},
                                                      {"y = x ln(x) + D", "0,0.5,0,1"},
                                                      {"y = tanh(x) + D", "500,900,1,2"},
                                                      {"y = (e^x - 1 - x)/x^2 + D", "-0.5,0,0.5,1"},
                                                      {"y = sinh(x)/cosh(x) + D", "500,900,1,2"}};
  for (const auto& [pattern, window] : cases) {
    const auto moved = [&, text = pattern, view = window](const char* offset) {
      return plot(std::regex_replace(text, std::regex("D"), offset), view, {1, 1}).pixels[0];
    };
    EXPECT_NE(moved("1e-40"), Verdict::empty) << pattern;
    EXPECT_NE(moved("(-1e-40)"), Verdict::solution) << pattern;
  }
}

/// The quotient tends to a slope below 9. Off by ever so little, it has a pole, and takes every large value.
TEST_P(Plotting, AHoleIsBoundedAndAPoleBesideItIsNot) {
  const std::vector<std::string> functions{"2^X",     "sin(X)", "cbrt(X + 6)", "X*ln(X + 1)",
                                           "atan(X)", "X^2.5",  "erf(X)",      "sqrt(X^2 + 1)"};
  const std::vector<std::string> places{"1", "sqrt(2)", "pi/3", "7/5", "e/2"};
  std::mt19937_64 dice(seed());
  for (const std::string& function : functions) {
    const std::string& place = places[dice() % places.size()];
    const auto at = [&](const std::string& point) {
      return std::regex_replace(function, std::regex("X"), "(" + point + ")");
    };
    const auto high_up = [&](const char* offset) {
      const std::string text =
          fmt::format("abs(y) = abs(({} - {} + {})/(x - {}))", at("x"), at(place), offset, place);
      PlotRequest request = request_for(text, "0.9,1.5,100,101", {1, 1});
      request.effort = 1;
      return plot(request).pixels[0];
    };
    EXPECT_EQ(high_up("0"), Verdict::empty) << function << " at " << place;
    EXPECT_NE(high_up("1e-40"), Verdict::empty) << function << " at " << place;
  }
  // A bound must not reach across a pole or a kink, or to a zero of a higher order.
  for (const char* text : {"y = (tan(x) - tan(1))/(x - 1)", "y = (1/cbrt(x - 3/2) + cbrt(2))/(1 - x)",
                           "y = (2^x - 2)/(x - 1)^2", "y = ln(x)/(x - 1)/sin(x - 1)"})
    EXPECT_EQ(plot(text, "0.9,1.6,100,101", {1, 1}).pixels[0], Verdict::solution) << text;
}

/// Each is within 1e-9 of its limit, e = 2.7182818285 or 1/e² = 0.1353352832.
TEST_P(Plotting, ASteepPowerOfNearlyOneKeepsItsDigits) {
  const std::vector<std::array<const char*, 3>> cases{
      {"y = (1 + 1/x^16)^(x^16)", "-1000,-10,2.71828182,2.71828184", "..|oo|..|"},
      {"y = (1 + 1/x)^x", "1e40,2e40,2.71828182,2.71828184", "..|oo|..|"},
      {"y = ((x - 2)/x)^x", "1e40,2e40,0.13533527,0.13533529", "..|oo|..|"},
      {"y = (1 + x/10^50)^(10^50)", "0.9999999999,1,2.71828182,2.71828184", "..|oo|..|"}};
  for (const auto& [text, window, wanted] : cases) {
    EXPECT_EQ(in_one_line(plot(text, window, {2, 3})), wanted) << text;
  }
  // Where the base is negative, the bound does not hold: at -1/2 this is 1.
  EXPECT_EQ(in_one_line(plot("y = |1 + 1/x|^x", "-0.51,-0.49,0.9,1.1", {1, 1})), "o|");
}

TEST_P(Plotting, TheLengthOfANestedComplexPowerIsBoundedPastOverflow) {
  const std::vector<std::string> steps{"w^2 + z",       "w^2 - 0.4 + 0.6i", "w^3 + z",       "z - 2w^2",
                                       "w^2 + w/2 + z", "i w^2 + 1/z",      "conj(w)^2 + z", "w*(w + z) - 1"};
  std::mt19937_64 dice(seed());
  for (const std::string& step : steps) {
    const std::string text =
        fmt::format("|f(f(f(f(f(z)))))| < {}/4 ;; f(w) = {} ;; z = x + i y", 1 + dice() % 40, step);
    const auto map_of = [&](bool rewrite) {
      PlotRequest request = request_for(text, "-1.5,1.5,-1.5,1.5", {16, 16}, rewrite);
      request.effort = 0;
      return plot(request);
    };
    const VerdictMap as_written = map_of(false);
    const VerdictMap bounded = map_of(true);
    for (std::size_t index = 0; index < bounded.pixels.size(); ++index) {
      const std::array both{as_written.pixels[index], bounded.pixels[index]};
      EXPECT_FALSE(std::ranges::count(both, Verdict::undecided) == 0 &&
                   std::ranges::count(both, Verdict::empty) == 1)
          << text << picture_of(as_written) << picture_of(bounded);
    }
  }
  const std::string deep = "|f(f(f(f(f(f(f(f(f(f(f(f(f(f(0))))))))))))))| < 2 ;; f(w) = w^2 + x + i y";
  EXPECT_EQ(in_one_line(plot(deep, "-0.5,3.5,-0.25,0.25", {4, 1})), "o...|");
}

TEST(Signs, GiveOneMapOnAnyNumberOfThreads) {
  const auto map_on = [](int threads) {
    const std::unique_ptr<Backend> backend = make_cpu_backend(threads);
    EXPECT_TRUE(backend->plot(request_for("y = acos(cos(x))", "0,3,0,3", {96, 96})).has_value());
    return backend->map().value();
  };
  const VerdictMap alone = map_on(1);
  EXPECT_EQ(tally(alone).solution, 96U + 2 * 95);
  EXPECT_EQ(tally(alone).undecided, 0U);
  EXPECT_EQ(alone.pixels, map_on(3).pixels);
}

TEST_P(Plotting, AHopelessPlotGivesUpEarlyAndSaysWhy) {
  PlotRequest request = request_for("sin(101x) = sin(100x) cos(x) + cos(100x) sin(x)", "1,2,1,2", {128, 128});
  request.effort = 2;
  const std::uint64_t undecided = tally(plot(request)).undecided;
  EXPECT_EQ(undecided, 128U * 128);
  EXPECT_LT(report.evaluations[0] + report.evaluations[1], 24 * undecided);
  EXPECT_EQ(report.causes.foremost(), Cause::too_close);
  request.effort = 0;
  plot(request);
  EXPECT_TRUE(facts_of(report.causes.foremost()).effort_helps);
}

}  // namespace
}  // namespace certiplot::testing
