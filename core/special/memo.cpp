#include "special/memo.hpp"

#include "special/special.hpp"

// Last, because it defines `ulong` as a macro.
#include <flint/flint.h>

namespace certiplot {

std::atomic<unsigned>& special::generation() {
  static std::atomic<unsigned> count = 0;
  return count;
}

void special::free_arb_caches() { flint_cleanup(); }

void forget_special_tables() { ++special::generation(); }

}  // namespace certiplot
