#include "rewrite/polynomial.hpp"

#include <flint/fmpq_mpoly.h>
#include <flint/fmpq_mpoly_factor.h>

#include <algorithm>
#include <cassert>

namespace certiplot::rewrite {
namespace {

const fmpq_mpoly_ctx_struct* ring(std::size_t variables = Polynomial::variables) {
  static const auto contexts = [] {
    std::array<fmpq_mpoly_ctx_struct, Polynomial::variables> made{};
    for (std::size_t index = 0; index < made.size(); ++index)
      fmpq_mpoly_ctx_init(&made[index], static_cast<slong>(index) + 1, ORD_DEGLEX);
    return made;
  }();
  return &contexts[variables - 1];
}

/// FLINT's factoring and divisors take time for every variable of the ring. This one has those in use, in
/// their order.
class SmallRing {
 public:
  explicit SmallRing(std::initializer_list<std::array<long, Polynomial::variables>> degrees) {
    for (int index = 0; index < Polynomial::variables; ++index) {
      if (std::ranges::any_of(degrees, [index](const auto& each) { return each[index] > 0; }))
        used_.push_back(index);
    }
    context = ring(used_.size());
  }

  const fmpq_mpoly_ctx_struct* context;

  /// From the whole ring to this one, or back. `to` is zero.
  void copy(fmpq_mpoly_struct* to, const fmpq_mpoly_struct* from, bool back) const {
    const auto* const source = back ? context : ring();
    const auto* const target = back ? ring() : context;
    for (slong term = 0; term < fmpq_mpoly_length(from, source); ++term) {
      std::array<ulong, Polynomial::variables> read{};
      std::array<ulong, Polynomial::variables> written{};
      fmpq_mpoly_get_term_exp_ui(read.data(), from, term, source);
      for (std::size_t place = 0; place < used_.size(); ++place)
        written[back ? used_[place] : place] = read[back ? place : used_[place]];
      fmpz_mpoly_push_term_fmpz_ui(to->zpoly, from->zpoly->coeffs + term, written.data(), target->zctx);
    }
    fmpq_set(to->content, from->content);
  }

  /// One of its polynomials.
  struct Member {
    explicit Member(const SmallRing& small, const fmpq_mpoly_struct* from = nullptr)
        : context(small.context) {
      fmpq_mpoly_init(value, context);
      if (from != nullptr) small.copy(value, from, false);
    }
    ~Member() { fmpq_mpoly_clear(value, context); }
    Member(const Member&) = delete;
    Member& operator=(const Member&) = delete;
    const fmpq_mpoly_ctx_struct* context;
    fmpq_mpoly_t value;
  };

