#include "special/pieces.hpp"

#include <algorithm>

#include "special/memo.hpp"
#include "special/taylor.hpp"

namespace certiplot::special {
namespace {

template <class T>
constexpr int degree = std::same_as<T, double> ? 16 : 38;

/// A Taylor model on [centre - radius, centre + radius], in a variable that runs from -1 to 1.
template <class T>
struct Piece {
  bool fits = false;
  double centre = 0;
  double radius = 0;
  Interval<T> curvature{};
  std::array<Interval<T>, degree<T> + 1> coefficients{};

  [[nodiscard]] Interval<T> at(const T& x) const {
    const Interval<T> t = times(T(1 / radius), exactly(x) - exactly(T(centre)));
    Interval<T> sum = coefficients.back();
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
    const Interval<T> term = piece.coefficients[k] = rounded_to<T>(model[k]);
    size = add_up(size, mag(term));
    if (k >= 2) {
      const Interval<T> bend = times(T(k * (k - 1)), term);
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

/// The piece that holds x and goes on to its right. There is none very near a singular point or very far out.
template <class T>
const Piece<T>* piece_at(const Curve<T>& curve, const Curve<double>& rough, const T& x) {
  const double place = rounded_to<double>(exactly(x)).lo;
  const double widest = piece_width(rough, place);
  if (!(widest > 0x1p-1000 && widest < 0x1p1000) || mag(rough.order) > max_special_order) return nullptr;
  constexpr int most_halvings = 3;
  double side = power_of_two<double>(std::ilogb(widest));
  for (int halvings = 0; halvings <= most_halvings && std::abs(place) < side * 0x1p50;
       ++halvings, side /= 2) {
    // Each step is exact, but that a tiny quotient may underflow.
    const double centre = (std::floor(div_down(place, side)) + 0.5) * side;
    const Piece<T>& piece =
        Memo<T, Piece<T>>::find({curve, T(centre)}, [&] { return build_piece(curve, centre, side / 2); });
    if (piece.fits) return &piece;
    if (!is_finite(mag(piece.coefficients[0]))) break;
  }
  return nullptr;
}

}  // namespace

template <class T>
Interval<T> Pieces<T>::at(const T& x) const {
  // The values that are fractions lie at whole numbers, and a polynomial would blur them.
  const bool may_be_exact = integer_down(x) == x && x <= T(2) && x >= T(-1024);
  if (const Piece<T>* piece = may_be_exact ? nullptr : piece_at(curve, rough, x)) return piece->at(x);
  return Memo<T, Interval<T>>::find({curve, x}, [&] {
    return rounded_to<T>(value_at(lengthened(curve), Float128(x), Format<T>::digits + 4));
  });
}

template <class T>
bool Pieces<T>::is_short(const Interval<T>& x) const {
  const Interval<double> ends = rounded_to<double>(x);
  return is_finite(width(ends)) &&
         width(ends) <= 4 * std::min(piece_width(rough, ends.lo), piece_width(rough, ends.hi));
}

template <class T>
void Pieces<T>::refine(const Interval<T>& x, bool wants_values, Trace<T>& f) const {
  if (!is_short(x)) return;
  Interval<T> values = f.at_lo;
  Interval<T> at_start = f.at_lo;
  std::optional<Interval<T>> curvature;
  for (T start = x.lo; start < x.hi;) {
    const Piece<T>* piece = piece_at(curve, rough, start);
    if (piece == nullptr) return;
    const Interval<T> bend = piece->curvature;  // The next look into the table may end the piece's life.
    curvature = hull(curvature.value_or(bend), bend);
    const T end = minimum(x.hi, T(piece->centre + piece->radius));
    if (wants_values) {
      const Interval<T> at_end = end == x.hi ? f.at_hi : at(end);
      values = hull(values, between(at_start, at_end, sub_up(end, start), bend));
      at_start = at_end;
    }
    start = end;
  }
  f.curvature = *curvature;
  if (wants_values) f.values = intersect(f.values, values);
}

template struct Pieces<double>;
template struct Pieces<Float128>;

}  // namespace certiplot::special
