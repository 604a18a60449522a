# A permutation test on EBICglasso networks, with the statistics of NetworkComparisonTest (van
# Borkulo and others, 2023): the largest difference in an edge, the difference in total strength,
# and each edge's difference.
#
#   differences.R power DATA.csv FOLDER RUNS PERMUTATIONS   plants differences, and tests them
#   differences.R time DATA.csv PERMUTATIONS                prints the processor seconds
#
# `power` leaves each data set in FOLDER as N.csv, and the test's p-values as N-peer.csv. A run that
# is there already is not repeated.

suppressMessages(library(qgraph))

estimate <- function(rows) {
  correlations <- cor(rows, use = "pairwise.complete.obs")
  suppressWarnings(suppressMessages(EBICglasso(correlations, nrow(rows), gamma = 0.5)))
}

statistics <- function(rows, first) {
  a <- estimate(rows[first, ])
  b <- estimate(rows[!first, ])
  edges <- abs(a - b)[upper.tri(a)]
  c(max(edges), abs(sum(abs(a)) - sum(abs(b))) / 2, edges)
}

p_values <- function(rows, first, permutations) {
  seen <- statistics(rows, first)
  again <- replicate(permutations, statistics(rows, sample(first)))
  (1 + rowSums(again >= seen)) / (1 + permutations)
}

draw <- function(partial, rows) {
  matrix(rnorm(rows * ncol(partial)), rows) %*% chol(solve(diag(ncol(partial)) - partial))
}

# Both groups follow the data's own network, except that the second has lost one edge of 0.15 or
# more, or has gained one of -0.2. Runs alternate between equal sizes and 30 to 70.
plant <- function(partial, rows, run) {
  upper <- upper.tri(partial)
  loses <- run %% 4 < 2
  repeat {
    pairs <- which(upper & (if (loses) abs(partial) >= 0.15 else partial == 0))
    pair <- pairs[sample.int(length(pairs), 1)]
    changed <- replace(partial * upper, pair, if (loses) 0 else -0.2)
    changed <- changed + t(changed)
    if (max(eigen(changed, only.values = TRUE)$values) < 0.99) break
  }
  first <- seq_len(rows) <= rows * (if (run %% 2 == 0) 0.5 else 0.3)
  list(
    rows = rbind(draw(partial, sum(first)), draw(changed, sum(!first))),
    first = first, planted = which(upper) == pair
  )
}

power <- function(data, folder, runs, permutations) {
  partial <- estimate(data)
  names <- colnames(data)
  ends <- which(upper.tri(partial), arr.ind = TRUE)
  dir.create(folder, showWarnings = FALSE, recursive = TRUE)
  for (run in seq_len(runs)) {
    result <- file.path(folder, paste0(run, "-peer.csv"))
    if (file.exists(result)) next
    set.seed(run)
    set <- plant(partial, 600, run)
    table <- data.frame(ifelse(set$first, "a", "b"), round(set$rows, 5))
    write.csv(setNames(table, c("group", names)), file.path(folder, paste0(run, ".csv")),
      row.names = FALSE
    )
    p <- p_values(set$rows, set$first, permutations)
    edge <- which(set$planted)
    write.csv(data.frame(
      from = names[ends[edge, 1]], to = names[ends[edge, 2]], structure = p[1],
      p_value = p[2 + edge], q_value = p.adjust(p[-(1:2)], "BH")[edge]
    ), result, row.names = FALSE)
  }
}

arguments <- commandArgs(trailingOnly = TRUE)
data <- as.matrix(read.csv(arguments[2]))
if (arguments[1] == "power") {
  power(data, arguments[3], as.integer(arguments[4]), as.integer(arguments[5]))
} else {
  set.seed(1)
  first <- seq_len(nrow(data)) %% 2 == 0
  cat(sum(system.time(p_values(data, first, as.integer(arguments[3])))[1:2]), "\n")
}
