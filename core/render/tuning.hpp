// The tuned numbers of a plot's stages. Work is in Clause::cost's units, and depth in evaluations a pixel.
#pragma once

#include <array>
#include <cstdint>

namespace certiplot::tuning {

/// For a megapixel at the default effort. A CPU core does the searches' in about three seconds.
inline constexpr std::uint64_t search_work = 480'000'000;
inline constexpr std::uint64_t tracing_work = 160'000'000;
/// What an evaluation costs besides its instructions: placing x and y, and reading the result.
inline constexpr int evaluation_overhead = 8;
/// By Precision, roughly how many times binary32's time it takes on a CPU.
inline constexpr std::array<std::uint64_t, 4> slowness{1, 2, 40, 64};
/// In a recursion, fractions soon have all the digits that they may.
inline constexpr std::uint64_t exact_loop_slowness = 1024;
/// These keep a GPU's launch short, whatever the tape.
inline constexpr std::uint64_t most_work_in_pixel = 1 << 23;
inline constexpr std::uint64_t most_work_in_round = 1 << 30;

/// By Precision, the greatest depth at effort 0. The slow ones serve to decide a few points, not to split.
inline constexpr std::array<std::uint64_t, 4> deepest{256, 256, 4, 2};
/// Their first work on one pixel at the default effort, which shortens the search of a long tape down to this
/// depth. That takes in the pixel's corners and sides, where nearly all that they find lies, and fractions
/// try it early.
inline constexpr std::uint64_t most_slow_work = 4096;
inline constexpr std::uint64_t shallow_depth = 12;
/// One split and no more. A smaller share would settle nothing, and a known solution gets this at effort 0.
inline constexpr int least_depth = 4;
/// The first searches: a short one if there is a crowd, so that easy pixels do not wait for hard ones, then
/// one in the base precision and one in binary64. Each may take one of these parts of the work that is left.
inline constexpr std::uint32_t crowd = 4096;
inline constexpr int crowd_depth = 16;
inline constexpr int first_depth = 96;
inline constexpr int second_depth = 192;
inline constexpr int first_search_parts = 4;
/// Each search starts a pixel over. So on a long tape, a few pixels (in all, and in a megapixel) get a single
/// one, where a GPU would wait for them three times.
inline constexpr std::size_t long_tape = 1024;
inline constexpr std::uint64_t few_pixels = 1024;
inline constexpr int single_depth = 768;
/// Each later search goes this many times as deep, which makes starting over cost little.
inline constexpr int deepening = 24;
/// Each takes two of a GPU's passes, with its trial.
inline constexpr std::uint32_t most_deepenings = 8;
/// The exact stage is slow and never on the GPU. With each batch of pixels it gets shallower, down to a part.
inline constexpr std::uint32_t exact_batch = 32;
inline constexpr std::uint32_t exact_least_part = 3;
/// Open cells on one level of a search. The upper end bounds a GPU's memory for each team.
inline constexpr std::uint32_t fewest_open_cells = 32;
inline constexpr std::uint32_t most_open_cells = 16384;
/// With over this part of the pixels left, a formula may be losing digits, and a sample tries more of them.
inline constexpr int suspicious_part = 16;
inline constexpr int sampled_pixels = 32;

/// A search of over four times this many pixels, at effort 0, first tries this many. Each step of effort
/// doubles it. If none of them gets anywhere, the rest are spared.
inline constexpr std::uint32_t trial_pixels = 64;
/// Each of them gets up to this many times its share.
inline constexpr std::uint32_t trial_generosity = 4;
/// More effort is offered if it is likely to decide this part of the pixels.
inline constexpr double worthwhile_part = 1.0 / 8;
/// If a deep search decides none of this many pixels, a deeper one is not tried. With fewer than one in so
/// many, more effort is not offered.
inline constexpr std::uint32_t many_hopeless = 64;

/// Proofs by exact signs, in microseconds at the default effort. Before the deep searches they may waste
/// about what those would take: so much for each pixel, within bounds. A tape that is not short is seldom
/// helped, and gets the least.
inline constexpr std::uint64_t early_credit_for_pixel = 400;
inline constexpr std::uint64_t least_early_credit = 4000;
inline constexpr std::uint64_t most_early_credit = 32'000;
inline constexpr std::size_t short_tape = 64;
inline constexpr std::uint64_t last_credit = 40'000;
/// So few pixels get that last credit before the slow searches, which would mostly end in vain.
inline constexpr std::uint32_t last_few = 16;
/// With successes, they may go on up to this. It covers some thousand corners on a line.
inline constexpr std::uint64_t most_reasoning = 2'000'000;
inline constexpr long reward_for_pixel = 1000;
/// One proof may take this part of the credit, and at least what factoring a short formula takes.
inline constexpr long attempts_in_credit = 2;
inline constexpr long least_reasoning = 1000;
/// Fewer pixels than this are taken one by one. Many are worth a proof that they are full, and no more count
/// toward the reward.
inline constexpr std::size_t fewest_in_rectangle = 8;
inline constexpr std::size_t many_pixels = 64;
/// Searching this many pixels takes a CPU as long as a few proofs, if the sampled ones go this deep or
/// rounding stops so many of them. Past a few rows, they are mostly the lines of a grid, which are no quicker
/// to prove.
inline constexpr std::uint32_t pixels_in_long_row = 256;
inline constexpr int slow_depth = 16;
inline constexpr std::uint32_t blurred_samples = 6;
inline constexpr std::uint32_t few_rows = 8;
/// Once rectangles have used up the credit, a group of more pixels than this is hopeless.
inline constexpr std::size_t most_unpaid_singles = 4096;
/// A thread takes a batch of single pixels if one of its proofs can be given this credit. Each task that
/// succeeds lets this many more go side by side. Larger batches share more normal forms, and smaller ones
/// keep more threads busy.
inline constexpr long credit_for_task = 10'000;
inline constexpr long wave_growth = 8;
inline constexpr std::size_t fewest_batches = 32;
inline constexpr std::size_t most_pixels_in_batch = 16;
/// Bounds the memory for a map's undecided pixels.
inline constexpr std::uint64_t most_reasoned_pixels = 1 << 22;

/// Loops, at the default effort: the work on all of a plot's tables, which covers a square wave's 1,000
/// terms; and in one evaluation on a box, which covers 60,000 steps of a complex square.
inline constexpr std::uint64_t table_work = std::uint64_t{1} << 33;
inline constexpr std::uint64_t most_loop_work = 1 << 19;
/// A table's pieces, for each pixel of its side and of this many more. A wave of three crests a pixel takes
/// five.
inline constexpr std::uint64_t pieces_per_pixel = 8;
inline constexpr int spare_columns = 128;
/// The table of a Fourier sum has at most so many pieces, which take 24 MiB. Each term costs this much work,
/// and a unit for each piece. With shorter runs of pieces, finding their first angles would take longer than
/// the rest.
inline constexpr double most_fourier_pieces = 1 << 17;
inline constexpr std::uint64_t work_for_harmonic = 2048;
inline constexpr std::size_t shortest_fourier_run = 128;
/// A piece is good enough once its error is this part of a pixel and of the function's largest value, so that
/// few crests come that near an edge; or this part of its own value, which rounding blurs anyway.
inline constexpr double table_error_in_pixels = 0x1p-18;
inline constexpr double table_error_in_scales = 0x1p-22;
inline constexpr double table_error_in_values = 0x1p-36;
/// A piece is cut into at most this many, or that many if it has no bound, down to a part of a pixel.
inline constexpr int most_parts = 64;
inline constexpr int rough_parts = 8;
inline constexpr int finest_pixel_part = 32;
/// Three rough pieces in a row, within this part of the side, make a rough stretch.
inline constexpr int rough_stretch_part = 64;
/// For each pixel of the image, the searches get `least_depth` times the work of its loops, counted up to
/// this.
inline constexpr std::uint64_t most_extra_loop_work = 1 << 15;
/// A table that is rough over this part of its side is dropped, if the function takes no more than this work.
inline constexpr int useless_table_part = 4;
inline constexpr std::uint64_t work_without_table = 1 << 16;
/// A GPU evaluates a table's values if they are this many and this much work, and none would hold it up long.
inline constexpr std::size_t fewest_device_values = 256;
inline constexpr std::uint64_t least_device_work = 1 << 22;
inline constexpr std::uint64_t most_device_value_work = 1 << 20;

/// The digits of a pixel's place that Float128 holds with some ulps to spare.
inline constexpr int float128_digits = 122;
/// Past them a plot has twice the digits, which tell a curve from its tangent, and this many more.
inline constexpr int spare_bits = 64;
/// Past 128 bits, a plane of 16 by 16 regions serves them all if it is this thin: a quarter of a pixel.
inline constexpr float shared_strip = 0x1p-12F;
/// There the one search is charged this slowness, as no faster stage has taken most of its pixels.
inline constexpr std::uint64_t deep_slowness = 4;

/// Tracing: a piece is evaluated as a whole, as an arc and at both ends.
inline constexpr int evaluations_per_piece = 4;
/// Bounds a back end's memory. With more pieces in a round, the patch is traced in parts.
inline constexpr std::uint32_t most_pieces = 1 << 18;
/// Up to this many pieces are cut into sixteen and not four, which saves rounds, and so many whole curves
/// into 256.
inline constexpr std::uint64_t few_pieces = 64;
inline constexpr std::uint64_t few_curves = 4;
/// Where threads would stand idle, a round may have a part for this many pixels.
inline constexpr int pixels_per_idle_part = 32;
/// After an interruption, larger boxes of pieces are painted as one hull, so that the plot ends soon.
inline constexpr int most_pixels_when_late = 256;
/// Ends the cutting of a piece that never gets smaller on the plane.
inline constexpr int most_rounds = 160;
/// Even the least effort and the longest tape must follow an ordinary curve: this many pieces for each pixel
/// of the sides. A small image gets the work of a moderate one, and 128 bits a part of it.
inline constexpr int pieces_per_side_pixel = 32;
inline constexpr int fewest_traced_pixels = 1 << 17;
inline constexpr int float128_tracing_part = 16;
/// The curves of a list are mostly short, so this many share the work of one. More than the most cover the
/// image.
inline constexpr std::size_t curves_per_length = 32;
inline constexpr std::size_t most_paid_curves = 2048;

}  // namespace certiplot::tuning
