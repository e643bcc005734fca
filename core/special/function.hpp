// The functions that Arb encloses. formula/expression.hpp states their domains.
#pragma once

#include <cstdint>

namespace certiplot {

enum class Special : std::uint8_t {
  ln_gamma,
  digamma,
  erf,
  erfc,
  erfi,
  erf_inverse,
  exp_integral,
  log_integral,
  sin_integral,
  cos_integral,
  sinh_integral,
  cosh_integral,
  fresnel_s,
  fresnel_c,
  airy_ai,
  airy_bi,
  airy_ai_prime,
  airy_bi_prime,
  elliptic_k,
  elliptic_e,
  zeta,
  lambert_w,
  lambert_w_lower,  ///< The branch -1.
  // The parts of zeta(a + i x). They take `a` in the place of an order.
  zeta_real,
  zeta_imaginary,
  // These have an order.
  gamma_upper,
  exp_integral_n,
  bessel_j,
  bessel_y,
  bessel_i,
  bessel_k,
};

constexpr bool has_order(Special function) { return function >= Special::zeta_real; }
constexpr bool is_complex_zeta(Special function) {
  return function == Special::zeta_real || function == Special::zeta_imaginary;
}
constexpr bool is_bessel(Special function) { return function >= Special::bessel_j; }

constexpr bool is_odd(Special function) {
  return function == Special::erf || function == Special::erfi || function == Special::erf_inverse ||
         function == Special::sin_integral || function == Special::sinh_integral ||
         function == Special::fresnel_s || function == Special::fresnel_c;
}

/// Past an order of this size Arb would take too long, and only a function's domain and bounds are known.
inline constexpr int max_special_order = 2000;

}  // namespace certiplot
