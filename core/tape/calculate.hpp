// One arithmetic instruction, on intervals or on forms.
#pragma once

#include "interval/affine_functions.hpp"
#include "special/special.hpp"
#include "tape/truth.hpp"
#ifdef CERTIPLOT_SPECIAL_KERNELS
#include "special/apply_directly.hpp"
#endif

namespace certiplot {

/// In the decoration of a `mark`'s result: its condition's can_be_true and can_be_false.
inline constexpr int mark_shift = 6;

/// Where the condition is open, each side is a branch.
template <class V>
CERTIPLOT_INLINE V select_branch(V then, const V& otherwise, BranchPath& path) {
  const std::uint32_t condition = then.decoration >> mark_shift;
  then.decoration &= (1U << mark_shift) - 1;
  if (!is_open(condition)) return (condition & truth::can_be_true) != 0 ? then : otherwise;
  const int branch = path.branch(2);
  if (branch != BranchPath::hull) return branch == 0 ? then : otherwise;
  auto value = interval_of(is_undefined(then) ? otherwise : then);
  if (!is_undefined(otherwise)) value = {hull(value, otherwise), 0};
  const std::uint32_t nowhere = then.decoration & otherwise.decoration & decoration::nowhere;
  value.decoration =
      ((then.decoration | otherwise.decoration) & ~decoration::nowhere) | nowhere | decoration::jumps;
  return from_interval<V>(value);
}

/// The operations that are rare or long. Keeping them out of line keeps the evaluator's loop small.
template <class V>
CERTIPLOT_OUTLINE V calculate_rare(Operator op, std::uint16_t parameter, const V& a, const V& b,
                                   BranchPath& path) {
  if (is<Family::function>(op)) return apply(static_cast<Function>(op), a, path);
  if (is<Family::step>(op)) return step(static_cast<Step>(op), a, path);
  if (op == Operator::divide) return from_interval<V>(divide(interval_of(a), interval_of(b), path));
  switch (static_cast<Extended>(op)) {
    case Extended::whole_power: return whole_power(a, static_cast<std::int16_t>(parameter), path);
    case Extended::root_sign: return from_interval<V>(root_sign(interval_of(a), path));
    case Extended::pow: return power(a, b, path);
    case Extended::hypot: return hypot(a, b);
    case Extended::atan2: return atan2(a, b, path);
    case Extended::gcd: return gcd(a, b, path);
    case Extended::within: return within(a, b);
    case Extended::meet: return meet(a, b);
    case Extended::mark: {
      V marked = a;
      marked.decoration |= (b.decoration & (truth::can_be_true | truth::can_be_false)) << mark_shift;
      return marked;
    }
    case Extended::select: return select_branch(a, b, path);
  }
#if defined(__CUDA_ARCH__) && defined(CERTIPLOT_SPECIAL_KERNELS)
  return special::apply_directly(static_cast<Special>(op), a, b, path);
#elif defined(__CUDA_ARCH__)
  return from_interval<V, decltype(a.lo)>({entire<decltype(a.lo)>(), decoration::broken});
#else
  assert(is<Family::special>(op));
  return apply_special(static_cast<Special>(op), a, b, path);
#endif
}

template <class V>
CERTIPLOT_INLINE V calculate_plain(Operator op, const V& a, const V& b) {
  switch (static_cast<Basic>(op)) {
    case Basic::copy: return a;
    case Basic::negate: return negate(a);
    case Basic::square: return square(a);
    case Basic::abs: return absolute(a);
    case Basic::sqrt: return square_root(a);
    case Basic::add:
    case Basic::subtract: return add(a, op == Operator::add ? b : negate(b));
    case Basic::multiply: return multiply(a, b);
    case Basic::scale: return scale(a, b);
    case Basic::divide: return divide_safely(a, b);
    case Basic::min:
    case Basic::max: {
      const V least = min(op == Operator::min ? a : negate(a), op == Operator::min ? b : negate(b));
      return op == Operator::min ? least : negate(least);
    }
  }
  return apply_sin_cos(static_cast<Function>(op), a);
}

/// The decoration that an instruction stores. It records the axes of the first rough operation, unless an
/// operand's mark has been handed on, and drops a `swings` that came from an operand.
template <class W>
CERTIPLOT_INLINE W stored_decoration(const W& decoration, const Instruction& step) {
  const auto fresh = (decoration & W(decoration::broken | decoration::coarse)) != W(0) &&
                     (decoration & W(3U << rough_shift)) == W(0);
  return (decoration & W(has<trait::wave>(step.op) ? ~0U : ~decoration::swings)) |
         bits_if(fresh, step.axes << rough_shift);
}

/// Any operation that gives a number, but `load`. For one with a single operand, `b` is `a` again.
template <class V>
CERTIPLOT_INLINE V calculate(Operator op, std::uint16_t parameter, const V& a, const V& b, BranchPath& path) {
  if (is_plain(op) && (op != Operator::divide || !holds_zero(b))) return calculate_plain(op, a, b);
  if constexpr (sizeof(V) <= sizeof(AffineForm<double>)) {
    // Passing copies lets the operands stay in registers on the common path.
    return calculate_rare(op, parameter, V(a), V(b), path);
  } else {
    return calculate_rare(op, parameter, a, b, path);
  }
}

}  // namespace certiplot
