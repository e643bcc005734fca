#include "lanes/crew.hpp"

#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>

#include "lanes/block_evaluator.hpp"
#include "lanes/tuning.hpp"

namespace certiplot {
namespace {

using boost::context::fiber;
using boost::context::stack_context;

/// A thread keeps its members' stacks, since mapping them takes longer than a short search.
class Stacks {
 public:
  /// What a fiber asks of an allocator.
  struct Lent {
    stack_context stack;
    [[nodiscard]] stack_context allocate() const { return stack; }
    void deallocate(stack_context& /*stack*/) const {}
  };

  Stacks() = default;
  Stacks(const Stacks&) = delete;
  Stacks& operator=(const Stacks&) = delete;
  ~Stacks() {
    for (stack_context& stack : stacks_) allocator_.deallocate(stack);
  }

  Lent of(std::size_t member) {
    while (stacks_.size() <= member) stacks_.push_back(allocator_.allocate());
    // At the same place in their pages, they would compete for the same lines of the cache.
    const std::size_t shift = member * 1280 % 4096;
    stack_context stack = stacks_[member];
    stack.sp = static_cast<char*>(stack.sp) - shift;
    stack.size -= shift;
    return {stack};
  }

 private:
  boost::context::protected_fixedsize_stack allocator_{tuning::member_stack_bytes};
  std::vector<stack_context> stacks_;
};

class Crew final : Companions {
 public:
  explicit Crew(const CrewPlan& plan) : plan_(plan), in_binary32_(plan), in_binary64_(plan) {}

  void run(std::size_t count, const std::function<void(Companions*)>& work) {
    thread_local Stacks stacks;
    const UpwardRounding rounding;
    std::vector<Member> members(count);
    std::exception_ptr failure;
    for (std::size_t index = 0; index < count; ++index) {
      Member& member = members[index];
      member.other_side = fiber(std::allocator_arg, stacks.of(index), [&](fiber&& crew) {
        member.other_side = std::move(crew);
        try {
          work(this);
        } catch (const std::exception&) {
          failure = std::current_exception();
        }
        return std::move(member.other_side);
      });
      switch_to(member);
    }
    while (!groups_.empty()) serve_largest_group();
    if (failure) std::rethrow_exception(failure);
  }

 private:
  struct Member {
    fiber other_side;  ///< The member while it waits, and the crew while it runs.
    void* slots = nullptr;
    Run* run = nullptr;
    int result = 0;
  };

  /// Members that wait for the same evaluation.
  struct Group {
    void (Crew::*serve)(const Group&);
    Clause clause;
    std::size_t count;
    std::array<Member*, block_lanes> members;
  };

  template <class T>
  struct Precise {
    explicit Precise(const CrewPlan& plan) : tape(plan.program.tape<T>()) { tape.stop = &plan.stop; }
    Tape<T> tape;
    std::optional<BlockEvaluator<T>> blocks;
  };

  template <class T>
  Precise<T>& in() {
    return std::get<Precise<T>&>(std::tie(in_binary32_, in_binary64_));
  }

  int evaluate(Clause clause, AffineForm<float>* slots, bool in_forms, Run& run) override {
    return in_forms ? wait<AffineForm<float>>(clause, slots, run)
                    : wait<DecoratedInterval<float>>(clause, slots, run);
  }
  int evaluate(Clause clause, AffineForm<double>* slots, bool in_forms, Run& run) override {
    return in_forms ? wait<AffineForm<double>>(clause, slots, run)
                    : wait<DecoratedInterval<double>>(clause, slots, run);
  }

  template <class V, class T>
  int alone(Clause clause, AffineForm<T>* slots, Run& run) {
    return certiplot::evaluate<V>(in<T>().tape, clause, Slots<AffineForm<T>>{slots, 1}, run);
  }

  template <class V, class T>
  int wait(Clause clause, AffineForm<T>* slots, Run& run) {
    if (clause.cost < tuning::least_shared_cost) return alone<V>(clause, slots, run);
    Member& member = *current_;
    member.slots = slots;
    member.run = &run;
    auto group = std::ranges::find_if(groups_, [&](const Group& other) {
      return other.serve == &Crew::serve<V, T> && other.clause.begin == clause.begin &&
             other.count < block_lanes;
    });
    if (group == groups_.end()) group = groups_.insert(group, {&Crew::serve<V, T>, clause, 0, {}});
    group->members[group->count++] = &member;
    member.other_side = std::move(member.other_side).resume();
    return member.result;
  }

