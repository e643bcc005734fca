#include "export/plotting.hpp"

#include <algorithm>

#include "bits/align.hpp"

namespace certiplot::io {
namespace {

using Clock = std::chrono::steady_clock;
using Moment = std::chrono::time_point<Clock, Seconds>;

/// An equal part of one second gives each of 2,000 layers too little time to prove anything.
constexpr Seconds least_time_for_a_layer{0.1};

Seconds time_until(Moment end) { return std::max<Seconds>(end - Clock::now(), Seconds::zero()); }

/// A band travels between ranks as its report, its tally and its strips.
Result<std::string> plot_band(const PlotRequest& request, bool keep_map, Backend& backend, const Task& task) {
  const auto report = backend.plot(request);
  if (!report) return fail(report.error());
  if (task.stop.stop_requested()) return cancelled();
  // The map comes before the tally: a back end that recovers from a failure here plots again, and the tally
  // must be that of the map.
  Result<std::vector<Strip>> strips;
  if (keep_map)
    strips = backend.map().and_then(
        [&](const VerdictMap& map) { return pack_strips(map, {task.stop, {}, task.threads}); });
  if (!strips) return fail(strips.error());
  return backend.tally().map([&](const Tally& tally) {
    std::string message;
    put(message, *report, tally);
    for (const Strip& strip : *strips) put(message, strip.rows, strip.bytes);
    return message;
  });
}

/// All but the time.
void add(PlotReport& whole, const PlotReport& band) {
  whole.timed_out |= band.timed_out;
  whole.beyond_precision |= band.beyond_precision;
  whole.causes |= band.causes;
  whole.precision = std::max(whole.precision, band.precision);
  for (std::size_t index = 0; index < band.evaluations.size(); ++index)
    whole.evaluations[index] += band.evaluations[index];
}

/// Counts the rows above `end` that no band has covered as undecided.
void skip_to(int end, int width, LayerSummary& layer) {
  const auto& [empty, solution, full, undecided, fingerprint] = layer.tally;
  const auto covered = static_cast<int>((empty + solution + full + undecided) / width);
  layer.report.timed_out |= covered < end;
  if (covered < end) layer.report.causes.add(Cause::timeout);
  layer.tally += undecided_tally(width, covered, end);
}

/// The messages are of the bands from `band` on. A rank that had no band or no time left sends an empty one.
Result<void> add_bands(const std::vector<std::string>& messages, int band, Size size, LayerVerdicts& layer) {
  double longest = 0;
  for (std::string_view message : messages) {
    const int top = band++ * band_height(size);
    if (message.empty()) continue;
    PlotReport report;
    Tally tally;
    take(message, report, tally);
    longest = std::max(longest, report.milliseconds);
    add(layer.report, report);
    skip_to(top, size.width, layer);
    layer.tally += tally;
    for (Strip strip; layer.map.size().width > 0 && !message.empty();) {
      take(message, strip.rows, strip.bytes);
      auto kept = layer.map.fill_undecided(top).and_then([&] { return layer.map.append(strip); });
      if (!kept) return kept;
    }
  }
  layer.report.milliseconds += longest;
  return {};
}

/// Stops at the first bands for which no rank has time. With `must_start`, the top one is plotted even so.
Result<void> plot_bands(PlotRequest& request, Moment end, bool must_start, bool keep_map,
                        LayerVerdicts& layer, Backend& backend, Ranks& ranks, const Task& task) {
  const int bands = divide_rounding_up(request.size.height, band_height(request.size));
  for (int first = 0; first < bands; first += ranks.count()) {
    const int band = first + ranks.index();
    if (bands > 1) request.band = band;
    if (request.timeout) request.timeout = time_until(end);
    const bool has_time = request.timeout != Seconds::zero() || (must_start && band == 0);
    const auto messages =
        share(ranks, band < bands && has_time && request.program ? plot_band(request, keep_map, backend, task)
                                                                 : std::string());
    if (!messages) return fail(messages.error());
    if (std::ranges::count(*messages, "") == ranks.count()) break;
    if (auto added = agree(ranks, add_bands(*messages, first, request.size, layer)); !added) return added;
    task.report(std::min(static_cast<double>(first + ranks.count()) / bands, 1.0));
  }
  return {};
}

}  // namespace

CompileOptions compile_options(const Document& document) {
  CompileOptions options;
  options.log_x = document.x_axis.scale == Scale::logarithmic;
  options.log_y = document.y_axis.scale == Scale::logarithmic;
  return options;
}

Result<CompiledLayers> compile_layers(const Document& document, std::optional<Seconds> timeout,
                                      const std::function<Error(const RowMessage&, const Document&)>& word,
                                      std::vector<RowMessage>* errors) {
  const auto start = std::chrono::steady_clock::now();
  if (auto checked = check_document(document); !checked) return fail(checked.error());
  CompiledLayers layers{read_layers(document), {}};
  for (const Layer& layer : layers.list) {
    auto program = compile_relation(layer.relation, compile_options(document));
    if (!program) layers.errors.push_back({layer.row, program.error()});
    layers.programs.push_back(program.value_or(nullptr));
    layers.time = std::chrono::steady_clock::now() - start;
    if (timeout && layers.time > *timeout) break;
  }
  layers.programs.resize(layers.list.size());
  if (layers.errors.empty()) return layers;

  std::ranges::sort(layers.errors, {}, &RowMessage::row);
  if (errors != nullptr) *errors = layers.errors;
  Error all = word(layers.errors.front(), document);
  for (std::size_t index = 1; index < std::min(layers.errors.size(), max_messages_shown); ++index)
    all.message += '\n' + word(layers.errors[index], document).message;
  if (layers.errors.size() > max_messages_shown)
    all.message += "\nin all, " + std::to_string(layers.errors.size()) + " rows have errors";
  return fail(all);
}

Result<std::vector<LayerVerdicts>> plot_layers(const Document& document, const CompiledLayers& layers,
                                               const PlotSettings& settings, Backend& backend, Ranks& ranks,
                                               const Task& task) {
  const Moment end = Clock::now() + settings.timeout.value_or(Seconds()) - layers.time;
  const CompileOptions axes = compile_options(document);
  const Size size = settings.size;
  PlotRequest request;
  request.window = document.window;
  request.size = size;
  request.effort = document.effort;
  request.timeout = settings.timeout;
  request.stop = task.stop;
  std::vector<LayerVerdicts> verdicts(layers.list.size());
  for (std::size_t index = 0; index < verdicts.size(); ++index) {
    LayerVerdicts& layer = verdicts[index];
    const bool keep_map = index < settings.maps_to_keep;
    if (keep_map && ranks.index() == 0) layer.map = StoredMap(size.width);
    request.program = layers.programs[index];
    const Seconds part =
        std::max(time_until(end) / static_cast<double>(verdicts.size() - index), least_time_for_a_layer);
    const auto plotted = plot_bands(request, std::min<Moment>(Clock::now() + part, end), index == 0, keep_map,
                                    layer, backend, ranks, task.step(index, verdicts.size()));
    if (!plotted) return fail(plotted.error());
    if (keep_map && layer.tally.solution > 0) layer.program = backend.program();
    // A layer that got no time has the precision that the first found for the window.
    if (layer.tally == Tally{}) {
      layer.report.precision = verdicts.front().report.precision;
      layer.report.beyond_precision = verdicts.front().report.beyond_precision;
    }
    skip_to(size.height, size.width, layer);

    const Expression& relation = layers.list[index].relation;
    layer.row = layers.list[index].row;
    layer.has_area = (layer.tally.full > 0 || !is_equation(relation)) && !axes.log_x && !axes.log_y;
    if (layer.tally.solution + layer.tally.full + layer.tally.undecided == 0)
      layer.emptiness = explain_emptiness(relation, axes, document.window);
  }
  // This comes last, so as to take no time from the proving.
  Result<void> filled;
  for (LayerVerdicts& layer : verdicts) {
    if (filled && layer.map.size().width > 0)
      filled = task.stop.stop_requested() ? cancelled() : layer.map.fill_undecided(size.height);
  }
  return agree(ranks, filled).map([&] { return std::move(verdicts); });
}

}  // namespace certiplot::io
