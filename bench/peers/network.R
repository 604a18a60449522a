# Penalty paths by huge and glmnet, for the speed benchmark.
# Usage: network.R mb|glasso|binary|poisson|best-f1 RATIO FOLDER THREADS REPEATS
arguments <- commandArgs(trailingOnly = TRUE)
work <- arguments[1]
ratio <- as.numeric(arguments[2])
folder <- arguments[3]
steps <- 20
suppressMessages(library(Matrix))
suppressMessages(if (work %in% c("binary", "poisson")) library(glmnet) else library(huge))

input <- file(file.path(folder, "table.bin"), "rb")
shape <- readBin(input, "integer", 2, endian = "little")
x <- matrix(readBin(input, "double", prod(shape), endian = "little"), shape[1])
close(input)
n <- nrow(x)
p <- ncol(x)

# One glmnet path for each node. Latens's penalty is on the scale of a correlation, and glmnet's on
# that of the response, so it is multiplied by the response's spread.
glmnet_paths <- function() {
  z <- scale(x) * sqrt(n / (n - 1))
  correlations <- crossprod(z) / n
  penalties <- max(abs(correlations[upper.tri(correlations)])) * ratio^seq(0, 1, length.out = steps)
  lapply(seq_len(p), function(node) {
    y <- x[, node]
    variance <- mean((y - mean(y))^2)
    spread <- sqrt(if (work == "poisson") max(variance, mean(y)) else variance)
    family <- if (work == "poisson") "poisson" else "binomial"
    glmnet(z, y, family, lambda = spread * penalties, exclude = node, standardize = FALSE)$beta
  })
}

run <- function() {
  if (work %in% c("binary", "poisson")) return(glmnet_paths())
  method <- if (work == "glasso") "glasso" else "mb"
  huge(x, nlambda = steps, lambda.min.ratio = ratio, method = method, verbose = FALSE)
}

tally <- function(coefficients) {
  sizes <- abs(as.matrix(coefficients))
  c(sum(sizes > 0), sum(sizes), sum(sizes * outer(seq_len(p), seq_len(p))))
}

# The edge F1 of the path's best graph, under either rule for joining two regressions.
best_f1 <- function(fit) {
  edges <- read.table(file.path(folder, "edges.txt"))
  ends <- sapply(edges, function(v) as.integer(sub("v", "", v)))
  max(sapply(fit$beta, function(beta) {
    votes <- as.matrix((beta != 0) + t(beta != 0))
    sapply(1:2, function(least) {
      2 * sum(votes[ends] >= least) / (sum(votes >= least) / 2 + nrow(ends))
    })
  }))
}

for (i in seq_len(as.integer(arguments[5]))) {
  fit <- NULL
  cat("seconds", system.time(fit <- run())[["elapsed"]], "\n")
}
answer <- switch(work,
  mb = sapply(fit$beta, tally),
  glasso = sapply(fit$icov, function(k) tally(triu(Matrix((k + t(k)) / 2), 1))),
  "best-f1" = best_f1(fit),
  sapply(seq_len(steps), function(step) tally(sapply(fit, function(beta) beta[, step])))
)
cat("answer", format(answer, digits = 12, trim = TRUE), "\n")
