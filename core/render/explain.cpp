#include "render/explain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/deadline.hpp"
#include "render/host_prover.hpp"
#include "render/reasoning.hpp"
#include "render/sign_change.hpp"
#include "render/tables.hpp"
#include "tape/program.hpp"

namespace certiplot {
namespace {

struct Proof {
  Outcome outcome{};
  Precision precision = Precision::binary32;
  std::optional<Evidence> evidence;
  std::optional<CurveWitness> passage;  ///< If the evidence is a curve's.
  bool by_signs = false;
  StageCounts counts;
};

/// Proves single pixels of an image on the calling thread, and keeps the evidence.
class PixelProver {
 public:
  explicit PixelProver(const PlotRequest& request)
      : request_(request),
        axes_(request.window, request.size),
        base_(base_precision(*request.program, axes_)),
        deadline_(request.stop, request.timeout) {}

  [[nodiscard]] bool has_precision() const { return base_.has_value(); }

  Proof prove(int column, int row) {
    const Job job = job_for(request_, column, row);
    const Tile pixel = tile_for(column, row);
    Proof proof{{pixel, Verdict::undecided, false}, *base_, {}, {}, false, {}};
    live_.assign(job.live_words(), 0);
    {
      const auto prover = make_host_prover(job, proof.precision, live_.data());
      prover->find_live_clauses(pixel);
      // The exact search has no planes, so it is only for what they leave.
      if (request_.effort == 0 || base_ == Precision::exact) proof.outcome = prover->classify_pixel(pixel);
    }
    for (const Stage& stage : stages_for_one_pixel(job, proof.precision)) {
      if (proof.outcome.finished || job.interrupted()) break;
      const auto prover = make_host_prover(job, stage.precision, live_.data());
      const Verdict before = proof.outcome.verdict;
      proof.outcome =
          prover->search(proof.outcome.pixel, stage, stage.most, proof.evidence ? nullptr : &proof.evidence);
      if (proof.outcome.verdict != before) proof.precision = stage.precision;
      prover->add_counts(proof.counts);
    }
    if (job.program().curves && proof.outcome.verdict >= Verdict::undecided)
      follow_curves(column, row, proof);
    if (proof.outcome.verdict == Verdict::undecided && can_reason(job)) {
      reason_about(job, last_reasoning(job), {&proof.outcome, 1}, 1);
      proof.by_signs = proof.outcome.verdict != Verdict::undecided;
    }
    return proof;
  }

  /// The program whose steps tell most of a proof. For a curve, its parameters are those of the passage.
  [[nodiscard]] std::shared_ptr<const Program> program_behind(const Proof& proof) const {
    const Program& whole = *request_.program;
    const bool only_curves =
        whole.code.size() == 1 && unpack_instruction(whole.code[0]).op == Operator::truth;
    if (!whole.curves || !(proof.passage || only_curves)) return request_.program;
    const std::size_t index = proof.passage ? proof.passage->curve : 0;
    auto curve = std::make_shared<Program>(whole.curves->program);
    curve->clauses = {curve->clauses[index]};
    curve->parameters = proof.passage ? proof.passage->parameters : whole.curves->ranges[index];
    return curve;
  }

  /// After `prove`, for the same pixel.
  std::vector<TraceStep> trace(int column, int row, std::shared_ptr<const Program> program,
                               Precision precision) {
    PlotRequest request = request_;
    request.program = std::move(program);
    const Program& traced = *request.program;
    const auto prover = make_host_prover(job_for(request, column, row), precision, live_.data());
    std::vector<std::size_t> clauses;
    for (std::size_t clause = 0; traced.clauses.size() > 1 && clause < traced.clauses.size(); ++clause) {
      if ((live_[clause / 32] >> clause % 32 & 1) != 0) clauses.push_back(clause);
    }
    constexpr std::size_t few_clauses = 8;
    if (clauses.size() <= few_clauses) return prover->trace(tile_for(column, row));
    // Of many, those that matter in the pixel are shown, or else the last as an example.
    std::vector<TraceStep> steps;
    for (const std::size_t clause : clauses) {
      std::ranges::fill(live_, 0);
      live_[clause / 32] = 1U << clause % 32;
      const std::vector<TraceStep> own = prover->trace(tile_for(column, row));
      const bool matters = traced.conjunctive ? own.back().value.lo != 1 : own.back().value.hi != 0;
      if (matters || (steps.empty() && clause == clauses.back()))
        steps.insert(steps.end(), own.begin(), own.end());
    }
    return steps;
  }

