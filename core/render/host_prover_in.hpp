// The definition of make_host_prover_in, for the files that compile it.
#pragma once

#include <algorithm>

#include "interval/rational_functions.hpp"
#include "render/host_prover.hpp"

namespace certiplot {
namespace detail {

template <class T>
std::optional<mpq_class> exact_end(const T& end) {
  if (!is_finite(end)) return std::nullopt;
  if constexpr (std::same_as<T, Rational>) {
    return end.exact();
  } else {
    return to_fraction(Float128(end));
  }
}

template <class T>
ExactBox exact_box(const Interval<T>& x, const Interval<T>& y) {
  return {*exact_end(x.lo), *exact_end(x.hi), *exact_end(y.lo), *exact_end(y.hi)};
}

/// The team of one thread that search.hpp asks for.
struct Alone {
  static constexpr int width = 1;

  struct Note {
    Rule rule;
    Cell cell;
    int probe;
  };
  std::optional<Note> first_note;

  template <class Task>
  Votes each(int count, Task task) {
    Votes votes;
    for (int index = 0; index < count; ++index) {
      const std::uint32_t result = task(index);
      for (std::size_t bit = 0; bit < votes.with.size(); ++bit)
        votes.with[bit] |= (result >> bit & 1) << index;
      // The pixel is then settled, whatever the rest would say.
      if (votes.with[vote::found_true] != 0 && votes.with[vote::found_false] != 0) break;
    }
    return votes;
  }
  static int keep(std::uint32_t mask, const OpenCell& cell, OpenCell* list, int count, int capacity) {
    if (mask != 0 && count < capacity) list[count] = cell;
    return count + static_cast<int>(mask);
  }
  static void share_memory() {}
  static std::uint32_t total(std::uint32_t value) { return value; }
  void note(Rule rule, const Cell& cell, int probe) {
    if (!first_note) first_note = {rule, cell, probe};
  }
};

template <class T>
class HostProverIn final : public HostProver {
  using V = std::conditional_t<std::same_as<T, Rational>, DecoratedInterval<T>, AffineForm<T>>;

 public:
  HostProverIn(const Job& job, std::uint32_t* live_clauses)
      : scene_(job.scene<T>(live_clauses)),
        slots_(job.program().slots),
        short_scene_(job.program().worth_simplifying ? std::make_unique<ShortScene<T>>() : nullptr) {}

  void find_live_clauses(const Tile& tile) override {
    const int count = scene_.tape.clause_count;
    if (count == 1) return;
    const Tile region{round_down_to_multiple(tile.x, region_side),
                      round_down_to_multiple(tile.y, region_side), region_level};
    std::uint32_t* const words = live_words_of(scene_, region);
    std::fill_n(words, words_per_region(count), 0);
    for (int clause = 0; clause < count; ++clause)
      words[clause / 32] |= bits_if(prover_.matters(region, clause), 1U << clause % 32);
  }

  bool matters(const Tile& tile, int clause) override { return prover_.matters(tile, clause); }

  Strip evaluate_box(Tile& tile) override { return prover_.evaluate_box(tile, Cell{}); }

  Strip evaluate_cell(Tile& tile, Cell cell) override { return prover_.evaluate_box(tile, cell); }

  Outcome classify_pixel(Tile pixel, const Strip* known) override {
    return certiplot::classify_pixel(prover_, pixel, known);
  }

  Outcome search(Tile pixel, const Stage& stage, Allowance allowance,
                 std::optional<Evidence>* evidence) override {
    const int capacity = stage.frontier_capacity();
    frontier_.resize(std::max<std::size_t>(frontier_.size(), 2 * static_cast<std::size_t>(capacity)));
    Alone team;
    const Outcome outcome =
        search_pixel(prover_, team, pixel, allowance, {frontier_.data(), capacity}, short_scene_.get());
    if (evidence != nullptr && team.first_note) {
      const auto& [rule, cell, probe] = *team.first_note;
      const auto [x, y] = prover_.probe_point(pixel, cell, std::max(probe, 0));
      *evidence = Evidence{rule, probe < 0 ? box_of(pixel, cell) : exact_box(x, y)};
    }
    return outcome;
  }

  std::vector<TraceStep> trace(Tile pixel) override {
    std::vector<TraceStep> steps;
    std::vector<std::uint32_t> places;
    const auto record = [&](std::uint32_t index, const DecoratedInterval<T>& result) {
      // Of a loop, the last round is kept.
      for (; !places.empty() && places.back() >= index; places.pop_back()) steps.pop_back();
      places.push_back(index);
      const std::uint64_t word = scene_.tape.code[index];
      const Instruction step = unpack_instruction(word);
      ExactInterval value{is_undefined(result), exact_end(result.lo), exact_end(result.hi),
                          (result.decoration & decoration::partial) == 0,
                          (result.decoration & decoration::broken) == 0};
      if (gives_truth(step.op))
        value = {false, result.decoration == truth::always ? 1 : 0,
                 result.decoration == truth::never ? 0 : 1};
      steps.push_back({word, to_string(step), gives_truth(step.op), value});
    };
    prover_.template place<DecoratedInterval<T>>(pixel, Cell{});
    for (int index = 0; scene_.tape.quantified && index < parameter::count; ++index)
      slots_[first_parameter_slot + index] =
          from_interval<V, T>({interval_in<T>(scene_.tape.parameters[index]), 0});
    for_live_clauses(scene_, pixel, [&](const Clause& clause, std::uint32_t /*group*/) {
      Run run;
      evaluate<DecoratedInterval<T>>(scene_.tape, clause, Slots<V>{slots_.data(), 1}, run, record);
      return true;
    });
    return steps;
  }

  ExactBox box_of(Tile pixel, Cell cell) override {
    prover_.template place<DecoratedInterval<T>>(pixel, cell);
    return exact_box<T>(slots_[slot_x], slots_[slot_y]);
  }

  void add_counts(StageCounts& counts) override {
    counts.evaluations += std::exchange(prover_.evaluations, 0);
    counts.work += std::exchange(prover_.work, 0);
  }

 private:
  Scene<T> scene_;
  RoundingFor<T> rounding_;
  std::vector<V> slots_;
  std::unique_ptr<ShortScene<T>> short_scene_;
  std::vector<OpenCell> frontier_;
  Prover<V> prover_{scene_, {slots_.data(), 1}};
};

}  // namespace detail

template <class T>
std::unique_ptr<HostProver> make_host_prover_in(const Job& job, std::uint32_t* live_clauses) {
  return std::make_unique<detail::HostProverIn<T>>(job, live_clauses);
}

}  // namespace certiplot
