#include "lanes/vector_unit_in.hpp"

namespace certiplot {

constinit const VectorUnit avx2_unit = vector_unit("AVX2");

}  // namespace certiplot
