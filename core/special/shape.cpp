#include "special/shape.hpp"

#include <algorithm>

namespace certiplot::special {

double piece_width(const Curve<double>& curve, double x) {
  const double size = std::abs(x);
  const double order = mag(curve.order);
  const auto fitting = [](double distance, double rate) { return std::min(distance / 8, 1 / rate); };
  const auto clear_of = [](double distance) { return distance / 8; };
  switch (curve.function) {
    case Special::ln_gamma:
    case Special::digamma: return clear_of(x > 0 ? x : std::abs(x - std::round(x)));
    case Special::polygamma: return clear_of(x > 0 ? x : std::abs(x - std::round(x))) / (1 + order / 4);
    case Special::zeta_derivative:
      return fitting(std::abs(1 - x) / (1 + order / 4), x > 0 ? 0.5 : 2 + std::logb(1 + size));
    case Special::erf:
    case Special::erfi: return fitting(size, 2 + 2 * size);
    case Special::erfc: return 1 / (2 + 2 * size);
    case Special::erf_inverse:
    case Special::log_integral: return clear_of(std::min(size, std::abs(1 - x)));
    case Special::fresnel_s:
    case Special::fresnel_c: return fitting(size, 2 + 3 * size);
    case Special::airy_ai:
    case Special::airy_bi:
    case Special::airy_ai_prime:
    case Special::airy_bi_prime: return 1 / (1 + std::sqrt(size));
    case Special::elliptic_k:
    case Special::elliptic_e: return clear_of(1 - x);
    case Special::zeta: return fitting(std::abs(1 - x), x > 0 ? 0.5 : 2 + std::logb(1 + size));
    case Special::lambert_w_upper:
    case Special::lambert_w_lower: return clear_of(std::min(size, x + 0.367879441171442));
    case Special::bessel_j:
    case Special::bessel_y:
    case Special::bessel_i:
    case Special::bessel_k: return fitting(size / 2, 1 + order / size);
    case Special::exp_integral:
    case Special::sin_integral:
    case Special::cos_integral:
    case Special::sinh_integral:
    case Special::cosh_integral:
    case Special::gamma_upper:
    case Special::exp_integral_n:
    case Special::zeta_real:
    case Special::zeta_imaginary: break;
  }
  return fitting(size, 1 + order / size);
}

}  // namespace certiplot::special
