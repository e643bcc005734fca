// The boxes of a column share their x, and those of a row their y. So a CPU thread keeps its latest results
// of costly functions of one coordinate. That changes only the time that an evaluation takes.
#pragma once

#include <cstring>
#include <vector>

#include "tape/calculate.hpp"

namespace certiplot {
namespace detail {

template <class V>
class Remembered {
 public:
  __attribute__((noinline)) static V calculate(const Instruction& step, const V& a, const V& b,
                                               BranchPath& path) {
    thread_local std::vector<Entry> entries(std::size_t{1} << place_bits);
    const Key key{bits_of(a), bits_of(b),
                  static_cast<Bits>(step.op) + (arity(step.op) == 1 ? step.second << 8 : 0)};
    std::uint64_t hash = key.operation;
    for (const Bits word : {key.a[0], key.a[1], key.b[0]}) hash = (hash + word) * 0x9e3779b97f4a7c15;
    Entry& entry = entries[hash >> (64 - place_bits)];
    if (std::memcmp(&entry.key, &key, sizeof key) == 0) return entry.result;
    const int chances = path.chances();
    const V result = calculate_rare(step.op, step.second, a, b, path);
    if (path.chances() == chances) entry = {key, result};
    return result;
  }

 private:
  using T = decltype(V::lo);
  using Bits = std::conditional_t<std::same_as<T, float>, std::uint32_t, std::uint64_t>;
  using Words = std::array<Bits, has_plane<V> ? 7 : 3>;

  /// Enough for the columns and rows of a region, and a few functions of each.
  static constexpr int place_bits = 9;

  struct Key {
    Words a;
    Words b;
    Bits operation;
  };
  struct Entry {
    Key key;
    V result;
  };

  static Words bits_of(const V& a) {
    const auto bits = [](T number) { return std::bit_cast<Bits>(number); };
    if constexpr (has_plane<V>) {
      const Plane<T>& plane = a.plane;
      return {bits(a.lo),     bits(a.hi),    a.decoration, bits(plane.offset.lo), bits(plane.offset.hi),
              bits(plane.du), bits(plane.dv)};
    } else {
      return {bits(a.lo), bits(a.hi), a.decoration};
    }
  }
};

}  // namespace detail

/// An instruction that gives a number, but `load`.
template <class V>
CERTIPLOT_INLINE V calculate(const Instruction& step, const V& a, const V& b, BranchPath& path) {
#ifndef __CUDA_ARCH__
  if constexpr (Native<decltype(V::lo)>) {
    const bool is_costly = (is<Family::function, Family::special>(step.op) && !is_plain(step.op)) ||
                           is_any(step.op, Operator::pow, Operator::whole_power);
    if (is_costly && is_any(step.axes, axis_x, axis_y))
      return detail::Remembered<V>::calculate(step, V(a), V(b), path);
  }
#endif
  return calculate(step.op, step.second, a, b, path);
}

}  // namespace certiplot
