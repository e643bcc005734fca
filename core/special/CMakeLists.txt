find_library(ARB_LIBRARY NAMES flint-arb arb REQUIRED)

certiplot_layer(special USES certiplot::interval PRIVATE ${ARB_LIBRARY} flint)
