// Compiles a document's layers, and plots them at any size band by band, in bounded memory.
#pragma once

#include <chrono>
#include <functional>
#include <limits>

#include "compile/compile.hpp"
#include "document/layers.hpp"
#include "export/ranks.hpp"
#include "figure/stored_map.hpp"
#include "render/explain.hpp"

namespace certiplot::io {

using Seconds = std::chrono::duration<double>;

struct CompiledLayers : Layers {
  /// One for each layer; null where the timeout came first, which it never does for the first.
  std::vector<std::shared_ptr<const Program>> programs;
  /// What reading and compiling took.
  Seconds time{};
};

/// Of errors, and of warnings.
inline constexpr std::size_t max_messages_shown = 20;

/// Says which axes are logarithmic.
CompileOptions compile_options(const Document& document);

/// An error has a line for each bad row, as `word` puts it. `errors` gets all of them.
Result<CompiledLayers> compile_layers(
    const Document& document, std::optional<Seconds> timeout = {},
    const std::function<Error(const RowMessage&, const Document&)>& word =
        [](auto&... given) { return describe(given...); },
    std::vector<RowMessage>* errors = nullptr);

struct PlotSettings {
  Size size;
  /// For all layers together, with the time that compiling them took. Each gets an equal part of what is
  /// left, so a hard one does not starve the rest.
  std::optional<Seconds> timeout{};
  /// Layers past this many get only their tally.
  std::size_t maps_to_keep = std::numeric_limits<std::size_t>::max();
};

struct LayerSummary {
  std::size_t row = 0;
  Tally tally;
  /// Of all bands. Bands that ranks plot at once count with the longest of their times.
  PlotReport report;
  /// It is a region on linear axes: a relation that is no equation, or any with a full pixel.
  bool has_area = false;
  /// Why, if every pixel is empty.
  std::optional<Emptiness> emptiness;
};

struct LayerVerdicts : LayerSummary {
  /// Only rank 0 has it.
  StoredMap map;
  /// As the back end fitted it to the window, or null.
  std::shared_ptr<const Program> program;
};

/// Every rank must call this with the same input. They take the bands in turn.
Result<std::vector<LayerVerdicts>> plot_layers(const Document& document, const CompiledLayers& layers,
                                               const PlotSettings& settings, Backend& backend,
                                               Ranks& ranks = alone, const Task& task = {});

}  // namespace certiplot::io
