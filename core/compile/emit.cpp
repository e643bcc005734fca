#include "compile/emit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "compile/clauses.hpp"
#include "rewrite/loops.hpp"
#include "tape/polynomial_orbit.hpp"
#include "tape/simplify.hpp"

namespace certiplot {
namespace {

// Finds the comparisons whose borders coincide or run side by side. See tape/parallel.hpp for what that
// proves.

/// Bounds the time to compile. Those past it are proven without this help.
constexpr std::size_t most_comparisons = 8192;

/// The comparison's left side less its right is a multiple of its family's function less `level`.
struct Member {
  NodeId comparison;
  mpq_class level;
  bool rising;
};

/// For the comparisons under `root` that share their family with another. A parameter's value differs from
/// one evaluation to the next, so those that depend on one have no family.
std::unordered_map<NodeId, Border> find_borders(rewrite::Algebra& graph, NodeId root) {
  std::vector<NodeId> comparisons = graph.under(root);
  std::erase_if(comparisons, [&](NodeId id) {
    return !is_comparison(graph[id].op) || (graph[id].uses & ~any_coordinate) != 0;
  });
  if (comparisons.size() < 2) return {};
  std::ranges::reverse(comparisons);
  comparisons.resize(std::min(comparisons.size(), most_comparisons));
  std::map<decltype(rewrite::LinearSum::parts), std::vector<Member>> families;
  for (const NodeId id : comparisons) {
    rewrite::LinearSum sum = graph.difference(graph[id].first(), graph[id].last());
    if (sum.parts.empty()) continue;
    const mpq_class factor = sum.parts.front().second;
    for (auto& part : sum.parts) part.second /= factor;
    families[std::move(sum.parts)].push_back({id, -sum.constant / factor, factor > 0});
  }

  std::unordered_map<NodeId, Border> borders;
  int family = 0;
  for (auto& [function, members] : families) {
    if (members.size() < 2) continue;
    ++family;
    std::ranges::sort(members, [](const Member& a, const Member& b) { return a.level < b.level; });
    int rank = 0;
    for (std::size_t index = 0; index < members.size(); ++index) {
      const Member& member = members[index];
      rank += index == 0 || member.level != members[index - 1].level ? 1 : 0;
      borders[member.comparison] = {static_cast<std::int16_t>(family),
                                    static_cast<std::int16_t>(member.rising ? rank : -rank)};
    }
  }
  return borders;
}

using rewrite::Algebra;

/// A special function of an order that keeps changing is computed anew at the corners of every box.
constexpr std::uint32_t cost_with_new_order = 600;
/// With fewer `and` and `or` than this, simplifying a tape for a pixel costs more than it saves.
constexpr std::size_t fewest_joins_to_simplify = 12;
/// A piece of a curve names it in 16 bits.
constexpr std::size_t max_curves = 65'535;
/// About how often a tape with parameters is evaluated on a box.
constexpr std::uint32_t typical_parameter_steps = 64;
/// A guess at the rounds of a loop whose bounds do not tell.
constexpr std::uint32_t typical_rounds = 32;
/// A curve is evaluated many thousand times, so its loops may do only this much in each.
constexpr std::uint32_t most_curve_work = 1 << 18;

std::uint16_t slot_of_variable(Operator op) {
  static const std::map<Operator, int> parameters{{Operator::t, parameter::t},
                                                  {Operator::angle, parameter::angle},
                                                  {Operator::m, parameter::m},
                                                  {Operator::n, parameter::n},
                                                  {Operator::turns, parameter::turn}};
  if (is_any(op, Operator::x, Operator::y)) return op == Operator::x ? slot_x : slot_y;
  return static_cast<std::uint16_t>(first_parameter_slot + parameters.at(op));
}

std::uint8_t axes_of(const Node& node) {
  return static_cast<std::uint8_t>(((node.uses & only(Variable::x)) != 0 ? axis_x : 0) |
                                   ((node.uses & only(Variable::y)) != 0 ? axis_y : 0));
}

/// Whether neighbouring boxes mostly share the node's value.
bool moves_in_steps(const Algebra& graph, NodeId id) {
  while (rewrite::is_rational(graph[id].op)) {
    const Node& node = graph[id];
    if (node.operands.size() == 2 && !graph.is_constant(node.first()) && !graph.is_constant(node.last()))
      break;
    id = graph.is_constant(node.first()) ? node.last() : node.first();
  }
  return graph.is_constant(id) || graph.is_whole(id);
}

std::uint32_t cost_of(const Algebra& graph, NodeId id) {
  const Node& node = graph[id];
  return has<trait::has_order>(node.op) && !moves_in_steps(graph, node.first()) ? cost_with_new_order
                                                                                : row_of(node.op).cost;
}

class Emitter {
 public:
  Emitter(const Algebra& graph, bool has_parameters, std::unordered_map<NodeId, Border> borders = {})
      : graph_(graph),
        borders_(std::move(borders)),
        first_free_(first_parameter_slot + (has_parameters ? parameter::count : 0)),
        need_(graph.size()),
        visit_(graph.size()),
        place_(graph.size()),
        uses_(graph.size()) {
    // Sethi and Ullman's count of the slots that a node needs, as if nothing were shared.
    for (NodeId id = 0; id < graph.size(); ++id) {
      const Node& node = graph[id];
      if (node.operands.empty()) continue;
      const std::uint32_t first = need_[node.first()];
      const std::uint32_t second = node.operands.size() > 1 ? need_[node.last()] : 0;
      need_[id] = first == second ? first + 1 : std::max(first, second);
    }
  }

