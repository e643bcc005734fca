#include "render/tables.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/thread_pool.hpp"
#include "render/fourier_table.hpp"
#include "render/host_values.hpp"
#include "render/layout.hpp"
#include "render/tuning.hpp"

namespace certiplot::tabulating {
namespace {

class Tabulator {
 public:
  Tabulator(const TableRecipe& recipe, Side along, Side across, std::uint64_t budget, const StopFlag& stop,
            const ValueRunner& runner)
      : recipe_(recipe), along_(along), across_(across), budget_(budget), stop_(stop), runner_(runner) {}

  std::vector<TablePiece> pieces;  ///< In order. With none, the function goes without a table.
  double narrow = 0;
  std::uint64_t work = 0;  ///< Of the function's own instructions.
  Result<void> status;

  void run() {
    pieces = fourier_table(recipe_.fourier, along_, across_, budget_, stop_, runner_.threads);
    if (!pieces.empty()) {
      work = loop_work_of(recipe_.function);
      return;
    }
    work = work_of(recipe_.function);
    fitted_work_ = recipe_.slope ? work_of(*recipe_.slope) : work;
    remainder_work_ = work_of(recipe_.remainder);
    if (recipe_.axes == 0) {
      pieces = {{-no_bound, no_bound, at(recipe_.function, work, {exactly(0.0)}).front(), no_bound, 0, {}}};
      pieces.front().range.decoration &= decoration::undefined;
      return;
    }
    divide();
    std::ranges::sort(pieces, {}, &TablePiece::from);
    fit_smooth_pieces();
    if (recipe_.slope) anchor();
    for (TablePiece& piece : pieces) {
      if (is_smooth(piece)) bound(piece);
    }
    if (recipe_.slope) settle_signs();
    std::vector<Range> rough;
    double rough_width = 0;
    for (const TablePiece& piece : pieces) {
      if (!is_smooth(piece) && !is_undefined(piece.range)) rough.push_back({piece.from, piece.to});
    }
    const bool affordable = rough.size() * work <= budget_;
    const Values ranges = at(recipe_.function, work, affordable ? rough : std::vector<Range>());
    for (std::size_t index = 0; TablePiece & piece : pieces) {
      if (is_smooth(piece) || is_undefined(piece.range)) continue;
      piece.range = affordable ? ranges[index++] : unknown<DecoratedInterval<double>>();
      if (!is_undefined(piece.range)) rough_width += piece.to - piece.from;
    }
    const double columns = rough_width / along_.pixel() + 1;
    if (columns * across_.pixels * static_cast<double>(work) <= static_cast<double>(budget_))
      narrow = along_.pixel() / 2;
    if (rough_width > width(along_.extent) / tuning::useless_table_part && work <= tuning::work_without_table)
      pieces.clear();
  }

  DecoratedInterval<double> at_zero() {
    const bool wanted = recipe_.axes != 0 && !pieces.empty() && holds_zero(along_.extent) &&
                        work <= tuning::most_device_value_work;
    return wanted ? at(recipe_.function, work, {exactly(0.0)}).front() : unknown<DecoratedInterval<double>>();
  }

 private:
  [[nodiscard]] const Program& fitted() const { return recipe_.slope ? *recipe_.slope : recipe_.function; }

  std::uint64_t work_of(const Program& program) {
    HostValues values(program, stop_);
    std::uint64_t most = 1;
    for (int index = 0; index < (recipe_.axes == 0 ? 0 : 2) && most < tuning::most_work_in_pixel; ++index) {
      const Range place = exactly(along_.sample(3 * index, 4).lo);
      values.at(place, place);
      most = std::max(most, values.work);
    }
    return program.loops && recipe_.axes == 0 ? program.loops->typical_work : most;
  }

  Values at(const Program& program, std::uint64_t work_each, const std::vector<Range>& places) {
    Values values(places.size(), unknown<DecoratedInterval<double>>());
    if (runner_.on_device && !has_special_functions(program) && work_each <= tuning::most_device_value_work &&
        places.size() >= tuning::fewest_device_values &&
        work_each * places.size() >= tuning::least_device_work) {
      const std::size_t slice = tuning::most_work_in_round / work_each;
      for (std::size_t first = 0; first < places.size() && status && !stop_.is_raised(); first += slice) {
        Values boxes;
        for (const Range& place : std::span(places).subspan(first, std::min(slice, places.size() - first)))
          boxes.insert(boxes.end(), 2, {place, 0});
        status = runner_.on_device(program, boxes).map([&](const Values& found) {
          std::ranges::copy(found, values.begin() + static_cast<std::ptrdiff_t>(first));
        });
      }
      return values;
    }
    share_work(places.size(), runner_.threads, [&](WorkItems& items) {
      HostValues host(program, stop_);
      while (const auto item = items.next()) values[*item] = host.at(places[*item], places[*item]);
    });
    return values;
  }

