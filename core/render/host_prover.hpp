// The prover and the tracer on the CPU, in a precision that is chosen at run time.
#pragma once

#include <memory>

#include "lanes/block.hpp"
#include "render/explain.hpp"
#include "render/staged_plot.hpp"

namespace certiplot {

/// What work on the CPU may use.
struct Cores {
  int threads = 1;
  const VectorUnit* vectors = nullptr;
};

/// The first proof of existence that a search found.
struct Evidence {
  Rule rule;
  ExactBox box;
};

/// Where a curve was proven to pass.
struct CurveWitness {
  ExactBox box;
  std::size_t curve;
  ParameterBox parameters;
};

/// A prover for one thread. It sets its thread's rounding mode for as long as it lives, so make, use and end
/// it in one scope.
class HostProver {
 public:
  virtual ~HostProver() = default;

  /// Fills in the live clauses of the region that holds a tile.
  virtual void find_live_clauses(const Tile& tile) = 0;
  /// As Prover::matters.
  virtual bool matters(const Tile& tile, int clause) = 0;

  /// A tile's truth value, and its strip if the word has one. Rules clauses out in the tile's state.
  virtual Strip evaluate_box(Tile& tile) = 0;
  virtual Strip evaluate_cell(Tile& tile, Cell cell) = 0;
  /// What evaluate_box gives for the pixel may be `known`.
  virtual Outcome classify_pixel(Tile pixel, const Strip* known = nullptr) = 0;
  virtual Outcome search(Tile pixel, const Stage& stage, Allowance allowance,
                         std::optional<Evidence>* evidence = nullptr) = 0;

  /// The live instructions on a whole pixel, with their results.
  virtual std::vector<TraceStep> trace(Tile pixel) = 0;
  virtual ExactBox box_of(Tile pixel, Cell cell) = 0;

  /// Adds what it has done since the last call.
  virtual void add_counts(StageCounts& counts) = 0;
};

/// Where a curve lies for some values of its parameters, in pixels from a patch's corner.
struct ArcPlace {
  Interval<double> across;
  Interval<double> down;
  /// It is this near to a point that moves evenly with t.
  double thickness;
  bool absent;
  /// It is there for all the values, and has no jump.
  bool unbroken;
};

/// Encloses arcs of a program's curves. It sets the rounding mode as a HostProver does.
class HostArcs {
 public:
  virtual ~HostArcs() = default;
  virtual ArcPlace place_of(std::size_t curve, const ParameterBox& parameters) = 0;
};

/// Each precision is compiled in a file of its own, where the two share one evaluator.
template <class T>
std::unique_ptr<HostProver> make_host_prover_in(const Job& job, std::uint32_t* live_clauses);
template <class T>
std::unique_ptr<HostArcs> make_host_arcs_in(const Job& job);
template <class T>
Traced trace_on_host_in(const Job& job, Precision base, const MapView& map, Cores cores,
                        std::optional<CurveWitness>* witness);

/// For a program with more bits than Float128 has.
std::unique_ptr<HostProver> make_deep_prover(const Job& job, std::uint32_t* live_clauses);

inline std::unique_ptr<HostProver> make_host_prover(const Job& job, Precision precision,
                                                    std::uint32_t* live_clauses) {
  if (precision == Precision::exact && job.program().is_deep()) return make_deep_prover(job, live_clauses);
  constexpr std::array by_precision{make_host_prover_in<float>, make_host_prover_in<double>,
                                    make_host_prover_in<Float128>, make_host_prover_in<Rational>};
  return by_precision[static_cast<int>(precision)](job, live_clauses);
}

/// In binary64 or in 128 bits.
inline std::unique_ptr<HostArcs> make_host_arcs(const Job& job, Precision precision) {
  return precision >= Precision::binary128 ? make_host_arcs_in<Float128>(job)
                                           : make_host_arcs_in<double>(job);
}

/// As trace_in_rounds. With a `witness` to fill, it takes one thread and starts from binary64 or more.
inline Traced trace_on_host(const Job& job, Precision base, const MapView& map, Cores cores,
                            std::optional<CurveWitness>* witness = nullptr) {
  return (base == Precision::binary128 ? trace_on_host_in<Float128>
                                       : trace_on_host_in<double>)(job, base, map, cores, witness);
}

}  // namespace certiplot
