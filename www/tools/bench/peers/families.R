# Times one EM iteration of poLCA or norm, for ../sections/families.ts. Prints {"ms", "answer"}, with the log-likelihood
# after 1 + `iterations`. The rows and the start are files of float64, and a gap is NaN.

arguments <- as.list(commandArgs(TRUE))
names(arguments) <- c("package", "rows", "start", "columns", "k", "iterations", "repeats", "least_ms", "most_ms")
settings <- lapply(arguments[-(1:3)], as.numeric)
read <- function(path) readBin(path, "double", file.size(path) / 8, endian = "little")
x <- matrix(read(arguments$rows), ncol = settings$columns, byrow = TRUE)
x[is.nan(x)] <- NA
start <- read(arguments$start)

# Each peer gives `run`, which takes so many iterations, and `score`, which turns its result into a log-likelihood.
peers <- list(
  # The start has the chance of each category, in each column, in each class.
  poLCA = function() {
    chances <- array(start, c(length(start) / ncol(x) / settings$k, ncol(x), settings$k))
    chances <- lapply(seq_len(ncol(x)), function(j) t(chances[, j, ]))
    frame <- as.data.frame(x + 1)
    formula <- as.formula(sprintf("cbind(%s) ~ 1", toString(names(frame))))
    run <- function(iterations) {
      poLCA::poLCA(formula, frame, settings$k, iterations,
        tol = -Inf, na.rm = FALSE, probs.start = chances, verbose = FALSE, calc.se = FALSE
      )
    }
    list(run = run, score = function(model) model$llik)
  },
  # The start is the mean of one Gaussian with unit covariance.
  norm = function() {
    sorted <- norm::prelim.norm(x)
    first <- norm::makeparam.norm(sorted, list(start, diag(ncol(x))))
    run <- function(iterations) norm::em.norm(sorted, first, showits = FALSE, maxits = iterations, criterion = -1)
    # norm's own log-likelihood is that of standardised columns, and has no constant.
    score <- function(theta) {
      model <- norm::getparam.norm(sorted, theta)
      of_pattern <- function(rows) {
        seen <- !is.na(x[rows[1], ])
        if (!any(seen)) {
          return(0)
        }
        sigma <- model$sigma[seen, seen, drop = FALSE]
        -0.5 * sum(mahalanobis(x[rows, seen, drop = FALSE], model$mu[seen], sigma) + log(det(2 * pi * sigma)))
      }
      sum(sapply(split(seq_len(nrow(x)), is.na(x) %*% 2^seq_len(ncol(x))), of_pattern))
    }
    list(run = run, score = score)
  }
)

# The rule of ../timing.ts.
time <- function(iterations) {
  peer$run(iterations)
  times <- c()
  while ((length(times) < settings$repeats || sum(times) < settings$least_ms) && sum(times) < settings$most_ms) {
    began <- Sys.time()
    peer$run(iterations)
    times <- c(times, 1000 * as.numeric(Sys.time() - began, units = "secs"))
  }
  min(times)
}

peer <- suppressMessages(peers[[arguments$package]]())
# poLCA takes far longer to set up than to iterate, so a few iterations would be lost in the noise.
further <- 5 * settings$iterations
ms <- (time(1 + further) - time(1)) / further
cat(sprintf('{"ms": %f, "answer": %.17g}\n', ms, peer$score(peer$run(1 + settings$iterations))))