  /// Leaves pieces whose error is that of interpolating, and whose range is that of what is fitted.
  void divide() {
    const std::uint64_t piece_work = (points + 2) * fitted_work_ + remainder_work_;
    const std::size_t most = std::min<std::uint64_t>(
        budget_ / piece_work, tuning::pieces_per_pixel * (along_.pixels + tuning::spare_columns));
    const Range wanted = along_.extent + Range{-along_.pixel(), along_.pixel()};
    const double size = std::ldexp(1.0, exponent_of(width(wanted)) - 2);
    std::vector<TablePiece> open;
    for (double index = std::floor(wanted.lo / size) - 1; index * size < wanted.hi; ++index) {
      if ((index + 1) * size > wanted.lo)
        open.push_back({index * size, (index + 1) * size, {}, no_bound, 0, {}});
    }
    if (open.size() > most) pieces = std::exchange(open, {});
    tolerance_ = across_.pixel() * tuning::table_error_in_pixels;
    while (!open.empty()) {
      std::vector<int> parts = judge(open);
      // What the budget does not allow is halved, from the finest cuts down.
      const auto total = [&] {
        return pieces.size() + std::reduce(parts.begin(), parts.end(), std::size_t{0});
      };
      for (int limit = tuning::most_parts / 2; limit > 0 && total() > most; limit /= 2) {
        for (int& count : parts) count = std::min(count, limit);
      }
      std::vector<TablePiece> next;
      for (std::size_t index = 0; index < open.size(); ++index) {
        const TablePiece& piece = open[index];
        if (parts[index] == 1) pieces.push_back(piece);
        const double step = (piece.to - piece.from) / parts[index];
        for (int part = 0; parts[index] > 1 && part < parts[index]; ++part) {
          const double from = fma_up(step, static_cast<double>(part), piece.from);
          const double to = part + 1 == parts[index] ? piece.to : fma_up(step, part + 1.0, piece.from);
          if (from < to && to > wanted.lo && from < wanted.hi)
            next.push_back({from, to, {}, no_bound, 0, {}});
        }
      }
      open = std::move(next);
    }
  }

  /// Fills in the pieces, and tells into how many each should be cut.
  std::vector<int> judge(std::vector<TablePiece>& open) {
    std::vector<Range> places;
    places.reserve(2 * open.size());
    for (const TablePiece& piece : open) places.push_back({piece.from, piece.to});
    const Values remainders = at(recipe_.remainder, remainder_work_, places);
    for (const TablePiece& piece : open) places.push_back(centre_of(piece));
    const Values values = at(fitted(), fitted_work_, places);
    const auto size_at = [&](std::size_t index) {
      const double size = abs(values[open.size() + index]).lo;
      return is_finite(size) ? size : 0;
    };
    if (std::exchange(is_first_round_, false)) {
      double largest = 0;
      for (std::size_t index = 0; index < open.size(); ++index) largest = std::max(largest, size_at(index));
      if (largest > 0) tolerance_ = std::min(tolerance_, largest * tuning::table_error_in_scales);
    }

    std::vector<int> parts(open.size(), 1);
    for (std::size_t index = 0; index < open.size() && !stop_.is_raised(); ++index) {
      TablePiece& piece = open[index];
      const double length = piece.to - piece.from;
      double error = is_partial(remainders[index]) ? no_bound : mul_up(2.0, mag(remainders[index]));
      for (int power = 0; power < points; ++power) error = mul_up(error, mul_up(radius_of(piece).hi, 0.5));
      const double allowed = std::max(tolerance_, size_at(index) * tuning::table_error_in_values);
      piece.error = no_bound;
      if (error <= allowed || error < width(values[index]) / 2) piece.error = error;
      // The slope may be undefined where the function is not.
      piece.range = recipe_.slope ? unknown<DecoratedInterval<double>>() : values[index];
      if (error <= allowed || is_undefined(values[index]) ||
          length <= along_.pixel() / tuning::finest_pixel_part)
        continue;
      // The bound on a wide piece is often far too high, so many parts are reached in two rounds.
      const double wanted = std::pow(error / allowed, 1.0 / points);
      const double cautious = wanted > tuning::rough_parts ? wanted / 4 : wanted;
      parts[index] = is_finite(error)
                         ? static_cast<int>(std::clamp<double>(std::ceil(cautious), 2, tuning::most_parts))
                         : tuning::rough_parts;
    }
    // Cutting finds the few points that make a piece rough, and is of no use amid a rough stretch.
    const auto is_rough = [&](std::size_t index) {
      return !is_finite(mag(remainders[index])) || is_partial(remainders[index]);
    };
    for (std::size_t index = 1; index + 1 < open.size(); ++index) {
      const double length = open[index + 1].to - open[index - 1].from;
      if (is_rough(index - 1) && is_rough(index) && is_rough(index + 1) && !is_undefined(values[index - 1]) &&
          !is_undefined(values[index + 1]) && length < width(along_.extent) / tuning::rough_stretch_part &&
          open[index - 1].to == open[index].from && open[index].to == open[index + 1].from)
        parts[index] = 1;
    }
    return parts;
  }