 private:
  std::vector<std::size_t> used_;
};

mpq_class to_fraction(const fmpq* value) {
  mpq_class result;
  fmpq_get_mpq(result.get_mpq_t(), value);
  return result;
}

}  // namespace

struct Polynomial::Storage {
  Storage() { fmpq_mpoly_init(value, ring()); }
  ~Storage() { fmpq_mpoly_clear(value, ring()); }
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  fmpq_mpoly_t value;
};

Polynomial::Polynomial() : storage_(std::make_shared<Storage>()) {}

Polynomial::Polynomial(const mpq_class& constant) : storage_(std::make_shared<Storage>()) {
  fmpq_t number;
  fmpq_init(number);
  fmpq_set_mpq(number, constant.get_mpq_t());
  fmpq_mpoly_set_fmpq(storage_->value, number, ring());
  fmpq_clear(number);
}

Polynomial Polynomial::variable(int index) {
  Polynomial result;
  fmpq_mpoly_gen(result.storage_->value, index, ring());
  return result;
}

bool Polynomial::is_zero() const { return fmpq_mpoly_is_zero(storage_->value, ring()) != 0; }
bool Polynomial::is_constant() const { return fmpq_mpoly_is_fmpq(storage_->value, ring()) != 0; }
long Polynomial::length() const { return fmpq_mpoly_length(storage_->value, ring()); }
long Polynomial::degree() const { return fmpq_mpoly_total_degree_si(storage_->value, ring()); }
long Polynomial::bits() const {
  return std::abs(fmpz_mpoly_max_bits(storage_->value->zpoly)) +
         static_cast<long>(fmpq_height_bits(storage_->value->content));
}

std::vector<Polynomial::Monomial> Polynomial::monomials() const {
  std::vector<Monomial> result(length());
  fmpq_t coefficient;
  fmpq_init(coefficient);
  for (long index = 0; index < length(); ++index) {
    fmpq_mpoly_get_term_coeff_fmpq(coefficient, storage_->value, index, ring());
    result[index].coefficient = to_fraction(coefficient);
    fmpq_mpoly_get_term_exp_ui(result[index].exponents.data(), storage_->value, index, ring());
  }
  fmpq_clear(coefficient);
  return result;
}

std::array<long, Polynomial::variables> Polynomial::degrees() const {
  std::array<long, variables> result{};
  fmpq_mpoly_degrees_si(result.data(), storage_->value, ring());
  return result;
}

std::map<int, Polynomial> Polynomial::by_powers_of(int index) const {
  std::map<int, Polynomial> result;
  const slong chosen = index;
  for (long power = fmpq_mpoly_degree_si(storage_->value, chosen, ring()); power >= 0; --power) {
    Polynomial coefficient;
    const ulong exponent = power;
    fmpq_mpoly_get_coeff_vars_ui(coefficient.storage_->value, storage_->value, &chosen, &exponent, 1, ring());
    if (!coefficient.is_zero()) result.emplace(power, std::move(coefficient));
  }
  return result;
}

std::optional<Polynomial::Factors> Polynomial::split(bool fully) const {
  if (degree() <= 1) {
    Factors result{to_fraction(storage_->value->content), {}};
    if (degree() == 1) result.factors.emplace_back(*this * Polynomial(1 / result.constant), 1);
    return result;
  }
  const SmallRing small({degrees()});
  const SmallRing::Member whole(small, storage_->value);
  fmpq_mpoly_factor_t found;
  fmpq_mpoly_factor_init(found, small.context);
  std::optional<Factors> result;
  if ((fully ? fmpq_mpoly_factor : fmpq_mpoly_factor_squarefree)(found, whole.value, small.context) != 0 &&
      fmpq_mpoly_factor_make_integral(found, small.context) != 0) {
    result = Factors{to_fraction(found->constant), {}};
    for (long index = 0; index < found->num; ++index) {
      Polynomial factor;
      small.copy(factor.storage_->value, found->poly + index, true);
      result->factors.emplace_back(factor, static_cast<int>(fmpz_get_si(found->exp + index)));
    }
  }
  fmpq_mpoly_factor_clear(found, small.context);
  return result;
}

Polynomial Polynomial::operator-() const {
  Polynomial result;
  fmpq_mpoly_neg(result.storage_->value, storage_->value, ring());
  return result;
}

Polynomial operator+(const Polynomial& a, const Polynomial& b) {
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
  Polynomial result;
  fmpq_mpoly_add(result.storage_->value, a.storage_->value, b.storage_->value, ring());
  return result;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  if (fmpq_mpoly_is_one(a.storage_->value, ring()) != 0) return b;
  if (fmpq_mpoly_is_one(b.storage_->value, ring()) != 0) return a;
  Polynomial result;
  fmpq_mpoly_mul(result.storage_->value, a.storage_->value, b.storage_->value, ring());
  return result;
}

Polynomial operator/(const Polynomial& a, const Polynomial& b) {
  Polynomial result;
  [[maybe_unused]] const int exact =
      fmpq_mpoly_divides(result.storage_->value, a.storage_->value, b.storage_->value, ring());
  assert(exact != 0);
  return result;
}

Polynomial gcd(const Polynomial& a, const Polynomial& b) {
  if (a.is_constant() && b.is_constant()) return Polynomial(a.is_zero() && b.is_zero() ? 0 : 1);
  const SmallRing small({a.degrees(), b.degrees()});
  SmallRing::Member divisor(small);
  if (fmpq_mpoly_gcd(divisor.value, SmallRing::Member(small, a.storage_->value).value,
                     SmallRing::Member(small, b.storage_->value).value, small.context) == 0)
    return Polynomial(1);
  Polynomial result;
  small.copy(result.storage_->value, divisor.value, true);
  return result;
}

}  // namespace certiplot::rewrite
