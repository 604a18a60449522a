# The jobs are too short for the optimising compiler to pay.
quick <- c("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
Sys.setenv(JAVA_OPTS = paste(quick, collapse = " "), LATENS_MODELS = tempfile("no models"))

# Runs a command on a data frame saved as CSV, and returns one of its tables as text.
command_line <- function(frame, table, ...) {
  data <- tempfile(fileext = ".csv")
  out <- tempfile()
  write.csv(frame, data, row.names = FALSE)
  jar <- Sys.getenv("LATENS_JAR", system.file("latens.jar", package = "latens"))
  processx::run("java", c(quick, "-jar", jar, ..., data, "--out", out))
  read.csv(file.path(out, table), colClasses = "character")
}

exactly <- function(texts) as.double(jsonlite::fromJSON(paste0("[", toString(texts), "]")))

answers <- function() {
  set.seed(1)
  trait <- rnorm(300)
  items <- replicate(5, pmin(5, pmax(1, round(3 + trait + rnorm(300)))))
  items[1:9, 2] <- NA
  setNames(as.data.frame(items), letters[1:5])
}

scratch_files <- function() list.files(tempdir(), "^latens-")

# The texts of a figure, which must leave the graphical parameters as they were.
drawn_texts <- function(figure) {
  pdf(path <- tempfile(), compress = FALSE, useKerning = FALSE)
  before <- par("mar", "mfrow", "oma", "cex", "xpd")
  tryCatch(force(figure), finally = {
    expect_equal(par(names(before)), before)
    dev.off()
  })
  lines <- grep("\\) Tj$", readLines(path, warn = FALSE), value = TRUE, useBytes = TRUE)
  gsub("\\", "", sub("^[^(]*\\((.*)\\) Tj$", "\\1", lines), fixed = TRUE)
}
