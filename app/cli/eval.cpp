// certiplot-cli eval: encloses an expression's values over intervals of x and y.
#include <fmt/core.h>
#include <mpfr.h>

#include <algorithm>
#include <iostream>
#include <span>

#include "cli/asking.hpp"
#include "cli/messages.hpp"
#include "compile/compile.hpp"
#include "cuda/cuda_backend.hpp"
#include "cuda/evaluate_values.hpp"
#include "device/gpu.hpp"
#include "elaborate/parse.hpp"
#include "file/json.hpp"
#include "interval/rational.hpp"
#include "tape/program.hpp"
#include "tape/value.hpp"

namespace certiplot::cli {
namespace {

constexpr const char* precisions = "f32|f64|f128";

Interval<Rational> read_end(std::string_view text) {
  const std::string_view size = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  if (size == "inf" || size == "infinity")
    return exactly(text.starts_with('-') ? -Rational::infinity() : Rational::infinity());
  const Result<Edge> edge = parse_edge(text);
  if (!edge) refuse(fmt::format("\"{:.40}\" is not a number", text));
  return enclose(edge->lo, edge->hi);
}

DecoratedInterval<Rational> read_interval(std::string_view text) {
  if (text == "[empty]") return undefined<Rational>();
  if (text == "[entire]") return {entire<Rational>(), 0};
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const std::size_t comma = text.find(',');
  const auto lo = read_end(text.substr(0, comma));
  const auto hi = comma == std::string_view::npos ? lo : read_end(text.substr(comma + 1));
  if (lo.lo > hi.hi || lo.lo == Rational::infinity() || hi.hi == -Rational::infinity())
    refuse(fmt::format("no number lies in [{:.80}]; write [empty] if that is meant", text));
  return {{lo.lo, hi.hi}, 0};
}

/// An expression, and then words such as "x=[0,1]", "y=0.1" and "x=[empty]".
using Query = std::vector<std::string>;

/// x and y. One that is missing is all reals.
std::array<DecoratedInterval<Rational>, 2> read_box(const Query& question) {
  std::array<DecoratedInterval<Rational>, 2> box{{{entire<Rational>(), 0}, {entire<Rational>(), 0}}};
  for (std::string word : std::span(question).subspan(1)) {
    std::erase(word, ' ');
    if (!word.starts_with("x=") && !word.starts_with("y="))
      refuse(fmt::format("expected x=[lo,hi] or y=[lo,hi], not \"{:.40}\"", word));
    box[word.front() == 'x' ? 0 : 1] = read_interval(std::string_view(word).substr(2));
  }
  return box;
}

/// Exact, such as "0x1.8p+1" or "-inf".
std::string hex_of(Float128 value) {
  if (value.is_zero()) return "0x0p+0";
  const char* const sign = value.negative() ? "-" : "";
  if (value.is_infinite()) return fmt::format("{}inf", sign);
  const UInt128 fraction = value.significand() << 1;
  std::string digits = fmt::format(".{:016x}{:016x}", fraction.hi, fraction.lo);
  digits.erase(digits.find_last_not_of('0') + 1);
  return fmt::format("{}0x1{}p{:+}", sign, digits == "." ? "" : digits, exponent_of(value));
}

std::string decimal_text(Float128 value, int digits, bool up) {
  MPFR_DECL_INIT(number, Format<Float128>::digits);
  mpfr_set_str(number, hex_of(value).c_str(), 0, MPFR_RNDN);
  std::array<char, 80> text{};
  mpfr_snprintf(text.data(), text.size(), "%.*R*g", digits, up ? MPFR_RNDU : MPFR_RNDD, number);
  return text.data();
}

/// All precisions fit it exactly.
struct Enclosed : DecoratedInterval<Float128> {
  bool on_gpu = false;
};
using Answer = Result<Enclosed>;

/// Answers the questions with the given numbers, which share an expression.
template <class T>
void answer_alike(const std::vector<Query>& questions, const std::vector<std::size_t>& numbers, bool on_gpu,
                  std::vector<Answer>& answers) {
  Variables named = 0;
  const auto program = elaborate::parse_value(questions[numbers.front()].front(), &named)
                           .and_then([](const Expression& value) { return compile_value(value); });
  const auto names = [&](Operator variable) { return (named & only(variable)) != 0; };
  const bool by_arb = program && has_special_functions(**program);
  if constexpr (std::same_as<T, float>) {
    // Arb, which has them for all arguments, starts at binary64.
    if (by_arb) {
      answer_alike<double>(questions, numbers, false, answers);
      for (const std::size_t number : numbers) {
        if (!answers[number]) continue;
        const Interval<float> range = [&] {
          const UpwardRounding rounding;
          return rounded_to<float>(*answers[number]);
        }();
        static_cast<Interval<Float128>&>(*answers[number]) = {Float128(range.lo), Float128(range.hi)};
      }
      return;
    }
  }
  on_gpu = on_gpu && program && !by_arb;
  std::vector<std::array<DecoratedInterval<T>, 2>> boxes;
  std::vector<std::size_t> asked;
  for (const std::size_t number : numbers) {
    const auto box =
        program.and_then([&](const auto&) { return attempt([&] { return read_box(questions[number]); }); });
    answers[number] = box.map([&](const auto&) { return Enclosed{undefined<Float128>(), on_gpu}; });
    if (!box) continue;
    const auto& [x, y] = *box;
    // Rewriting takes a variable to have a value, and so may drop it, as from x - x.
    if ((is_undefined(x) && names(Operator::x)) || (is_undefined(y) && names(Operator::y))) continue;
    boxes.push_back({{{enclose_in<T>(x), x.decoration}, {enclose_in<T>(y), y.decoration}}});
    asked.push_back(number);
  }
  if (boxes.empty()) return;
  const auto values =
      on_gpu ? must(GpuValues().evaluate(**program, boxes)) : std::vector<DecoratedInterval<T>>();
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    const DecoratedInterval<T> value =
        on_gpu ? values[index] : evaluate_value(**program, boxes[index][0], boxes[index][1]);
    answers[asked[index]] = Enclosed{{{Float128(value.lo), Float128(value.hi)}, value.decoration}, on_gpu};
  }
}

std::vector<Answer> answer(const std::vector<Query>& questions, int precision, bool on_gpu) {
  std::map<std::string_view, std::vector<std::size_t>> alike;
  for (std::size_t number = 0; number < questions.size(); ++number)
    alike[questions[number].front()].push_back(number);
  std::vector<Answer> answers(questions.size());
  const auto run =
      std::array{answer_alike<float>, answer_alike<double>, answer_alike<Float128>}.at(precision);
  for (const auto& [expression, numbers] : alike) run(questions, numbers, on_gpu, answers);
  return answers;
}

std::vector<Query> read_batch() {
  std::vector<Query> questions;
  for (std::string line; std::getline(std::cin, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (questions.empty() && line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    Query& words = questions.emplace_back(split(line, '\t'));
    words.erase(std::remove(words.begin() + 1, words.end(), ""), words.end());
  }
  return questions;
}

io::Json to_json(const Answer& value, int precision) {
  if (!value) return {{"error", value.error().message}};
  io::Json object{{"backend", value->on_gpu ? "cuda" : "cpu"},
                  {"precision", split(precisions, '|').at(precision)},
                  {"empty", is_undefined(*value)}};
  if (is_undefined(*value)) return object;
  return object.set("lo", hex_of(value->lo))
      .set("hi", hex_of(value->hi))
      .set("defined", (value->decoration & decoration::partial) == 0)
      .set("continuous", (value->decoration & decoration::broken) == 0);
}

std::string binary64_hull(const Answer& value) {
  if (!value) return "error: " + value.error().message;
  if (is_undefined(*value)) return "[empty]";
  const Interval<double> hull = rounded_to<double>(*value);
  return fmt::format("[{},{}]", hex_of(Float128(hull.lo)), hex_of(Float128(hull.hi)));
}

void print_for_people(const DecoratedInterval<Float128>& value, int precision) {
  if (is_undefined(value)) return fmt::print("[empty]\nundefined everywhere\n");
  const int digits = std::array{9, 17, 40}.at(precision);
  fmt::print("[{},{}]\n[{}, {}]\n", hex_of(value.lo), hex_of(value.hi), decimal_text(value.lo, digits, false),
             decimal_text(value.hi, digits, true));
  const bool partial = (value.decoration & decoration::partial) != 0;
  fmt::print("{}\n", partial                                       ? "may be undefined in places"
                     : (value.decoration & decoration::jumps) != 0 ? "defined, and may jump"
                                                                   : "defined and continuous");
}

void run_eval(const Arguments& arguments) {
  if (arguments.has("--digits")) return evaluate_to_digits(arguments);
  if (arguments.has("--timeout")) refuse("--timeout goes with --digits");
  const int precision = arguments.choice("--precision", precisions, 1);
  const bool batch = arguments.has("--batch");
  if (batch != arguments.words.empty())
    refuse(batch ? "--batch reads its expressions from the standard input"
                 : "eval needs an expression, or --batch");
  // Starting a GPU takes longer than any evaluation here, so `auto` stays on the CPU.
  const bool on_gpu = arguments.backend == BackendChoice::cuda;
  if (on_gpu) must(find_gpu());
  if (on_gpu && gather_gpu_facts().must_compile()) tell(driver_compiling_note);

  const std::vector<Answer> answers =
      answer(batch ? read_batch() : std::vector(1, arguments.words), precision, on_gpu);
  if (!batch) must(located(answers.front(), arguments.words.front()));
  if (on_gpu && std::ranges::any_of(answers, [](const Answer& value) { return value && !value->on_gpu; }))
    tell("special functions are evaluated on the CPU");
  for (const Answer& value : answers) {
    if (arguments.json) {
      fmt::print("{}", to_json(value, precision).print());
    } else if (batch) {
      fmt::print("{}\n", binary64_hull(value));
    } else {
      print_for_people(*value, precision);
    }
  }
}

}  // namespace

Command eval_command() {
  return {
      "eval",
      "Enclose the values of an expression, or give its value to any number of digits",
      "EXPR [x=[lo,hi]] [y=[lo,hi]] [DEFINITION...]",
      {{"--precision", precisions, "The arithmetic to use (default f64)"},
       {"--batch", "", "Read lines EXPR<TAB>x=[lo,hi]<TAB>y=[lo,hi], and print one binary64 hull for each"},
       {"--digits", "N",
        fmt::format("Give so many significant digits, up to {}. Definitions need it", answers::max_digits)},
       timeout_option()},
      "Without --digits, a variable that is not given ranges over all reals.\n"
      "Examples: certiplot-cli eval 'sin(x)/x' 'x=[1,2]'\n"
      "          certiplot-cli eval 'integral(e^(-s^2), s, 0, a)' 'a = 2' --digits 50",
      run_eval};
}

}  // namespace certiplot::cli
