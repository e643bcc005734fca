#include "cuda/plot_kernels.cuh"

namespace certiplot {

template const void* kernel_in<double>(Repertoire);

}  // namespace certiplot
