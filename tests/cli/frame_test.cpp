// How any subcommand's arguments are read, and how errors are shown.
#include <gmock/gmock.h>

#include "cli/command.hpp"
#include "cli/messages.hpp"
#include "elaborate/parse.hpp"
#include "harness/process.hpp"

namespace certiplot::cli {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Result<Arguments> read(std::vector<std::string> line) {
  const std::vector<Command> commands{
      {"draw",
       "",
       "WORD...",
       {{"-w,--window", "EDGES", ""}, {"--count", "N", ""}, {"--bare", "", ""}},
       "",
       {}},
      {"time", "", "", {}, "", {}}};
  return attempt([&] { return read_command_line(commands, std::move(line)).arguments; });
}

std::string refusal(std::vector<std::string> line) { return read(std::move(line)).error().message; }

TEST(Arguments, ValuesMayStartWithAMinus) {
  EXPECT_EQ(read({"draw", "--window=-1,1,-1,1"})->text("--window"), "-1,1,-1,1");
  EXPECT_EQ(read({"draw", "--window", "-1,1,-1,1"})->text("--window"), "-1,1,-1,1");
  EXPECT_EQ(read({"draw", "-w", "-pi,pi,-1,1"})->text("--window"), "-pi,pi,-1,1");
}

TEST(Arguments, WordsArriveUntouchedAndInOrder) {
  const auto given =
      read({"draw", "[1,2]", "-x^2 = y", "--bare", "-2", "time", "", "--json", "--", "--bare", "--"});
  EXPECT_THAT(given->words, ElementsAre("[1,2]", "-x^2 = y", "-2", "time", "", "--bare", "--"));
  EXPECT_TRUE(given->json);
  EXPECT_TRUE(given->has("--bare"));
}

TEST(Arguments, EverySubcommandTakesTheSharedOptions) {
  EXPECT_EQ(read({"time"})->backend, BackendChoice::automatic);
  EXPECT_EQ(read({"time", "--backend", "cuda"})->backend, BackendChoice::cuda);
  EXPECT_THAT(refusal({"time", "--backend", "gpu"}), HasSubstr("auto|cpu|cuda"));
}

TEST(Arguments, MisuseIsNamed) {
  EXPECT_THAT(refusal({"draw", "--colour"}), HasSubstr("no option --colour"));
  EXPECT_THAT(refusal({"draw", "--count"}), HasSubstr("--count"));
  EXPECT_THAT(refusal({"draw", "--count=1", "--count=2"}), HasSubstr("--count"));
  EXPECT_THAT(refusal({"time", "now"}), HasSubstr("does not take 'now'"));
  EXPECT_THAT(refusal({"paint"}), HasSubstr("'paint' is no subcommand"));
}

TEST(Arguments, NumbersAreWholeTextsInRange) {
  EXPECT_EQ(read({"draw"})->number("--count", 1, 9), std::nullopt);
  EXPECT_EQ(read({"draw", "--count=9"})->number("--count", 1, 9), 9);
  EXPECT_EQ(read({"draw", "--count=2.5"})->number("--count", 1.0, 9.0), 2.5);
  for (const char* text : {"0", "10", "3x", "nan", "99999999999999999999"}) {
    const Arguments given = read({"draw", "--count", text}).value();
    EXPECT_FALSE(attempt([&] { return given.number("--count", 1, 9); })) << text;
    EXPECT_FALSE(attempt([&] { return given.number("--count", 1.0, 9.0); })) << text;
  }
}

TEST(Messages, ColumnsCountCharacters) {
  EXPECT_EQ(locate({Fault::bad_input, "unknown name", Span{7, 10}}, "π ≤ foo(x)", "a.txt, line 2").message,
            "a.txt, line 2, column 5: unknown name\n"
            "  π ≤ foo(x)\n"
            "      ^~~");
}

TEST(Messages, LongTextIsCutAroundTheMark) {
  const std::string text = std::string(5000, 'x') + "\x1b$" + std::string(5000, 'y');
  const std::string message = locate({Fault::bad_input, "stray", Span{5001, 5002}}, text).message;
  EXPECT_THAT(message, HasSubstr("column 5002"));
  EXPECT_THAT(message, HasSubstr("x $y"));
  EXPECT_LT(message.size(), 250U);
}

/// A GPU that is lost while it plots, or else when its map is read.
class LostGpu final : public Backend {
 public:
  explicit LostGpu(bool plots) : plots_(plots) {}
  [[nodiscard]] std::string name() const override { return "cuda"; }
  [[nodiscard]] std::string description() const override { return "a mock"; }
  Result<PlotReport> plot(const PlotRequest& /*request*/) override {
    return plots_ ? Result<PlotReport>() : lost();
  }
  Result<VerdictMap> map() override { return lost(); }
  Result<std::vector<std::uint8_t>> origins() override { return lost(); }
  Result<Tally> tally() override { return lost(); }

 private:
  static tl::unexpected<Error> lost() { return fail(Fault::unavailable, "fell off the bus"); }
  bool plots_;
};

TEST(Backends, TheCpuTakesOverFromAFailedGpuAndSaysSo) {
  PlotRequest request;
  request.program = compile_relation(elaborate::parse_relation("x < 1").value()).value();
  request.size = {4, 1};
  for (const bool plots : {false, true}) {
    const auto backend = io::with_cpu_fallback(std::make_unique<LostGpu>(plots), 1, tell);
    ::testing::internal::CaptureStderr();
    EXPECT_TRUE(backend->plot(request));
    EXPECT_THAT(backend->map().value().pixels,
                ElementsAre(Verdict::full, Verdict::full, Verdict::solution, Verdict::empty));
    EXPECT_THAT(::testing::internal::GetCapturedStderr(), HasSubstr("the GPU failed: fell off the bus"));
    EXPECT_EQ(backend->name(), "cpu");
  }
}

TEST(Program, BenchRunsTheNamedCases) {
  const auto run =
      testing::run_cli({"bench", "--backend", "cpu", "--repeat", "1", "--size", "64x64", "rose", "legendre"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, ::testing::ContainsRegex("\nrose +64x64 .* 0\\.0000%.*\nlegendre +64x64 .*\n\ngroup"));
  EXPECT_THAT(run.out, ::testing::ContainsRegex("\ncalculus +1 .* legendre\nall +2 "));
  EXPECT_THAT(testing::run_cli({"bench", "tulip"}).err, HasSubstr("no case has that id"));
}

TEST(Program, HelpGoesToStdoutAndErrorsToStderr) {
  const auto help = testing::run_cli({"--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("Usage: certiplot-cli"));
  const auto nothing = testing::run_cli({});
  EXPECT_EQ(nothing.status, 2);
  EXPECT_EQ(nothing.out, "");
  EXPECT_THAT(nothing.err, HasSubstr("give a subcommand"));
}

}  // namespace
}  // namespace certiplot::cli
