// The tuned numbers of the CPU's vectors. They change no verdict.
#pragma once

#include <cstddef>
#include <cstdint>

namespace certiplot::tuning {

/// More slots would not fit the cache sixteen times over, and fewer boxes are quicker one by one.
inline constexpr int most_vector_slots = 4096;
inline constexpr std::size_t fewest_lanes = 2;
/// A crew's members want different clauses, in forms or in intervals. With this many, most blocks are full.
inline constexpr std::size_t most_members = 32;
inline constexpr std::size_t fewest_members = 4;
/// A cheaper clause is evaluated sooner than its caller is put to wait.
inline constexpr std::uint32_t least_shared_cost = 8;
/// Only the pages that are used take memory. Arb's functions are the deepest.
inline constexpr std::size_t member_stack_bytes = 1 << 20;

}  // namespace certiplot::tuning
