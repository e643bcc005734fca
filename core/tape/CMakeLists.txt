certiplot_layer(tape USES certiplot::plan certiplot::special PRIVATE fmt::fmt flint)
