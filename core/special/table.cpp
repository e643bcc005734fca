#include "special/table.hpp"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "special/shape.hpp"
#include "special/special.hpp"
#include "special/taylor.hpp"

// Last, because it defines `ulong` as a macro.
#include <flint/flint.h>

namespace certiplot {
namespace special {
namespace {

template <class T>
constexpr int degree = std::same_as<T, double> ? 16 : 38;

/// A Taylor model on [centre - radius, centre + radius], in a variable that runs from -1 to 1.
template <class T>
struct Piece {
  bool fits = false;
  double centre = 0;
  double radius = 0;
  Range<T> curvature{};
  std::array<Range<T>, degree<T> + 1> coefficients{};

  [[nodiscard]] Range<T> at(const T& x) const {
    const Range<T> t = times(T(1 / radius), exactly(x) - exactly(T(centre)));
    Range<T> sum = coefficients.back();
    if (is_point(t)) {
      for (int k = degree<T> - 1; k >= 0; --k) sum = coefficients[k] + times(t.lo, sum);
    } else {
      for (int k = degree<T> - 1; k >= 0; --k) sum = coefficients[k] + t * sum;
    }
    return sum;
  }
};

template <class T>
Piece<T> build_piece(const Curve<T>& curve, double centre, double radius) {
  const int scale = std::ilogb(radius);
  const auto model =
      taylor_model(lengthened(curve), Float128(centre), scale, degree<T>, Format<T>::digits + 4);
  Piece<T> piece{false, centre, radius};
  T size(0);
  T doubt(0);
  for (int k = 0; k <= degree<T>; ++k) {
    const Range<T> term = piece.coefficients[k] = rounded_to<T>(model[k]);
    size = add_up(size, largest_size(term));
    if (k >= 2) {
      const Range<T> bend = times(T(k * (k - 1)), term);
      piece.curvature = piece.curvature + (k == 2 ? bend : hull(bend, -bend));
      doubt = add_up(doubt, width(term));
    }
  }
  piece.curvature = scaled(piece.curvature, -2 * scale);
  // The higher terms may add a few ulps, or as much doubt as a range of orders has brought anyway.
  const T allowed = add_up(scale_up(size, 3 - Format<T>::digits),
                           add_up(width(piece.coefficients[0]), width(piece.coefficients[1])));
  piece.fits = is_finite(add_up(size, size)) && doubt <= add_up(allowed, scale_up(Format<T>::smallest(), 8));
  return piece;
}

/// Names a piece by its centre, which tells its width too, or a point.
template <class T>
struct Key {
  Curve<T> curve;
  T place;

  friend bool operator==(const Key& a, const Key& b) {
    return a.place == b.place && a.curve.function == b.curve.function &&
           a.curve.order.lo == b.curve.order.lo && a.curve.order.hi == b.curve.order.hi;
  }
};

std::uint64_t bits_of(double a) { return a == 0 ? 0 : std::bit_cast<std::uint64_t>(a); }
std::uint64_t bits_of(Float128 a) { return a.significand().hi + a.significand().lo + a.exponent(); }

struct KeyHash {
  template <class T>
  std::size_t operator()(const Key<T>& key) const noexcept {
    auto hash = static_cast<std::uint64_t>(key.curve.function);
    for (const T& number : {key.curve.order.lo, key.curve.order.hi, key.place})
      hash = std::rotl(hash, 23) * 0x9e3779b97f4a7c15 + bits_of(number);
    return hash;
  }
};

std::atomic<unsigned>& generation() {
  static std::atomic<unsigned> count = 0;
  return count;
}

/// One thread's memo of a pure function. It starts again when it is full.
template <class T, class Value>
class Memo {
 public:
  Memo() = default;
  Memo(const Memo&) = delete;
  Memo& operator=(const Memo&) = delete;
  ~Memo() { flint_cleanup(); }  // Arb keeps caches for each thread too.

  /// The result lasts until the next call.
  template <class Make>
  static const Value& find(const Key<T>& key, Make make) {
    thread_local Memo memo;
    const unsigned now = generation().load(std::memory_order_relaxed);
    if (std::exchange(memo.generation_, now) != now || memo.known_.size() >= most) memo.known_.clear();
    const auto found = memo.known_.find(key);
    return found != memo.known_.end() ? found->second : memo.known_.emplace(key, make()).first->second;
  }

 private:
  static constexpr std::size_t most = (std::size_t{4} << 20) / (sizeof(Key<T>) + sizeof(Value) + 32);

  std::unordered_map<Key<T>, Value, KeyHash> known_;
  unsigned generation_ = 0;
};

/// The piece that holds x and goes on to its right. There is none very near a singular point or very far out.
template <class T>
const Piece<T>* piece_at(const Curve<T>& curve, const Curve<double>& rough, const T& x) {
  const double place = rounded_to<double>(exactly(x)).lo;
  const double widest = piece_width(rough, place);
  if (!(widest > 0x1p-1000 && widest < 0x1p1000) || largest_size(rough.order) > max_special_order)
    return nullptr;
  constexpr int most_halvings = 3;
  double side = power_of_two<double>(std::ilogb(widest));
  for (int halvings = 0; halvings <= most_halvings && std::abs(place) < side * 0x1p50;
       ++halvings, side /= 2) {
    // Each step is exact, but that a tiny quotient may underflow.
    const double centre = (std::floor(div_down(place, side)) + 0.5) * side;
    const Piece<T>& piece =
        Memo<T, Piece<T>>::find({curve, T(centre)}, [&] { return build_piece(curve, centre, side / 2); });
    if (piece.fits) return &piece;
    if (!is_finite(largest_size(piece.coefficients[0]))) break;
  }
  return nullptr;
}

}  // namespace

template <class T>
Range<T> Table<T>::at(const T& x) const {
  // The values that are fractions lie at whole numbers, and a polynomial would blur them.
  const bool may_be_exact = integer_down(x) == x && x <= T(2) && x >= T(-1024);
  if (const Piece<T>* piece = may_be_exact ? nullptr : piece_at(curve_, rough_, x)) return piece->at(x);
  return Memo<T, Range<T>>::find({curve_, x}, [&] {
    return rounded_to<T>(value_at(lengthened(curve_), Float128(x), Format<T>::digits + 4));
  });
}

template <class T>
bool Table<T>::is_short(const Range<T>& x) const {
  const Range<double> ends = rounded_to<double>(x);
  return is_finite(width(ends)) &&
         width(ends) <= 4 * std::min(piece_width(rough_, ends.lo), piece_width(rough_, ends.hi));
}

template <class T>
std::optional<typename Table<T>::Part> Table<T>::part_from(const T& x) const {
  const Piece<T>* piece = piece_at(curve_, rough_, x);
  if (piece == nullptr) return std::nullopt;
  return Part{T(piece->centre + piece->radius), piece->curvature};
}

template class Table<double>;
template class Table<Float128>;

}  // namespace special

void forget_special_tables() { ++special::generation(); }

}  // namespace certiplot
