# Holds the installed package to the command line's results on the examples.
folders <- commandArgs(trailingOnly = TRUE)
result <- function(file) read.csv(file.path(folders[1], file))
example <- function(file) read.csv(file.path(folders[2], file))

cleaning <- latens::clean(example("songs.csv"), quiet = TRUE)
net <- latens::network(example("survey.csv"), exclude = "id", quiet = TRUE)
stopifnot(
  all.equal(cleaning$review$probability, result("songs/review.csv")$probability, tolerance = 1e-14),
  all.equal(net$edges$weight, result("survey/edges.csv")$weight, tolerance = 1e-14),
  net$summary$version == packageVersion("latens")
)
