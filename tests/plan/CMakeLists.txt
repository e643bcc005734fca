certiplot_test(plan USES certiplot::tape)
