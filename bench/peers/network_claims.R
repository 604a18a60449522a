# The usual pipeline in R: EBICglasso, then Louvain on the absolute weights.
#
# Each line of input names a request and, after a tab, the file for its answer. A request is a line
# that says "spearman" or "polychoric", and then a table of numbers. The answer has the rows of the
# weights, those of the correlations, and a line of communities for each seed of Louvain.

louvain_seeds <- 20

correlate <- function(x, kind) {
  varies <- apply(x, 2, function(column) length(unique(na.omit(column))) > 1)
  found <- diag(ncol(x))
  found[varies, varies] <- if (kind == "polychoric") {
    qgraph::cor_auto(as.data.frame(x[, varies]), verbose = FALSE)
  } else {
    cor(x[, varies], method = "spearman", use = "pairwise.complete.obs")
  }
  found[is.na(found)] <- 0
  if (min(eigen(found, only.values = TRUE)$values) <= 1e-8) {
    found <- as.matrix(Matrix::nearPD(found, corr = TRUE)$mat)
  }
  found
}

answer <- function(request) {
  x <- data.matrix(read.csv(request, skip = 1, header = FALSE, blank.lines.skip = FALSE))
  correlations <- correlate(x, readLines(request, 1))
  # On a wide table, the smallest of qgraph's 100 penalties take many minutes each.
  wide <- ncol(x) > 150 || 2 * ncol(x) > nrow(x)
  weights <- qgraph::EBICglasso(correlations, nrow(x),
    nlambda = if (wide) 15 else 100, lambda.min.ratio = if (wide) 0.1 else 0.01
  )
  weights <- (weights + t(weights)) / 2
  graph <- igraph::graph_from_adjacency_matrix(unname(abs(weights)), "undirected", weighted = TRUE)
  communities <- sapply(seq_len(louvain_seeds), function(seed) {
    set.seed(seed)
    igraph::membership(igraph::cluster_louvain(graph))
  })
  rbind(weights, correlations, t(communities))
}

input <- file("stdin", "r")
while (length(line <- readLines(input, 1)) > 0) {
  paths <- strsplit(line, "\t")[[1]]
  found <- suppressWarnings(suppressMessages(answer(paths[1])))
  write.table(signif(found, 7), paths[2], row.names = FALSE, col.names = FALSE)
  cat("\n")
  flush(stdout())
}
