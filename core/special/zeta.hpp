// Riemann's zeta function on a disc of the complex plane, directly.
#pragma once

#include "special/complex_form.hpp"

namespace certiplot::special::direct {

/// The sums take a term for every three or four of |s|.
inline constexpr double zeta_reach = 400;

/// By Euler and Maclaurin (DLMF 25.2.9), for Re s > -1. After the term of B_2k, the rest is at most the next
/// term times |s + 2k + 1| / (Re s + 2k + 1) (Backlund).
CERTIPLOT_OUTLINE ComplexForm zeta_on_right(ComplexForm s) {
  // |B_2k| / (2k)!, from k = 1.
  static constexpr auto bernoulli = [] {
    std::array<Range, stirling_coefficients.size()> all{};
    double factorial = 1;
    for (std::size_t k = 0; k < all.size(); ++k) {
      const double rough = digits_from<double>(stirling_coefficients[k]).lo / factorial;
      all[k] = {rough * (1 - 0x1p-44), rough * (1 + 0x1p-44)};
      factorial *= static_cast<double>((2 * k + 1) * (2 * k + 2));
    }
    return all;
  }();
  const double leftmost = sub_down(s.value.re, s.reach());
  if (!(leftmost > -1 && s.most() < zeta_reach)) return ComplexForm::none();
  const int count = 4 + to_int(mul_up(modulus_up(s.value), 0.28));
  ComplexForm sum = form_of(1);
  for (int n = 2; n < count; ++n) sum = sum + exp(-ln_at(n) * s);
  const ComplexForm last = exp(-ln_at(count) * s);
  const Range step = number(1) / number(count);
  sum = sum + last * (number(count) * inverse(s - form_of(1)) + form_of(0.5));
  const ComplexForm square = s * s;
  ComplexForm factor = step * (last * s);
  for (int k = 0;; ++k) {
    const ComplexForm term = bernoulli[k] * factor;
    const double rest =
        mul_up(term.most(), div_up(add_up(s.most(), 2.0 * k + 1), add_down(leftmost, 2.0 * k + 1)));
    if (k + 1 == static_cast<int>(bernoulli.size()) || rest <= maximum(0x1p-36, mul_up(sum.error, 0.0625)))
      return sum.widened(rest);
    sum = k % 2 == 0 ? sum + term : sum - term;
    factor = factor * (squared(step) * (square + number(4 * k + 3) * s + form_of((2 * k + 1) * (2 * k + 2))));
  }
}

/// On the left, zeta(s) = 2 sin(pi s / 2) (2 pi)^-w Gamma(w) zeta(w) with w = 1 - s. Right of the imaginary
/// axis, the rest of Stirling's series is at most 32 times its fifth term (DLMF 5.11(ii)).
CERTIPLOT_OUTLINE ComplexForm zeta(ComplexForm s) {
  if (s.value.re >= (magnitude(s.value.im) > 2 ? 0.5 : -0.5)) return zeta_on_right(s);
  const ComplexForm w = form_of(1) - s;
  ComplexForm right = zeta_on_right(w);
  if (!right.is_known()) return right;
  ComplexForm z = w;
  for (; modulus_up(z.value) < 8; z = z + form_of(1)) right = right * inverse(z);
  const ComplexForm small = inverse(z);
  const ComplexForm u = small * small;
  const auto part = [](double divisor) { return form_of(number(1) / number(divisor)); };
  const ComplexForm series = small * (part(12) - u * (part(360) - u * (part(1260) - u * part(1680))));
  const Range half_ln_two_pi = range_of<half_ln_two_pi_digits>();
  const ComplexForm logarithm =
      ((z - form_of(0.5)) * ln(z) - z + form_of(half_ln_two_pi) + series - times(2.0, half_ln_two_pi) * w)
          .widened(mul_up(at_point::raised(number(small.most()), 9).hi, 0.027));
  const ComplexForm angle = times_i(half(pi()) * s);
  return times_i(exp(logarithm - angle) - exp(logarithm + angle)) * right;
}

}  // namespace certiplot::special::direct