  void switch_to(Member& member) {
    current_ = &member;
    member.other_side = std::move(member.other_side).resume();
  }

  void serve_largest_group() {
    const auto largest = std::ranges::max_element(groups_, {}, &Group::count);
    const Group group = std::exchange(*largest, groups_.back());
    groups_.pop_back();
    (this->*group.serve)(group);
    for (Member* const member : std::span(group.members).first(group.count)) switch_to(*member);
  }

  template <class V, class T>
  void serve(const Group& group) {
    const auto slots_of = [&](std::size_t lane) {
      return static_cast<AffineForm<T>*>(group.members[lane]->slots);
    };
    if (group.count < tuning::fewest_lanes) {
      for (std::size_t lane = 0; lane < group.count; ++lane)
        group.members[lane]->result = alone<V>(group.clause, slots_of(lane), *group.members[lane]->run);
      return;
    }
    std::optional<BlockEvaluator<T>>& blocks = in<T>().blocks;
    if (!blocks) blocks.emplace(*plan_.vectors, in<T>().tape, plan_.program.slots);
    const bool has_parameters = plan_.outputs != nullptr || plan_.program.parameters;
    const int inputs_end = first_parameter_slot + (has_parameters ? parameter::count : 0);
    std::array<Run*, block_lanes> runs{};
    for (std::size_t lane = 0; lane < group.count; ++lane) {
      runs[lane] = group.members[lane]->run;
      for (int slot = plan_.outputs != nullptr ? first_parameter_slot : 0; slot < inputs_end; ++slot)
        blocks->slots[slot].template set<V>(lane, slots_of(lane)[slot]);
    }

    const int result = blocks->template evaluate<V>(group.clause, std::span(runs).first(group.count));
    const auto hand_back = [&](int slot) {
      for (std::size_t lane = 0; lane < group.count; ++lane)
        static_cast<V&>(slots_of(lane)[slot]) = blocks->slots[slot].template get<V>(lane);
    };
    for (std::size_t lane = 0; lane < group.count; ++lane) group.members[lane]->result = result;
    if (plan_.outputs == nullptr) return hand_back(result);
    const std::vector<Clause>& clauses = plan_.program.clauses;
    const CurveSlots outputs =
        plan_.outputs[std::ranges::lower_bound(clauses, group.clause.begin, {}, &Clause::begin) -
                      clauses.begin()];
    for (const int slot : {outputs.x, outputs.y, outputs.condition, outputs.clearance}) hand_back(slot);
  }

  const CrewPlan& plan_;
  Precise<float> in_binary32_;
  Precise<double> in_binary64_;
  std::vector<Group> groups_;
  Member* current_ = nullptr;
};

}  // namespace

void share_among_crews(const CrewPlan& plan, std::size_t count, int threads,
                       const std::function<void(WorkItems&, Companions*)>& work) {
  const std::size_t members = std::min(count / thread_count(threads), tuning::most_members);
  const bool pays =
      plan.vectors != nullptr && suits_lanes(plan.program) && members >= tuning::fewest_members &&
      plan.program.slots * members <= tuning::most_vector_slots &&
      std::ranges::any_of(plan.program.clauses,
                          [](const Clause& clause) { return clause.cost >= tuning::least_shared_cost; });
  share_work(count, threads, [&](WorkItems& items) {
    if (!pays) return work(items, nullptr);
    Crew(plan).run(members, [&](Companions* companions) { work(items, companions); });
  });
}

std::size_t batch_for_crews(std::size_t count, int threads) {
  // Items differ much in length, so each member should come for more many times.
  constexpr std::size_t batches_per_member = 16;
  constexpr std::size_t largest = 64;
  return std::clamp<std::size_t>(count / (batches_per_member * tuning::most_members * thread_count(threads)),
                                 1, largest);
}

}  // namespace certiplot
