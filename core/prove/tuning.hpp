// The tuned numbers of the searches. They decide how much is proven and how soon; no proof rests on one.
#pragma once

namespace certiplot::tuning {

/// A cell is evaluated again while its strip leaves less than a part of it, since a narrow plane is thinner.
inline constexpr int most_contractions = 3;
inline constexpr int worthwhile_shrinking = 4;
/// A cell 2^this times as long as wide is split along its length too, in case the hint at an axis misleads.
inline constexpr int sliver_bits = 12;
/// A cell or an arc is widened by this part of itself, to catch a crossing that lies right on a cut.
inline constexpr int margin_parts = 8;
/// One box's search through parameters leaves a pixel enough work for this many boxes.
inline constexpr int boxes_per_search = 16;
/// Once rounding is in the way, a search keeps only this part of its work: the next precision will do better.
inline constexpr int blurred_work_parts = 8;
/// A team splits finer the wider it is, so each of this many threads add one allowance for reaching `full`.
inline constexpr int threads_per_allowance = 16;

/// The most pixels that a piece of a curve reads or paints in one box. A larger one is cheaper to cut.
inline constexpr int most_pixels_scanned = 4096;
/// A piece below this share of a pixel may be given up where rounding cannot tell its ends from an edge.
inline constexpr float tiny_piece = 0.0625F;
/// binary32 hands a piece on once it is no longer than this many times the error of its ends; or its range of
/// t is this part of its values, or of the smallest; or a parameter is past the largest.
inline constexpr int rough_errors_in_piece = 16;
inline constexpr double shortest_rough_part = 0x1p-18;
inline constexpr double smallest_rough_value = 0x1p-16;
inline constexpr double largest_rough_value = 0x1p16;
/// A plane gathers up to about this many times the rounding error of a point.
inline constexpr int plane_error_factor = 32;

}  // namespace certiplot::tuning