  void fit_smooth_pieces() {
    std::vector<TablePiece*> smooth;
    std::vector<Range> places;
    for (TablePiece& piece : pieces) {
      if (!is_smooth(piece)) continue;
      smooth.push_back(&piece);
      for (int point = 0; point < points; ++point)
        places.push_back(
            intersect(centre_of(piece) + radius_of(piece) * chebyshev_at(1, point), {piece.from, piece.to}));
    }
    const Values values = at(fitted(), fitted_work_, places);
    share_work(smooth.size(), runner_.threads, [&](WorkItems& items) {
      const UpwardRounding rounding;
      while (const auto item = items.next()) {
        fit(*smooth[*item], std::span(values).subspan(*item * points, points));
        if (recipe_.slope) integrate(*smooth[*item]);
      }
    });
  }

  /// The pieces hold integrals of the slope from their centres. In each run of smooth ones, one value of the
  /// function places them all, and tells whether it is defined there.
  void anchor() {
    std::vector<std::array<std::size_t, 3>> runs;  // The first, the one with the anchor, and the end.
    std::vector<Range> places;
    for (std::size_t first = 0, end = 0; first < pieces.size(); first = ++end) {
      while (end < pieces.size() && is_smooth(pieces[end])) ++end;
      if (first == end) continue;
      const auto run = std::span(pieces).subspan(first, end - first);
      const auto widest = std::ranges::max_element(run, {}, [](const TablePiece& piece) {
        return std::pair(piece.to - piece.from, -magnitude(piece.from + piece.to));
      });
      runs.push_back({first, first + (widest - run.begin()), end});
      places.push_back(centre_of(*widest));
    }
    if (places.size() * work > budget_) places.clear();
    Values anchors = at(recipe_.function, work, places);
    anchors.resize(runs.size(), unknown<DecoratedInterval<double>>());
    for (std::size_t index = 0; index < runs.size(); ++index) {
      const auto [first, middle, end] = runs[index];
      const auto rise = [this](std::size_t piece, double side) {
        Range sum{-pieces[piece].error, pieces[piece].error};
        for (int k = 0; k <= points; ++k)
          sum = sum + exactly(pieces[piece].coefficients[k] * (k % 2 == 0 ? 1 : side));
        return sum;
      };
      std::vector<Range> centres(end - first, anchors[index]);
      for (std::size_t next = middle + 1; next < end; ++next)
        centres[next - first] = centres[next - first - 1] + rise(next - 1, 1) - rise(next, -1);
      for (std::size_t next = middle; next-- > first;)
        centres[next - first] = centres[next - first + 1] + rise(next + 1, -1) - rise(next, 1);
      for (std::size_t next = first; next < end; ++next) {
        TablePiece& piece = pieces[next];
        const Range level = centres[next - first] + exactly(piece.coefficients[0]);
        const bool known = !is_partial(anchors[index]) && is_finite(width(level));
        piece.coefficients[0] = known ? midpoint(level.lo, level.hi) : 0;
        piece.error = known ? add_up(piece.error, mag(level - exactly(piece.coefficients[0]))) : no_bound;
        if (is_undefined(anchors[index])) piece.range = anchors[index];
      }
    }
  }

