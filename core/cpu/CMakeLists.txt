certiplot_layer(cpu USES certiplot::render)