  [[nodiscard]] ExactBox box(int column, int row) const {
    const auto between = [](const Edge& from, const Edge& to, int first, int count) {
      const auto at = [&](int edge, bool high) -> mpq_class {
        return ((high ? from.hi : from.lo) * (count - edge) + (high ? to.hi : to.lo) * edge) / count;
      };
      return std::pair{at(first, false), at(first + 1, true)};
    };
    const Window& window = request_.window;
    const auto [x0, x1] = between(window.x0, window.x1, column, request_.size.width);
    const auto [y0, y1] = between(window.y0, window.y1, request_.size.height - 1 - row, request_.size.height);
    return {x0, x1, y0, y1};
  }

 private:
  /// The pixel's region is made a patch of its own.
  [[nodiscard]] Job job_for(const PlotRequest& request, int column, int row) const {
    return {request,
            axes_,
            {column - column % region_side, row - row % region_side, {region_side, region_side}},
            deadline_.flag()};
  }

  static Tile tile_for(int column, int row) {
    return {static_cast<std::uint16_t>(column % region_side), static_cast<std::uint16_t>(row % region_side)};
  }

  void follow_curves(int column, int row, Proof& proof) const {
    const Job job{request_, axes_, {column, row, {1, 1}}, deadline_.flag()};
    proof.precision = std::max(*base_, Precision::binary64);
    proof.counts.evaluations +=
        trace_on_host(job, proof.precision, {&proof.outcome.verdict, nullptr, 1}, {}, &proof.passage)
            .fine_evaluations;
    if (!proof.passage) return;
    const ExactBox own = box(column, row);
    const ExactBox& arc = proof.passage->box;
    proof.evidence = {Rule::crossing,
                      {std::max(own.x0, arc.x0), std::min(own.x1, arc.x1), std::max(own.y0, arc.y0),
                       std::min(own.y1, arc.y1)}};
  }

