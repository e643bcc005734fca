// The tuned numbers of the GPU's back end. Work is in the units of Clause::cost.
#pragma once

#include <array>
#include <cstdint>

namespace certiplot::tuning {

/// By precision_rank, the most work in one launch. It is set by desktop GPUs, which are slow in binary64 and
/// must stay free to draw. It assumes this many threads, and a tape whose slots leave room for fewer gets
/// less.
inline constexpr std::array<std::uint64_t, 3> launch_work{std::uint64_t{1} << 31, 1 << 30, 1 << 27};
inline constexpr std::size_t enough_threads = 4096;
/// An evaluation with more than this part of that work can outlast a timeout, so its launch is watched.
inline constexpr std::uint64_t watched_part = 8 * enough_threads;
/// These fill a multiprocessor, as far as the kernels' registers allow.
inline constexpr int blocks_per_multiprocessor = 8;
inline constexpr std::size_t tracing_warps_per_multiprocessor = 16;
/// A round of tracing with up to this many parts waits only for one of them.
inline constexpr std::uint64_t parts_side_by_side = 16384;
/// What every card gives a block without being asked.
inline constexpr std::size_t shared_bytes_per_block = 48 << 10;
/// These leave a small card room for its display: the searches' cells and short tapes; and slots that do not
/// fit in shared memory, without and with the 128-bit kernel's stack.
inline constexpr std::size_t most_search_bytes = 24 << 20;
inline constexpr std::size_t ample_slot_bytes = 64 << 20;
inline constexpr std::size_t scarce_slot_bytes = 16 << 20;
/// Half the pixels of a 4K window. A patch with more in doubt is plotted again in halves.
inline constexpr std::uint32_t queue_capacity = 1 << 22;
/// With no more tiles than this, most of the GPU would wait for the threads with the most clauses.
inline constexpr std::uint64_t few_tiles = 16384;
/// More searches than this, each with few open cells, get a narrow team, for throughput. Otherwise a whole
/// warp shortens each one.
inline constexpr std::uint32_t many_searches = 2048;
inline constexpr int few_open_cells = 256;
inline constexpr int narrow_team = 8;
/// In 128 bits or with parameters, up to this many pixels are searched sooner by the CPU.
inline constexpr std::uint64_t few_slow_searches = 64;

}  // namespace certiplot::tuning
