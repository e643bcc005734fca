// Relations with t, m, n, r and theta, against relations without them that have the same solutions.
#include <algorithm>
#include <random>

#include "cpu/cpu_backend.hpp"
#include "elaborate/parse.hpp"
#include "elaborate/sheet.hpp"
#include "plotting.hpp"
#include "support/places.hpp"

namespace certiplot::testing {
namespace {

/// Pixels stay undecided where a curve only touches them, at a parameter that no float holds.
struct Twins {
  const char* with_parameters;
  const char* plain;
  long most_undecided = 0;
};

long undecided_in(const VerdictMap& map) { return std::ranges::count(map.pixels, Verdict::undecided); }

/// A pixel that is full may be known only as a solution.
void expect_agreement(const VerdictMap& tried, const VerdictMap& plain) {
  long empty_in_one = 0;
  long full_in_error = 0;
  long solutions = 0;
  for (std::size_t index = 0; index < plain.pixels.size(); ++index) {
    const Verdict a = tried.pixels[index];
    const Verdict b = plain.pixels[index];
    if (a == Verdict::undecided || b == Verdict::undecided) continue;
    empty_in_one += (a == Verdict::empty) != (b == Verdict::empty) ? 1 : 0;
    full_in_error += a == Verdict::full && b == Verdict::solution ? 1 : 0;
    solutions += a != Verdict::empty ? 1 : 0;
  }
  EXPECT_EQ(empty_in_one + full_in_error, 0) << picture_of(tried) << picture_of(plain);
  EXPECT_GT(solutions, 0);
  EXPECT_LT(undecided_in(plain), std::ssize(plain.pixels) / 16);
}

template <class Plot>
void expect_twins(Plot plot, const std::vector<Twins>& all) {
  for (const Twins& twins : all) {
    for (const char* window : {"-4,4,-4,4", "-2.3,3.1,-1.7,2.6"}) {
      SCOPED_TRACE(::testing::Message() << twins.with_parameters << " in " << window);
      const VerdictMap tried = plot(request_for(twins.with_parameters, window, {64, 64}));
      expect_agreement(tried, plot(request_for(twins.plain, window, {64, 64})));
      EXPECT_LE(undecided_in(tried), twins.most_undecided) << picture_of(tried);
    }
  }
}

TEST_P(Plotting, FarTurnsOfASpiralDoNotOverflow) {
  const char* const spiral = "(sin(100t), 1e308/t), t > 1e308";
  EXPECT_NE(plot(spiral, "-1,1,0.5,1", {1, 1}).pixels[0], Verdict::empty);  // t = 1.5e308 gives y = 2/3.
  for (const char* const window : {"-1,1,-1,0", "-1,1,1.01,2"})
    EXPECT_TRUE(is_any(plot(spiral, window, {1, 1}).pixels[0], Verdict::empty, Verdict::undecided)) << window;
  // Bounds past the largest double, on a real and on an integer.
  EXPECT_NE(plot("(sin t, 1e400/t), t > 1e400", "-1,1,0.5,1", {1, 1}).pixels[0], Verdict::empty);
  EXPECT_NE(plot("(sin t, 1e-320/t), 0 < t < 1e-320", "-1,1,1,2", {1, 1}).pixels[0], Verdict::empty);
  EXPECT_EQ(picture_of(plot("y = n - 1e20 and 1e20 < n <= 1e20 + 2", "0,1,-0.5,3.5", {1, 4})),
            "\n.\no\no\n.\n");
}

TEST_P(Plotting, TheSignOfRFollowsASlider) {
  const Expression relation = elaborate::read_sheet({"a = 1", "r < a"})[1].relation.value_or(Expression{});
  PlotRequest request = request_for("x = 0", "0.1,2.1,0.1,0.2", {2, 1});
  for (const auto& [a, picture] : {std::pair{2, "\n#o\n"}, {0, "\n..\n"}, {-2, "\n.o\n"}}) {
    request.program = compile_relation(relation, {{{"a", a}}}).value();
    EXPECT_EQ(picture_of(plot(request)), picture) << a;
  }
}

TEST_P(Plotting, DrawsAnArcWithItsEnds) {
  EXPECT_EQ(picture_of(plot("x = 3 cos t and y = 3 sin t and 0 <= t <= pi", "-4,4,-2,4", {8, 6})), R"(
...oo...
.oooooo.
.o....o.
oo....oo
oo....oo
........
)");
}

TEST_P(Plotting, TracesCurves) {
  expect_twins(
      [this](const PlotRequest& request) { return plot(request); },
      {{"x = 2 cos t and y = 2 sin t", "x^2 + y^2 = 4"},
       {"x = 2 cos t and y = 2 sin t and t > 100", "x^2 + y^2 = 4"},
       {"x = 2 cos t and y = 2 sin t and 0 <= t <= pi/2", "x^2 + y^2 = 4 and x >= 0 and y >= 0"},
       {"x = 2 cos t and y = 2 sin t and 1 < t < 5",
        "x^2 + y^2 = 4 and (y > 0 and x < 2 cos 1 or y <= 0 and x < 2 cos 5)"},
       {"x = 2 cos t and y = 2 sin t and y > x + 0.3", "x^2 + y^2 = 4 and y > x + 0.3"},
       {"x + y = 2 cos t and x - y = 2 sin t", "x^2 + y^2 = 2", 8},
       {"x = 2 sin t and y = 2 sin t cos t", "4 y^2 = x^2 (4 - x^2)", 4},
       {"x = t^2 - 1 and y = t^3 - t", "y^2 = x^2 (x + 1)"},
       {"x = t^3 - t^2 and y = t^3 + t^2", "(y - x)^3 = 2 (x + y)^2"},
       {"x = (1 - t^2)/(1 + t^2) and y = 2t/(1 + t^2)", "x^2 + y^2 = 1 and x > -1", 2},
       {"x = 3t/(1 + t^3) and y = 3t^2/(1 + t^3)", "x^3 + y^3 = 3 x y", 4},
       {"x = t + 1/t and y = t - 1/t", "x^2 - y^2 = 4", 8},
       {"x = sqrt(t) cos(t^2) and y = sqrt(t) sin(t^2) and t < 2 or x = n cos n and y = n sin n and n > 5",
        "x sin((x^2 + y^2)^2) = y cos((x^2 + y^2)^2) and x cos((x^2 + y^2)^2) + y sin((x^2 + y^2)^2) >= 0 "
        "and x^2 + y^2 < 2"},
       {"x = tan t and y = 1/cos t", "y^2 = x^2 + 1", 16},
       {"x = cosh t and y = sinh t", "x^2 - y^2 = 1 and x > 0", 8},
       {"x = t^3 and y = floor(t) + 1/3", "y = floor(cbrt x) + 1/3", 6},
       {"x = t^3 and y = sin(t^3)/t^3", "y = sin(x)/x", 2},
       {"x = t cos(t)/4 and y = t sin(t)/4 and t >= 0",
        "x sin(4 hypot(x, y)) = y cos(4 hypot(x, y)) and x cos(4 hypot(x, y)) + y sin(4 hypot(x, y)) >= 0"},
       {"x = cos t + 3m and y = sin t + 3n", "(mod(x + 1.5, 3) - 1.5)^2 + (mod(y + 1.5, 3) - 1.5)^2 = 1"},
       {"x = n cos t and y = n sin t", "mod(hypot(x, y), 1) = 0", 8},
       {"x = cos t and y = sin t or y > 2", "x^2 + y^2 = 1 or y > 2"},
       {"x = t^2 and y = t^3 and cos t = 0.5", "(x = (pi/3)^2 and |y| = (pi/3)^3)"}});
}

TEST_P(Plotting, GivesPolarRelationsEveryTurn) {
  expect_twins(
      [this](const PlotRequest& request) { return plot(request); },
      {{"r == -2", "x^2 + y^2 = 4"},
       {"r = 3 cos θ", "x^2 + y^2 = 3x", 4},
       {"r = 2 sin(2θ)", "(x^2 + y^2)^3 = 16 x^2 y^2"},
       {"r = 1 + 2 cos θ", "(x^2 + y^2 - 2x)^2 = x^2 + y^2", 2},
       {"r = 1/cos θ", "x = 1"},
       {"r sin θ = 2 r cos θ", "y = 2x"},
       {"tan θ = 1", "y = x"},
       {"r = θ cos θ and x > 1.1", "cos((x^2 + y^2)/x) y = sin((x^2 + y^2)/x) x and x > 1.1"},
       {"r^2 = 4 cos(2θ)", "(x^2 + y^2)^2 = 4 (x^2 - y^2)", 2},
       {"θ == pi/4", "y = x"},
       {"θ = pi n/2", "x y = 0"},
       {"θ^3 = r^3",
        "x sin(hypot(x, y)) = y cos(hypot(x, y)) and x cos(hypot(x, y)) + y sin(hypot(x, y)) >= 0 or x "
        "sin(hypot(x, y)) = -y cos(hypot(x, y)) and x cos(hypot(x, y)) <= y sin(hypot(x, y))"},
       {"0 <= θ <= pi/2 and 0 <= r <= 2", "x^2 + y^2 <= 4 and x >= 0 and y >= 0"},
       {"0 < θ < 1 and 1 < r < 2", "1 < x^2 + y^2 < 4 and 0 < y < x tan 1"},
       {"7 < θ < 8 and -2 < r < -1", "1 < x^2 + y^2 < 4 and y cos 7 < x sin 7 and y cos 8 > x sin 8"},
       {"0 < r < 2 sin(θ/2) and x < -0.3", "x^2 + y^2 < 2 - 2x/hypot(x, y) and x < -0.3", 2},
       {"2 < θ < 4 and 2 < r < 3", "4 < x^2 + y^2 < 9 and y cos 2 > x sin 2 and y cos 4 < x sin 4"},
       {"r < 1", "x^2 + y^2 < 1"},
       {"-1 < r < 0.5", "x^2 + y^2 < 1"},
       {"r < -sqrt(2)", "x^2 + y^2 > 2", 4},
       {"r < sqrt(2)", "x^2 + y^2 < 2", 4},
       {"0 < θ < 1", "0 < y < x tan 1 or x^2 + y^2 = 0"},
       {"θ == pi/4 and r < 2", "y = x and 0 <= x < sqrt(2)"},
       {"r < 1 or r = -2", "x^2 + y^2 < 1 or x^2 + y^2 = 4"},
       {"not (1 < r < 2)", "not (1 < x^2 + y^2 < 4)"},
       {"r != 2", "x^2 + y^2 != 4"},
       {"y = x {r < 2}", "y = x and x^2 < 2"},
       {"r = n cos(θ)/1.1 and x > 0.6", "mod(1.1 (x^2 + y^2)/x, 1) = 0 and x > 0.6", 8}});
}

TEST_P(Plotting, FillsAPolarRegionAcrossTheNegativeAxis) {
  EXPECT_EQ(picture_of(plot("0 < r < 3 - cos θ", "-3.5,-0.5,-1,1", {6, 2})), "\n######\n######\n");
}

TEST_P(Plotting, DrawsFamilies) {
  expect_twins([this](const PlotRequest& request) { return plot(request); },
               {{"y = x + n", "mod(y - x, 1) = 0"},
                {"x = m and y = 2n", "mod(x, 1) = 0 and mod(y, 2) = 0"},
                {"y = n x and 1 <= n < 3", "y = x or y = 2x"},
                {"y = (-1)^n x", "|y| = |x|"},
                {"x cos(pi n/2) + y sin(pi n/2) = 1", "|x| = 1 or |y| = 1"},
                {"x^2 + y^2 = n^2", "mod(hypot(x, y), 1) = 0"},
                {"y = n x - n^2 and n > 0", "y = x - 1 or y = 2x - 4 or y = 3x - 9 or y = 4x - 16"},
                {"(x - m)^2 + (y - n)^2 < 0.1", "(x - round(x))^2 + (y - round(y))^2 < 0.1"},
                {"(x - n)^2 + y^2 = n^2 and x > 0.6", "mod((x^2 + y^2)/x, 2) = 0 and x > 0.6"},
                {"y = n x/(n + 1) and y < 0.8 x - 0.1 and x > 0",
                 "mod(y/(x - y), 1) = 0 and y < 0.8 x - 0.1 and x > 0", 8},
                {"y = x^n and 0.3 < |y| < 2.2 and x < -1.3",
                 "(y = x^3 or y = x^2 or y = x or y = 1 or y = 1/x or y = x^-2 or y = x^-3 or y = x^-4) and "
                 "0.3 < |y| < "
                 "2.2 and x < -1.3",
                 16},
                {"not (x < n) and n > 1", "x >= 2"},
                // An exponent that varies gives a negative base whole powers only, whatever its value.
                {"y = x^(1/n) and 2 < n < 4", "y = cbrt(x) and x >= 0"}});
}

TEST_P(Plotting, FillsWhatARealParameterSweeps) {
  expect_twins([this](const PlotRequest& request) { return plot(request); },
               {{"y = t", "0 = 0"},
                {"x = 2t and y = t^2", "4y = x^2"},
                {"x = sqrt(y) + t", "y >= 0"},
                {"y = t x - t^2 and t < 99", "4y <= x^2", 8},
                {"x cos t + y sin t = 2", "x^2 + y^2 >= 4", 8},
                {"(x - 2 cos t)^2 + (y - 2 sin t)^2 < 0.3", "(hypot(x, y) - 2)^2 < 0.3"},
                {"y = x floor(t) and 0.5 < t < 1.5", "y = 0 or y = x"},
                {"y = x/(t^2 + 1) + 0.1 and x > 1.1", "0.1 < y <= x + 0.1 and x > 1.1"}});
  const VerdictMap inside = plot("y = t x and 0 < t < 1", "4,5,1,3", {32, 32});
  EXPECT_EQ(std::ranges::count(inside.pixels, Verdict::full), 32 * 32) << picture_of(inside);
}

TEST_P(Plotting, LeavesUndecidedWhatAnEndlessTailMayReach) {
  // The points (cos n, sin n) come ever nearer to (0, 1), and no range of n shows that all miss it.
  const VerdictMap map = plot("x = cos n and y = sin n", "0,0.5,1,1.5", {1, 2});
  EXPECT_EQ(picture_of(map), "\n.\n?\n");
  // No cut-off stands in for the turns that come this near.
  EXPECT_EQ(picture_of(plot("r = 1/θ", "1e-6,2e-6,1e-6,2e-6", {2, 2})), "\noo\noo\n");
  EXPECT_NE(picture_of(plot("r = θ", "1e6,1e6+8,0,1", {16, 1})).find("o.."), std::string::npos);
}

TEST_P(Plotting, TracesCurvesInDeepWindowsAndOnLogarithmicAxes) {
  const std::string deep = "0.6-4.1e-25,0.6+5e-25,0.8-5e-25,0.8+4.3e-25";
  const VerdictMap arc = plot("x = cos t and y = sin t", deep, {32, 32});
  EXPECT_EQ(undecided_in(arc), 0);
  expect_agreement(arc, plot("x^2 + y^2 = 1", deep, {32, 32}));

  expect_agreement(plot("y = 0.8 + 2^n (x - 0.6) and n^2 < 2", deep, {16, 16}),
                   plot("y = x + 0.2 or y = 2x - 0.4 or 2y = x + 1", deep, {16, 16}));

  CompileOptions options;
  options.log_x = options.log_y = true;
  const auto on_log_axes = [&](const char* text) {
    PlotRequest request = request_for("x = 0", "-2.1,1,-2,1.1", {32, 32});
    request.program = compile_relation(elaborate::parse_relation(text).value(), options).value();
    return plot(request);
  };
  expect_agreement(on_log_axes("r = 3 cos θ"), on_log_axes("x^2 + y^2 = 3x"));
}

TEST_P(Plotting, TracesCurvesInBinary32UntilItsRoundingIsInTheWay) {
  for (const char* formula : {"r = 8 sin(4θ)", "(t - sin t, 1 - cos t)", "(t^2 - 1, t^3 - t)"}) {
    EXPECT_EQ(tally(plot(formula, "-10.01,10,-10.02,10", {640, 480})).undecided, 0U) << formula;
    EXPECT_GT(report.evaluations[0], 19 * report.evaluations[1]) << formula;
  }
  // These lose all of binary32's digits, or lie past its range.
  for (const auto& [formula, plain] :
       {std::pair{"(t, sqrt(t^2 + 10^8) 10^4 - 10^8)", "y = x^2/(1 + sqrt(1 + x^2/10^8))"},
        {"(t/10^50, (t/10^50)^2)", "y = x^2"}}) {
    const std::string curve = std::string(formula) + ", t^2 >= 0";
    EXPECT_EQ(picture_of(plot(curve, "-3.01,3,-1.02,4", {64, 48})),
              picture_of(plot(plain, "-3.01,3,-1.02,4", {64, 48})));
  }
}

TEST_P(Plotting, AParameterThatIsQuadraticGivesWayToItsDiscriminant) {
  for (const auto& [family, region] : {std::pair{"y = t x - t^2", "4y <= x^2"},
                                       {"(x - t)^2 + (y - t)^2 < 2", "|x - y| < 2"},
                                       {"(x - t)^2 + y^2 <= 1", "|y| <= 1"},
                                       {"t^2 > t ln(x) + y", "x > 0"},
                                       {"t^2 + 1.1 = t sqrt(x) + y", "x + 4y >= 4.4 and x >= 0"}}) {
    const PlotRequest request = request_for(family, "-4,4,-4,4", {32, 32});
    EXPECT_FALSE(request.program->parameters) << family;
    EXPECT_EQ(picture_of(plot(request)), picture_of(plot(region, "-4,4,-4,4", {32, 32}))) << family;
  }
}

TEST(Sections, AGapHoldsOnlyThoseOfItsSet) {
  std::mt19937_64 dice(seed());
  for (int turn = 0; turn < 1000; ++turn) {
    const Sections run =
        std::rotl((Sections{1} << dice() % sections) - 1, static_cast<int>(dice() % sections));
    Sections set = ~Sections{0};
    for (int thinning = 0; thinning < 3; ++thinning) set &= run | dice();
    const Sections gap = sections_in(longest_gap(set));
    EXPECT_EQ(gap & ~set, 0U);
    EXPECT_GE(std::popcount(gap), std::popcount(run));
  }
}

TEST_P(Plotting, KeepsCountsAndOriginsWhereTheCpuTakesPart) {
  for (const char* formula : {"y = erf(x)", "x = erf(t) and y = t^3", "y = zetaDerivative(1, x - 2)"}) {
    PlotRequest request = request_for(formula, "-2,2,-2.1,2", {70, 50});
    request.record_origins = true;
    const VerdictMap map = plot(request);
    EXPECT_EQ(backend->tally().value().solution, std::ranges::count(map.pixels, Verdict::solution));
    EXPECT_EQ(backend->origins().value().size(), map.pixels.size());
    EXPECT_EQ(map.at(35, 24), Verdict::solution) << formula;
  }
}

TEST_P(Plotting, FindsThePeriodAnewWhenASliderMoves) {
  CompileOptions options;
  options.overrides["k"] = mpq_class(1, 2);
  PlotRequest request = request_for("x = 0", "-1.1,1.2,-1.2,1.1", {48, 48});
  request.program =
      compile_relation(*elaborate::read_sheet({"k = 3", "r = cos(k θ)"})[1].relation, options).value();
  const VerdictMap moved = plot(request);
  EXPECT_EQ(undecided_in(moved), 0);
  expect_agreement(moved, plot("(x^2 + y^2) (2x^2 + 2y^2 - 1)^2 = x^2", "-1.1,1.2,-1.2,1.1", {48, 48}));
}

TEST_P(Plotting, TracesTheSameMapAsOneThread) {
  // The second has more pieces than a round holds.
  for (const auto& [formula, side] :
       {std::pair{"r = 1/sqrt(θ)", 256}, std::pair{"x = cos(101t) and y = sin(103t)", 1200}}) {
    const PlotRequest request = request_for(formula, "-1.05,1.1,-1.1,1.05", {side, side});
    const std::unique_ptr<Backend> alone = make_cpu_backend(1);
    ASSERT_TRUE(alone->plot(request));
    const VerdictMap map = plot(request);
    EXPECT_TRUE(map.pixels == alone->map().value().pixels) << formula;
    EXPECT_EQ(undecided_in(map), 0) << formula;
  }
}

/// For u >= 0 the left side is above 0.02. It is negative only far outside the range of t.
TEST_P(Plotting, SeeksSolutionsOnlyWithinASubnormalRange) {
  const std::string u = "(cbrt(t) 2^346)";
  const Tally counts = tally(plot(u + "^5 - " + u + "^2 + 0.35 + sin(x y " + u + ")/1000 + sin(x + y + " + u +
                                      ")/1000 = 0 and 2^-1070 <= t <= 2^-1040",
                                  "1,1+2^-20,1,1+2^-20", {2, 2}));
  EXPECT_EQ(counts.empty, 4U);
}

TEST_P(Plotting, KeepsACurveSoundWhenItIsStopped) {
  PlotRequest request = request_for("r = θ/8", "-10,10,-10,10", {300, 200});
  const VerdictMap whole = plot(request);
  for (const double seconds : {0.0, 1e-4, 1e-3, 5e-3}) {
    request.timeout = std::chrono::duration<double>(seconds);
    const VerdictMap stopped = plot(request);
    for (std::size_t index = 0; index < whole.pixels.size(); ++index) {
      ASSERT_TRUE(stopped.pixels[index] == Verdict::undecided || stopped.pixels[index] == whole.pixels[index])
          << seconds;
    }
  }
}

}  // namespace
}  // namespace certiplot::testing