  /// The nodes that have instructions, operands first, and the needier operand before the other. Those that
  /// are `given` have had theirs.
  std::vector<NodeId> order(std::span<const NodeId> roots, std::span<const NodeId> given = {}) {
    ++visits_;
    for (const NodeId id : given) visit_[id] = visits_;
    std::vector<NodeId> sequence;
    std::vector<std::pair<NodeId, bool>> pending;
    for (const NodeId root : roots) pending.emplace_back(root, false);
    while (!pending.empty()) {
      const auto [id, ready] = pending.back();
      pending.pop_back();
      if (ready) sequence.push_back(id);
      if (ready || visit_[id] == visits_ || (is_direct(id) && std::ranges::count(roots, id) == 0)) continue;
      visit_[id] = visits_;
      pending.emplace_back(id, true);
      const std::size_t before = pending.size();
      for_operands(id, [&](NodeId operand) { pending.emplace_back(operand, false); });
      if (pending.size() == before + 2 && need_[pending.back().first] <= need_[pending[before].first])
        std::swap(pending[before], pending.back());
    }
    return sequence;
  }

  /// The roots stay in their slots. It fails if it needs more than an instruction can name.
  Result<void> add_clause(std::span<const NodeId> roots) {
    clause_ = {static_cast<std::uint32_t>(program.code.size()), 0, equations_, 0};
    spare_.clear();
    spare_frames_.clear();
    slots_ = first_free_;
    add_block(roots, {}, {});
    if (slots_ > first_constant) {
      return fail(Fault::bad_input,
                  fmt::format("the formula needs more than {} intermediate values at once", first_constant));
    }
    if (too_long_) {
      return fail(Fault::bad_input,
                  fmt::format("the inside of a sum, integral or recursion expands to more than {} operations",
                              std::numeric_limits<std::uint16_t>::max()));
    }
    clause_.end = static_cast<std::uint32_t>(program.code.size());
    program.clauses.push_back(clause_);
    program.slots = std::max(program.slots, slots_);
    for (const NodeId root : roots) --uses_[root];
    return {};
  }

  /// Of a root of the latest clause.
  [[nodiscard]] std::uint16_t slot_of(NodeId root) const { return place_[root]; }

  Program program;

 private:
  /// Slots that some nodes' results must go to.
  using Homes = std::unordered_map<NodeId, std::uint16_t>;

  /// What must be there before the node's instructions. All that lies under a lookup is skipped with it.
  template <class Action>
  void for_operands(NodeId id, Action act) {
    const Node& node = graph_[id];
    if (node.op == Operator::recursion) {
      for (const NodeId input : inputs_of(id)) act(input);
    } else if (node.op != Operator::lookup && !node.operands.empty()) {
      act(node.first());
      if (node.operands.size() > 1) act(node.last());
    }
  }

