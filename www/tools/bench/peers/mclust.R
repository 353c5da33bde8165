# Times mclust for ../mclust.ts. Takes a file of float64 rows, the number of columns, K and the seeds.
# Prints {"ms", "answer"}: the mean time of a fit, and each seed's log-likelihood, or null where it finds no model.

suppressMessages(library(mclust))

arguments <- commandArgs(TRUE)
numbers <- as.integer(arguments[-1])
values <- readBin(arguments[1], "double", file.size(arguments[1]) / 8, endian = "little")
x <- matrix(values, ncol = numbers[1], byrow = TRUE)
shape <- if (ncol(x) > 1) "VVV" else "V"

fit <- function(seed) {
  # It has one start, which above 2,000 rows comes from a random subset.
  set.seed(seed)
  began <- Sys.time()
  model <- tryCatch(Mclust(x, G = numbers[2], modelNames = shape, verbose = FALSE), error = function(error) NULL)
  c(1000 * as.numeric(Sys.time() - began, units = "secs"), if (is.null(model)) NA else model$loglik)
}

seeds <- numbers[-(1:2)]
# The first fit warms up.
fits <- sapply(c(seeds[1], seeds), fit)[, -1, drop = FALSE]
answers <- ifelse(is.finite(fits[2, ]), sprintf("%.17g", fits[2, ]), "null")
cat(sprintf('{"ms": %f, "answer": [%s]}\n', mean(fits[1, ]), paste(answers, collapse = ", ")))
