// certiplot-cli bench: times plots, beside the floor and the figures that peers state.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "cli/command.hpp"
#include "cli/messages.hpp"
#include "elaborate/fidget.hpp"
#include "elaborate/parse.hpp"
#include "elaborate/sheet.hpp"
#include "export/export.hpp"
#include "special/special.hpp"
#include "syntax/limits.hpp"
#include "syntax/text.hpp"

namespace certiplot::cli {
namespace {

using Row = std::map<std::string, std::string, std::less<>>;

/// mpr samples points, on an H100; it draws the circle as a disc. Graphest proves pixels, on one CPU core.
constexpr std::string_view built_in =
    "id\tsize\tpeer\tseconds\tformula\twindow\tgroup\n"
    "circle\t4096x4096\tmpr\t0.000182\tx^2+y^2=64\n"
    "waves-region\t4096x4096\tmpr\t0.000691\tsin(x^2+y^2)<cos(x*y)\n"
    "waves-curve\t4096x4096\t\t\tsin(x^2+y^2)=cos(x*y)\n"
    "circle-small\t1024x1024\tGraphest\t0.067\tx^2+y^2=64\n"
    "waves-small\t1024x1024\tGraphest\t3.3\tsin(x^2+y^2)=cos(x*y)\n"
    "deep-circle\t1024x1024\t\t\tx^2+y^2=1\t0.6-5e-31,0.6+5e-31,0.8-5e-31,0.8+5e-31\n"
    "deeper-circle\t1024x1024\t\t\tx^2+y^2=1\t0.6-5e-301,0.6+5e-301,0.8-5e-301,0.8+5e-301\n"
    "rose\t1024x1024\t\t\tr=cos(5θ/3)\t-1.2,1.2,-1.2,1.2\n"
    "spiral\t1024x1024\t\t\tr=θ/4\n"
    "lissajous\t1024x1024\t\t\tx=cos(3t) and y=sin(2t)\t-1.2,1.2,-1.2,1.2\n"
    "square-wave-100\t1920x1080\t\t\ty=sum(sin((2k+1)x)/(2k+1),k,0,99)\t-10,10,-1.5,1.5\tcalculus\n"
    "square-wave-1000\t1920x1080\t\t\ty=sum(sin((2k+1)x)/(2k+1),k,0,999)\t-10,10,-1.5,1.5\tcalculus\n"
    "fresnel\t1920x1080\t\t\ty=integral(sin(s^2),s,0,x)\t\tcalculus\n"
    "bessel-integral\t1920x1080\t\t\ty=integral(cos(x sin s),s,0,pi)\t\tcalculus\n"
    "legendre\t1920x1080\t\t\ty=LegendreP[50,x]\t0.95,1,-0.5,1.1\tcalculus\n"
    "mandelbrot-200\t1920x1080\t\t\t|z(200)|<2 ;; z(0)=0 ;; z(k)=z(k-1)^2+x+i "
    "y\t-2.25,0.75,-1.5,1.5\tcalculus\n"
    "points-1000\t1920x1080\t\t\t"
    "8 sqrt(k/1000) (cos(2.4k), sin(2.4k)) for k = [1...1000]\t-16,16,-9,9\tlists\n"
    "points-10000\t1920x1080\t\t\t"
    "8 sqrt(k/10000) (cos(2.4k), sin(2.4k)) for k = [1...10000]\t-16,16,-9,9\tlists\n"
    "lines-100\t1920x1080\t\t\tx cos k + y sin k = k/10 for k = [1...100]\t-16,16,-9,9\tlists\n"
    "lines-1000\t1920x1080\t\t\tx cos k + y sin k = k/100 for k = [1...1000]\t-16,16,-9,9\tlists\n"
    "polygon-100\t1920x1080\t\t\tpolygon((7 + sin(πk/20) + sin(k^2)/8) "
    "(cos(πk/50), sin(πk/50)) for k = [1...100])\t-16,16,-9,9\tlists\n"
    "polygon-1000\t1920x1080\t\t\tpolygon((7 + sin(πk/20) + sin(k^2)/8) "
    "(cos(πk/500), sin(πk/500)) for k = [1...1000])\t-16,16,-9,9\tlists\n";

struct BenchCase {
  std::string name;
  std::string group;
  Expression relation;
  PlotRequest request;
  std::string peer;
  std::optional<double> peer_ms;
};

std::string bytes_of(const std::string& path) {
  return must(io::read_file(path, syntax::max_file_bytes + 1));
}

std::vector<Row> read_table(std::string_view bytes) {
  const std::vector<syntax::NumberedLine> lines = must(syntax::read_lines(bytes));
  std::vector<Row> rows;
  for (std::size_t line = 1; line < lines.size(); ++line) {
    const std::vector<std::string> columns = split(lines[0].text, '\t');
    const std::vector<std::string> cells = split(lines[line].text, '\t');
    Row& row = rows.emplace_back();
    for (std::size_t index = 0; index < std::min(cells.size(), columns.size()); ++index) {
      if (!cells[index].empty()) row[columns[index]] = cells[index];
    }
  }
  return rows;
}

std::string cell(const Row& row, std::string_view column, const std::string& otherwise = "") {
  const auto found = row.find(column);
  return found != row.end() ? found->second : otherwise;
}

/// The first that is no definition. Rows are separated by ";;".
Result<Expression> relation_of(const std::string& rows) {
  std::vector<std::string> texts;
  for (std::size_t begin = 0, end = 0; end != std::string::npos; begin = end + 2) {
    end = rows.find(";;", begin);
    texts.push_back(rows.substr(begin, end - begin));
  }
  if (texts.size() == 1) return elaborate::parse_relation(rows);
  for (const elaborate::Line& line : elaborate::read_sheet(texts)) {
    if (line.error) return fail(*line.error);
    if (line.relation && line.name.empty()) return *line.relation;
  }
  return fail(Fault::bad_input, "none of its rows is a relation");
}

BenchCase make_case(const Row& row, const Result<Expression>& relation, const Arguments& arguments) {
  BenchCase result{cell(row, "id"), cell(row, "group"), {}, {}, cell(row, "peer"), {}};
  const auto program = relation.and_then([](const auto& expression) { return compile_relation(expression); });
  result.request.program = must(located(program, cell(row, "formula"), "case " + excerpt(result.name)));
  result.relation = *relation;
  result.request.window = must(parse_window(cell(row, "window", "-10,10,-10,10")));
  result.request.size = must(parse_size(arguments.text("--size").value_or(cell(row, "size", "1024x1024"))));
  // A peer's time is for the case's own size.
  if (const std::string text = cell(row, "seconds"); !text.empty() && !arguments.has("--size")) {
    double seconds = 0;
    std::from_chars(text.data(), text.data() + text.size(), seconds);
    if (!(seconds > 0)) refuse(fmt::format("\"{}\" is not a time in seconds", excerpt(text)));
    result.peer_ms = 1000 * seconds;
  }
  return result;
}

/// At least one, chosen by -f, --peer, --size and the words.
std::vector<BenchCase> bench_cases(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.text("--file");
  const std::optional<std::string> peer_file = arguments.text("--peer");
  const std::string bytes = file ? bytes_of(*file) : std::string(built_in);
  const bool tape = file && file->ends_with(".vm");
  auto rows = tape ? std::vector<Row>{{{"id", std::filesystem::path(*file).stem()}, {"window", "-1,1,-1,1"}}}
                   : read_table(bytes);
  const std::vector<Row> peer_rows = read_table(peer_file ? bytes_of(*peer_file) : "");

  std::vector<BenchCase> cases;
  for (Row& row : rows) {
    if (!row.contains("id") || (!tape && !row.contains("formula")))
      refuse("every case needs an id and a formula");
    const auto names_it = [&row](const std::string& word) {
      return word == row["id"] || word == cell(row, "group");
    };
    if (!arguments.words.empty() && std::ranges::none_of(arguments.words, names_it)) continue;
    for (const Row& timed : peer_rows) {
      if (cell(timed, "id") == row["id"]) row["seconds"] = cell(timed, "seconds");
    }
    cases.push_back(
        make_case(row, tape ? elaborate::read_fidget_tape(bytes) : relation_of(row["formula"]), arguments));
  }
  if (cases.empty()) refuse("no case has that id or group");
  return cases;
}

struct Measurement {
  double milliseconds;
  double floor_milliseconds;
  double compile_milliseconds;
  double undecided_share;
  std::array<double, 4> precision_shares;
  double evaluations;
};

/// The median time. One more run comes first, which loads kernels and allocates memory.
PlotReport time_plot(Backend& backend, const PlotRequest& request, int repeat) {
  PlotReport report = must(backend.plot(request));
  std::vector<double> times(repeat);
  for (double& time : times) {
    forget_special_tables();
    time = (report = must(backend.plot(request))).milliseconds;
  }
  report.milliseconds = io::median(times);
  return report;
}

/// Moving a slider takes this besides the plot.
double time_compiling(const Expression& relation, int repeat) {
  constexpr int most_runs = 5;
  std::vector<double> times(std::min(repeat, most_runs));
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    must(compile_relation(relation));
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  return io::median(times);
}

Measurement measure(Backend& backend, const BenchCase& bench_case, int repeat) {
  // A plot that has no time at all only clears the map.
  PlotRequest cleared = bench_case.request;
  cleared.timeout = std::chrono::seconds(0);
  const PlotReport floor = time_plot(backend, cleared, repeat);
  const PlotReport report = time_plot(backend, bench_case.request, repeat);
  const double pixels = static_cast<double>(cleared.size.width) * cleared.size.height;
  const double evaluations = std::accumulate(report.evaluations.begin(), report.evaluations.end(), 0.0);
  Measurement result{report.milliseconds,
                     floor.milliseconds,
                     time_compiling(bench_case.relation, repeat),
                     static_cast<double>(must(backend.tally()).undecided) / pixels,
                     {},
                     evaluations};
  std::ranges::transform(report.evaluations, result.precision_shares.begin(), [&](std::uint64_t count) {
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
  fmt::print("{:<18} {:>10} {:>9.3f} {:>7.3f} {:>8.2f} {:>9.4f}% {:>5.1f} {:>5.1f} {:>5.1f} {:>5.1f} {}\n",
             excerpt(bench_case.name), size_text(bench_case), result.milliseconds, result.floor_milliseconds,
             result.compile_milliseconds, 100 * result.undecided_share, 100 * shares[0], 100 * shares[1],
             100 * shares[2], 100 * shares[3], peer);
  std::fflush(stdout);
}

io::Json to_json(const BenchCase& bench_case, const Measurement& result) {
  const auto share = [&](int precision) {
    return std::pair(name_of(static_cast<Precision>(precision)), result.precision_shares.at(precision));
  };
  io::Json row{{"case", bench_case.name},
               {"size", size_text(bench_case)},
               {"plot_ms", result.milliseconds},
               {"floor_ms", result.floor_milliseconds},
               {"compile_ms", result.compile_milliseconds},
               {"undecided_share", result.undecided_share},
               {"evaluation_shares", {share(0), share(1), share(2), share(3)}}};
  if (const std::optional<double> time = bench_case.peer_ms)
    row.set("peer", {{"name", bench_case.peer}, {"ms", *time}, {"ratio", *time / result.milliseconds}});
  return row;
}

/// The times of some cases.
struct Spread {
  static constexpr double frame_ms = 16;

  std::vector<double> times;
  std::string slowest;
  double evaluations = 0;
  double in_binary32 = 0;

  void add(const BenchCase& bench_case, const Measurement& result) {
    const auto place =
        times.insert(std::ranges::upper_bound(times, result.milliseconds), result.milliseconds);
    if (place + 1 == times.end()) slowest = bench_case.name;
    evaluations += result.evaluations;
    in_binary32 += result.evaluations * result.precision_shares[0];
  }

  /// Nine in ten take no longer.
  [[nodiscard]] double ninetieth() const { return times[(9 * times.size() + 9) / 10 - 1]; }
  [[nodiscard]] int late() const {
    return static_cast<int>(times.end() - std::ranges::upper_bound(times, frame_ms));
  }
  [[nodiscard]] double binary32_share() const { return in_binary32 / std::max(evaluations, 1.0); }

  void print(const std::string& name) const {
    fmt::print("{:<18} {:>6} {:>9.3f} {:>9.3f} {:>10} {:>5.1f} {:>9.3f} {}\n", excerpt(name), times.size(),
               io::median(times), ninetieth(), late(), 100 * binary32_share(), times.back(),
               excerpt(slowest));
  }
  [[nodiscard]] io::Json json(const std::string& name) const {
    return {{"group", name},
            {"cases", times.size()},
            {"median_ms", io::median(times)},
            {"ninetieth_percentile_ms", ninetieth()},
            {"over_16_ms", late()},
            {"binary32_share", binary32_share()},
            {"slowest_ms", times.back()},
            {"slowest", slowest}};
  }
};

void run_bench(const Arguments& arguments) {
  const int repeat = arguments.number("--repeat", 1, 100'000).value_or(21);
  if (arguments.has("--answers")) return bench_answers(arguments, repeat);
  const std::vector<BenchCase> cases = bench_cases(arguments);
  const auto backend = must(io::open_backend(arguments.backend, arguments.threads(), tell));
  if (!arguments.json) {
    fmt::print(
        "{} ({}), median of {}\n{:<18} {:>10} {:>9} {:>7} {:>8} {:>10} {:>5} {:>5} {:>5} {:>5} {:>9}\n",
        backend->name(), backend->description(), repeat, "case", "size", "ms", "floor", "compile",
        "undecided", "f32%", "f64%", "f128%", "exact", "vs peer");
  }
  std::vector<io::Json> rows;
  Spread all;
  std::map<std::string, Spread> groups;
  std::vector<double> log_ratios;
  for (const BenchCase& bench_case : cases) {
    const Measurement result = measure(*backend, bench_case, repeat);
    if (!arguments.json) print_row(bench_case, result);
    rows.push_back(to_json(bench_case, result));
    all.add(bench_case, result);
    if (!bench_case.group.empty()) groups[bench_case.group].add(bench_case, result);
    if (bench_case.peer_ms) log_ratios.push_back(std::log(*bench_case.peer_ms / result.milliseconds));
  }
  const double mean_ratio = std::exp(std::accumulate(log_ratios.begin(), log_ratios.end(), 0.0) /
                                     static_cast<double>(log_ratios.size()));
  if (arguments.json) {
    std::vector<io::Json> by_group;
    by_group.reserve(groups.size());
    for (const auto& [name, spread] : groups) by_group.push_back(spread.json(name));
    const io::Json report{{"backend", backend->name()},
                          {"device", backend->description()},
                          {"cases", rows},
                          {"groups", by_group},
                          {"all", all.json("all")},
                          {"median_ms", io::median(all.times)},
                          {"geometric_mean_ratio", mean_ratio}};
    return fmt::print("{}", report.print());
  }
  fmt::print("\n{:<18} {:>6} {:>9} {:>9} {:>10} {:>5} {:>9}\n", "group", "cases", "median", "9 in 10",
             "over 16 ms", "f32%", "slowest");
  for (const auto& [name, spread] : groups) spread.print(name);
  all.print("all");
  if (!log_ratios.empty()) fmt::print("geometric mean {:.1f}x the peers' speed\n", mean_ratio);
}

}  // namespace

Command bench_command() {
  return {"bench",
          "Time the benchmark's plots",
          "[CASE|GROUP...]",
          {{"-f,--file", "FILE", "Cases in place of the built-in ones: a table with tabs, or a Fidget tape"},
           {"--peer", "FILE", "A peer's times: a table with the columns id and seconds"},
           {"--answers", "", "Time solve and eval instead, beside Arb"},
           {"--size", "WxH", "The size of every case"},
           {"--repeat", "N", "Runs of each case (default 21)"},
           {"--threads", "N", "CPU threads (default: every core)"}},
          "A table of cases has the columns id and formula, and may have group, window and size.",
          run_bench};
}

}  // namespace certiplot::cli
