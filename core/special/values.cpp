#include "special/values.hpp"

#include "special/bessel.hpp"
#include "special/memo.hpp"

// Last, because FLINT defines `ulong` as a macro.
#include "special/ball.hpp"

// After ball.hpp, which says why.
#include <acb_elliptic.h>
#include <arb_hypgeom.h>
#include <flint/arith.h>
#include <flint/fmpq.h>

// Arb's usual entries to these fall back on quadrature. That takes milliseconds, and its results vary with
// the nodes that the thread has cached. Arb 2 and FLINT 3.1 export these, and declare none.
extern "C" {
void acb_hypgeom_bessel_i_nointegration(acb_ptr, acb_srcptr, acb_srcptr, int scaled, slong);
void acb_hypgeom_bessel_k_nointegration(acb_ptr, acb_srcptr, acb_srcptr, int scaled, slong);
void acb_hypgeom_gamma_upper_nointegration(acb_ptr, acb_srcptr, acb_srcptr, int regularized, slong);
}

namespace certiplot::special {
namespace {

using Long = Interval<Float128>;

/// Arb's work grows with the precision, and it gives a wide ball at once where that is too low.
constexpr slong max_precision = 4096;

/// The real part of a function that Arb has for complex numbers. `call` sets its first argument from the
/// order and x.
template <class Call>
void real_part(arb_ptr y, arb_srcptr order, arb_srcptr x, Call call) {
  acb_ptr value = _acb_vec_init(3);
  acb_set_arb(value + 1, order);
  acb_set_arb(value + 2, x);
  call(value, value + 1, value + 2);
  arb_swap(y, acb_realref(value));
  _acb_vec_clear(value, 3);
}

void call_arb(Special function, arb_ptr y, arb_srcptr order, arb_srcptr x, slong precision) {
  const auto of_x = [&](auto entry) {
    real_part(y, order, x, [&](acb_ptr value, acb_ptr, acb_ptr z) { entry(value, z, precision); });
  };
  const auto of_both = [&](auto entry) {
    real_part(y, order, x, [&](acb_ptr value, acb_ptr a, acb_ptr z) { entry(value, a, z, 0, precision); });
  };
  switch (function) {
    case Special::ln_gamma: return arb_lgamma(y, x, precision);
    case Special::digamma: return arb_digamma(y, x, precision);
    case Special::erf: return arb_hypgeom_erf(y, x, precision);
    case Special::erfc: return arb_hypgeom_erfc(y, x, precision);
    case Special::erfi: return arb_hypgeom_erfi(y, x, precision);
    case Special::erf_inverse: return arb_hypgeom_erfinv(y, x, precision);
    case Special::exp_integral: return arb_hypgeom_ei(y, x, precision);
    case Special::log_integral: return arb_hypgeom_li(y, x, 0, precision);
    case Special::sin_integral: return arb_hypgeom_si(y, x, precision);
    case Special::cos_integral: return arb_hypgeom_ci(y, x, precision);
    case Special::sinh_integral: return arb_hypgeom_shi(y, x, precision);
    case Special::cosh_integral: return arb_hypgeom_chi(y, x, precision);
    case Special::fresnel_s: return arb_hypgeom_fresnel(y, nullptr, x, 1, precision);
    case Special::fresnel_c: return arb_hypgeom_fresnel(nullptr, y, x, 1, precision);
    case Special::airy_ai: return arb_hypgeom_airy(y, nullptr, nullptr, nullptr, x, precision);
    case Special::airy_ai_prime: return arb_hypgeom_airy(nullptr, y, nullptr, nullptr, x, precision);
    case Special::airy_bi: return arb_hypgeom_airy(nullptr, nullptr, y, nullptr, x, precision);
    case Special::airy_bi_prime: return arb_hypgeom_airy(nullptr, nullptr, nullptr, y, x, precision);
    case Special::zeta: return arb_zeta(y, x, precision);
    case Special::polygamma:
    case Special::zeta_derivative: {
      Series f;
      expand_derivative(f, function, order, x, 1, precision);
      return arb_poly_get_coeff_arb(y, f, 0);
    }
    case Special::lambert_w_upper: return arb_lambertw(y, x, 0, precision);
    case Special::lambert_w_lower: return arb_lambertw(y, x, 1, precision);
    case Special::bessel_j: return arb_hypgeom_bessel_j(y, order, x, precision);
    case Special::bessel_y: return arb_hypgeom_bessel_y(y, order, x, precision);
    case Special::elliptic_k: return of_x(acb_elliptic_k);
    case Special::elliptic_e: return of_x(acb_elliptic_e);
    case Special::bessel_i: return of_both(acb_hypgeom_bessel_i_nointegration);
    case Special::bessel_k: return of_both(acb_hypgeom_bessel_k_nointegration);
    case Special::gamma_upper: return of_both(acb_hypgeom_gamma_upper_nointegration);
    case Special::exp_integral_n:  // z^-a Gamma(a, z), with a = 1 - order.
      return real_part(y, order, x, [&](acb_ptr value, acb_ptr a, acb_ptr z) {
        acb_sub_ui(a, a, 1, precision + 128);
        acb_neg(a, a);
        acb_hypgeom_gamma_upper_nointegration(value, a, z, 2, precision);
      });
    case Special::zeta_real:
    case Special::zeta_imaginary: return arb_indeterminate(y);  // See complex_zeta.hpp.
  }
}

bool is_small_whole(Float128 a) { return integer_down(a) == a && magnitude(a) <= Float128(1024); }

/// Arb would continue some of these analytically in the order.
bool is_infinite_at_zero(Special function, Float128 order) {
  return function == Special::bessel_y || function == Special::bessel_k ||
         (function == Special::gamma_upper && order <= Float128(0)) ||
         (function == Special::exp_integral_n && order <= Float128(1));
}

Long at_order(Special function, Float128 order, Float128 x, int digits) {
  if (magnitude(order) > Float128(max_special_order + 1)) return entire<Float128>();
  if (x == Float128(0) && is_infinite_at_zero(function, order)) return entire<Float128>();
  // The sum of (ln k)^n / k^x is at most that of k^(n/2 - x).
  if (function == Special::zeta_derivative && x > Float128(256))
    return {Float128(-0x1p-200), Float128(0x1p-200)};
  if (function == Special::polygamma && x <= Float128(0) && integer_down(x) == x) return entire<Float128>();
  if (is_small_whole(x)) {
    if (const auto fraction = fraction_at(function, to_fraction(order), to_int(x)))
      return {to_float128(*fraction, false), to_float128(*fraction, true)};
  }
  const Ball exact_order(order);
  const Ball exact_x(x);
  Ball value;
  for (slong precision = digits + 12; precision <= max_precision; precision *= 2) {
    call_arb(function, value, exact_order, exact_x, precision);
    if (arb_rel_accuracy_bits(value) >= digits) break;
  }
  return range_of(value);
}

/// Gamma(a, x) = x^a E(1 - a, x), and each factor is monotone in a.
Long gamma_across_orders(const Long& order, Float128 x, int digits) {
  Ball value;
  if (x == Float128(0)) {
    if (order.lo <= Float128(0)) return entire<Float128>();
    arb_gamma(value, Ball(order), digits);
    return range_of(value);
  }
  if (x < Float128(0) || !is_finite(width(order))) return entire<Float128>();
  const auto power = [&](Float128 exponent) {
    arb_pow(value, Ball(x), Ball(exponent), digits);
    return range_of(value);
  };
  return hull(power(order.lo), power(order.hi)) *
         value_at({Special::exp_integral_n, exactly(Float128(1)) - order}, x, digits);
}

}  // namespace

Long value_at(const Curve<Float128>& curve, Float128 x, int digits) {
  const NearestRounding rounding;
  const auto& [function, order] = curve;
  // Far outside binary64's range, the time that Arb takes grows with the length of the exponent.
  constexpr int longest_exponent = 1 << 11;
  if (!is_finite(x) || (!x.is_zero() && std::abs(exponent_of(x)) > longest_exponent))
    return entire<Float128>();
  if (is_point(order)) return at_order(function, order.lo, x, digits);
  if (function == Special::gamma_upper) return gamma_across_orders(order, x, digits);

  // Arb's own balls would lose too much across orders.
  return across_orders(
      curve, x, at_order(function, order.lo, x, digits), at_order(function, order.hi, x, digits), [&] {
        const UpwardRounding upward;
        return direct::bend_across_orders(curve.function, rounded_to<double>(curve.order), to_double_down(x));
      });
}

Interval<Rational> value_at(Special function, const Rational& order, const Rational& x) {
  // Further out, the time that Arb takes with so many bits has no useful bound.
  const Rational farthest(max_special_order);
  const bool derivative = is_any(function, Special::polygamma, Special::zeta_derivative);
  if (magnitude(x) > farthest ||
      magnitude(order) > (derivative ? Rational(max_special_derivative) : farthest))
    return entire<Rational>();
  const auto call = [function](arb_ptr y, arb_srcptr n, arb_srcptr at, slong precision) {
    call_arb(function, y, n, at, precision);
  };
  return by_arb(call, order, x);
}

std::optional<mpq_class> fraction_at(Special function, const mpq_class& order, const mpq_class& x) {
  const auto where = [](bool condition, int value) {
    return condition ? std::optional<mpq_class>(value) : std::nullopt;
  };
  constexpr int longest = 500;
  if (function == Special::ln_gamma) return where(cmp(x, 1) == 0 || cmp(x, 2) == 0, 0);
  if (function == Special::elliptic_e) return where(x == 1, 1);
  if (function == Special::gamma_upper && order == 2 && x == -1) return 0;
  if (function == Special::zeta && x.get_den() == 1 && x < 0) {  // zeta(1 - n) = -B_n / n
    if (x.get_num() % 2 == 0 || x < -longest) return where(x.get_num() % 2 == 0, 0);
    fmpq_t bernoulli;
    fmpq_init(bernoulli);
    arith_bernoulli_number(bernoulli, 1 - x.get_num().get_si());
    mpq_class value;
    fmpq_get_mpq(value.get_mpq_t(), bernoulli);
    fmpq_clear(bernoulli);
    return mpq_class(value / (x - 1));
  }
  if (x != 0) return std::nullopt;
  if (function == Special::zeta) return mpq_class(-1, 2);
  if (function == Special::erfc) return 1;
  if (is_any(function, Special::bessel_j, Special::bessel_i)) return where(order >= 0, order == 0 ? 1 : 0);
  if (function == Special::exp_integral_n && order > 1) return mpq_class(1 / (order - 1));
  if (function == Special::gamma_upper && order.get_den() == 1 && order >= 1 && order <= longest)
    return mpq_class(factorial(mpz_class(order.get_num() - 1)));
  return where(has<trait::zero_at_0>(function) || function == Special::log_integral, 0);
}

void free_arb_caches() { flint_cleanup(); }

Long lambert_branch_point() {
  static const Long point = [] {
    const NearestRounding rounding;
    Ball value;
    arb_exp(value, Ball(Float128(-1)), 256);
    return -range_of(value);
  }();
  return point;
}

}  // namespace certiplot::special