  const PlotRequest& request_;
  ExactAxes axes_;
  std::optional<Precision> base_;
  Deadline deadline_;
  std::vector<std::uint32_t> live_;
};

/// A square image with little effort, for a look at a window.
PlotRequest small_request(std::shared_ptr<const Program> program, const Window& window, int side) {
  PlotRequest request;
  request.program = std::move(program);
  request.window = window;
  request.size = {side, side};
  request.effort = 1;
  return request;
}

std::string sentence_for_tape(const Proof& proof) {
  const bool at_once = proof.counts.evaluations <= 1;
  switch (proof.outcome.verdict) {
    case Verdict::empty:
      return at_once ? "The relation is false throughout the box, by its intervals, by planes that enclose "
                       "it, or on each branch of its jumps and poles."
                     : "The box splits into parts, and the relation is false throughout each.";
    case Verdict::full:
      return at_once ? "The relation is defined and true throughout the box, by its intervals, by planes "
                       "that enclose it, or on each branch of its jumps."
                     : "The box splits into parts, and the relation is defined and true throughout each.";
    case Verdict::undecided: return "No solution was found, and some part of the box could not be ruled out.";
    case Verdict::solution: break;
  }
  switch (proof.evidence ? proof.evidence->rule : Rule::true_at_corner) {
    case Rule::true_throughout: return "The relation is true throughout a part of the box.";
    case Rule::true_at_corner:
      return "A plane that encloses the function shows the relation true at a corner of the witness.";
    case Rule::true_at_point: return "The relation is true at a point of the box.";
    case Rule::change_of_sign:
      return "An equation's sides are continuous on the witness and change order in it, while all else holds "
             "there.";
    case Rule::crossing: break;
  }
  return "The planes of two conditions show that both hold at some point of the witness, while all else "
         "holds there.";
}

std::string sentence_for(const Proof& proof, const Program& program) {
  const Verdict verdict = proof.outcome.verdict;
  if (proof.by_signs) {
    const std::string method = "By exact signs on the box's corners, edges and inside, ";
    if (verdict == Verdict::solution)
      return method + "the relation holds on one of them, or where a factor of its sides changes sign.";
    return method +
           (verdict == Verdict::full ? "the relation is true on each." : "the relation is false on each.");
  }
  if (proof.passage) {
    return "The curve has a point in the witness. An enclosure of it lies within the box, or an unbroken arc "
           "runs through the box from one side to the other.";
  }
  if (program.curves && verdict == Verdict::undecided)
    return "The curve comes too near the box to be ruled out, for some values of its parameters, and was not "
           "proven to enter it.";
  if (program.curves && verdict == Verdict::empty)
    return "All values of the parameters split into ranges, and on each the curve stays clear of the box. No "
           "other part of the relation holds there.";
  if (!program.parameters || verdict == Verdict::undecided) return sentence_for_tape(proof);
  if (verdict == Verdict::empty)
    return "All values of the parameters split into ranges, and with each the relation is false throughout "
           "the box or its parts.";
  return verdict == Verdict::full
             ? "Each point of the box has values of the parameters that make the relation true: the same "
               "ones throughout a part, or one between two at which an equation's sides change order."
             : "With some values of the parameters, the relation is true at a point of the witness.";
}

/// Whether the last step on the whole box gives the verdict by itself.
bool ends_decided(const PixelExplanation& explanation) {
  const mpq_class wanted = explanation.verdict == Verdict::empty ? 0 : 1;
  if (explanation.steps.empty() || explanation.program->clauses.size() != 1) return false;
  const TraceStep& last = explanation.steps.back();
  return last.is_truth && last.value.lo == wanted && last.value.hi == wanted;
}

/// Where and how the relation was found true, or false.
std::string last_step_of(const Proof& proof, const Program& program, const PixelExplanation& explanation) {
  if (explanation.verdict == Verdict::undecided) return "On the parts of the box that the search left";
  if (proof.passage) return "A point of the curve lies in the witness";
  if (explanation.verdict != Verdict::solution) {
    if (program.curves || program.parameters) {
      return explanation.verdict == Verdict::empty ? "On the box, in each range of the parameters"
                                                   : "At each point, for some values of the parameters";
    }
    if (ends_decided(explanation)) return "On the whole box";
    return proof.counts.evaluations <= 1 ? "On the whole box, with planes and branch by branch"
                                         : "On each of the parts that the box was cut into";
  }
  if (program.parameters) return "In the witness, for some values of the parameters";
  switch (proof.evidence ? proof.evidence->rule : Rule::true_at_corner) {
    case Rule::true_throughout: return "On all of the witness";
    case Rule::true_at_corner: return "At a corner of the witness, by the enclosing plane";
    case Rule::true_at_point: return "At the witness, which is a point";
    case Rule::change_of_sign:
      return "The sides are continuous and change order, so they meet in the witness";
    case Rule::crossing: break;
  }
  return "Where the planes of two conditions cross in the witness";
}

std::vector<TraceStep> conclusion_of(const Proof& proof, const Program& program,
                                     const PixelExplanation& explanation) {
  const Verdict verdict = explanation.verdict;
  const bool changes_sign =
      verdict == Verdict::solution && proof.evidence && proof.evidence->rule == Rule::change_of_sign;
  std::vector<TraceStep> steps = changes_sign ? sign_change_in(explanation) : std::vector<TraceStep>();
  steps.push_back({0,
                   last_step_of(proof, program, explanation),
                   true,
                   {false, verdict <= Verdict::solution ? 1 : 0, verdict == Verdict::empty ? 0 : 1}});
  return steps;
}

/// In the terms of the formula as it was written.
std::string parameters_at(const CurveWitness& passage, const Curves& curves) {
  const CurveNaming& naming = curves.namings[passage.curve];
  const auto varies = [&](int index) { return !is_point(curves.ranges[passage.curve][index]); };
  const auto value = [&](int index) {
    return passage.parameters[index].lo / 2 + passage.parameters[index].hi / 2;
  };
  std::string text;
  const double t = (value(parameter::t) + naming.period * value(parameter::turn)) * naming.unit;
  if (varies(parameter::t) && std::isfinite(t)) text = fmt::format(", {} ≈ {:.7g}", naming.name, t);
  if (varies(parameter::m)) text += fmt::format(", m = {:.0f}", value(parameter::m) + 0.0);
  if (varies(parameter::n)) text += fmt::format(", n = {:.0f}", value(parameter::n) + 0.0);
  text += naming.fixed;
  return text.empty() ? text : text.substr(2);
}

/// The same graph, whose root says that some comparison has both sides defined.
Expression definedness_of(Expression relation) {
  std::vector<bool> reached(relation.root + 1);
  reached.back() = true;
  NodeId some = relation.make(Operator::truth, {}, 0);
  for (NodeId id = relation.root + 1; id-- > 0;) {
    const Node& node = relation[id];
    if (!reached[id]) continue;
    if (has<trait::takes_truth>(node.op)) {
      for (const NodeId operand : node.operands) reached[operand] = true;
    } else if (is_comparison(node.op)) {
      const NodeId both =
          relation.make(Operator::logical_and, {relation.make(Operator::defined, {node.first()}),
                                                relation.make(Operator::defined, {node.last()})});
      some = relation.make(Operator::logical_or, {some, both});
    }
  }
  relation.root = some;
  return relation;
}

bool is_proven_empty(const Expression& relation, const CompileOptions& options, const Window& window) {
  const auto program = compile_relation(relation, options);
  if (!program) return false;
  constexpr int side = 8;
  PlotRequest request = small_request(*program, window, side);
  const Deadline none(request.stop, request.timeout);
  request.program = fit_to_window(request, none.flag()).value_or(*program);
  PixelProver prover(request);
  for (int index = 0; index < side * side; ++index) {
    if (!prover.has_precision() || prover.prove(index % side, index / side).outcome.verdict != Verdict::empty)
      return false;
  }
  return true;
}

}  // namespace

Result<PixelExplanation> explain_pixel(PlotRequest request, int column, int row) {
  if (column < 0 || row < 0 || column >= request.size.width || row >= request.size.height) {
    return fail(Fault::bad_input, "the pixel lies outside the image");
  }
  if (auto checked = check_window(request.window); !checked) return fail(checked.error());
  const Deadline deadline(request.stop, request.timeout);
  request.program = with_enough_bits(request, deadline.flag());
  // Only a GPU can fail to make the tables.
  request.program = fit_to_window(request, deadline.flag(), {0}).value();
  PixelProver prover(request);
  PixelExplanation explanation;
  explanation.box = prover.box(column, row);
  explanation.program = request.program;
  Tile tile{static_cast<std::uint16_t>(column % max_patch_side),
            static_cast<std::uint16_t>(row % band_height(request.size))};
  explanation.rule = "The pixel is past the limit of precision: its sides cannot be told apart.";
  explanation.precision = Precision::binary128;
  if (prover.has_precision()) {
    const Proof proof = prover.prove(column, row);
    tile.state = proof.outcome.pixel.state;
    explanation.verdict = proof.outcome.verdict;
    explanation.precision = proof.precision;
    explanation.program = prover.program_behind(proof);
    explanation.steps = prover.trace(column, row, explanation.program, proof.precision);
    explanation.rule = sentence_for(proof, *request.program);
    if (proof.passage) explanation.parameters = parameters_at(*proof.passage, *request.program->curves);
    explanation.boxes_searched = std::max<std::uint64_t>(proof.counts.evaluations, 1);
    if (proof.outcome.verdict == Verdict::solution || proof.outcome.verdict == Verdict::full) {
      explanation.witness = proof.evidence ? proof.evidence->box : explanation.box;
    }
    explanation.conclusion = conclusion_of(proof, *request.program, explanation);
  }
  explanation.tile_word = pack(tile);
  return explanation;
}

Verdict prove_pixel(const PlotRequest& request, int column, int row) {
  PixelProver prover(request);
  return prover.has_precision() ? prover.prove(column, row).outcome.verdict : Verdict::undecided;
}

Emptiness explain_emptiness(const Expression& relation, const CompileOptions& options, const Window& window) {
  if (!is_proven_empty(definedness_of(relation), options, window)) return Emptiness::no_solution;
  for (const NodeId id : relation.under(relation.root)) {
    if (!is_limit(relation, id) || relation[id].levels != 0) continue;
    Expression converges = extract(relation, id);
    converges.root = converges.make(Operator::defined, {converges.root});
    if (is_proven_empty(converges, options, window)) return Emptiness::divergent;
  }
  return Emptiness::undefined_everywhere;
}

std::string_view words_of(Emptiness emptiness) {
  switch (emptiness) {
    case Emptiness::no_solution: return "proven empty in this window";
    case Emptiness::undefined_everywhere: return "undefined everywhere in this window";
    case Emptiness::divergent:
      return "undefined everywhere in this window: a series or integral diverges, or its terms are undefined";
  }
  __builtin_unreachable();
}

std::optional<ExactBox> locate_solution(std::shared_ptr<const Program> program, const Window& near) {
  constexpr int side = 7;  // Odd, so that a pixel has the middle.
  std::vector<std::pair<int, int>> pixels;
  pixels.reserve(std::size_t{side} * side);
  for (int index = 0; index < side * side; ++index) pixels.emplace_back(index % side, index / side);
  std::ranges::stable_sort(pixels, {}, [](auto pixel) {
    return std::abs(pixel.first - side / 2) + std::abs(pixel.second - side / 2);
  });

  PlotRequest request = small_request(std::move(program), near, side);
  std::optional<ExactBox> found;
  for (int zoom = 0; zoom < 14; ++zoom) {  // 7^14 gives twelve digits.
    PixelProver prover(request);
    Proof proof;
    const auto pixel = std::ranges::find_if(pixels, [&](auto place) {
      if (prover.has_precision()) proof = prover.prove(place.first, place.second);
      return proof.evidence.has_value();
    });
    if (pixel == pixels.end()) break;
    if (proof.evidence->rule == Rule::true_at_point) return proof.evidence->box;
    found = prover.box(pixel->first, pixel->second);
    request.window = {make_edge(found->x0), make_edge(found->x1), make_edge(found->y0), make_edge(found->y1)};
  }
  return found;
}

}  // namespace certiplot
