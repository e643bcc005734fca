// `and` and `or` of borders that coincide or nearly do, where the true map is known exactly.
#include <functional>
#include <random>

#include "plotting.hpp"
#include "support/places.hpp"

namespace certiplot::testing {
namespace {

TEST_P(Plotting, CoincidentBordersAreToldApartFromCloseOnes) {
  const auto row = [this](const std::string& formula) {
    PlotRequest request = request_for(formula, "0.1,1.6,0.2,0.3", {3, 1});
    request.effort = 0;
    return picture_of(plot(request));
  };
  EXPECT_EQ(row("exp(x) + y < 2.6 and 2exp(x) + 2y > 5.2"), "\n...\n");
  EXPECT_EQ(row("exp(x) + y <= 2.6 and 2exp(x) + 2y >= 5.2"), "\n.o.\n");
  EXPECT_EQ(row("exp(x) + y < 2.6 or 2.6 - y < exp(x)"), "\n#o#\n");
  EXPECT_EQ(row("exp(x) + y < 2.6 or 2.6 - y <= exp(x)"), "\n###\n");
  EXPECT_EQ(row("exp(x) + y < 2.6 + 1e-60 or exp(x) + y > 2.6"), "\n###\n");
  EXPECT_EQ(row("exp(x) + y < 2.6 + 1e-60 and exp(x) + y > 2.6"), "\n.o.\n");
  // A function that jumps may pass both borders and never lie between them.
  EXPECT_EQ(picture_of(plot("floor(2x) + y > 1.5 and floor(2x) + y < 1.6", "0.1,1.6,0.2,0.3", {3, 1})),
            "\n...\n");
}

/// A relation on u = x^3 and v = y, each of which is compared only with the levels.
struct Logic {
  std::string text;
  std::function<bool(const mpq_class& u, const mpq_class& v)> holds;
};

class RandomLogic {
 public:
  const mpq_class tiny{"1/1000000000000"};
  const std::vector<mpq_class> levels{{-2, 3}, {1, 7}, mpq_class(1, 7) + tiny, {1, 5}, {5, 3}};

  /// Joins `count` parts, whose own parts are joined the other way.
  Logic joined(bool conjunction, int count, int depth) {
    Logic all = part(!conjunction, depth);
    for (int index = 1; index < count; ++index) {
      const Logic next = part(!conjunction, depth);
      all = {all.text + (conjunction ? " and " : " or ") + next.text, [=](const auto& u, const auto& v) {
               return all.holds(u, v) == conjunction ? next.holds(u, v) : !conjunction;
             }};
    }
    return all;
  }

  /// The ends of a range, the levels in it, and a value between each two.
  [[nodiscard]] std::vector<mpq_class> samples(const mpq_class& from, const mpq_class& to) const {
    std::vector<mpq_class> values{from};
    const auto go_to = [&](const mpq_class& next) {
      values.insert(values.end(), {(values.back() + next) / 2, next});
    };
    for (const mpq_class& level : levels) {
      if (from < level && level < to) go_to(level);
    }
    go_to(to);
    return values;
  }

 private:
  Logic part(bool conjunction, int depth) {
    if (depth == 0) return comparison();
    const Logic inner = joined(conjunction, 2 + below(4), below(depth));
    if (below(8) > 0) return {"(" + inner.text + ")", inner.holds};
    return {"(not (" + inner.text + "))", [=](const auto& u, const auto& v) { return !inner.holds(u, v); }};
  }

  Logic comparison() {
    // By the signs for which each holds: 1 for negative, 2 for zero, 4 for positive.
    const std::array relations{"<", "=", "<=", ">", "!=", ">="};
    const int signs = 1 + below(6);
    const int factor = std::array{1, -1, 3}[below(3)];
    const mpq_class bound = factor * levels[below(static_cast<int>(levels.size()))];
    const bool on_u = below(2) == 0;
    return {std::to_string(factor) + (on_u ? "x^3 " : "y ") + relations[signs - 1] + " " + bound.get_str(),
            [=](const mpq_class& u, const mpq_class& v) {
              return (signs >> (1 + sgn(mpq_class(factor * (on_u ? u : v) - bound))) & 1) != 0;
            }};
  }

  int below(int count) { return static_cast<int>(dice_() % count); }

  std::mt19937_64 dice_{seed()};
};

TEST_P(Plotting, NestedLogicGivesItsExactMap) {
  constexpr int side = 8;
  constexpr int rounds = 200;
  const auto edge = [](int index) -> mpq_class { return mpq_class(index) / 2 - 2; };
  const auto cube = [](const mpq_class& a) -> mpq_class { return a * a * a; };
  RandomLogic random;
  int exact = 0;
  for (int round = 0; round < rounds; ++round) {
    const Logic logic = random.joined(round % 2 == 0, round % 5 == 0 ? 15 : 2 + round % 3, 1 + round / 2 % 3);
    PlotRequest request = request_for(logic.text, "-2,2,-2,2", {side, side});
    request.effort = 2;
    const VerdictMap map = plot(request);
    for (int index = 0; index < side * side; ++index) {
      const int column = index % side;
      const int row = side - 1 - index / side;
      std::array<bool, 2> seen{};
      for (const mpq_class& u : random.samples(cube(edge(column)), cube(edge(column + 1)))) {
        for (const mpq_class& v : random.samples(edge(row), edge(row + 1)))
          seen[logic.holds(u, v) ? 1 : 0] = true;
      }
      const Verdict truth = !seen[1] ? Verdict::empty : (seen[0] ? Verdict::solution : Verdict::full);
      const Verdict verdict = map.pixels[index];
      exact += verdict == truth ? 1 : 0;
      ASSERT_TRUE(verdict == truth || verdict == Verdict::undecided ||
                  (verdict == Verdict::solution && seen[1]))
          << logic.text << "\npixel " << index << ", seed " << seed() << picture_of(map);
    }
  }
  EXPECT_GT(exact, rounds * side * side * 95 / 100);
}

}  // namespace
}  // namespace certiplot::testing
