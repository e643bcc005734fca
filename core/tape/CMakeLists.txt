certiplot_layer(tape USES certiplot::plan certiplot::interval PRIVATE fmt::fmt flint)
