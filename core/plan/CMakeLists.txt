certiplot_layer(plan USES certiplot::formula)
