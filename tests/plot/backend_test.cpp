// What a back end promises besides verdicts.
#include <algorithm>
#include <regex>

#include "bits/goldilocks.hpp"
#include "cpu/cpu_backend.hpp"
#include "grid/row_tally.hpp"
#include "plotting.hpp"
#include "render/host_prover.hpp"

namespace certiplot::testing {
namespace {

constexpr const char* waves = "sin(x^2+y^2) < cos(x y) or y = sin(30/x)";

TEST_P(Plotting, TalliesItsMap) {
  const VerdictMap map = plot(waves, "-5,5,-5,5", {301, 203});
  Tally expected;
  for (std::size_t index = map.pixels.size(); index-- > 0;) {
    const Verdict verdict = map.pixels[index];
    ++(verdict == Verdict::empty      ? expected.empty
       : verdict == Verdict::full     ? expected.full
       : verdict == Verdict::solution ? expected.solution
                                      : expected.undecided);
    expected.fingerprint =
        goldilocks_add(goldilocks_mul(expected.fingerprint, fingerprint_base), static_cast<int>(verdict) + 1);
  }
  EXPECT_EQ(backend->tally().value(), expected);
}

TEST_P(Plotting, GivesOneMapWhateverTheThreadsAndVectors) {
  const PlotRequest request = request_for(waves, "-10,10,-10,10", {200, 150});
  const VerdictMap map = plot(request);
  EXPECT_EQ(tally(map).undecided, 0U);
  EXPECT_TRUE(plot(request) == map);
  std::vector<VerdictMap> on_cpu;
  for (const auto& [threads, vectors] :
       {std::pair{1, Vectors::none}, {5, Vectors::avx2}, {2, Vectors::avx512}}) {
    const auto other = make_cpu_backend(threads, vectors);
    ASSERT_TRUE(other->plot(request));
    on_cpu.push_back(other->map().value());
    EXPECT_TRUE(on_cpu.back() == on_cpu.front()) << threads;
  }
  // One back end may prove a pixel full where the other stops at a solution.
  const auto is_empty = [](Verdict verdict) { return verdict == Verdict::empty; };
  EXPECT_TRUE(std::ranges::equal(map.pixels, on_cpu.front().pixels, {}, is_empty, is_empty));
}

/// Searches, parameters and curves share vectors through crews, in both precisions.
TEST(Crews, ChangeNoVerdictAndNoOrigin) {
  for (const auto& [formula, window] :
       {std::pair{"sin(tan x) = cos(tan y)", "-10,10,-10,10"},
        {"lcm(x, y) = 6", "0.2,7,0.2,7"},
        {"sin(x^2 y) = cos(x y^2) or |x| + floor(y)/3 < 1 or y = sqrt(x) e^x", "-9,9,-9,9"},
        {"(x - 5cos t)^2 + (y - 3sin t)^2 < 1", "-7,7,-5,5"},
        {"r = e^(sin θ) - 2cos(4θ) + tan(θ)/9", "-5,5,-5,5"},
        {"(k t, floor(t) + sin(t)^3) for k = [1...9]", "-5,5,-5,5"},
        {"sin(10^6 x) = 10^5 y", "1,1.0001,-0.00002,0.00002"}}) {
    PlotRequest request = request_for(formula, window, {320, 200});
    request.record_origins = true;
    request.effort = 2;
    const auto alone = make_cpu_backend(1, Vectors::none);
    ASSERT_TRUE(alone->plot(request));
    for (const auto& [threads, vectors] : {std::pair{1, Vectors::avx2}, {2, Vectors::avx512}}) {
      const auto together = make_cpu_backend(threads, vectors);
      ASSERT_TRUE(together->plot(request));
      EXPECT_TRUE(together->map().value() == alone->map().value()) << formula;
      EXPECT_TRUE(together->origins().value() == alone->origins().value()) << formula;
    }
  }
}

TEST_P(Plotting, EachClauseIsFoundAcrossAWideImage) {
  const Tally one = tally(plot("(x - 50)^2 + y^2 < 99.5", "0,100,-35,35", {100, 70}));
  const Tally all = tally(plot("(x - 499k)^2 + y^2 < 99.5 for k = [1...64]", "0,32000,-35,35", {32000, 70}));
  EXPECT_GT(one.full, 0U);
  EXPECT_EQ(all.full, 64 * one.full);
  EXPECT_EQ(all.solution, 64 * one.solution);
}

TEST_P(Plotting, BandsMakeUpTheImage) {
  PlotRequest request = request_for("x^2+y^2 <= 64", "-10,10,-10,10", {40000, 600});
  ASSERT_EQ(band_height(request.size), 512);
  const Tally whole = tally(plot(request));
  Tally bands;
  for (request.band = 0; *request.band < 2; ++*request.band) {
    EXPECT_EQ(plot(request).size.height, request.band == 0 ? 512 : 88);
    bands += backend->tally().value();
  }
  EXPECT_EQ(bands, whole);
  EXPECT_EQ(whole.undecided, 0U);
}

/// No tile settles any of its pixels, so they are more than a GPU's queue holds.
TEST_P(Plotting, AFullQueueLosesNoPixel) {
  PlotRequest request = request_for("sin(pi x) = 0.5 and y < 2000.5", "0,6600,0,2100", {2200, 2100});
  request.effort = 1;
  const Tally counts = tally(plot(request));
  EXPECT_GE(counts.solution, 2200U * 2000);
  EXPECT_EQ(counts.empty, 2200U * 99);
}

TEST_P(Plotting, StoppingLeavesPixelsUndecided) {
  plot("1 = 1");
  PlotRequest request = request_for(waves, "-10,10,-10,10", {256, 256});
  request.timeout = std::chrono::seconds(0);
  EXPECT_EQ(tally(plot(request)).undecided, 256U * 256);
  EXPECT_TRUE(report.timed_out);

  std::stop_source source;
  request =
      request_for("sin(101x) = sin(100x) cos(x) + cos(100x) sin(x) or y > 0", "-10,10,-10,10", {64, 64});
  request.stop = source.get_token();
  request.on_progress = [&source] { source.request_stop(); };
  EXPECT_EQ(tally(plot(request)).full, 64U * 31);
  EXPECT_TRUE(report.cancelled);
}

TEST_P(Plotting, GoesThroughTheLargestImageWithNoTimeLeft) {
  PlotRequest request = request_for("y = erf(x)", "-10,10,-10,10", {max_image_side, max_image_side});
  request.timeout = std::chrono::seconds(0);
  Tally bands;
  for (request.band = 0; *request.band < max_image_side / band_height(request.size); ++*request.band) {
    ASSERT_TRUE(backend->plot(request).value().timed_out);
    bands += backend->tally().value();
  }
  EXPECT_EQ(bands, undecided_tally(max_image_side, 0, max_image_side));
}

/// The first patch has a search, which stops the plot. Its band has a second patch, and a band follows.
TEST_P(Plotting, LeavesNothingOfAnEarlierPlotWhereItStopped) {
  PlotRequest request = request_for("1 = 1", "0,33000,-513,0", {33000, 513});
  request.record_origins = true;
  plot(request);
  request.program =
      request_for("sin(101x) = sin(100x) cos(x) + cos(100x) sin(x) and x < 1 and y > -1", "0,1,0,1", {1, 1})
          .program;
  std::stop_source source;
  request.stop = source.get_token();
  request.on_progress = [&] {
    EXPECT_EQ(backend->tally().value().full, 0U);
    source.request_stop();
  };
  const VerdictMap map = plot(request);
  EXPECT_EQ(map.at(32767, 511), Verdict::empty);
  EXPECT_EQ(map.at(32768, 0), Verdict::undecided);
  EXPECT_EQ(map.at(0, 512), Verdict::undecided);
  EXPECT_EQ(backend->tally().value(), tally(map));
  EXPECT_EQ(backend->origins().value().back(), 0);
}

/// `term` for each k from 1 to `count`, joined.
std::string chain(const std::string& term, const char* joint, int count) {
  std::string text;
  for (int k = 1; k <= count; ++k)
    text.append(k > 1 ? joint : "").append(std::regex_replace(term, std::regex("#"), std::to_string(k)));
  return text;
}

TEST_P(Plotting, ATimeoutNeverMakesAVerdict) {
  const std::string sum = chain("sin(#x+y)/#", "+", 90);
  for (const auto& [formula, window] : std::vector<std::pair<std::string, const char*>>{
           {"y < " + sum, "-2,2,-2,2"},
           {chain("(x-#/20)^2+(y-sin(#))^2 < 0.02", " or ", 40), "0,2,-1,1"},
           {chain("(x-#/20)^2+(y-sin(#))^2 > 0.02", " and ", 40), "0,2,-1,1"},
           {"floor(3x) y < J(2, 5x) + erf(y)", "-2,2,-2,2"},
           {"(x-cos(t))^2+(y-sin(2t))^2 < 0.1 + (" + sum + ")/50 and 0 < t < 1", "0.5,0.6,1.2,1.3"},
           {"x = t and y = " + chain("sin(#t)/#", "+", 90), "-2,2,-2,2"},
           {"x^2+y^2 < 2", "1-1e-30,1+1e-30,1-1e-30,1+1e-30"}}) {
    PlotRequest request = request_for(formula, window, {24, 24});
    request.effort = 1;
    const VerdictMap whole = plot(request);
    const double seconds = report.milliseconds / 1000;
    for (const double share : {0.003, 0.03, 0.1, 0.3, 0.6}) {
      request.timeout = std::chrono::duration<double>(share * seconds);
      const auto agree = [](Verdict cut, Verdict known) {
        return cut == Verdict::undecided || known == Verdict::undecided || cut == known ||
               (cut == Verdict::solution && known == Verdict::full);
      };
      EXPECT_TRUE(std::ranges::equal(plot(request).pixels, whole.pixels, agree)) << formula.substr(0, 50);
    }
  }
}

TEST(HostProver, StopsWithinOnePixel) {
  for (const char* formula : {"x y < 2", "erf(x) < y + 1", "x + y t^2 + sin(t x) < 3 and 0 < t < 1"}) {
    const PlotRequest request = request_for(formula, "0,1,0,1", {1, 1});
    const ExactAxes axes(request.window, request.size);
    for (const Precision precision :
         {Precision::binary32, Precision::binary64, Precision::binary128, Precision::exact}) {
      StopFlag stop;
      const Job job{request, axes, {0, 0, request.size}, stop};
      std::vector<std::uint32_t> live(job.live_words());
      const Stage stage = stages_for_one_pixel(job, precision).front();
      const auto prover = make_host_prover(job, precision, live.data());
      prover->find_live_clauses({});
      EXPECT_EQ(prover->search({}, stage, stage.most).verdict, Verdict::full) << formula;
      stop.raise();
      EXPECT_EQ(prover->search({}, stage, stage.most).verdict, Verdict::undecided) << formula;
    }
  }
}

TEST_P(Plotting, MoreEffortDecidesMore) {
  PlotRequest request = request_for("y = sin(exp(x))", "-10,10,-10,10", {128, 128});
  request.effort = 0;
  EXPECT_GT(tally(plot(request)).undecided, 10U);
  request.effort = default_effort;
  EXPECT_EQ(tally(plot(request)).undecided, 0U);
}

TEST_P(Plotting, RecordsWhichBoxSettledEachPixel) {
  PlotRequest request = request_for("x = 1/3", "0,1,0,1", {100, 70});
  request.record_origins = true;
  plot(request);
  const std::vector<std::uint8_t> origins = backend->origins().value();
  ASSERT_EQ(origins.size(), 7000U);
  EXPECT_LE(origin_level(origins[33]), 1);
  EXPECT_GE(origin_level(origins[99]), 5);
}

/// One is split into clauses, more than there are groups or bits in a word. The other needs many slots.
TEST_P(Plotting, RunsLongTapes) {
  std::string discs = "x^2+y^2";
  std::string total = "0";
  std::string product = "1";
  for (int index = 1; index <= 200; ++index) {
    const std::string shifted = std::string("(x-").append(std::to_string(index)).append("/20)");
    discs = std::string("min(").append(discs).append(",").append(shifted).append("^2+y^2)");
    total.append("+|").append(shifted).append("|");
    product = std::string("min(").append(product).append(",1+|").append(shifted).append("|)");
  }
  const auto same = [this](const std::string& formula, const std::string& easy) {
    EXPECT_EQ(picture_of(plot(formula, "-2.03,12,-1.1,1.2", {130, 7})),
              picture_of(plot(easy, "-2.03,12,-1.1,1.2", {130, 7})));
  };
  const std::string capsule = "(x-max(0,min(x,10)))^2+y^2";
  same(discs + " < 0.81", capsule + " < 0.81");
  same(discs + " > 0.81", capsule + " > 0.81");
  same("y = (" + total + ")/10^9 + sin(" + product + ")", "y = sin(1)");
}

}  // namespace
}  // namespace certiplot::testing
