#include "cuda/plot_kernels.cuh"
#include "cuda/trace_kernels.cuh"

namespace certiplot {

template PlotKernel<float> kernel_in<float>(KernelVariant);
template TraceKernel<float> tracing_kernel();

}  // namespace certiplot
