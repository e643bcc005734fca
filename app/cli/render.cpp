// certiplot-cli render: runs the job, and reports on it.
#include <fmt/core.h>

#include <algorithm>

#include "cli/cluster.hpp"
#include "cli/interrupt.hpp"
#include "cli/messages.hpp"
#include "cli/render_job.hpp"
#include "figure/evidence.hpp"
#include "syntax/text.hpp"

namespace certiplot::cli {
namespace {

bool timed_out(const io::ExportReport& frame) {
  return std::ranges::any_of(frame.layers,
                             [](const io::LayerSummary& layer) { return layer.report.timed_out; });
}

io::Json layer_json(const RenderJob& job, const io::LayerSummary& layer) {
  const Tally& tally = layer.tally;
  io::Json json{{"formula", job.request.document.rows[layer.row].text},
                {"read_as", job.layers.lines[layer.row].read_as},
                {"empty", tally.empty},
                {"solution", tally.solution},
                {"full", tally.full},
                {"undecided", tally.undecided},
                {"fingerprint", io::fingerprint_text(tally.fingerprint)},
                {"precision", name_of(layer.report.precision)},
                {"beyond_precision", layer.report.beyond_precision}};
  if (layer.has_area) {
    const io::AreaBounds area = io::area_bounds(tally, job.request.document.window);
    json.set("area", {{"lower", io::lower_text(area)}, {"upper", io::upper_text(area)}});
  }
  if (layer.emptiness)
    json.set("empty_because",
             layer.emptiness == Emptiness::no_solution ? "no_solution" : "undefined_everywhere");
  return json;
}

io::Json frame_json(const RenderJob& job, const io::ExportReport& frame, std::size_t number) {
  const io::ExportRequest& request = job.request;
  std::vector<std::string> warnings = job.warnings;
  for (const auto& [row, warning] : job.layers.warnings) {
    warnings.push_back(fmt::format("{}{}{}", job.places[row], job.places[row].empty() ? "" : ", ",
                                   syntax::describe(warning, request.document.rows[row].text)));
  }
  std::ranges::copy(frame.warnings, std::back_inserter(warnings));
  std::vector<io::Json> layers;
  layers.reserve(frame.layers.size());
  for (const io::LayerSummary& layer : frame.layers) layers.push_back(layer_json(job, layer));
  io::Json json{{"backend", frame.backend},
                {"width", frame.plot_size.width},
                {"height", frame.plot_size.height},
                {"window", to_string(request.document.window)},
                {"plot_ms", frame.plot_ms},
                {"prepare_ms", frame.prepare_ms},
                {"timed_out", timed_out(frame)},
                {"warnings", warnings},
                {"layers", layers}};
  if (job.sweep) json.set("sweep", io::frame_text(*job.sweep, number));
  if (request.path.empty()) return json;
  const auto [width, height] = frame.image_size;
  return json.set(
      "image", {{"path", job.file_of(request.path, number).string()}, {"width", width}, {"height", height}});
}

void print_frame(const RenderJob& job, const io::ExportReport& frame, std::size_t number) {
  const io::ExportRequest& request = job.request;
  if (job.sweep) fmt::print("{}\n", excerpt(io::frame_text(*job.sweep, number)));
  for (const io::LayerSummary& layer : frame.layers) {
    const Tally& tally = layer.tally;
    fmt::print("{}\n  {} empty, {} solution, {} full, {} undecided; {}; fingerprint {}\n",
               excerpt(job.layers.lines[layer.row].read_as), tally.empty, tally.solution, tally.full,
               tally.undecided, name_of(layer.report.precision), io::fingerprint_text(tally.fingerprint));
    if (layer.emptiness) {
      fmt::print("  {}\n", words_of(*layer.emptiness));
    } else if (layer.has_area) {
      const io::AreaBounds area = io::area_bounds(tally, request.document.window);
      fmt::print("  area from {} to {}\n", io::lower_text(area), io::upper_text(area));
    }
  }
  fmt::print("{}x{} in {:.3f} ms on {}\n", frame.plot_size.width, frame.plot_size.height, frame.plot_ms,
             frame.backend);
  if (request.path.empty()) return;
  fmt::print("wrote {}, {}x{}\n", job.file_of(request.path, number).string(), frame.image_size.width,
             frame.image_size.height);
}

void note_undecided(const std::vector<io::ExportReport>& frames, int effort) {
  std::uint64_t undecided = 0;
  Causes causes;
  for (const io::ExportReport& frame : frames) {
    for (const io::LayerSummary& layer : frame.layers) {
      undecided += layer.tally.undecided;
      if (layer.tally.undecided > 0) causes |= layer.report.causes;
    }
  }
  if (undecided == 0) return;
  const CauseFacts cause = facts_of(causes.foremost());
  tell(fmt::format("{} undecided: {}{}",
                   undecided == 1 ? "1 pixel is" : fmt::format("{} pixels are", undecided), cause.words,
                   !cause.effort_helps   ? ""
                   : effort < max_effort ? ", and a higher --effort may decide more"
                                         : ", at the highest effort"));
}

/// Results go to stdout, and notes to stderr.
void print_frames(const RenderJob& job, const std::vector<io::ExportReport>& frames, bool as_json) {
  std::vector<io::Json> list;
  for (std::size_t number = 0; number < frames.size(); ++number) {
    if (!as_json) print_frame(job, frames[number], number);
    if (as_json && job.sweep) list.push_back(frame_json(job, frames[number], number));
  }
  if (as_json) {
    io::Json whole = frame_json(job, frames.front(), 0);
    fmt::print("{}", (job.sweep ? whole.set("frames", list) : whole).print());
  }
  std::fflush(stdout);
  for (const std::string& warning : frames.front().warnings) tell("warning: " + warning);
  for (const std::string& warning : job.warnings) tell("warning: " + warning);
  note_undecided(frames, job.request.document.effort);
}

void show_warnings(const RenderJob& job) {
  const std::vector<io::RowMessage>& warnings = job.layers.warnings;
  for (std::size_t index = 0; index < std::min(warnings.size(), io::max_messages_shown); ++index) {
    const auto& [row, warning] = warnings[index];
    tell("warning: " + locate(warning, job.request.document.rows[row].text, job.places[row]).message);
  }
  if (warnings.size() > io::max_messages_shown) tell("there are more warnings, which --json lists");
}

void render_with(const Arguments& arguments, io::Ranks& ranks) {
  const bool speaks = ranks.index() == 0;
  const auto job = attempt([&] { return read_render_job(arguments); });
  must(io::agree(ranks, job));
  if (speaks) show_warnings(*job);

  const Interrupt interrupt;
  const auto backend = io::open_backend(arguments.backend, job->threads, tell);
  must(io::agree(ranks, backend));

  Progress progress(arguments.has("--progress"));
  io::Task task{interrupt.token(), {}, job->threads};
  if (speaks) task.progress = [&progress](double done) { progress.show(done); };
  task.report(0);
  const auto frames =
      job->sweep ? must(io::export_sweep(job->request, *job->sweep, **backend, task, ranks))
                 : std::vector{must(io::export_layers(job->request, job->layers, **backend, ranks, task))};
  progress.wipe();
  if (speaks) print_frames(*job, frames, arguments.json);
}

/// Rank 0 hears of every rank's error, so it alone reports it and sets mpirun's exit status.
void render(const Arguments& arguments) {
  auto ranks = must(join_ranks());
  const bool speaks = ranks->index() == 0;
  const Result<void> outcome = attempt([&] { render_with(arguments, *ranks); });
  // They part in good order only while no exception is under way.
  ranks.reset();
  if (speaks) must(outcome);
}

}  // namespace

Command render_command() {
  return {
      "render",
      "Plot formulas, and write their figure or their verdicts",
      "[FORMULA...]",
      render_options(),
      "Each formula is a layer or a definition. Put -- before one that starts with -f, -h or -o.\n\n"
      "Examples:\n"
      "  certiplot-cli render 'x^2 + y^2 = 64' -o circle.png\n"
      "  certiplot-cli render 'y < sin x' --window=-2pi,2pi,-2,2 --size 1200x600 --x-scale pi -o wave.pdf\n"
      "  certiplot-cli render 'y = a x^2' --sweep a=-1,1,0.1 -o parabola.png",
      render};
}

}  // namespace certiplot::cli
