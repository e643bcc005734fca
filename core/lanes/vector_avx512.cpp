#include "lanes/vector_unit_in.hpp"

namespace certiplot {

constinit const VectorUnit avx512_unit = vector_unit("AVX-512");

}  // namespace certiplot
