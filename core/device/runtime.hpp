// The CUDA runtime behind values that clean up, and errors that name their cause. Only for builds with CUDA.
#pragma once

#include <cuda_runtime.h>

#include <span>
#include <utility>

#include "bits/align.hpp"
#include "device/gpu.hpp"

namespace certiplot {

/// After an error every call does nothing, so a sequence of calls needs one check, at `wait`.
class Stream {
 public:
  Stream() { note(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "creating a stream"); }
  ~Stream() { cudaStreamDestroy(stream_); }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  [[nodiscard]] bool is_well() const { return status_.has_value(); }
  [[nodiscard]] bool is_busy() const { return cudaStreamQuery(stream_) == cudaErrorNotReady; }

  /// `activity` completes "CUDA failed while".
  void note(cudaError_t status, const char* activity) {
    if (is_well() && status != cudaSuccess)
      status_ = fail(Fault::unavailable, cuda_failure(activity, status, cudaGetErrorString(status)));
  }

  /// Every kernel is launched here, so that a fault names the latest activity.
  template <class Argument>
  void launch(const char* activity, void (*kernel)(Argument), unsigned blocks, unsigned threads,
              std::size_t shared_bytes, Argument argument) {
    void* address = &argument;
    const auto* entry = reinterpret_cast<const void*>(kernel);
    activity_ = activity;
    if (is_well()) note(cudaLaunchKernel(entry, blocks, threads, &address, shared_bytes, stream_), activity);
  }

  template <class T>
  void copy(T* target, const T* source, std::size_t count) {
    if (is_well() && count > 0)
      note(cudaMemcpyAsync(target, source, count * sizeof(T), cudaMemcpyDefault, stream_), "copying memory");
  }

  void copy_rows(void* target, std::size_t target_pitch, const void* source, std::size_t pitch,
                 std::size_t width, std::size_t height) {
    if (is_well() && height > 0)
      note(cudaMemcpy2DAsync(target, target_pitch, source, pitch, width, height, cudaMemcpyDefault, stream_),
           "copying the map");
  }

  void fill(void* target, std::uint8_t byte, std::size_t bytes) {
    if (is_well()) note(cudaMemsetAsync(target, byte, bytes, stream_), "clearing memory");
  }

  void fill_rows(void* target, std::uint8_t byte, std::size_t pitch, std::size_t width, std::size_t height) {
    if (is_well()) note(cudaMemset2DAsync(target, pitch, byte, width, height, stream_), "clearing the map");
  }

  /// Waits for all that was asked, and reports the first error since the last call.
  Result<void> wait() {
    note(cudaStreamSynchronize(stream_), activity_);
    return std::exchange(status_, {});
  }

 private:
  cudaStream_t stream_ = nullptr;
  Result<void> status_;
  const char* activity_ = "starting";
};

/// An array in the GPU's memory. Growing it loses what it held.
template <class T>
class DeviceArray {
 public:
  DeviceArray() = default;
  ~DeviceArray() { cudaFree(data_); }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;

  [[nodiscard]] T* data() const { return data_; }

  T* reserve(Stream& stream, std::size_t count) {
    if (count <= capacity_ || !stream.is_well()) return data_;
    release();
    stream.note(cudaMalloc(&data_, count * sizeof(T)), "allocating memory");
    capacity_ = data_ != nullptr ? count : 0;
    return data_;
  }

  void release() {
    cudaFree(std::exchange(data_, nullptr));
    capacity_ = 0;
  }

  T* upload(Stream& stream, std::span<const T> values) {
    stream.copy(reserve(stream, values.size()), values.data(), values.size());
    return data_;
  }

 private:
  T* data_ = nullptr;
  std::size_t capacity_ = 0;
};

/// An array in the host's memory, which the GPU copies to and from with no stop on the way.
template <class T>
class PinnedArray {
 public:
  PinnedArray(Stream& stream, std::size_t count) {
    stream.note(cudaMallocHost(&data_, count * sizeof(T)), "allocating pinned memory");
  }
  ~PinnedArray() { cudaFreeHost(data_); }
  PinnedArray(const PinnedArray&) = delete;
  PinnedArray& operator=(const PinnedArray&) = delete;

  [[nodiscard]] T* data() const { return data_; }

 private:
  T* data_ = nullptr;
};

/// Has a thread of the kernel work on each item, in place.
template <class Item>
Result<std::vector<Item>> run_on_each(const char* activity, void (*kernel)(std::span<Item>),
                                      std::vector<Item> items) {
  constexpr unsigned threads = 128;
  Stream stream;
  DeviceArray<Item> copy;
  const std::span there(copy.upload(stream, items), items.size());
  if (!items.empty())
    stream.launch(activity, kernel, divide_rounding_up(items.size(), threads), threads, 0, there);
  stream.copy(items.data(), there.data(), items.size());
  return stream.wait().map([&] { return std::move(items); });
}

}  // namespace certiplot
