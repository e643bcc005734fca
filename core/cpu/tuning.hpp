// The tuned numbers of the CPU's back end.
#pragma once

#include <cstddef>

namespace certiplot::tuning {

/// A strip thinner than this share of its tile settles enough children to be worth trying on them. One
/// thinner than this share of a pixel is handed down to the pixels with no more evaluations.
inline constexpr float usable_strip = 0.5F;
inline constexpr float sharp_strip = 0.25F;
/// With this many, each clause is work for one thread, and most are ruled out on far more than a region.
inline constexpr std::size_t many_clauses = 32;

}  // namespace certiplot::tuning
