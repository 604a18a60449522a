# A figure's key, and the sheet that it is drawn on, whose units are inches.

ink <- "#1c2430"
muted <- "#5b6675"
small <- 0.75

new_sheet <- function() {
  graphics::plot.new()
  size <- graphics::par("pin")
  graphics::plot.window(c(0, size[1]), c(0, size[2]), xaxs = "i", yaxs = "i")
  size
}

text_width <- function(text, cex = small) graphics::strwidth(text, "inches", cex = cex)

line_height <- function() 1.15 * small * graphics::par("cex") * graphics::par("cin")[2]

key_entry <- function(text, pch = NA, col = ink, lty = "blank", lwd = 2, ring = FALSE) {
  list(text = text, pch = pch, col = col, lty = lty, lwd = lwd, ring = ring)
}

edge_key <- function(edges, noun = "weight", scale = edge_scale(edges)) {
  if (!nrow(edges)) {
    return(list())
  }
  kinds <- edges[!duplicated(edges$kind), ]
  widths <- Map(key_entry, paste(noun, signif(scale$heavy * c(1 / 3, 1), 2), c("", "or more")),
    lty = "solid", lwd = edge_width(c(1 / 3, 1), scale)
  )
  c(Map(key_entry, kinds$kind, col = kinds$colour, lty = kinds$lty), widths)
}

ring_key <- function(explained) {
  if (any(!is.na(explained))) list(key_entry("predictability", ring = TRUE))
}

filter_key <- function(x, min_weight) {
  cut <- x$summary$min_probability
  texts <- c(
    if (x$summary$method == "posterior") paste("probability", cut, "or more"),
    if (min_weight > 0) paste("weight", min_weight, "or more")
  )
  if (length(texts)) list(key_entry(paste("Edges with", paste(texts, collapse = " and "))))
}

# Flows the entries into lines. Returns the `x` and the `line` of each, and its mark's `indent`.
flow_key <- function(key, width) {
  has_mark <- vapply(key, function(own) !is.na(own$pch) || own$lty != "blank" || own$ring, TRUE)
  indent <- ifelse(has_mark, 0.27, 0.04)
  lengths <- indent + text_width(vapply(key, `[[`, "", "text")) + 0.1
  x <- line <- numeric(length(key))
  for (k in seq_along(key)[-1]) {
    fits <- x[k - 1] + lengths[k - 1] + lengths[k] <= width
    x[k] <- if (fits) x[k - 1] + lengths[k - 1] else 0
    line[k] <- line[k - 1] + !fits
  }
  list(x = x, line = line + 1, indent = indent)
}

key_lines <- function(key, width = graphics::par("fin")[1]) max(0, flow_key(key, width)$line)

draw_key <- function(key, top, width) {
  places <- flow_key(key, width)
  for (k in seq_along(key)) {
    own <- key[[k]]
    x <- places$x[k]
    y <- top - (places$line[k] - 0.5) * line_height()
    graphics::segments(x + 0.04, y, x + 0.23, y, own$col, own$lty, own$lwd, lend = "butt")
    graphics::points(x + 0.16, y, pch = own$pch, col = own$col, cex = 1.1)
    if (own$ring) draw_node(x + 0.16, y, 0.06, "white", 0.65)
    graphics::text(x + places$indent[k], y, own$text, adj = c(0, 0.5), cex = small, col = ink)
  }
}

# Several keys in a panel of their own, or in whatever strip `mai` leaves of it.
draw_keys <- function(keys, mai = rep(0.15, 4)) {
  old <- graphics::par("mar", "xpd")
  graphics::par(mai = mai, xpd = NA)
  on.exit(graphics::par(old))
  size <- new_sheet()
  heights <- (vapply(keys, key_lines, 0, size[1]) + 0.6) * line_height()
  tops <- (size[2] + sum(heights)) / 2 - cumsum(c(0, heights))
  for (k in seq_along(keys)) draw_key(keys[[k]], tops[k], size[1])
}
