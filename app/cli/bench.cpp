// certiplot-cli bench: times plots, beside the floor and the figures that peers state.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/backends.hpp"
#include "cli/bench_cases.hpp"
#include "cli/median.hpp"
#include "cli/messages.hpp"
#include "cli/subcommands.hpp"
#include "special/special.hpp"

namespace certiplot::cli {
namespace {

struct Measurement {
  double milliseconds;
  double floor_milliseconds;
  double undecided_share;
  std::array<double, 4> precision_shares;
};

/// The median time. One more run comes first, which loads kernels and allocates memory.
Result<PlotReport> time_plot(Backend& backend, const PlotRequest& request, int repeat) {
  Result<PlotReport> report = backend.plot(request);
  std::vector<double> times;
  while (report && std::ssize(times) < repeat) {
    forget_special_tables();
    if ((report = backend.plot(request))) times.push_back(report->milliseconds);
  }
  if (report) report->milliseconds = median(times);
  return report;
}

Result<Measurement> measure(Backend& backend, const BenchCase& bench_case, int repeat) {
  // A plot that has no time at all only clears the map.
  PlotRequest cleared = bench_case.request;
  cleared.timeout = std::chrono::seconds(0);
  const auto floor = time_plot(backend, cleared, repeat);
  const auto report =
      floor.and_then([&](const auto&) { return time_plot(backend, bench_case.request, repeat); });
  const auto tally = report.and_then([&](const auto&) { return backend.tally(); });
  if (!tally) return fail(tally.error());
  const double pixels = static_cast<double>(cleared.size.width) * cleared.size.height;
  Measurement result{
      report->milliseconds, floor->milliseconds, static_cast<double>(tally->undecided) / pixels, {}};
  const double evaluations = std::accumulate(report->evaluations.begin(), report->evaluations.end(), 0.0);
  std::ranges::transform(report->evaluations, result.precision_shares.begin(), [&](std::uint64_t count) {
    return static_cast<double>(count) / std::max(evaluations, 1.0);
  });
  return result;
}

std::string size_text(const BenchCase& bench_case) {
  return fmt::format("{}x{}", bench_case.request.size.width, bench_case.request.size.height);
}

void print_row(const BenchCase& bench_case, const Measurement& result) {
  const auto& shares = result.precision_shares;
  const std::string peer =
      bench_case.peer_ms
          ? fmt::format("{:8.1f}x {}", *bench_case.peer_ms / result.milliseconds, bench_case.peer)
          : "";
  fmt::print("{:<18} {:>10} {:>9.3f} {:>7.3f} {:>9.4f}% {:>5.1f} {:>5.1f} {:>5.1f} {:>5.1f} {}\n",
             excerpt(bench_case.name), size_text(bench_case), result.milliseconds, result.floor_milliseconds,
             100 * result.undecided_share, 100 * shares[0], 100 * shares[1], 100 * shares[2], 100 * shares[3],
             peer);
  std::fflush(stdout);
}

nlohmann::ordered_json to_json(const BenchCase& bench_case, const Measurement& result) {
  nlohmann::ordered_json row{{"case", bench_case.name},
                             {"size", size_text(bench_case)},
                             {"plot_ms", result.milliseconds},
                             {"floor_ms", result.floor_milliseconds},
                             {"undecided_share", result.undecided_share}};
  for (int precision = 0; precision < 4; ++precision) {
    row["evaluation_shares"][name_of(static_cast<Precision>(precision))] = result.precision_shares[precision];
  }
  if (bench_case.peer_ms)
    row["peer"] = {{"name", bench_case.peer},
                   {"ms", *bench_case.peer_ms},
                   {"ratio", *bench_case.peer_ms / result.milliseconds}};
  return row;
}

Result<void> run_bench(const Arguments& arguments) {
  const auto repeat = arguments.integer("--repeat", 21, 1, 100'000);
  const auto threads = arguments.integer("--threads", 0, 1, 1024);
  if (!repeat || !threads) return fail(repeat ? threads.error() : repeat.error());
  const auto cases = bench_cases(arguments);
  if (!cases) return fail(cases.error());
  const auto backend = open_backend(arguments.backend, static_cast<int>(*threads));
  if (!backend) return fail(backend.error());

  if (!arguments.json) {
    fmt::print("{} ({}), median of {}\n{:<18} {:>10} {:>9} {:>7} {:>10} {:>5} {:>5} {:>5} {:>5} {:>9}\n",
               (*backend)->name(), (*backend)->description(), *repeat, "case", "size", "ms", "floor",
               "undecided", "f32%", "f64%", "f128%", "exact", "vs peer");
  }
  nlohmann::ordered_json rows;
  std::vector<double> times;
  std::vector<double> log_ratios;
  for (const BenchCase& bench_case : *cases) {
    const auto result = measure(**backend, bench_case, static_cast<int>(*repeat));
    if (!result) return fail(result.error());
    if (!arguments.json) print_row(bench_case, *result);
    rows.push_back(to_json(bench_case, *result));
    times.push_back(result->milliseconds);
    if (bench_case.peer_ms) log_ratios.push_back(std::log(*bench_case.peer_ms / result->milliseconds));
  }
  const double mean_ratio = std::exp(std::accumulate(log_ratios.begin(), log_ratios.end(), 0.0) /
                                     static_cast<double>(log_ratios.size()));
  if (arguments.json) {
    const nlohmann::ordered_json report{{"backend", (*backend)->name()},
                                        {"device", (*backend)->description()},
                                        {"cases", rows},
                                        {"median_ms", median(times)},
                                        {"geometric_mean_ratio", mean_ratio}};
    fmt::print("{}\n", report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  } else {
    fmt::print(
        "median {:.3f} ms{}\n", median(times),
        log_ratios.empty() ? "" : fmt::format("; geometric mean {:.1f}x the peers' speed", mean_ratio));
  }
  return {};
}

}  // namespace

Command bench_command() {
  return {"bench",
          "Time the benchmark's plots",
          "[CASE|GROUP...]",
          {{"-f,--file", "FILE", "Cases in place of the built-in ones: a table with tabs, or a Fidget tape"},
           {"--peer", "FILE", "A peer's times: a table with the columns id and seconds"},
           {"--size", "WxH", "The size of every case"},
           {"--repeat", "N", "Runs of each case (default 21)"},
           {"--threads", "N", "CPU threads (default: every core)"}},
          "A table of cases has the columns id and formula, and may have group, window and size.",
          run_bench};
}

}  // namespace certiplot::cli
