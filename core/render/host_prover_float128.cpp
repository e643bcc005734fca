#include "interval/long_numbers.hpp"
// These come after it, since it acts on them.
#include "render/host_prover_in.hpp"
#include "render/host_tracer_in.hpp"

namespace certiplot {

template std::unique_ptr<HostProver> make_host_prover_in<Float128>(const Job&, std::uint32_t*);
template std::unique_ptr<HostArcs> make_host_arcs_in<Float128>(const Job&);
template Traced trace_on_host_in<Float128>(const Job&, Precision, const MapView&, Cores,
                                           std::optional<CurveWitness>*);

}  // namespace certiplot