  /// A loop's bounds and starts, and the largest parts of its steps that are the same in every round.
  const std::vector<NodeId>& inputs_of(NodeId loop) {
    if (const auto found = inputs_.find(loop); found != inputs_.end()) return found->second;
    const Node& node = graph_[loop];
    const auto steps = node.operands.begin() + static_cast<std::ptrdiff_t>(ir::outer_operands(node));
    std::vector<NodeId> inputs(node.operands.begin() + 1, steps);
    std::unordered_set<NodeId> seen;
    for (std::vector<NodeId> pending(steps, node.operands.end()); !pending.empty();) {
      const NodeId id = pending.back();
      pending.pop_back();
      if (!seen.insert(id).second) continue;
      if ((graph_[id].levels & graph_[node.first()].levels) == 0) {
        inputs.push_back(id);
      } else {
        for_operands(id, [&](NodeId operand) { pending.push_back(operand); });
      }
    }
    return inputs_[loop] = std::move(inputs);
  }

  /// Leaves one use of each root.
  void add_block(std::span<const NodeId> roots, std::span<const NodeId> given, const Homes& homes) {
    const std::vector<NodeId> sequence = order(roots, given);
    for (const NodeId root : roots) ++uses_[root];
    for (const NodeId id : sequence) for_operands(id, [this](NodeId operand) { ++uses_[operand]; });
    for (const NodeId id : sequence) {
      const Node& node = graph_[id];
      const auto home = homes.find(id);
      const auto place = [&] { return place_[id] = home != homes.end() ? home->second : take_slot(); };
      const auto release_operands = [&] { for_operands(id, [this](NodeId operand) { release(operand); }); };
      if (node.op == Operator::recursion) {
        add_loop(id);
        release_operands();
      } else if (node.op == Operator::lookup) {
        const Instruction head{node.op, axes_of(node), place(), static_cast<std::uint16_t>(node.index)};
        add_skippable(head, node.operands, {}, head.result);
      } else {
        Instruction step = instruction_of(id);
        release_operands();
        step.result = place();
        append(step, borders_.contains(id) ? borders_.at(id) : Border{});
        clause_.cost += cost_of(graph_, id);
      }
    }
  }

  /// The head, then instructions that put the roots into the slots from `first` on. Returns the head as it
  /// stands, and their cost, which is not the clause's. Nodes in there may also be waiting outside, so they
  /// get slots of their own.
  std::pair<Instruction, std::uint32_t> add_skippable(Instruction head, std::span<const NodeId> roots,
                                                      std::span<const NodeId> given, int first) {
    const std::size_t start = program.code.size();
    append(head);
    if (!program.loops) program.loops.emplace();
    Homes homes;
    std::vector<NodeId> computed;
    for (std::size_t index = 0; index < roots.size(); ++index) {
      const NodeId root = roots[index];
      if (!is_direct(root) && std::ranges::count(given, root) == 0 &&
          homes.try_emplace(root, static_cast<std::uint16_t>(first + index)).second)
        computed.push_back(root);
    }
    std::vector<std::tuple<NodeId, std::uint16_t, std::uint32_t>> outside;
    for (const NodeId id : order(computed, given))
      outside.emplace_back(id, place_[id], std::exchange(uses_[id], 0));
    const std::uint32_t cost_outside = std::exchange(clause_.cost, 0);
    ++depth_;
    add_block(computed, given, homes);
    for (std::size_t index = 0; index < roots.size(); ++index)
      copy(roots[index], first + static_cast<int>(index));
    --depth_;
    for (const auto& [id, place, uses] : outside) std::tie(place_[id], uses_[id]) = std::pair(place, uses);

    const std::size_t length = program.code.size() - start - 1;
    too_long_ = too_long_ || length > std::numeric_limits<std::uint16_t>::max();
    head.second = static_cast<std::uint16_t>(length);
    program.code[start] = pack(head);
    return {head, std::exchange(clause_.cost, cost_outside)};
  }

