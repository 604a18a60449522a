truth <- rep(0:2, 20)
given <- replace(truth, c(3, 17, 41), (truth[c(3, 17, 41)] + 1L) %% 3L)

points <- function() {
  set.seed(1)
  as.data.frame(outer(truth, 0:2, "==") * 9 + round(rnorm(180), 3))
}

cleaned_up <- function(frame, ...) {
  suppressWarnings(
    clean(frame, method = "ridge", no_model = TRUE, quiet = TRUE, ...)
  )
}

test_that("frames of every column type and form of tags change only in the false tags", {
  words <- c("NA x", "\u00e9\u732b", "=1+1")
  wide <- function(k) bit64::as.integer64("4611686018427387904") + k
  columns <- list(
    integer = identity, double = function(k) k / 3, logical = function(k) k > 2, wide = wide,
    text = function(k) c("007", " a", "NA", "", "q\"\\\n", "e\u0301")[k],
    factor = function(k) factor(k, 6:1), ordered = function(k) ordered(letters[k], letters[7:1]),
    date = function(k) as.Date("2024-03-25") + k,
    instant = function(k) as.POSIXct("2024-03-25", tz = "Europe/Berlin") + 4000 * k,
    duration = function(k) as.difftime(k, units = "mins"),
    labelled = function(k) haven::labelled_spss(k, c(low = 1L, Refused = 6L), na_values = 6L),
    vectors = function(k) lapply(k, function(one) if (!is.na(one)) c(one / 10, 1 / one)),
    matrix = function(k) cbind(k / 10, 1 / k), scaled = scale
  )
  in_column <- function(values) function(k) list(tags = values[k + 1])
  in_flags <- function(values) {
    function(k) setNames(lapply(0:2, function(j) values[1 + (k == j)]), paste0("tag_", 0:2))
  }
  one_hot <- function(mode) in_column(lapply(0:2, function(k) as.vector(0:2 == k, mode)))
  forms <- list(
    names = in_column(words), joined = in_column(c("a1; a2", "b1; b2", "c1; c2")),
    factor = in_column(ordered(words, c("unused", words))), integers = in_column(1:3),
    doubles = in_column(1:3 * 1e5), wide = in_column(wide(0:2)),
    labelled = in_column(haven::labelled(c(5, 6, 7), c(fig = 5, plum = 6, kiwi = 7))),
    lists = in_column(list(c("a;x", "b"), c(" c", "d"), "e")),
    numbered = in_column(list(c(10L, 20L), c(11L, 21L), c(12L, 22L))),
    integer_hot = one_hot("integer"), double_hot = one_hot("double"), true_hot = one_hot("logical"),
    flags = in_flags(c(FALSE, TRUE)), signs = in_flags(c(-1L, 1L)),
    worded = in_flags(factor(c("no", "yes"))),
    no_yes = in_flags(haven::labelled(c(0, 1), c(No = 0, Yes = 1))),
    selected = in_flags(haven::labelled(c(0, 1), c("Not selected" = 0, Selected = 1))),
    yes_first = in_flags(haven::labelled(c(2, 1), c(Yes = 1, No = 2)))
  )
  for (form in names(forms)) {
    frame <- points()
    set.seed(match(form, names(forms)))
    for (name in sample(names(columns), 7)) {
      frame[[name]] <- columns[[name]](sample(c(1:6, NA), 60, replace = TRUE))
    }
    tagged <- function(classes) {
      tags <- forms[[form]](classes)
      for (name in names(tags)) frame[[name]] <- tags[[name]]
      frame
    }
    gold <- tagged(truth)
    gold <- if (is.null(gold$tags)) data.frame(tags = paste0("tag_", truth)) else gold["tags"]
    expect_identical(cleaned_up(tagged(given), gold = gold)$corrected, tagged(truth), label = form)
  }
})

test_that("multi-hot lists have numbered labels", {
  frame <- points()
  frame$labels <- lapply(given, function(k) as.integer(0:2 == k))
  expect_identical(cleaned_up(frame)$labels$label, c("0", "1", "2"))
})

test_that("64-bit integers, durations and vectors are their numbers", {
  numbers <- round(points() * 1000)
  expected <- cleaned_up(cbind(numbers, tags = given))$review$probability
  typed <- data.frame(
    id = bit64::as.integer64("9007199254740993") + 1:60,
    V1 = bit64::as.integer64(numbers$V1), V2 = as.difftime(numbers$V2 / 64, units = "mins"),
    V3 = numbers$V3, tags = given
  )
  vectors <- data.frame(tags = given)
  vectors$x <- as.matrix(numbers)

  review <- cleaned_up(typed)$review

  expect_equal(review$probability, expected, tolerance = 1e-4)
  expect_setequal(as.character(review$id[1:3]), as.character(typed$id[given != truth]))
  expect_identical(cleaned_up(vectors)$review$probability, expected)
  expect_identical(
    network(cbind(typed["V1"], numbers[-1]), quiet = TRUE)$weights,
    network(numbers, quiet = TRUE)$weights
  )
})

test_that("a labelled \"Don't know\" is missing, unless it is a point of the scale", {
  frame <- answers()
  frame[10:50, c("a", "c")] <- NA
  expected <- network(frame, quiet = TRUE)$edges
  scale <- c("Strongly disagree" = 1, Disagree = 2, Neutral = 3, Agree = 4, "Strongly agree" = 5)
  frame$a <- haven::labelled(replace(frame$a, 10:50, 99), c(scale, "Don't know" = 99))
  frame$c <- haven::labelled(replace(frame$c, 10:50, -9), c(scale[c(1, 5)], Refused = -9))
  frame$d <- haven::labelled(frame$d, c(scale[-3], "Not sure" = 3))
  frame$e <- haven::labelled(frame$e, c("Not sure" = 1, b = 2, c = 3, d = 4, "Very sure" = 5))

  expect_warning(net <- network(frame, quiet = TRUE), "know\" taken as missing")
  expect_identical(net$edges, expected)
})

test_that("subjects that differ in the last bits stay apart", {
  edges <- function(first) {
    frame <- cbind(answers(), who = first + rep(1:30, each = 10))
    network(frame, subject = "who", quiet = TRUE)$edges
  }
  expect_identical(edges(bit64::as.integer64("1152921504606846976")), edges(100))
})
