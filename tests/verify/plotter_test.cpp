// The plotter's maps of random relations, handed to the second prover.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "cpu/cpu_backend.hpp"
#include "formula/parse.hpp"
#include "maps.hpp"
#include "support/places.hpp"

namespace certiplot::verify {
namespace {

/// The texts that may replace each mark: `?` a condition, `_` a value, and `$` a value with no operands.
using Grammar = std::map<char, std::vector<std::string>>;

// clang-format off
Grammar plane() {
  return {
    {'$', {"x", "y", "x", "y", "0", "1", "2", "(1/3)", "0.5", "(-3)", "pi"}},
    {'_', {"(_+_)", "(_-_)", "(_*_)", "(_/_)", "(_+_)", "(_-_)", "(_*_)", "(_)^_", "(_)^2", "(_)^(2/3)", "(_)^-1", "(-_)",
           "abs(_)", "sgn(_)", "floor(_)", "ceil(_)", "trunc(_)", "round(_)", "min(_,_)", "max(_,_)", "mod(_,_)",
           "gcd(_,_)", "lcm(_,_)", "if(?,_,_)", "rankedMin([_,_,1],2)", "sqrt(_)", "cbrt(_)", "hypot(_,_)", "exp(_)",
           "ln(_)", "log(_,_)", "log2(_)", "sin(_)", "cos(_)", "tan(_)", "sec(_)", "cot(_)", "sinc(_)", "asin(_)",
           "acos(_)", "atan(_)", "atan2(_,_)", "sinh(_)", "cosh(_)", "tanh(_)", "asinh(_)", "acosh(_)", "atanh(_)",
           "Gamma(_)"}},
    {'?', {"_=_", "_=0", "y=_", "_<_", "_<=_", "_>=0", "_!=_", "(?) and (?)", "(?) or (?)", "not (?)"}}};
}
// clang-format on

std::string random_text(const Grammar& grammar, char mark, int depth, std::mt19937_64& dice) {
  if (mark == '_' && (depth <= 0 || dice() % 5 == 0)) mark = '$';
  const std::vector<std::string>& forms = grammar.at(mark);
  const std::size_t logical_forms = mark == '?' && depth <= 0 ? 3 : 0;
  std::string text;
  for (const char c : forms[dice() % (forms.size() - logical_forms)])
    text += grammar.contains(c) ? random_text(grammar, c, depth - 1, dice) : std::string{c};
  return text;
}

void expect_no_contradiction(const Grammar& grammar, char start, int trials) {
  std::mt19937_64 dice(testing::seed());
  const std::unique_ptr<Backend> backend = make_cpu_backend(1);
  Counts total;
  for (int trial = 0; trial < trials; ++trial) {
    const std::string text = random_text(grammar, start, 3 + trial % 2, dice);
    const std::string window = trial % 3 == 0 ? "-3.1,2.9,-2.7,3.4" : "-3,3,-3,3";
    PlotRequest request;
    request.program = compile_relation(formula::parse_relation(text).value()).value();
    request.window = parse_window(window).value();
    request.size = {12, 12};
    request.effort = 2;
    ASSERT_TRUE(backend->plot(request).has_value()) << text;
    const MapReport report = check(text, window, backend->map().value());
    const Contradiction first = report.first.value_or(Contradiction{});
    EXPECT_EQ(report.counts.contradicted, 0U)
        << text << " in " << window << ": (" << first.place.column << ", " << first.place.row << ") is not "
        << name_of(first.claimed);
    total += report.counts;
  }
  EXPECT_GT(total.confirmed, 10 * total.unconfirmed);
}

TEST(Plotter, IsNeverContradictedInThePlane) { expect_no_contradiction(plane(), '?', 100); }

}  // namespace
}  // namespace certiplot::verify
