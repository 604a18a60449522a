test_that("factors and labelled values give the command line's numbers, and convert", {
  frame <- answers()
  edges <- command_line(frame, "edges.csv", "network", "fit")
  words <- c("zero", "b;c", "NA", "10", "2")
  frame$a <- factor(frame$a, 1:5, words, ordered = TRUE)
  codes <- c(setNames(1:5, rev(words)), Refused = 9)
  frame$b <- haven::labelled_spss(replace(frame$b, 1:9, 9), codes, na_values = 9)
  frame$c <- haven::labelled(frame$c, c(never = 1, always = 5))

  net <- network(cbind(frame, spare = frame$a), exclude = "spa*", quiet = TRUE)

  expect_identical(net$edges$weight, exactly(edges$weight))
  expect_identical(net$weights[edges$to[1], edges$from[1]], net$edges$weight[1])
  expect_output(print(net), "Variables: 5")
  expect_output(print(summary(net)), "a, b, c, d, e")
  graph <- igraph::as.igraph(net)
  expect_false(igraph::is_bipartite(graph))
  expect_identical(igraph::V(graph)$name, names(frame))
  expect_identical(igraph::E(graph)$weight, net$edges$weight)
  drawn <- qgraph::qgraph(net$weights, DoNotPlot = TRUE)$Edgelist$weight
  expect_true(all(net$edges$weight %in% drawn))
  expect_equal(unname(rowSums(abs(net$weights))), net$variables$strength, tolerance = 1e-4)
  pdf(NULL)
  expect_identical(plot(net), plot(net))
  dev.off()
  expect_length(scratch_files(), 0)
})

test_that("a correlation matrix keeps any names", {
  names <- c("007", "NA", " x", "=a,\"b\"", "e\u0301\u732b")
  correlations <- cor(setNames(answers(), names), use = "complete")
  net <- network(correlations[5:1, ], samples = 1e5, quiet = TRUE)
  expect_identical(dimnames(net$weights), list(names, names))
  expect_setequal(c(net$edges$from, net$edges$to), names)
})

test_that("the level of a notice makes it a warning or a message", {
  frame <- cbind(answers(), visit_date = Sys.Date() + 1:300, ward = factor(11:13))
  frame[["`kept` --keep"]] <- 1.5
  run <- evaluate_promise(network(frame, types = c(a = "gaussian")))
  expect_match(run$warnings, "isolated.*\"`kept` --keep\"")
  expect_match(run$messages, "visit_date.*`keep`", all = FALSE)
  expect_match(run$messages, "300 observations", all = FALSE)
  expect_identical(run$result$variables$type[c(1, 6)], c("gaussian", "categorical"))
})

test_that("compositions are patterns or lists of names", {
  set.seed(1)
  names <- c("a1", "a2", "a3", "b1", "b2", "b3")
  frame <- as.data.frame(matrix(rpois(360, 40), 60, dimnames = list(NULL, names)))
  parts <- function(given) {
    types <- network(frame, composition = given, quiet = TRUE)$variables
    sum(grepl("part of a whole", types$description))
  }

  expect_identical(parts(names[1:3]), 3L)
  expect_identical(parts(list(names[1:3], "b*")), 6L)
})

test_that("groups are compared as on the command line", {
  frame <- cbind(answers(), arm = c("a b", "c/d"))
  expected <- command_line(frame, "differences.csv", "network", "differ", "--by=arm")

  scales <- list(first = c("a", "b"), second = c("b", "d"))

  found <- differ(frame, by = "arm", groups = scales, min_weight = 0.1, quiet = TRUE)

  expect_identical(found$differences$q_value, exactly(expected$q_value))
  expect_named(found$groups, c("a b", "c/d"))
  expect_identical(dim(found$groups[["c/d"]]$weights), c(5L, 5L))
  expect_output(print(found), "structure_p")
  expect_identical(lengths(figure_colours(found, NULL, NULL)$fills), c(1L, 2L, 1L, 1L, 1L))
  expect_true("group_bridge_strength" %in% found$centrality_differences$measure)
  pdf(NULL)
  expect_identical(dim(plot(found$groups[[1]])), c(5L, 2L))
  expect_true(all(c("a b (n = 150)", "second") %in% drawn_texts(plot(found, c("c/d", "a b")))))
  expect_error(plot(found, 2), "`pair` must be", class = "latens_input_error")
  dev.off()
})

test_that("a diary with dates and clock times gives the command line's lags", {
  set.seed(1)
  diary <- expand.grid(beep = 1:5, day = as.Date("2024-03-25") + 0:9, id = factor(1:12))
  diary[c("a", "b", "c")] <- matrix(round(rnorm(1800), 3), 600)
  diary$b[-1] <- round(diary$b[-1] + 0.5 * diary$a[-600], 3)
  options <- c("--subject=id", "--day=day", "--time=beep")
  lags <- command_line(diary, "temporal.csv", "network", "fit", options)

  net <- network(diary[600:1, ], subject = "id", day = "day", time = "beep", quiet = TRUE)
  diary$sent <- as.POSIXct(diary$day) + 3 * 3600 * diary$beep
  stamped <- network(diary[-(1:2)], subject = "id", time = "sent", quiet = TRUE)

  expect_identical(net$temporal$weight, exactly(lags$weight))
  expect_identical(unlist(stamped$temporal[1, 1:2]), c(from = "a", to = "b"))
  expect_identical(names(net$between), names(net$edges))
  expect_identical(which.max(net$variables$in_strength), 2L)
  expect_true(all(c("a", "positive") %in% drawn_texts(plot(net, "temporal"))))
  expect_true("In-strength" %in% drawn_texts(plot(net, "centrality")))
})
