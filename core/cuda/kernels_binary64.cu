#include "cuda/plot_kernels.cuh"
#include "cuda/trace_kernels.cuh"

namespace certiplot {

template PlotKernel<double> kernel_in<double>(KernelVariant);
template TraceKernel<double> tracing_kernel();

}  // namespace certiplot
