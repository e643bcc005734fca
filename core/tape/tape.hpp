// A packed program as an evaluator sees it, in the memory of either processor.
#pragma once

#include <cstdint>

#include "interval/interval.hpp"
#include "tape/parameters.hpp"

namespace certiplot {

/// A run of instructions that needs nothing from the others. Its last one gives its result.
struct Clause {
  std::uint32_t begin;
  std::uint32_t end;
  std::uint32_t equations_before;
  std::uint32_t cost;  ///< Of one evaluation, in additions.
};

/// The relation is the `or` of its clauses, or their `and`. A clause that cannot matter in a box is skipped
/// in all the boxes inside it, which shortens a long tape as the search narrows.
template <class T>
struct Tape {
  const std::uint64_t* code;
  const Clause* clauses;
  const Interval<T>* constants;
  int clause_count;
  bool conjunctive;
  /// The relation holds where some values in `parameters` make its one clause true.
  bool quantified;
  ParameterBox parameters;
};

}  // namespace certiplot
