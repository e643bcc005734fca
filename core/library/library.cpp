#include <algorithm>
#include <type_traits>

#include "answers/area.hpp"
#include "answers/extremum.hpp"
#include "answers/prove.hpp"
#include "answers/solve.hpp"
#include "answers/value.hpp"
#include "base/deadline.hpp"
#include "certiplot/certiplot.hpp"
#include "device/gpu.hpp"
#include "export/backends.hpp"
#include "export/export.hpp"
#include "syntax/text.hpp"

namespace certiplot {
namespace {

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw Failure(static_cast<int>(result.error().fault), result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

io::ExportRequest read_request(const std::string& text, const Settings& settings) {
  io::ExportRequest request;
  std::vector<io::Row>& rows = request.document.rows;
  for (syntax::NumberedLine& line : or_throw(syntax::read_lines(text))) {
    // Rows keep their lines' numbers, for messages.
    rows.resize(line.number);
    rows.back().text = std::move(line.text);
    rows.back().swatch = static_cast<int>((line.number - 1) % io::swatch_count);
  }
  io::hide_used_functions(rows);
  request.document.window = or_throw(parse_window(settings.window));
  request.document.effort = settings.effort;
  request.figure.size = {settings.width, settings.height};
  if (settings.timeout_seconds > 0) request.timeout.emplace(std::min(settings.timeout_seconds, 1e9));
  or_throw(check_size(request.figure.size));
  return request;
}

std::unique_ptr<Backend> backend_for(Processor processor) {
  if (processor == Processor::automatic) return or_throw(io::open_backend(io::BackendChoice::automatic));
  return or_throw(
      io::open_backend(processor == Processor::cpu ? io::BackendChoice::cpu : io::BackendChoice::cuda));
}

std::uint64_t export_text(const std::string& text, const std::string& path, const Settings& settings,
                          bool evidence) {
  io::ExportRequest request = read_request(text, settings);
  request.path = path;
  request.figure.evidence = evidence;
  or_throw(io::format_of(path));
  const io::CompiledLayers layers = or_throw(io::compile_layers(request.document, request.timeout));
  const io::ExportReport report =
      or_throw(io::export_layers(request, layers, *backend_for(settings.processor)));
  std::uint64_t undecided = 0;
  for (const io::LayerSummary& layer : report.layers) undecided += layer.tally.undecided;
  return undecided;
}

/// Reads a question, and starts its clock.
class Inquiry {
 public:
  Inquiry(const std::string& text, const Query& query, answers::Subject subject) {
    if (query.digits < 1 || query.digits > answers::max_digits)
      throw Failure(static_cast<int>(Fault::bad_input),
                    "the digits must be from 1 to the limit of " + std::to_string(answers::max_digits));
    const std::vector<syntax::NumberedLine> lines = or_throw(syntax::read_lines(text));
    if (lines.empty()) throw Failure(static_cast<int>(Fault::bad_input), "the text is empty");
    std::vector<std::string> texts(lines.size());
    std::ranges::transform(lines, texts.begin(), &syntax::NumberedLine::text);
    answers::Reading reading = answers::read_question(texts, subject);
    if (const std::optional<io::RowMessage>& cause = reading.error) {
      throw Failure(static_cast<int>(cause->error.fault),
                    "row " + std::to_string(lines[cause->row].number) + (cause->error.span ? ", " : ": ") +
                        syntax::describe(cause->error, texts[cause->row]));
    }
    subjects = std::move(reading.subjects);
    region = or_throw(answers::parse_region(query.window, subjects));
    if (query.processor == Processor::cuda) or_throw(find_gpu());
    goal.digits = query.digits;
    goal.on_gpu = query.processor != Processor::cpu;
    if (query.timeout_seconds > 0)
      goal.stop = deadline_.emplace(std::stop_token(), Deadline::Seconds(query.timeout_seconds)).token();
  }

  std::vector<Expression> subjects;
  answers::Region region;
  answers::Goal goal;

 private:
  std::optional<Deadline> deadline_;
};

Number number_of(const answers::Bounds& bounds) {
  return {bounds.lower, bounds.upper, bounds.exact, bounds.text};
}

Location location_of(const answers::Place& place) {
  return {number_of(place.x), place.y ? std::optional(number_of(*place.y)) : std::nullopt};
}

v1::Extremum extremum_of(const std::string& text, const Query& query, answers::Extreme extreme) {
  const Inquiry inquiry(text, query, answers::Subject::objective);
  const answers::Extremum found =
      or_throw(answers::find_extremum(inquiry.subjects, extreme, inquiry.region, inquiry.goal));
  v1::Extremum extremum{number_of(found.value), {}};
  for (const answers::Place& place : found.at) extremum.at.push_back(location_of(place));
  return extremum;
}

}  // namespace

inline namespace v1 {

Graph plot(const std::string& text, const Settings& settings) {
  const io::ExportRequest request = read_request(text, settings);
  const io::CompiledLayers layers = or_throw(io::compile_layers(request.document, request.timeout));
  if (layers.list.size() != 1) {
    throw Failure(static_cast<int>(Fault::bad_input),
                  "the text must hold one relation, not " + std::to_string(layers.list.size()));
  }
  const std::unique_ptr<Backend> backend = backend_for(settings.processor);
  const io::LayerVerdicts verdicts =
      or_throw(io::plot_layers(request.document, layers, {request.figure.size, request.timeout}, *backend))
          .front();

  Graph graph{settings.width, settings.height, {}, {}, backend->name()};
  for (const io::RowMessage& warning : layers.warnings)
    graph.warnings.push_back(io::describe(warning, request.document).message);
  const VerdictMap map = or_throw(verdicts.map.rows(0, settings.height));
  graph.pixels.resize(map.pixels.size());
  std::ranges::transform(map.pixels, graph.pixels.begin(),
                         [](Verdict verdict) { return static_cast<Pixel>(verdict); });
  return graph;
}

std::uint64_t export_figure(const std::string& text, const std::string& path, const Settings& settings) {
  return export_text(text, path, settings, true);
}

std::uint64_t export_figure_without_evidence(const std::string& text, const std::string& path,
                                             const Settings& settings) {
  return export_text(text, path, settings, false);
}

Evaluation evaluate(const std::string& text, const Query& query) {
  const Inquiry inquiry(text, query, answers::Subject::value);
  const answers::Evaluated found = or_throw(answers::value_of(inquiry.subjects[0], inquiry.goal));
  return {found.is_defined, number_of(found.bounds)};
}

Solutions solve(const std::string& text, const Query& query) {
  const Inquiry inquiry(text, query, answers::Subject::relations);
  const answers::Solutions found = or_throw(answers::solve(inquiry.subjects, inquiry.region, inquiry.goal));
  Solutions all;
  for (const answers::Solution& one : found.found)
    all.solutions.push_back({location_of(one), one.unique, one.multiplicity});
  for (const answers::Place& place : found.unresolved) all.unresolved.push_back(location_of(place));
  return all;
}

Extremum minimize(const std::string& text, const Query& query) {
  return extremum_of(text, query, answers::Extreme::least);
}

Extremum maximize(const std::string& text, const Query& query) {
  return extremum_of(text, query, answers::Extreme::greatest);
}

Area area(const std::string& text, const Query& query) {
  const Inquiry inquiry(text, query, answers::Subject::relation);
  if (is_range(query.window))
    throw Failure(static_cast<int>(Fault::bad_input),
                  "the window of an area needs four numbers, x0,x1,y0,y1");
  const answers::Area found =
      or_throw(answers::area_of(inquiry.subjects[0], inquiry.region.window, inquiry.goal));
  return {number_of(found.bounds), found.is_whole};
}

Proof prove(const std::string& text, const Query& query) {
  const Inquiry inquiry(text, query, answers::Subject::relation);
  const answers::Proof proof = or_throw(
      answers::prove(inquiry.subjects[0], inquiry.region, inquiry.goal, *backend_for(query.processor)));
  return {proof.holds(),
          proof.counterexample ? std::optional(location_of(*proof.counterexample)) : std::nullopt};
}

}  // namespace v1
}  // namespace certiplot
