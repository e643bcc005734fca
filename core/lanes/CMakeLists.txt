if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  set(unused vector_avx2.cpp vector_avx512.cpp)
endif()
find_package(Boost CONFIG REQUIRED COMPONENTS context)
certiplot_layer(lanes USES certiplot::prove PRIVATE Boost::context EXCEPT ${unused})
set_source_files_properties(vector_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
# GCC 12's own AVX-512 header sets off the last warnings.
set_source_files_properties(vector_avx512.cpp PROPERTIES COMPILE_OPTIONS
                            "-mavx512f;-mavx512dq;-mfma;-Wno-uninitialized;-Wno-maybe-uninitialized")