  /// An integral that is zero on a stretch, or only tends to zero there, keeps its sign in its own enclosure
  /// and not in a polynomial's. That matters, since zero is usually an edge.
  void settle_signs() {
    std::vector<TablePiece*> near_zero;
    std::vector<Range> places;
    for (TablePiece& piece : pieces) {
      if (!is_smooth(piece)) continue;
      const auto [left, right] = chebyshev_sums(piece.coefficients, -1, 1);
      if (std::min(magnitude(left), magnitude(right)) > 2 * piece.error) continue;
      near_zero.push_back(&piece);
      places.push_back({piece.from, piece.to});
    }
    if (places.size() * work > budget_) return;
    const Values ranges = at(recipe_.function, work, places);
    for (std::size_t index = 0; index < ranges.size(); ++index) {
      if (!is_undefined(ranges[index]))
        near_zero[index]->range = {intersect<double>(near_zero[index]->range, ranges[index]), 0};
    }
  }

  const TableRecipe& recipe_;
  Side along_;
  Side across_;
  std::uint64_t budget_;
  const StopFlag& stop_;
  const ValueRunner& runner_;
  std::uint64_t fitted_work_ = 0;
  std::uint64_t remainder_work_ = 0;
  double tolerance_ = 0;
  bool is_first_round_ = true;
};

/// The most that the loops add to an evaluation, over a few pixels.
std::uint64_t sampled_work(const Program& program, const Side& x, const Side& y, const StopFlag& stop) {
  HostValues values(program, stop);
  std::uint64_t most = 0;
  constexpr int count = tuning::sampled_pixels;
  for (int index = 0; index < count; ++index) {
    std::uint64_t work = 0;
    for (int clause = 0; clause < std::min(static_cast<int>(program.clauses.size()), count); ++clause) {
      values.at(x.sample(index, count), y.sample(13 * index % count, count), clause);
      work = std::max(work, values.work - program.clauses[clause].cost);
    }
    most = std::max(most, work);
  }
  return most;
}

}  // namespace
}  // namespace certiplot::tabulating

namespace certiplot {

Result<std::shared_ptr<const Program>> fit_to_window(const PlotRequest& request, const StopFlag& stop,
                                                     const ValueRunner& runner) {
  using namespace tabulating;
  if (!request.program->loops) return request.program;
  const std::optional<Precision> precision = ExactAxes(request.window, request.size).precision();
  if (!precision) return request.program;
  const auto side = [](const Edge& from, const Edge& to, int pixels) {
    return Side{enclose_in<double>(enclose(from.lo, to.hi)), pixels};
  };
  const Side x = side(request.window.x0, request.window.x1, request.size.width);
  const Side y = side(request.window.y0, request.window.y1, request.size.height);
  chebyshev_at(0, 0);
  const UpwardRounding rounding;
  const auto capped = [](std::uint64_t work) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(work, most_value_work));
  };

  auto program = std::make_shared<Program>(*request.program);
  Loops& loops = *program->loops;
  loops.tables.clear();
  loops.pieces.clear();
  std::uint64_t skipped = 0;
  for (const auto& recipe : loops.recipes) {
    if (*precision > Precision::binary64) break;
    const bool upright = recipe->axes == axis_y;
    Tabulator table(*recipe, upright ? y : x, upright ? x : y,
                    at_effort(tuning::table_work, request.effort) / loops.recipes.size(), stop, runner);
    table.run();
    if (!table.status) return fail(table.status.error());
    const auto begin = static_cast<std::uint32_t>(loops.pieces.size());
    std::ranges::copy(table.pieces, std::back_inserter(loops.pieces));
    loops.tables.push_back(
        {begin, static_cast<std::uint32_t>(loops.pieces.size()), table.narrow, table.at_zero()});
    skipped += table.pieces.empty() ? 0 : table.work;
  }
  loops.most_work = capped(at_effort(tuning::most_loop_work, request.effort));
  loops.typical_work = capped(sampled_work(*program, x, y, stop));
  loops.work_without_tables = capped(loops.typical_work + skipped);
  return program;
}

}  // namespace certiplot
