certiplot_test(formula USES certiplot::formula certiplot::reference fmt::fmt)
