certiplot_layer(render USES certiplot::compile certiplot::lanes PRIVATE certiplot::symbolic fmt::fmt APART host_prover_*.cpp)
