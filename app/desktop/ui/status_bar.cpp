#include "ui/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "figure/evidence.hpp"
#include "model/numbers.hpp"
#include "ui/desk.hpp"

namespace certiplot::desktop {
namespace {

struct Field {
  const char* name;
  std::string text;
  ImU32 colour;
  std::string help;
  /// Those with the highest number are left out first.
  int rank = 0;
};

std::vector<Field> plot_fields(const Desk& desk, const Plotted& plotted) {
  const std::uint64_t undecided = desk.undecided_pixels();
  const std::optional<PlotReport>& report = plotted.report;
  std::vector<Field> fields;
  const auto add = [&](const char* name, int rank, std::string text, std::string help,
                       ImU32 colour = look().muted) {
    fields.push_back({name, std::move(text), colour, std::move(help), rank});
  };
  if (!report || plotted.framing.effort != desk.document().effort || desk.session.working())
    add("working", 1, "working…", "Pixels are still being proven, or the pen is being traced.",
        look().accent);
  add("undecided", 0, undecided == 0 ? "all pixels proven" : grouped(undecided) + " undecided",
      "In all layers. Click for the counts of the selected one.",
      undecided > 0 ? look().warning : look().muted);
  if (!report) return fields;
  if (report->beyond_precision) {
    add("precision", 0, "limit of precision",
        "Telling these pixels apart takes over 12,000 bits, or for a parametric or polar curve over 128.",
        look().warning);
  } else if (report->precision > Precision::binary64) {
    add("precision", 2, name_of(report->precision),
        "The precision that this window needs. Single pixels may have gone higher.");
  }
  return fields;
}

/// The pop-up above the bar, whose bottom right corner is there.
void draw_counts(const Desk& desk, const Plotted& plotted, const io::Row& row, ImVec2 corner) {
  ImGui::SetNextWindowPos(corner, ImGuiCond_Always, {1, 1});
  if (!begin_popup("counts")) return;
  const Lettered& title = title_of(desk, row, plotted.layer.id, px(380));
  desk.lettering.draw(title, ImGui::GetCursorScreenPos(), look().text);
  ImGui::Dummy(title.size());
  mark("counts.layer", row.text);
  const auto line = [](const std::string& name, const std::string& text, const std::string& meaning) {
    caption(sentence(name), 86, false);
    label("counts." + name, text, look().text);
    ImGui::SameLine(px(190));
    label({}, meaning, look().muted);
  };
  const Tally& tally = plotted.tally;
  for (const auto& [verdict, pixels] :
       {std::pair(Verdict::empty, tally.empty), std::pair(Verdict::solution, tally.solution),
        std::pair(Verdict::full, tally.full), std::pair(Verdict::undecided, tally.undecided)})
    line(wording_of(verdict).word, grouped(pixels), wording_of(verdict).claim);
  if (const std::optional<PlotReport>& report = plotted.report) {
    line("time", fmt::format("{:.{}f} ms", report->milliseconds, report->milliseconds < 100 ? 2 : 0),
         "to prove them");
    line("precision", name_of(report->precision), "single pixels may have needed more");
    const std::string fingerprint = io::fingerprint_text(tally.fingerprint);
    caption("Fingerprint", 86, false);
    label("counts.fingerprint", fingerprint, look().text);
    tip("Equal maps have equal fingerprints, here and in certiplot-cli render. It is no signature.");
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
    if (button("counts.copy", "Copy", Emphasis::link)) ImGui::SetClipboardText(fingerprint.c_str());
  }
  ImGui::EndPopup();
}

float width_of(const std::vector<Field>& fields) {
  float width = 0;
  for (const Field& field : fields) width += measure(field.text).x + px(16);
  return width;
}

/// Why the CPU plots, or how the GPU's maps reach the screen.
std::string remark_on(const Engine& engine) {
  if (engine.gpu == Engine::Gpu::starting) return "the GPU is starting";
  if (!engine.on_gpu()) return engine.why_cpu;
  return engine.detour.empty() ? "GL interop" : "copying through the host: " + engine.detour;
}

/// Whether the user can do something about it.
bool needs_a_cure(const Engine& engine) {
  return engine.gpu == Engine::Gpu::unusable || engine.gpu == Engine::Gpu::failed;
}

void draw_engine(const Engine& engine, float right) {
  if (engine.description.empty()) return label("status.backend", "Starting…", look().muted);
  label("status.backend", fmt::format("{} · {}", engine.on_gpu() ? "CUDA" : "CPU", engine.description),
        look().text);
  const std::string remark = remark_on(engine);
  tip(sentence(remark));
  ImGui::SameLine(0, px(10));
  label({}, fitted(remark, right - ImGui::GetCursorPosX()),
        needs_a_cure(engine) || !engine.detour.empty() ? look().warning : look().muted);
  mark("status.note", remark);
  tip(sentence(remark));
}

void draw_effort(Desk& desk) {
  constexpr const char* help = "Each step of effort allows four times the work on undecided pixels.";
  const int effort = desk.document().effort;
  const float top = ImGui::GetCursorPosY();
  const auto step = [&](const std::string& command, Icon icon, bool enabled) {
    ImGui::SetCursorPosY(top - ImGui::GetStyle().FramePadding.y);
    ImGui::BeginDisabled(!enabled);
    if (icon_button("status." + command, icon, help)) run_command(desk, command);
    ImGui::EndDisabled();
    ImGui::SameLine(0, px(4));
  };
  step("less_effort", Icon::minus, effort > 0);
  ImGui::SetCursorPosY(top);
  label("status.effort", fmt::format("Effort {}", effort), look().text);
  tip(help);
  ImGui::SameLine(0, px(4));
  step("more_effort", Icon::plus, effort < max_effort);
}

}  // namespace

void draw_status_bar(Desk& desk) {
  ImGui::PushFont(look().small);
  const float top = std::floor((ImGui::GetWindowHeight() - ImGui::GetFontSize()) / 2);
  const float effort_start =
      ImGui::GetWindowWidth() - 2 * ImGui::GetFrameHeight() - measure("Effort 8").x - px(16);
  const Plotted* plotted = desk.current_plot();
  const io::Row* row = plotted != nullptr ? desk.row_of(*plotted) : nullptr;
  std::vector<Field> fields = row != nullptr ? plot_fields(desk, *plotted) : std::vector<Field>();
  const Engine& engine = desk.session.engine;
  const float engine_width =
      needs_a_cure(engine) ? measure(engine.description + engine.why_cpu).x + px(100) : px(300);
  while (fields.size() > 1 && width_of(fields) > effort_start - engine_width) {
    fields.erase(std::max_element(fields.begin(), fields.end(),
                                  [](const Field& a, const Field& b) { return a.rank < b.rank; }));
  }

  float x = effort_start - width_of(fields);
  ImGui::SetCursorPos({px(12), top});
  draw_engine(engine, x - px(30));
  for (const Field& field : fields) {
    ImGui::SetCursorPos({x, top});
    label(std::string("status.") + field.name, field.text, field.colour);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsItemClicked()) ImGui::OpenPopup("counts");
    tip(field.help);
    x += measure(field.text).x + px(16);
  }
  if (row != nullptr) draw_counts(desk, *plotted, *row, ImGui::GetWindowPos() + ImVec2(effort_start, -px(4)));
  ImGui::SetCursorPos({effort_start, top});
  draw_effort(desk);
  ImGui::PopFont();
}

}  // namespace certiplot::desktop
