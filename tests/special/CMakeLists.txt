certiplot_test(special USES certiplot::special PkgConfig::MPFR Threads::Threads)
