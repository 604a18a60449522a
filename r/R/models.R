# The pretrained models for pictures and text.

models <- function() {
  text <- with_request(list(), function(request) {
    run_java(request$folder, c("models", "list"), quiet = TRUE)
  })
  columns <- list(name = "", input = "", megabytes = 0L, state = "", repository = "", folder = "")
  pattern <- paste0("^", strrep("([^ ]+) +", length(columns) - 1), "(.*)$")
  utils::strcapture(pattern, strsplit(text, "\r?\n")[[1]][-1], list2DF(columns))
}

get_model <- function(name, quiet = FALSE) {
  with_request(list(), function(request) run_java(request$folder, c("models", "get", name), quiet))
}
