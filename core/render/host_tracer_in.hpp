// The definition of trace_on_host_in and make_host_arcs_in, for the files that compile it.
#pragma once

#include "lanes/crew.hpp"
#include "render/host_prover.hpp"
#include "render/tracing.hpp"

namespace certiplot {
namespace detail {

template <class T>
class HostRounds final : public RoundRunner<T> {
 public:
  HostRounds(const Job& job, const MapView& map, Cores cores, Passage<T>* latest)
      : job_(job), scene_(curve_scene<T>(job, map)), cores_(cores), latest_(latest) {
    if constexpr (Native<T>) rough_scene_ = curve_scene<float>(job, map);
  }

  void start(const PixelBox& clip, const std::vector<Piece<T>>& pieces) override {
    scene_.clip = rough_scene_.clip = clip;
    pieces_ = pieces;
  }

  Result<RoundCounts> advance(int cuts) override {
    RoundCounts counts;
    replace_pieces(pieces_.size() << cuts, Native<T> ? cores_.vectors : nullptr, counts,
                   [&](std::size_t index, Worker& worker, Piece<T>& part) {
                     part = pieces_[index >> cuts];
                     return keep_part(part, cuts, index % (1U << cuts)) && worker.evaluate(part);
                   });
    return sift_all(counts, false);
  }

  Result<RoundCounts> give_up() override { return sift_all({}, true); }

  Result<void> paint_undecided(const PixelBox& box) override {
    scene_.canvas.paint(box, Verdict::undecided, 0);
    return {};
  }

 private:
  template <class U>
  struct Tracing {
    Tracing(const CurveScene<U>& shared, Companions* companions, int slot_count, Passage<U>* latest)
        : scene(shared), slots(slot_count), tracer(scene, {slots.data(), 1}, latest) {
      scene.tape.companions = companions;
    }
    CurveScene<U> scene;
    std::vector<AffineForm<U>> slots;
    Tracer<U> tracer;
  };

  /// What a thread or a crew's member has. It makes a tracer when it needs one.
  struct Worker {
    const HostRounds& rounds;
    Companions* companions;
    RoundCounts counts{};
    std::optional<Tracing<float>> rough{};
    std::optional<Tracing<T>> fine{};

    bool evaluate(Piece<T>& piece) {
      const auto in = [&](auto& tracing, const auto& scene, auto latest, std::uint64_t& evaluations) {
        if (!tracing) tracing.emplace(scene, companions, rounds.curves().program.slots, latest);
        const bool is_kept = tracing->tracer.evaluate_piece(piece);
        evaluations += std::exchange(tracing->tracer.evaluations, 0);
        counts.work += std::exchange(tracing->tracer.work, 0);
        return is_kept;
      };
      if constexpr (Native<T>) {
        if (!piece.is_fine) return in(rough, rounds.rough_scene_, nullptr, counts.rough_evaluations);
      }
      return in(fine, rounds.scene_, rounds.latest_, counts.fine_evaluations);
    }
  };

  [[nodiscard]] const Curves& curves() const { return *job_.program().curves; }

  RoundCounts sift_all(RoundCounts counts, bool give_up) {
    replace_pieces(pieces_.size(), nullptr, counts, [&](std::size_t index, Worker& worker, Piece<T>& piece) {
      piece = pieces_[index];
      return job_.interrupted()
                 ? sift(scene_.canvas, piece, true, worker.counts.lost, tuning::most_pixels_when_late)
                 : sift(scene_.canvas, piece, give_up, worker.counts.lost);
    });
    counts.left = static_cast<std::uint32_t>(pieces_.size());
    return counts;
  }

