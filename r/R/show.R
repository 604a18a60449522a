# Printing, summaries, figures and conversion.

print.latens_network <- function(x, ...) {
  print(digest(describe_network(x), "Strongest edges" = utils::head(x$edges)), ...)
  invisible(x)
}

summary.latens_network <- function(object, ...) {
  places <- object$communities
  members <- Map(c, places$community, places$also_in)
  groups <- split(rep(places$variable, lengths(members)), unlist(members))
  digest(describe_network(object),
    Communities = data.frame(
      community = names(groups), size = lengths(groups),
      variables = vapply(groups, toString, "", 60)
    ),
    "Strongest variables" = utils::head(object$variables[order(-object$variables$strength), ], 10),
    Notices = object$summary$notices
  )
}

print.latens_differences <- function(x, ...) {
  tests <- x$summary$contrasts[names(x$summary$contrasts) != "moves"]
  headline <- sprintf("Latens comparison by %s. Tables: %s.", x$summary$by, table_names(x))
  print(digest(headline, Tests = tests, "First edges" = utils::head(x$differences)), ...)
  invisible(x)
}

print.latens_cleaning <- function(x, ...) {
  shown <- c("id", "label", "probability")
  print(digest(describe_cleaning(x), "Most doubtful tags" = utils::head(x$review[shown])), ...)
  invisible(x)
}

summary.latens_cleaning <- function(object, ...) {
  digest(describe_cleaning(object), Labels = object$labels, Notices = object$summary$notices)
}

print.latens_summary <- function(x, digits = 3, ...) {
  cat(strwrap(attr(x, "headline")), sep = "\n")
  for (name in names(x)[lengths(x) > 0]) {
    cat("\n", name, ":\n", sep = "")
    if (is.data.frame(x[[name]])) {
      print(x[[name]], digits = digits, row.names = FALSE, ...)
    } else {
      cat(strwrap(paste("-", x[[name]]), exdent = 2), sep = "\n")
    }
  }
  invisible(x)
}

digest <- function(headline, ...) {
  structure(list(...), headline = headline, class = "latens_summary")
}

describe_network <- function(x) {
  sprintf(
    "Latens network. Variables: %d. Edges: %d. Communities: %d. Tables: %s.",
    nrow(x$variables), nrow(x$edges), x$summary$communities, table_names(x)
  )
}

describe_cleaning <- function(x) {
  sprintf(
    "Latens cleaning. Rows: %d. Labels: %d. Tags: %d, of which %d were dropped. Tables: %s.",
    x$summary$rows, x$summary$labels, x$summary$tags, x$summary$tags_dropped, table_names(x)
  )
}

table_names <- function(x) toString(paste0("$", setdiff(names(x), c("summary", "files"))))

# igraph::as.igraph is registered only when igraph loads, so lintr cannot see the generic.
as.igraph.latens_network <- function(x, ...) { # nolint: object_name_linter.
  places <- x$communities[setdiff(names(x$communities), names(x$variables))]
  vertices <- cbind(x$variables, places)
  names(vertices)[names(vertices) == "type"] <- "family" # To igraph, `type` means bipartite.
  igraph::graph_from_data_frame(x$edges, directed = FALSE, vertices = vertices)
}

plot.latens_network <- function(x, layout = NULL, labels = nrow(x$variables) <= 150,
                                min_weight = x$summary$figure$min_weight, ...) {
  if (is.null(layout)) layout <- place_variables(x)
  edges <- x$edges[rev(which(abs(x$edges$weight) >= min_weight)), ]
  from <- match(edges$from, x$variables$variable)
  to <- match(edges$to, x$variables$variable)
  size <- abs(edges$weight) / max(abs(edges$weight), 0)
  unsigned <- x$variables$type[from] == "categorical" | x$variables$type[to] == "categorical"
  tint <- ifelse(unsigned, "tan", ifelse(edges$weight < 0, "firebrick", "grey25"))
  tint <- as.character(Map(grDevices::adjustcolor, tint, 0.08 + 0.8 * size))
  places <- figure_places(x)
  palette <- grDevices::hcl.colors(max(1, unlist(places), na.rm = TRUE), "Dark 3")
  fill <- palette[vapply(places, `[`, 0, 1)]
  second <- palette[vapply(places, `[`, 0, 2)]
  old <- graphics::par(mar = c(1, 2, 2, 2), xpd = NA)
  on.exit(graphics::par(old))
  graphics::plot(layout, type = "n", axes = FALSE, xlab = "", ylab = "", asp = 1, ...)
  graphics::segments(layout[from, 1], layout[from, 2], layout[to, 1], layout[to, 2],
    col = tint, lwd = 0.5 + 4 * size
  )
  graphics::points(layout,
    pch = 21, bg = replace(fill, is.na(fill), "grey80"), cex = min(2.2, 14 / sqrt(nrow(layout))),
    col = ifelse(is.na(second), "white", second), lwd = ifelse(is.na(second), 1, 4)
  )
  if (labels) graphics::text(layout, x$variables$variable, pos = 3, cex = 0.7)
  invisible(layout)
}

# For each variable, the numbers of the user's groups if there are any, or else of its communities.
figure_places <- function(x) {
  own <- x$summary$figure$groups
  if (!length(own)) {
    return(Map(c, x$communities$community, x$communities$also_in))
  }
  variables <- unspell(own$variable, list(escaped = attr(x, "escaped")))
  split(match(own$group, unique(own$group)), factor(variables, x$variables$variable))
}

# Springs from a circle in the order of the communities; without igraph, the circle itself.
place_variables <- function(x) {
  angle <- 2 * pi * rank(x$communities$community, ties.method = "first") / nrow(x$variables)
  circle <- cbind(cos(angle), sin(angle))
  if (!nrow(x$edges) || !requireNamespace("igraph", quietly = TRUE)) {
    return(circle)
  }
  # igraph draws random numbers: give the same figure each time, and leave the user's stream alone.
  stream <- get0(".Random.seed", globalenv())
  on.exit(if (is.null(stream)) set.seed(NULL) else assign(".Random.seed", stream, globalenv()))
  set.seed(1)
  pull <- (abs(x$edges$weight) / max(abs(x$edges$weight)))^2 + 1e-6
  igraph::layout_with_fr(as.igraph.latens_network(x), coords = circle, weights = pull)
}

plot.latens_cleaning <- function(x, top = 40, ...) {
  labels <- utils::head(x$labels[order(-x$labels$given), ], top)
  labels <- labels[order(labels$false_rate), ]
  graphics::dotchart(labels$false_rate, labels$label,
    xlim = c(0, 1), xlab = "Share of the given tags that are false, with its range",
    pch = ifelse(labels$pinned_down == "yes", 19, 1), ...
  )
  graphics::segments(labels$false_rate_low, seq_len(nrow(labels)), labels$false_rate_high)
  invisible(x)
}