  void add_loop(NodeId id) {
    const Node& node = graph_[id];
    const auto states = static_cast<int>(ir::state_count(node));
    const auto spare = std::ranges::find(spare_frames_, states, &std::pair<int, int>::first);
    const int frame =
        spare != spare_frames_.end() ? spare->second : std::exchange(slots_, slots_ + frame_size(states));
    if (spare != spare_frames_.end()) spare_frames_.erase(spare);
    for (int index = 0; index < 2; ++index) copy(node.operands[1 + index], frame + 1 + 2 * states + index);
    for (int index = 0; index < states; ++index) copy(node.operands[3 + index], frame + 1 + index);

    const std::optional<mpq_class> first = graph_.fraction(node.operands[1]);
    const std::optional<mpq_class> last = graph_.fraction(node.operands[2]);
    LoopStyle style = rewrite::style_of(node);
    const bool counted =
        first && last && is_any(style.kind, LoopKind::steps, LoopKind::orbit, LoopKind::polynomial);
    const double outer_rounds = rounds_;
    rounds_ *= counted ? std::max(mpq_class(*last - *first + 1).get_d(), 0.0) : typical_rounds;
    int& own = frames_[ir::level_of(graph_[node.first()])];
    const int outer_frame = std::exchange(own, frame);
    const std::size_t start = program.code.size();
    const auto [head, cost] = add_skippable(
        {Operator::loop, 0, static_cast<std::uint16_t>(frame), static_cast<std::uint16_t>(states)},
        std::span(node.operands).last(states), inputs_of(id), frame + 1 + states);
    own = outer_frame;
    Instruction step = head;
    style.weight = std::min(cost / (step.second + 1U) + 1, LoopStyle::heaviest);
    step.axes = style.packed();
    program.code[start] = pack(step);
    step.op = Operator::repeat;
    append(step);
    const std::uint32_t round = style.kind == LoopKind::polynomial ? polynomial_orbit::work_of_step(states)
                                                                   : style.weight * (step.second + 1U);
    const double work = program.loops->wanted_work + rounds_ * round;
    program.loops->typical_work = program.loops->wanted_work =
        static_cast<std::uint32_t>(std::min<double>(work, most_value_work));
    rounds_ = outer_rounds;
    place_[id] = step.result;
  }

  void copy(NodeId id, int slot) {
    if (operand(id) != slot) append({Operator::copy, 0, static_cast<std::uint16_t>(slot), operand(id), 0});
  }

  void append(const Instruction& step, Border border = {}) {
    program.code.push_back(pack(step));
    if (!borders_.empty()) program.borders.push_back(border);
    program.solutions_have_area &= is_plain(step.op) || step.op == Operator::less || is_join(step.op);
    const bool plain = (is_plain(step.op) && step.op != Operator::divide) || step.op == Operator::load ||
                       gives_truth(step.op);
    const KernelVariant needed =
        is<Family::special>(step.op) ? KernelVariant::special : KernelVariant::functions;
    if (!plain) program.kernel_variant = std::max(program.kernel_variant, needed);
    equations_ += step.op == Operator::equal && depth_ == 0 ? 1 : 0;
  }

  std::uint16_t take_slot() {
    if (spare_.empty()) return static_cast<std::uint16_t>(slots_++);
    const std::uint16_t slot = spare_.back();
    spare_.pop_back();
    return slot;
  }

  void release(NodeId id) {
    if (--uses_[id] != 0 || is_direct(id)) return;
    if (graph_[id].op == Operator::recursion) {
      spare_frames_.emplace_back(ir::state_count(graph_[id]), place_[id]);
    } else {
      spare_.push_back(place_[id]);
    }
  }

  std::uint32_t pooled(NodeId id) {
    const auto [place, fresh] = pooled_.try_emplace(id, static_cast<std::uint32_t>(pooled_.size()));
    if (fresh) {
      const ExactValue& value = graph_.constant(id);
      const Interval<Float128> range = to_float128(value);
      std::get<0>(program.pools).push_back({rounded_to<float>(range), value.decoration});
      std::get<1>(program.pools).push_back({rounded_to<double>(range), value.decoration});
      std::get<2>(program.pools).push_back({range, value.decoration});
      std::get<3>(program.pools).push_back(value);
    }
    return place->second;
  }

