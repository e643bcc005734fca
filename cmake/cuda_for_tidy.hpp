// Declares what nvcc builds in, so that clang-tidy can read .cu files as C++. Never compiled.
#pragma once

#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#define __launch_bounds__(...)
#undef __grid_constant__
#define __grid_constant__

void __syncthreads();
void __syncwarp(unsigned mask = ~0U);
unsigned __ballot_sync(unsigned mask, int predicate);
int __any_sync(unsigned mask, int predicate);
int __popc(unsigned word);
int __ffs(int word);
template <class T>
T __shfl_sync(unsigned mask, T value, int lane, int width = 32);
template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32);
template <class T>
T __shfl_xor_sync(unsigned mask, T value, int lanes, int width = 32);
template <class T, class U>
T atomicAdd(T* address, U value);
template <class T>
T atomicMax(T* address, T value);
template <class T>
T atomicOr(T* address, T value);
template <class T>
void surf2Dwrite(T value, cudaSurfaceObject_t surface, int x, int y);