  /// The pieces become those that `make` fills in and returns true for, in any order.
  template <class Make>
  void replace_pieces(std::size_t items, const VectorUnit* vectors, RoundCounts& counts, Make make) {
    constexpr std::size_t batch_alone = 64;
    const std::size_t batch = vectors != nullptr ? batch_for_crews(items, cores_.threads) : batch_alone;
    const CrewPlan plan{vectors, curves().program, job_.stop, curves().slots.data()};
    const int threads = static_cast<int>(
        std::min<std::size_t>(thread_count(cores_.threads), divide_rounding_up(items, batch_alone)));
    made_.clear();
    made_.reserve(items);
    share_among_crews(plan, divide_rounding_up(items, batch), threads,
                      [&](WorkItems& batches, Companions* companions) {
                        const UpwardRounding rounding;
                        Worker worker{*this, companions};
                        std::vector<Piece<T>> own;
                        for (bool more = true; more; own.clear()) {
                          while (more && own.size() < batch_alone / 4) {
                            const std::size_t first = batches.next().value_or(items) * batch;
                            more = first < items;
                            for (std::size_t index = first; index < std::min(first + batch, items); ++index) {
                              if (Piece<T> piece{}; make(index, worker, piece)) own.push_back(piece);
                            }
                          }
                          const std::lock_guard lock(batches.mutex);
                          made_.insert(made_.end(), own.begin(), own.end());
                          counts += std::exchange(worker.counts, {});
                        }
                      });
    pieces_.swap(made_);
  }

  const Job& job_;
  CurveScene<T> scene_;
  CurveScene<float> rough_scene_{};
  Cores cores_;
  Passage<T>* latest_;
  std::vector<Piece<T>> pieces_;
  std::vector<Piece<T>> made_;
};

template <class T>
CurveWitness witness_of(const Passage<T>& passage) {
  // An arc may run on without bound, and no window reaches this far.
  const auto exact = [far = power_of_two<Float128>(Rational::max_exponent)](const T& end) {
    return to_fraction(maximum(-far, minimum(Float128(end), far)));
  };
  const UpwardRounding rounding;
  ParameterBox parameters{rounded_to<double>(passage.piece.t)};
  std::ranges::copy(passage.piece.integers, &parameters[parameter::m]);
  return {{exact(passage.x.lo), exact(passage.x.hi), exact(passage.y.lo), exact(passage.y.hi)},
          passage.piece.curve,
          parameters};
}

template <class T>
class HostArcsIn final : public HostArcs {
 public:
  explicit HostArcsIn(const Job& job)
      : scene_(curve_scene<T>(job, {})), slots_(job.program().curves->program.slots) {
    const auto span = [](int pixels) { return PixelSpan{0, static_cast<std::uint16_t>(pixels)}; };
    scene_.clip = {span(job.patch.size.width), span(job.patch.size.height)};
  }

  ArcPlace place_of(std::size_t curve, const ParameterBox& parameters) override {
    Piece<T> piece{interval_in<T>(parameters[parameter::t]), {}, {},          {},
                   static_cast<std::uint16_t>(curve),        0,  Cut::along_t};
    std::copy_n(&parameters[parameter::m], whole_parameters, piece.integers.begin());
    Run run;
    const auto sample = Tracer<T>(scene_, {slots_.data(), 1}).template sample<AffineForm<T>>(piece, run);
    const auto thickness = [&](const Axis<T>& axis, int slot) {
      return width(rounded_to<double>(position_of(axis, slots_[slot].plane.offset)));
    };
    const CurveSlots outputs = scene_.slots[curve];
    return {rounded_to<double>(sample.across) + exactly(1.0 * scene_.x.anchor),
            rounded_to<double>(sample.down) + exactly(1.0 * scene_.y.anchor),
            std::hypot(thickness(scene_.x, outputs.x), thickness(scene_.y, outputs.y)), sample.is_absent(),
            sample.condition == truth::always && (sample.decoration & decoration::broken) == 0};
  }

 private:
  CurveScene<T> scene_;
  UpwardRounding rounding_;
  std::vector<AffineForm<T>> slots_;
};

}  // namespace detail

template <class T>
std::unique_ptr<HostArcs> make_host_arcs_in(const Job& job) {
  return std::make_unique<detail::HostArcsIn<T>>(job);
}

template <class T>
Traced trace_on_host_in(const Job& job, Precision base, const MapView& map, Cores cores,
                        std::optional<CurveWitness>* witness) {
  constexpr std::uint16_t no_curve = 0xffff;
  Passage<T> latest{};
  latest.piece.curve = no_curve;
  detail::HostRounds<T> rounds(job, map, cores, witness != nullptr ? &latest : nullptr);
  const Traced traced = trace_in_rounds<T>(job, base, rounds).value();
  if (witness != nullptr && latest.piece.curve != no_curve) *witness = detail::witness_of(latest);
  return traced;
}

}  // namespace certiplot
