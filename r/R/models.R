# The pretrained models for pictures and text.

models <- function() {
  text <- with_java(function(java) run_java(java, c("models", "list"), quiet = TRUE))
  columns <- list(name = "", input = "", megabytes = 0L, state = "", repository = "", folder = "")
  pattern <- paste0("^", strrep("([^ ]+) +", length(columns) - 1), "(.*)$")
  utils::strcapture(pattern, strsplit(text, "\r?\n")[[1]][-1], list2DF(columns))
}

get_model <- function(name, quiet = FALSE) {
  with_java(function(java) run_java(java, c("models", "get", name), quiet))
}