  /// Whether an operand can name the node with no instruction.
  bool is_direct(NodeId id) {
    return is<Family::variable>(graph_[id].op) || (graph_.is_constant(id) && pooled(id) < first_constant);
  }

  std::uint16_t operand(NodeId id) {
    if (graph_[id].op == Operator::local)
      return static_cast<std::uint16_t>(frames_[ir::level_of(graph_[id])] + ir::member_of(graph_[id]));
    if (is<Family::variable>(graph_[id].op)) return slot_of_variable(graph_[id].op);
    return is_direct(id) ? static_cast<std::uint16_t>(first_constant + pooled(id)) : place_[id];
  }

  Instruction instruction_of(NodeId id) {
    const Node& node = graph_[id];
    const std::uint8_t axes = axes_of(node);
    if (node.op == Operator::repeat)
      return {Operator::copy, axes, 0, static_cast<std::uint16_t>(place_[node.first()] + 1 + node.index), 0};
    if (is<Family::variable>(node.op)) return {Operator::copy, axes, 0, operand(id), 0};
    if (graph_.is_constant(id))
      return {Operator::load, 0, 0, static_cast<std::uint16_t>(pooled(id)),
              static_cast<std::uint16_t>(pooled(id) >> 16)};
    assert((!is<Family::compound, Family::structure>(node.op)) && node.op != Operator::not_equal);
    return {node.op, axes, 0, arity(node.op) > 0 ? operand(node.first()) : slot_x,
            arity(node.op) == 2 ? operand(node.last()) : static_cast<std::uint16_t>(node.index)};
  }

  const Algebra& graph_;
  std::unordered_map<NodeId, Border> borders_;
  int first_free_;
  std::vector<std::uint32_t> need_;
  std::vector<std::uint32_t> visit_;
  std::vector<std::uint16_t> place_;
  std::vector<std::uint32_t> uses_;
  std::unordered_map<NodeId, std::uint32_t> pooled_;
  std::uint32_t visits_ = 0;
  std::uint32_t equations_ = 0;

