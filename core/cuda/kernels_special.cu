// The kernels that have the special functions. All that a file's kernels may call counts toward their stacks.
#define CERTIPLOT_SPECIAL_KERNELS
#include "cuda/plot_kernels.cuh"
#include "cuda/trace_kernels.cuh"

namespace certiplot {

PlotKernel<float> special_kernel() { return run_pass<KernelVariant::special, float>; }

template <class T>
TraceKernel<T> special_tracing_kernel() {
  return evaluate_parts<T, true>;
}
template TraceKernel<float> special_tracing_kernel();
template TraceKernel<double> special_tracing_kernel();

}  // namespace certiplot
