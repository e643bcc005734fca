// Plots on the CPU.
#pragma once

#include <memory>

#include "lanes/block.hpp"
#include "render/backend.hpp"

namespace certiplot {

/// With 0 threads, uses every core. It uses the widest vector instructions that the CPU has, up to `most`;
/// the verdicts are the same with any.
std::unique_ptr<Backend> make_cpu_backend(int threads = 0, Vectors most = Vectors::avx512);

}  // namespace certiplot
