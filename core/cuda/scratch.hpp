// The large working memory on the GPU.
#pragma once

#include <array>

#include "cuda/stream.hpp"

namespace certiplot {

/// The stages of a patch use it, and then the tracing of its curves. Neither leaves anything there.
struct Scratch {
  /// Queues of pixels, or pieces of curves.
  std::array<DeviceArray<std::byte>, 2> lists;
  DeviceArray<std::byte> slots;

  template <class T>
  T* reserve_list(Stream& stream, int index, std::size_t count) {
    return reinterpret_cast<T*>(lists[index].reserve(stream, count * sizeof(T)));
  }
};

}  // namespace certiplot
