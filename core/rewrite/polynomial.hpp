// Polynomials with rational coefficients in a few variables: a thin owner of FLINT's.
#pragma once

#include <gmpxx.h>

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace certiplot::rewrite {

class Polynomial {
 public:
  static constexpr int variables = 23;

  struct Monomial {
    mpq_class coefficient;
    std::array<unsigned long, variables> exponents;
  };
  /// constant * the product of factor^multiplicity, where the factors are coprime and have no repeated part.
  struct Factors {
    mpq_class constant;
    std::vector<std::pair<Polynomial, int>> factors;
  };

  Polynomial();
  explicit Polynomial(const mpq_class& constant);
  static Polynomial variable(int index);

  [[nodiscard]] bool is_zero() const;
  [[nodiscard]] bool is_constant() const;
  [[nodiscard]] long length() const;
  [[nodiscard]] long degree() const;
  /// Of the longest coefficient, roughly.
  [[nodiscard]] long bits() const;
  [[nodiscard]] std::vector<Monomial> monomials() const;
  /// In each variable; -1 for the zero polynomial.
  [[nodiscard]] std::array<long, variables> degrees() const;
  /// What each power of a variable is multiplied by, if that is not zero.
  [[nodiscard]] std::map<int, Polynomial> by_powers_of(int index) const;
  [[nodiscard]] std::optional<Factors> square_free() const { return split(false); }
  [[nodiscard]] std::optional<Factors> irreducible_factors() const { return split(true); }

  Polynomial operator-() const;
  friend Polynomial operator+(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
  /// `b` divides `a`.
  friend Polynomial operator/(const Polynomial& a, const Polynomial& b);
  friend Polynomial gcd(const Polynomial& a, const Polynomial& b);

 private:
  struct Storage;

  [[nodiscard]] std::optional<Factors> split(bool fully) const;

  std::shared_ptr<Storage> storage_;  ///< Never changed once it is shared.
};

}  // namespace certiplot::rewrite
