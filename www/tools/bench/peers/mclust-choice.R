# Times mclust's default call for ../mclust.ts. Takes a file of float64 rows, the number of columns and a seed.

suppressMessages(library(mclust))

arguments <- commandArgs(TRUE)
x <- matrix(readBin(arguments[1], "double", file.size(arguments[1]) / 8), ncol = as.integer(arguments[2]), byrow = TRUE)

choose <- function() {
  set.seed(as.integer(arguments[3]))
  ms <- 1000 * system.time(model <- Mclust(x, verbose = FALSE))[["elapsed"]]
  c(ms, -model$bic, sum(is.na(model$BIC)))
}

# The first call warms up.
runs <- replicate(2, choose())
cat(sprintf('{"ms": %f, "answer": {"bic": %f, "failures": %.0f}}\n', min(runs[1, ]), runs[2, 1], runs[3, 1]))
