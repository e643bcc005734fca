#include "render/host_prover_in.hpp"
#include "render/host_tracer_in.hpp"

namespace certiplot {

template std::unique_ptr<HostProver> make_host_prover_in<double>(const Job&, std::uint32_t*);
template std::unique_ptr<HostArcs> make_host_arcs_in<double>(const Job&);
template Traced trace_on_host_in<double>(const Job&, Precision, const MapView&, Cores,
                                         std::optional<CurveWitness>*);

}  // namespace certiplot