  // Of the clause that is being written.
  Clause clause_{};
  int slots_ = 0;
  std::vector<std::uint16_t> spare_;
  std::vector<std::pair<int, int>> spare_frames_;  ///< The number of states, and the first slot.
  std::unordered_map<NodeId, std::vector<NodeId>> inputs_;
  std::array<int, ir::max_levels> frames_{};  ///< The first slot of the loop that binds each level.
  int depth_ = 0;                             ///< Of loops and lookups.
  double rounds_ = 1;
  bool too_long_ = false;
};

/// Clauses each compute their own copy of what they share. That pays if they are many and share little.
bool worth_splitting(Emitter& emitter, const Algebra& graph, NodeId root,
                     const std::vector<NodeId>& clauses) {
  const auto cost = [&](NodeId term) {
    std::size_t total = 0;
    for (const NodeId id : emitter.order({&term, 1})) total += cost_of(graph, id);
    return total;
  };
  if (clauses.size() < 3) return false;
  const std::size_t allowed = cost(root) * std::min<std::size_t>(clauses.size(), 12) / 3;
  std::size_t split = 0;
  return std::ranges::all_of(clauses, [&](NodeId clause) { return (split += cost(clause)) <= allowed; });
}

/// Takes the `exists` off a truth value, and gives their ranges.
ParameterBox unbind(const Algebra& graph, NodeId& id) {
  ParameterBox box{};
  for (; graph[id].op == Operator::exists; id = graph[id].last()) {
    const std::vector<NodeId>& operands = graph[id].operands;
    box[slot_of_variable(graph[operands[0]].op) - first_parameter_slot] = {graph.bounds(operands[1]).lo,
                                                                           graph.bounds(operands[2]).hi};
  }
  return box;
}

Result<Program> emit_tape(Algebra& graph, NodeId root) {
  const ParameterBox parameters = unbind(graph, root);
  const bool quantified = (graph[root].uses & any_parameter) != 0;
  if (!quantified) root = with_restriction_inside(graph, root);
  std::vector<NodeId> clauses = top_operands(graph, root);
  Emitter emitter(graph, quantified, find_borders(graph, root));
  if (quantified || !worth_splitting(emitter, graph, root, clauses)) clauses = {root};
  Program& program = emitter.program;
  std::size_t cost = 0;
  for (const NodeId clause : clauses) {
    if (auto added = emitter.add_clause({&clause, 1}); !added) return fail(added.error());
    cost += program.clauses.back().cost;
  }
  program.conjunctive = graph[root].op == Operator::logical_and;
  program.typical_cost =
      static_cast<std::uint32_t>(cost * std::min<std::size_t>(clauses.size(), 3) / clauses.size());
  const auto joins = static_cast<std::size_t>(std::ranges::count_if(
      program.code, [](std::uint64_t word) { return is_join(unpack_instruction(word).op); }));
  program.worth_simplifying = !quantified && !program.loops && program.slots <= most_slots_to_simplify &&
                              joins >= std::max(fewest_joins_to_simplify, 2 * clauses.size());
  if (quantified) {
    program.parameters = parameters;
    program.kernel_variant = std::max(program.kernel_variant, KernelVariant::parameters);
    program.typical_cost = std::min(program.typical_cost, 1U << 18) * typical_parameter_steps;
    program.solutions_have_area = false;
  }
  return std::move(program);
}

Result<std::shared_ptr<const TableRecipe>> emit_recipe(Algebra& graph, const rewrite::Tabulated& table) {
  const Result<Program> function = emit_tape(graph, table.function);
  const Result<Program> slope = emit_tape(graph, table.slope.value_or(graph.number(0)));
  Result<Program> remainder = emit_tape(graph, table.remainder);
  if (!function || !slope) return fail((function ? slope : function).error());
  // With no bound on the remainder, every piece is rough.
  if (!remainder) remainder = emit_tape(graph, graph.unknown());
  TableRecipe recipe{axes_of(graph[table.function]),
                     *function,
                     table.slope ? std::optional(*slope) : std::nullopt,
                     std::move(*remainder),
                     {table.fourier.first, table.fourier.last, {}}};
  for (const Wave<NodeId>& wave : table.fourier.waves) {
    const Result<Program> amplitude = emit_tape(graph, wave.amplitude);
    const Result<Program> angle = emit_tape(graph, wave.angle);
    if (!amplitude || !angle) return fail((amplitude ? angle : amplitude).error());
    recipe.fourier.waves.push_back({*amplitude, *angle});
  }
  return std::make_shared<const TableRecipe>(std::move(recipe));
}

Result<Program> emit_with_curves(rewrite::Formula& formula) {
  Algebra& graph = formula.graph;
  if (formula.namings.empty()) return emit_tape(graph, formula.root);
  if (formula.namings.size() > max_curves)
    return fail(Fault::bad_input, fmt::format("the formula is past the limit of {} curves", max_curves));
  Emitter emitter(graph, true);
  Curves curves;
  std::vector<NodeId> others;
  for (const NodeId part : graph.leaves(Operator::logical_or, formula.root)) {
    NodeId body = part;
    const ParameterBox ranges = unbind(graph, body);
    const Node& node = graph[body];
    if (node.op != Operator::curve) {
      others.push_back(part);
      continue;
    }
    if (auto added = emitter.add_clause(node.operands); !added) return fail(added.error());
    const auto slot = [&](int index) { return emitter.slot_of(node.operands[index]); };
    curves.slots.push_back({slot(0), slot(1), slot(2), slot(3)});
    curves.ranges.push_back(ranges);
    curves.namings.push_back(formula.namings[node.index]);
  }
  curves.program = std::move(emitter.program);
  if (curves.program.loops) curves.program.loops->most_work = most_curve_work;
  Result<Program> program = emit_tape(graph, graph.join(Operator::logical_or, others));
  if (program && !curves.slots.empty()) program->curves = std::make_shared<const Curves>(std::move(curves));
  return program;
}

}  // namespace

Result<Program> emit(rewrite::Formula& formula) {
  Result<Program> program = emit_with_curves(formula);
  for (const rewrite::Tabulated& table : formula.tables) {
    if (!program || !program->loops) break;
    const auto recipe = emit_recipe(formula.graph, table);
    if (!recipe) return fail(recipe.error());
    program->loops->recipes.push_back(*recipe);
  }
  return program;
}

}  // namespace certiplot
