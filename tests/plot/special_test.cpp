// Plots of the special functions and of ^^.
#include <numeric>

#include "plotting.hpp"
#include "tape/program.hpp"

namespace certiplot::testing {
namespace {

TEST_P(Plotting, SpecialFunctionsEndAtTheirDomainsAndPoles) {
  EXPECT_EQ(picture_of(plot("y = zeta(x)", "0.25,1.75,-3,3", {5, 3})), R"(
...oo
o....
oo...
)");
  EXPECT_EQ(picture_of(plot("y = li(x)", "-0.5,0.5,-1,1", {2, 2})), "\noo\noo\n");
  EXPECT_EQ(picture_of(plot("J(1/2, x) < 2", "-2,2,0,1", {4, 1})), "\n..o#\n");
  EXPECT_EQ(picture_of(plot("J(-1, x) < 2", "-2,2,0,1", {4, 1})), "\n####\n");
  EXPECT_EQ(picture_of(plot("E(x) >= 1", "-1,3,0,1", {4, 1})), "\n##o.\n");
  EXPECT_EQ(picture_of(plot("W(floor(y), x) < 9", "-0.9,0.9,-1.75,1.75", {3, 4})), "\nooo\no##\nooo\noo.\n");
}

TEST_P(Plotting, AsymptotesAlongAnEdgeTouchOneSide) {
  EXPECT_EQ(picture_of(plot("y = erf(x)", "-300,300,-2,2", {5, 4})), R"(
.....
..ooo
ooo..
.....
)");
  EXPECT_EQ(picture_of(plot("y = erfc(x)", "-300,300,-1,3", {5, 4})), "\n.....\nooo..\n..ooo\n.....\n");
  EXPECT_EQ(picture_of(plot("y = erfinv(x)", "-2,2,-30,30", {4, 3})), "\n..o.\n.oo.\n.o..\n");
  EXPECT_EQ(picture_of(plot("erf(x) < 1 and erfc(y) != 2", "-1e9,1e9,-1e9,1e9", {3, 1})), "\n###\n");
}

/// Each pair has the same solutions in its window.
TEST_P(Plotting, SpecialFunctionsEqualTheirElementaryCases) {
  const std::vector<std::array<const char*, 3>> cases{
      {"y = J(1/2, x)", "y = sqrt(2/(pi x)) sin(x)", "0.01,30,-1.01,1"},
      {"y = Y(-3/2, x)", "y = sqrt(2/(pi x)) (cos(x) - sin(x)/x)", "0.01,30,-1.01,1"},
      {"y > I(-1/2, x)", "y > sqrt(2/(pi x)) cosh(x)", "-1.01,4,-1,9"},
      {"y = K(1/2, x)", "y = sqrt(pi/(2x)) exp(-x)", "-1.01,4,-1.01,3"},
      {"y = Gamma(2, x)", "y = (1 + x) exp(-x)", "-3.01,5,-4.01,2"},
      {"y = En(0, x)", "y = exp(-x)/x and x > 0", "-3.01,5,-4.01,2"},
      {"y = lnGamma(x)", "y = ln(Gamma(x)) and x > 0", "-3.01,5,-1.01,3"},
      {"y = digamma(x + 1) - digamma(x)", "y = 1/x", "0.01,5,-1.01,3"},
      {"y = Ai(-x)", "y = sqrt(x)/3 (J(1/3, 2/3 x^1.5) + J(-1/3, 2/3 x^1.5))", "0.1,9,-1.01,1"},
      {"y = Ai(x) Bi'(x) - Ai'(x) Bi(x)", "y = 1/pi", "-9,2,-1,1"},
      {"y < W(x)", "(y exp(y) < x or y < -1) and x >= -1/e", "-1,3,-2.01,2"},
      {"y = W(-1, x)", "y exp(y) = x and y <= -1", "-1,1,-60,2"},
      {"y = J(x, 2)", "y = (J(x - 1, 2) + J(x + 1, 2))/x", "0.3,1.4,0.01,1"},
      {"x J(0, x^2 + y^2) = 0", "x = 0 or x^2 + y^2 = 2.404825557695773", "-1.5,1.51,-1.5,1.51"}};
  for (const auto& [special, elementary, window] : cases) {
    const VerdictMap map = plot(special, window, {48, 48});
    EXPECT_EQ(tally(map).undecided, 0U) << special;
    EXPECT_EQ(picture_of(map), picture_of(plot(elementary, window, {48, 48}))) << special;
  }
}

TEST_P(Plotting, RewritesOfSpecialFunctionsDecideAllAndContradictNothing) {
  for (const char* formula :
       {"y = (2J(1,x/2)/x)^2", "y = I(2,x)/x^2", "y = J(3,x)/x", "y = Si(x)/x", "y = erf(x)/x", "y = W(x)/x",
        "y = C(x)/x", "y = Shi(2x)/x", "y = erfi(x)/x", "y = S(x)/x", "y < erf(x)", "y >= 1 - 2erf(x y)",
        "erfc(x) <= y", "3y > erfc(-x)", "erf(x) = erf(y^2)", "2y + W(-1, x/9) = 1", "erfinv(x + y) = x",
        "Si(x - y) K(1, x) = 0", "ellipticK(x) = ellipticK(y)"}) {
    const std::string rewritten = picture_of(plot(formula, "-5.01,5,-2.01,3", {32, 32}));
    PlotRequest as_written = request_for(formula, "-5.01,5,-2.01,3", {32, 32}, false);
    as_written.effort = 1;
    const std::string plain = picture_of(plot(as_written));
    std::string expected = plain;
    for (std::size_t index = 0; index < plain.size(); ++index) {
      // A solution does not deny that the pixel is full.
      const bool both_hold = plain[index] != '.' && rewritten[index] != '.';
      if (plain[index] == '?' || both_hold) expected[index] = rewritten[index];
    }
    EXPECT_EQ(rewritten, expected) << formula;
    EXPECT_EQ(rewritten.find('?'), std::string::npos) << formula;
  }
}

/// The first three zeros on the critical line have the heights 14.13, 21.02 and 25.01.
TEST_P(Plotting, ZetaOfAComplexValueHasItsZeros) {
  EXPECT_EQ(picture_of(plot("zeta(y + i x) = 0", "12.5,26.5,-0.5,1.6", {14, 3})), R"(
..............
.o......o...o.
..............
)");
}

TEST_P(Plotting, RealPowersTakeOddRootsOfNegativeBases) {
  EXPECT_TRUE(plot("y = x^^(2/3)") == plot("y = cbrt(x)^2"));
  EXPECT_TRUE(plot("y = x^^(1/2)") == plot("y = sqrt(x)"));
  // The exponents are 1/3, 2/3, 1 and 4/3; then 1/3 alone, and 1/2.
  EXPECT_EQ(picture_of(plot("(-8)^^(floor(x)/3) > 0", "1.1,4.9,0,1", {2, 1})), "\noo\n");
  EXPECT_EQ(picture_of(plot("(-8)^^(floor(x)/3) > 0", "1.1,1.9,0,1", {1, 1})), "\n.\n");
  EXPECT_EQ(picture_of(plot("(-8)^^(floor(x)/2) < 9", "1.1,1.9,0,1", {1, 1})), "\n.\n");
  // Left of zero the solutions are dense on two curves.
  EXPECT_EQ(picture_of(plot("y = x^^x", "-3.1,-0.1,-2.01,2", {24, 24})),
            picture_of(plot("|y| = |x|^x", "-3.1,-0.1,-2.01,2", {24, 24})));
  EXPECT_EQ(picture_of(plot("(-1)^^x < y", "0,1,-1.5,2.1", {1, 4})), "\no\no\no\no\n");
  EXPECT_TRUE(plot("y = x^^x", "0.01,3,-1,5") == plot("y = x^x", "0.01,3,-1,5"));
}

TEST_P(Plotting, SpecialFunctionsNeedOnlyBinary32) {
  for (const char* formula : {"y = erf(x)",
                              "y = erfi(x/3)",
                              "y = lnGamma(x)",
                              "y = digamma(x)",
                              "y = polygamma(2, x)",
                              "y = Ei(x)",
                              "y = li(x)",
                              "y = Si(5x) + Ci(5x)",
                              "y = Shi(x) - 9Chi(x)",
                              "y = S(x) + C(x)",
                              "y = Ai(2x) + Bi'(x)",
                              "y = Ai'(x) + Bi(x)",
                              "y = ellipticK(x/10) + ellipticE(x/10)",
                              "y = W(x)^2",
                              "y = x W(-1, x/99 - 0.2)",
                              "y = x erfinv(x/9)",
                              "y = En(2, x)",
                              "y = Gamma(7/2, x)",
                              "y = 9J(40, 9x)",
                              "y = 9Y(3, 3x)",
                              "y = I(1/3, x)",
                              "y = K(2, x)",
                              "J(y + 10, x + 10) = 0.01",
                              "y = zeta(x)",
                              "Im(zeta(x + 4i y)) = 0.1",
                              "(9C(t), 9S(t)), -3 < t < 3"}) {
    const VerdictMap map = plot(formula, "-9.01,9,-9.02,9", {320, 200});
    const std::uint64_t rough = report.evaluations[static_cast<int>(Precision::binary32)];
    EXPECT_GT(tally(map).solution, 0U) << formula;
    EXPECT_EQ(tally(map).undecided, 0U) << formula;
    EXPECT_GT(rough, 3 * (std::reduce(report.evaluations.begin(), report.evaluations.end()) - rough))
        << formula;
  }
}

TEST_P(Plotting, ArbTakesSpecialFunctionsWhereTheirSeriesEnd) {
  for (const auto& [formula, window] : {std::pair{"y = zetaDerivative(1, x)", "-9.01,9,-2.01,2"},
                                        {"y = polygamma(40, x)", "13,19,-9,1"},
                                        {"Re(zeta(x + i y)) = 1", "0.5,1.5,500,501"},
                                        {"y = Y(160, x/100) / 10^300", "100,200,-9,1"},
                                        {"(zetaDerivative(1, t), t), -5 < t < 0", "-1.01,1,-5.1,1"}}) {
    const VerdictMap map = plot(formula, window, {48, 48});
    EXPECT_GT(tally(map).solution, 0U) << formula;
    EXPECT_EQ(tally(map).undecided, 0U) << formula;
  }
}

/// There its imaginary part is near 1e-16.
TEST_P(Plotting, ZetaKeepsItsSmallPartsFarRight) {
  EXPECT_EQ(tally(plot("Im(zeta(x + i y)) = 0", "53.46,53.48,20.88,20.9", {64, 64})).empty, 64U * 64);
  EXPECT_LE(report.precision, Precision::binary64);
}

TEST(SpecialFunctions, NeedTheirKernelUnlessTheyFoldToConstants) {
  const auto has_any = [](const char* formula) {
    return has_special_functions(*request_for(formula, "0,1,0,1", {1, 1}).program);
  };
  EXPECT_TRUE(has_any("y = erf(x)"));
  EXPECT_TRUE(has_any("y < J(x, 2)"));
  EXPECT_TRUE(has_any("y < sum(erf(x/k), k, 1, 99)"));
  EXPECT_FALSE(has_any("y = erf(1) x + J(1/3, 2) - W(-1, -0.1)"));
  EXPECT_FALSE(has_any("y = x^^x"));
}

}  // namespace
}  // namespace certiplot::testing
